"""A recap of a span of play, and its full log. Neither holds a secret, whoever asks for it."""

from datetime import UTC

from django.http import HttpRequest, HttpResponse

from campaigns.actions import story
from campaigns.discord import outbox
from campaigns.display import journal
from campaigns.display.markdown import full_log, short_recap
from campaigns.forms.journal import JournalForm
from campaigns.forms.story import ChapterForm, SpanForm
from campaigns.rules.chapters import Chapter, chapter_id
from campaigns.viewer import Viewer
from campaigns.views.journal import query_without
from engine import history
from engine.http import attachment
from engine.screens import Go, Screen, command, page, valid
from engine.viewer import For
from weathergage.story.recap import Recap, recap_of

MAX_LOGGED = 1000
MAX_RECAPPED = 3000


def _retold(form: JournalForm, viewer: Viewer) -> tuple[Recap | None, str, int | None]:
    """The recap unless the full log is asked for, the Markdown, and where a long span was cut."""
    viewer, full = viewer.as_player(), form.in_full
    found = history.page(
        form.found(viewer, ledger=not full), size=MAX_LOGGED if full else MAX_RECAPPED
    )
    events, earlier = found.paragraphs[::-1], found.paragraphs[-1].id - 1 if found.older else None
    if full or not events:
        return None, full_log(viewer.campaign.name, events, form.cleaned_data["rolls"]), earlier
    told = recap_of(viewer, events, to_the_present=form.reaches_the_present)
    return told, short_recap(told.title, told.dates, told.lines), earlier


@page(For.MEMBERS)
def recap(request: HttpRequest, viewer: Viewer) -> Screen:
    form = JournalForm(request.GET)
    told, text, earlier = _retold(form, viewer)
    context = {
        "recap": told,
        "text": text,
        "earlier": earlier,
        "query": query_without(request),
        "span": query_without(request, "full", "rolls"),
        "open_query": query_without(request, "last"),
    }
    if form.in_full:
        rolls = form.cleaned_data["rolls"]
        return Screen("weathergage/story/full_log.html", context | {"rolls": rolls})
    own = {
        "channel": outbox.channel(viewer),
        "has_chapters": "untold" not in request.GET and journal.last_told(viewer) is not None,
        "ChapterForm": ChapterForm,
    }
    return Screen("weathergage/story/recap.html", context | own)


@page(For.MEMBERS)
def recap_file(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    _, text, _ = _retold(JournalForm(request.GET), viewer)
    return attachment("recap", "md", "text/markdown; charset=utf-8", text)


@command(For.GM)
def keep(request: HttpRequest, viewer: Viewer) -> Go:
    form, span = valid(ChapterForm(request.POST)), valid(SpanForm(request.POST)).cleaned_data
    data, span = form.cleaned_data, {name: it.astimezone(UTC) for name, it in span.items()}
    chapter = Chapter(
        chapter_id(**span), data["name"], dates=data["dates"], lines=form.lines, **span
    )
    return Go(f"{viewer.url('story')}#chapter-{chapter.id}", story.keep_chapter(viewer, chapter))
