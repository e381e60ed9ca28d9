"""Reading a campaign's events. A player's queries never touch the GM's text."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import datetime
from itertools import groupby
from typing import Any, TypeVar
from uuid import UUID

import msgspec
from django.db.models import F, Q, QuerySet
from msgspec.structs import replace

from engine.core.lines import Line, for_players
from engine.core.names import fold
from engine.core.state import State
from engine.core.words import whole_number
from engine.models import Event, Step
from engine.models.stamps import cached_if_current
from engine.viewer import BaseViewer

D = TypeVar("D")
Events = QuerySet[Any]
"""The columns of paragraphs, each with a `position` by which an index can give them in order."""

LINES = msgspec.json.Decoder(list[Line])

# Building a query takes longer than running it, so the parts that never vary are built once.
_COLUMNS = ("id", "step_id", "kind", "subject", "title", "made", "data")
_FOR_GMS = Event.objects.filter(undone=False).values_list(*_COLUMNS, "gm_lines")
_FOR_PLAYERS = Event.objects.filter(undone=False, player_lines__gt="").values_list(
    *_COLUMNS, "player_lines"
)


class Paragraph(State, frozen=True):
    """An event as one viewer may read it. `raw` is unfiltered: it is for `display` code alone."""

    id: int
    step: int
    kind: str
    subject: UUID | None
    title: str
    made: datetime
    raw: str
    lines: list[Line]

    def data(self, kind: type[D]) -> D:
        return msgspec.json.decode(self.raw, type=kind)


class EventPage(State, frozen=True):
    """A page of events, newest first. `older` is the `before` that gives the next page."""

    paragraphs: list[Paragraph]
    older: str = ""


def text_columns(title: str, lines: Sequence[Line]) -> dict[str, Any]:
    """Every column of an event that follows from what it says."""
    public = for_players(lines)
    secret = [line for line in lines if line.secret]
    return {
        "title": title,
        "gm_lines": msgspec.json.encode(lines).decode(),
        "player_lines": msgspec.json.encode(public).decode() if public else "",
        "player_search": _folded(title, public) if public else "",
        "gm_search": _folded("" if public else title, secret),
    }


def _folded(title: str, lines: Iterable[Line]) -> str:
    """Each word once, since a search asks only whether a word is there."""
    text = " ".join([title, *(f"{line.text} {line.working}" for line in lines)])
    return " ".join(dict.fromkeys(fold(text).split()))


def events(viewer: BaseViewer, **lookups: Any) -> Events:
    """The events in force of which the viewer may read something."""
    return _readable(viewer, "id", campaign_id=viewer.campaign.pk, **lookups)


def about(viewer: BaseViewer, entity: UUID, *aliases: UUID) -> Events:
    """Those of `events` that concerned an entity, as far as the viewer may know."""
    lookups: dict[str, Any] = {"concerns__campaign_id": viewer.campaign.pk}
    lookups |= (
        {"concerns__entity__in": (entity, *aliases)} if aliases else {"concerns__entity": entity}
    )
    if not viewer.is_gm:
        lookups["concerns__public"] = True
    found = _readable(viewer, "concerns__event_id", **lookups)
    return found.distinct() if aliases else found


def cached(viewer: BaseViewer, name: Hashable, read: Callable[[], D]) -> D:
    """What `read` makes of the events alone. A table's screens all ask for the same."""
    return cached_if_current(viewer.campaign, Step, (name, viewer.is_gm), read)


def undone(viewer: BaseViewer, steps: list[int]) -> Events:
    """The events of these undone steps, which only a GM may read."""
    found = Event.objects.filter(step_id__in=steps if viewer.is_gm else [], undone=True)
    return found.values_list(*_COLUMNS, "gm_lines").alias(position=F("id"))


def _readable(viewer: BaseViewer, position: str, **lookups: Any) -> Events:
    found = _FOR_GMS if viewer.is_gm else _FOR_PLAYERS
    return found.filter(**lookups).alias(position=F(position))


def search(viewer: BaseViewer, found: QuerySet[Any], text: str) -> QuerySet[Any]:
    """Those with every word of the text, whatever its case, accents and quote marks.

    They are events, or any other rows with a `player_search` and a `gm_search`.
    """
    words = set(fold(text).split())
    # The longest is likely the rarest, and the database stops at the first that is missing.
    for word in sorted(words, key=len, reverse=True):
        if not any(word in other for other in words - {word}):
            has = Q(player_search__contains=word)
            found = found.filter(has | Q(gm_search__contains=word) if viewer.is_gm else has)
    return found


def paragraphs(found: Events, *, newest: int | None = None) -> list[Paragraph]:
    """All of `found`, oldest first; or only the `newest` few, newest first."""
    rows = found.order_by("position" if newest is None else "-position")
    return [
        Paragraph(pk, step, kind, subject, title, made, data, LINES.decode(said))
        for pk, step, kind, subject, title, made, data, said in rows[:newest]
    ]


def page(found: Events, before: str = "", size: int = 20) -> EventPage:
    """A page of `found`, at a cost that does not grow with the history behind it."""
    if (position := whole_number(before)) is not None:
        found = found.filter(position__lt=position)
    read = paragraphs(found, newest=size + 1)
    return EventPage(read[:size], str(read[size - 1].id) if len(read) > size else "")


def run_together(read: list[Paragraph]) -> list[Paragraph]:
    """Neighbours with one title, as one. Oldest first."""
    runs = [list(run) for _, run in groupby(read, lambda each: each.title)]
    return [replace(run[0], lines=[line for each in run for line in each.lines]) for run in runs]


def lately(found: Events, size: int) -> list[Paragraph]:
    """The last few of `found`, run together. Newest first."""
    return run_together(paragraphs(found, newest=size)[::-1])[::-1]
