"""Keeping chapters, and sharing them. These are not play, so Undo passes them by."""

from uuid import UUID

from msgspec.structs import replace

from campaigns import links
from campaigns.context import ActionContext
from campaigns.models import ChapterRow, Link
from campaigns.rules.chapters import Chapter
from campaigns.viewer import Viewer
from engine.actions.runner import action
from engine.core.state import Refusal
from engine.transactions import locked
from engine.viewer import For

MAX_CHAPTERS = 2000


@action("campaigns.keep_chapter", For.GM, concurrent=True, recorded=False)
def keep_chapter(ctx: ActionContext, chapter: Chapter) -> None:
    """A span has one chapter, so to keep it again is to write over it."""
    ctx.begin(f"Keep {chapter.name}", secret=True)
    if (kept := ctx.all(ChapterRow, uid=chapter.id)) and kept != [chapter]:
        ctx.confirm(
            f"This span is the chapter “{kept[0].name}” already. Write over it?", "Write over it"
        )
    later = [] if kept else ChapterRow.all(ctx.campaign, ended__gte=chapter.began)
    if told := [each.name for each in later if each.began <= chapter.ended]:
        ctx.confirm(f"Some of this is in the chapter “{told[0]}” already. Go on?", "Keep both")
    if not kept and ChapterRow.rows(ctx.campaign).count() >= MAX_CHAPTERS:
        raise Refusal(f"A story holds {MAX_CHAPTERS:,} chapters at most.")
    ctx.put(chapter)
    ctx.say(f"“{chapter.name}” is a chapter of the story.")


@action("campaigns.rewrite_chapter", For.GM, recorded=False)
def rewrite_chapter(
    ctx: ActionContext, chapter_id: UUID, name: str, lines: tuple[str, ...]
) -> None:
    ctx.put(replace(ctx.get(ChapterRow, chapter_id), name=name, lines=lines))
    ctx.say(f"“{name}” is saved.")


@action("campaigns.remove_chapter", For.GM, recorded=False)
def remove_chapter(ctx: ActionContext, chapter_id: UUID) -> None:
    ctx.remove(chapter := ctx.get(ChapterRow, chapter_id))
    ctx.say(f"“{chapter.name}” is out of the story.")


def share(viewer: Viewer) -> None:
    """A second press leaves the link that the first made."""
    with locked(viewer.campaign) as campaign:
        if shared_path(viewer) is None:
            links.issue(Link.Kind.STORY, campaign=campaign)


def withdraw(viewer: Viewer) -> None:
    with locked(viewer.campaign) as campaign:
        links.revoke(kind=Link.Kind.STORY, campaign=campaign)


def shared_path(viewer: Viewer) -> str | None:
    link = Link.objects.filter(kind=Link.Kind.STORY, campaign=viewer.campaign).first()
    return links.path_of(link) if link and links.works(link) else None
