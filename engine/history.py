"""Reading the journal. A player's queries never touch the GM's telling."""

import re
from datetime import datetime, timedelta
from itertools import pairwise
from typing import Any, TypeVar
from uuid import UUID

import msgspec
from django.db.models import Q

from campaigns.models import Mention, Record
from campaigns.viewer import Viewer
from engine.core.lines import Line
from engine.core.state import State
from engine.prepared import Among, select

D = TypeVar("D")

NEWEST_FIRST = ("-number", "-id")
BETWEEN_EVENINGS = timedelta(hours=6)
_LINES = msgspec.json.Decoder(list[Line])


class Paragraph(State, frozen=True):
    """A record as one viewer may read it. `raw` is unfiltered: it is for `display.py` alone."""

    id: int
    number: int
    kind: str
    subject: UUID | None
    title: str
    made: datetime
    raw: str
    lines: list[Line]

    @property
    def cursor(self) -> str:
        return f"{self.number}-{self.id}"

    def data(self, kind: type[D]) -> D:
        return msgspec.json.decode(self.raw, type=kind)


class EventPage(State, frozen=True):
    """A page of paragraphs, newest first. `older` is the `before` that gives the next page."""

    paragraphs: list[Paragraph]
    older: str = ""


def records(viewer: Viewer, **lookups: Any) -> Q:
    """The records in force of which the viewer may read something."""
    return _readable(viewer, number__lte=viewer.campaign.head, **lookups)


def mentioning(viewer: Viewer, subject: UUID) -> Q:
    """Those of `records` whose entries mention the subject."""
    campaign = viewer.campaign
    # With the bound outside, SQLite would go through the whole history by it.
    mentions = Q(campaign_id=campaign.pk, subject=subject, number__lte=campaign.head)
    return _readable(viewer, number__in=Among(Mention, "number", mentions))


def _readable(viewer: Viewer, **lookups: Any) -> Q:
    found = Q(campaign_id=viewer.campaign.pk, **lookups)
    return found if viewer.is_gm else Q(found, ~Q(told=""))


def containing(viewer: Viewer, words: str) -> Q:
    """Records with all these words in their title, or in the lines that the viewer may read."""
    found = Q()
    for word in words.split():
        saved = msgspec.json.encode(word).decode()[1:-1]
        found &= _has("title", word) | _has(_telling(viewer), saved)
    return found


def _has(column: str, word: str) -> Q:
    """LIKE is far the quicker, but finds JSON's own words, and in SQLite folds only ASCII."""
    if word.lower() in "true false":
        return Q(**{f"{column}__iregex": word + r"""(?![a-z]*(,"|\]))"""})
    if word.isascii():
        return Q(**{f"{column}__icontains": word})
    return Q(**{f"{column}__iregex": re.escape(word)})


def paragraphs(viewer: Viewer, found: Q, *, newest: int | None = None) -> list[Paragraph]:
    """All of `found`, oldest first; or only the `newest` few, newest first."""
    columns = ("id", "number", "kind", "subject", "title", "made", "data", _telling(viewer))
    order = ("number", "id") if newest is None else NEWEST_FIRST
    rows = select(Record, columns, found, order, newest)
    return [
        Paragraph(pk, number, kind, subject, title, made, data, _LINES.decode(lines))
        for pk, number, kind, subject, title, made, data, lines in rows
    ]


def leaf(viewer: Viewer, found: Q, before: str = "", size: int = 20) -> EventPage:
    """A page of `found`, at a cost that does not grow with the history behind it."""
    number, _, pk = before.partition("-")
    if number.isdecimal() and pk.isdecimal() and len(before) < 30:
        found &= Q(Q(number__lt=int(number)) | Q(id__lt=int(pk)), number__lte=int(number))
    page = paragraphs(viewer, found, newest=size + 1)
    return EventPage(page[:size], page[size - 1].cursor if len(page) > size else "")


def before_last_evening(viewer: Viewer) -> int:
    """The record before the last long pause. Dates will not do, since play runs past midnight."""
    newest = Record.objects.filter(records(viewer.as_player())).order_by(*NEWEST_FIRST)
    for (_, later), (pk, made) in pairwise(newest.values_list("id", "made").iterator(200)):
        if later - made > BETWEEN_EVENINGS:
            return int(pk)
    return 0


def _telling(viewer: Viewer) -> str:
    return "lines" if viewer.is_gm else "told"
