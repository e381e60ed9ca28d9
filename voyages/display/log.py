"""The ship's log: a row a day, from the events that the viewer may read."""

from uuid import UUID

from django.db.models import Q

from campaigns.viewer import Viewer
from engine import history
from engine.core.lines import Line
from engine.core.state import State
from engine.history import Events, Paragraph
from voyages.rules.log import LOG, STORM, Reading
from voyages.rules.news import WIND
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
    asked = (voyage_id, before, size)
    return history.cached(viewer, ("log", *asked), lambda: _page(viewer, *asked))


def _page(viewer: Viewer, voyage_id: UUID, before: str, size: int) -> LogPage:
    found = history.page(_events(viewer, voyage_id), before, size)
    days, older = _by_day(found.paragraphs[::-1]), found.older
    if older and len(days) > 1:
        days.pop(0)
        older = str(days[0][0].id)
    return LogPage([_row(paragraphs) for paragraphs in days[::-1]], older)


def whole(viewer: Viewer, voyage_id: UUID) -> list[LogRow]:
    """Oldest first."""
    found = history.paragraphs(_events(viewer, voyage_id))
    return [_row(paragraphs) for paragraphs in _by_day(found)]


def _events(viewer: Viewer, voyage_id: UUID) -> Events:
    """Its own entries, and whatever else befell its ships at sea."""
    return history.about(viewer, voyage_id).filter(Q(subject=voyage_id) | ~Q(kind=LOG))


def _by_day(paragraphs: list[Paragraph]) -> list[list[Paragraph]]:
    """Oldest first. An event that is not the log's own goes with the day that was last entered."""
    days: list[list[Paragraph]] = [[]]
    today = None
    for each in paragraphs:
        if each.kind == LOG:
            day = each.data(Reading).day
            if today not in (None, day):
                days.append([])
            today = day
        days[-1].append(each)
    return [] if today is None else days


def _row(paragraphs: list[Paragraph]) -> LogRow:
    reading = next(each for each in reversed(paragraphs) if each.kind == LOG).data(Reading)
    lines = [line for each in paragraphs for line in each.lines if not line.card]
    # The wind has a column of its own, unless a storm has taken its place there.
    stormy = reading.wind == STORM
    remarks = [line for line in lines if not line.throws and (stormy or line.kind != WIND.name)]
    heading = "" if reading.heading is None else bearing(reading.heading)
    return LogRow(reading, heading, [line for line in lines if line.throws], remarks)
