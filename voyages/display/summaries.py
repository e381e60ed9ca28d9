"""A line or two on each voyage, for lists."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.http import Http404

from campaigns.viewer import Viewer
from engine.core.state import State
from engine.core.words import count
from voyages.models import VoyageRow
from voyages.rules.sailing import HALTS
from voyages.rules.voyage import UNDER_WAY, Stage, Voyage


class VoyageSummary(State, frozen=True):
    id: UUID
    name: str
    status: str
    next_step: str
    secret: bool
    ships: tuple[UUID, ...]


def visible(viewer: Viewer, **lookups: Any) -> Sequence[tuple[Voyage, int]]:
    """The voyages that the viewer knows of, with their versions. They still hold secrets."""
    return VoyageRow.read(viewer.campaign, **lookups, **VoyageRow.known_to(viewer))


def under_way(viewer: Viewer) -> list[VoyageSummary]:
    """Voyages at sea, and those being plotted."""
    return summaries(viewer, stage__in=UNDER_WAY)


def finished(viewer: Viewer, skip: int) -> tuple[list[VoyageSummary], int]:
    """A page of them, and the `skip` for the next."""
    page = VoyageRow.newest(viewer.campaign, skip, stage=Stage.ENDED, **VoyageRow.known_to(viewer))
    return [_summary(viewer, each) for each in page.entities], page.older


def get_summary(viewer: Viewer, voyage_id: UUID) -> VoyageSummary:
    for found in summaries(viewer, uid=voyage_id):
        return found
    raise Http404


def summaries(viewer: Viewer, **lookups: Any) -> list[VoyageSummary]:
    return [_summary(viewer, each) for each, _ in visible(viewer, **lookups)]


def _summary(viewer: Viewer, voyage: Voyage) -> VoyageSummary:
    step = next_step(viewer, voyage)
    ships = tuple(posts.ship for posts in voyage.convoy)
    return VoyageSummary(voyage.id, voyage.name, status(voyage), step, not voyage.public, ships)


def ending(voyage: Voyage) -> str:
    if voyage.stage is not Stage.ENDED:
        return ""
    return f"Lost {voyage.loss}" if voyage.loss else voyage.ending or "An anchorage"


def status(voyage: Voyage) -> str:
    today = voyage.today
    if voyage.stage is Stage.PLOTTING:
        return "In port, while the route is plotted."
    if voyage.stage is Stage.ENDED:
        days, miles = count(today.number if today else 0, "day"), count(round(voyage.miles), "mile")
        return f"Ended after {days} and {miles}: {ending(voyage)}."
    bound = f", bound for {voyage.destination}" if voyage.destination else ""
    if today is None:
        return f"Anchor weighed{bound}."
    if voyage.halt:
        doing = HALTS[voyage.halt]
    elif voyage.landfall:
        doing = "Land is in sight, and the navigator is looking for a fix."
    elif voyage.search and not voyage.encounters:
        doing = f"{voyage.blowing}; she is searching for land."
    elif voyage.encounters:
        doing = f"{voyage.blowing}, and something is afoot."
    elif voyage.lying_to and today.date < voyage.lying_to:
        doing = f"{voyage.blowing}; she lies to, and waits."
    else:
        weather = "Storm" if today.storm else voyage.blowing
        doing = f"{weather}; {count(round(voyage.miles), 'mile')} run in all."
    return f"Day {today.number}{bound}. {doing}"


def next_step(viewer: Viewer, voyage: Voyage) -> str:
    if voyage.stage is Stage.ENDED:
        return "Read the log"
    if not viewer.is_gm:
        return "Follow the chart"
    if voyage.stage is Stage.PLOTTING:
        return "Weigh anchor" if voyage.route else "Plot the route"
    if voyage.encounters:
        return "Settle the encounter"
    return "Set a new course" if voyage.halt else "Sail a day"
