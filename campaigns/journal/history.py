"""Reading the journal. A player's queries never touch the GM's telling."""

from datetime import datetime
from typing import Any, TypeVar

import msgspec
from django.db.models import Q, QuerySet

from campaigns.models import Record
from campaigns.models.journal import RecordQuerySet
from campaigns.rules.lines import Line
from campaigns.rules.state import State
from campaigns.viewer import Viewer

D = TypeVar("D")

_LINES = msgspec.json.Decoder(list[Line])


class Paragraph(State, frozen=True):
    """A record as one viewer may read it. `raw` is unfiltered: it is for `display.py` alone."""

    id: int
    number: int
    kind: str
    title: str
    made: datetime
    lines: list[Line]
    raw: str

    @property
    def cursor(self) -> str:
        return f"{self.number}-{self.id}"

    def data(self, kind: type[D]) -> D:
        return msgspec.json.decode(self.raw, type=kind)


class Leaf(State, frozen=True):
    """A page of paragraphs, newest first. `older` is the `before` that gives the next page."""

    paragraphs: list[Paragraph]
    older: str = ""


def records(viewer: Viewer, **lookups: Any) -> RecordQuerySet:
    """The records in force of which the viewer may read something."""
    found = Record.objects.in_force(viewer.campaign).filter(**lookups)
    return found if viewer.is_gm else found.exclude(told="")


def containing(viewer: Viewer, words: str) -> Q:
    """Records with all these words in their title, or in the lines that the viewer may read."""
    found = Q()
    for word in words.split():
        saved = msgspec.json.encode(word).decode()[1:-1]
        found &= Q(title__icontains=word) | Q(**{f"{_telling(viewer)}__icontains": saved})
    return found


def paragraphs(
    viewer: Viewer, found: QuerySet[Record], *, newest: int | None = None
) -> list[Paragraph]:
    """All of `found`, oldest first; or only the `newest` few, newest first."""
    ordered = (
        found.order_by("number", "id")
        if newest is None
        else found.order_by("-number", "-id")[:newest]
    )
    rows = ordered.values_list("id", "number", "kind", "title", "made", _telling(viewer), "data")
    return [
        Paragraph(pk, number, kind, title, made, _LINES.decode(lines), data)
        for pk, number, kind, title, made, lines, data in rows
    ]


def leaf(viewer: Viewer, found: QuerySet[Record], before: str = "", size: int = 20) -> Leaf:
    """A page of `found`, at a cost that does not grow with the history behind it."""
    number, _, pk = before.partition("-")
    if number.isdecimal() and pk.isdecimal() and len(before) < 30:
        found = found.filter(Q(number__lt=number) | Q(id__lt=pk), number__lte=number)
    page = paragraphs(viewer, found, newest=size + 1)
    return Leaf(page[:size], page[size - 1].cursor if len(page) > size else "")


def _telling(viewer: Viewer) -> str:
    return "lines" if viewer.is_gm else "told"
