"""Where a ship is (W1), and how far that is from somewhere else."""

from collections.abc import Callable
from enum import StrEnum

from engine.core.names import same_name
from engine.core.state import State
from world.rules.geometry import Point, Surface

SIGHT = 15
"""The miles at which land or a sail can be made out from the masthead."""


class Where(StrEnum):
    NO_CHART = ""
    PLACE = "place"
    ANCHORED = "anchored"
    OPEN_SEA = "open sea"
    VOYAGE = "voyage"
    ITINERARY = "itinerary"


class Location(State, frozen=True, omit_defaults=True):
    """`name` is the place's or, on a voyage, that of the port that she is bound for.

    `point` is her true position on the `chart`, which only the GM may know. It is None for a place
    that is on no chart, and for a ship on an itinerary, which says where she is on each date.
    `call` is a port on her route where she lies between two days' sailing.
    """

    kind: Where = Where.NO_CHART
    name: str = ""
    chart: str = ""
    point: Point | None = None
    call: str = ""

    @property
    def place(self) -> str:
        return self.name if self.kind is Where.PLACE else ""

    @property
    def harbour(self) -> str:
        return self.place or self.call


def miles_apart(
    one: Location, other: Location, surface_of: Callable[[str, str], Surface | None]
) -> float | None:
    """None if they are apart, but no chart holds both. What is not on a chart may be anywhere.

    `surface_of` gives the surface that two charts share, if they share one.
    """
    if not (one.kind and other.kind) or (one.place and same_name(one.place, other.place)):
        return 0
    if one.point and other.point and (surface := surface_of(one.chart, other.chart)):
        return surface.miles_apart(one.point, other.point)
    return None
