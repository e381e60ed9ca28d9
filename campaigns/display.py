"""What a viewer may see of the campaign's frame and its people."""

from datetime import datetime, timedelta
from itertools import groupby
from uuid import UUID

from django.utils import timezone
from msgspec.structs import replace

from campaigns import links
from campaigns.fleet import fleet
from campaigns.models import CharacterRow, Link
from campaigns.rules.characters import Character
from campaigns.viewer import Viewer
from engine import live
from engine.actions import rerolls
from engine.actions.pending import PendingAction, pending_actions
from engine.actions.runner import may_answer
from engine.actions.undo import Steps, steps
from engine.core.lines import Line, told
from engine.core.questions import LastRoll, Question
from engine.core.state import State
from engine.history import Paragraph

LINES_SO_FAR = 10
NOTICE_LASTS = timedelta(days=1)


class Asking(State, frozen=True):
    """An open action. `question` is given only to those who may answer it."""

    asked: int
    label: str
    subject: UUID | None
    lines: list[Line]
    question: Question | None
    modifier: int


class Frame(State, frozen=True):
    """What surrounds every page of a campaign. `notice` is for this member, with its time."""

    stream: str
    steps: Steps
    askings: list[Asking]
    last_rolls: list[LastRoll]
    notice: tuple[str, datetime] | None

    def asking(self, subject: UUID) -> Asking | None:
        return next((each for each in self.askings if each.subject == subject), None)


def frame(viewer: Viewer) -> Frame:
    opened, noticed = pending_actions(viewer.campaign), viewer.member.noticed
    recent = noticed and timezone.now() - noticed < NOTICE_LASTS
    return Frame(
        live.stream_url(viewer.campaign),
        steps(viewer.campaign, opened) if viewer.is_gm else Steps(),
        [_asking(viewer, each) for each in opened.values() if viewer.is_gm or not each.secret],
        [] if opened else rerolls.open_to(viewer, viewer.campaign),
        (viewer.member.notice, noticed) if noticed and recent else None,
    )


def _asking(viewer: Viewer, progress: PendingAction) -> Asking:
    lines = list(progress.lines) if viewer.is_gm else told(progress.lines)
    question = progress.question if may_answer(viewer, progress) else None
    modifier = question.so_far.modifier if question and question.so_far else 0
    return Asking(
        progress.asked, progress.label, progress.subject, lines[-LINES_SO_FAR:], question, modifier
    )


def run_together(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Neighbours with one title, such as the attacks of a phase, as one. Oldest first."""
    runs = [list(run) for _, run in groupby(paragraphs, lambda each: each.title)]
    return [replace(run[0], lines=[line for each in run for line in each.lines]) for run in runs]


class CharacterCard(State, frozen=True):
    """Nothing on a character's sheet is secret from the table."""

    sheet: Character
    player: str
    mine: bool
    may_act: bool
    where: str


def characters(viewer: Viewer) -> list[CharacterCard]:
    """The viewer's own first, each without what they have spent in an unfinished action."""
    so_far = {
        each.id: each
        for progress in pending_actions(viewer.campaign).values()
        if viewer.is_gm or not progress.secret
        for each in progress.characters
    }
    everyone = [so_far.get(each.id, each) for each in CharacterRow.all(viewer.campaign)]
    aboard = fleet.whereabouts(viewer, {each.ship for each in everyone if each.ship})
    players = dict(viewer.campaign.members.values_list("uid", "name"))
    cards = [
        CharacterCard(
            each,
            players.get(each.player, "") if each.player else "",
            viewer.plays(each),
            viewer.may_act_for(each),
            f"Lost: {each.lost}" if each.lost else aboard[each.ship] if each.ship else "Ashore",
        )
        for each in everyone
    ]
    return sorted(cards, key=lambda card: not card.mine)


class LinkCard(State, frozen=True):
    path: str
    expires: datetime


class MemberCard(State, frozen=True):
    """`link` is when their unused link expires. The link itself is shown only as it is made."""

    id: UUID
    name: str
    is_gm: bool
    is_owner: bool
    is_me: bool
    link: datetime | None


class Members(State, frozen=True):
    """Links are for GMs alone."""

    members: list[MemberCard]
    invitation: LinkCard | None


def members(viewer: Viewer) -> Members:
    live_links = Link.objects.filter(
        campaign=viewer.campaign, user=None, expires__gt=timezone.now()
    )
    by_member = {link.member_id: link for link in (live_links if viewer.is_gm else ())}
    invitation = by_member.get(None)
    return Members(
        [
            MemberCard(
                each.uid,
                each.name,
                each.is_gm,
                each.is_owner,
                each == viewer.member,
                by_member[each.pk].expires if each.pk in by_member else None,
            )
            for each in viewer.campaign.members.order_by("-is_gm", "pk")
        ],
        LinkCard(links.path_of(invitation), invitation.expires) if invitation else None,
    )
