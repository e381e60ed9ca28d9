"""The ship's log: a row a day, from the records that the viewer may read."""

from itertools import groupby
from uuid import UUID

from campaigns.viewer import Viewer
from engine import history
from engine.core.lines import Line
from engine.core.state import State
from engine.history import Paragraph
from voyages.rules.log import LOG, Reading
from world.rules.geometry import bearing


class LogRow(State, frozen=True):
    reading: Reading
    heading: str
    rolls: list[Line]
    remarks: list[Line]


class LogPage(State, frozen=True):
    """Rows, newest first. `older` is the `before` that gives the next page."""

    rows: list[LogRow]
    older: str


def page(viewer: Viewer, voyage_id: UUID, before: str, size: int) -> LogPage:
    """A day that the page's end would cut in two is left to the next page."""
    leaf = history.leaf(viewer, history.records(viewer, subject=voyage_id, kind=LOG), before, size)
    days = _by_day(leaf.paragraphs)
    older = leaf.older
    if older and len(days) > 1:
        days.pop()
        older = days[-1][-1].cursor
    return LogPage([_row(paragraphs[::-1]) for paragraphs in days], older)


def whole(viewer: Viewer, voyage_id: UUID) -> list[LogRow]:
    """Oldest first."""
    found = history.records(viewer, subject=voyage_id, kind=LOG)
    return [_row(paragraphs) for paragraphs in _by_day(history.paragraphs(viewer, found))]


def _by_day(paragraphs: list[Paragraph]) -> list[list[Paragraph]]:
    return [list(day) for _, day in groupby(paragraphs, lambda each: each.data(Reading).day)]


def _row(paragraphs: list[Paragraph]) -> LogRow:
    reading = paragraphs[-1].data(Reading)
    lines = [line for each in paragraphs for line in each.lines if not line.card]
    # The wind has a column of its own.
    remarks = [line for line in lines if not line.throws and line.text != f"{reading.wind}."]
    heading = "" if reading.heading is None else bearing(reading.heading)
    return LogRow(reading, heading, [line for line in lines if line.throws], remarks)
