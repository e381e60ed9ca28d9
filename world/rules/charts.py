"""The waters that a voyage is sailed on: a built-in chart, a GM's own map, or a plain grid."""

from dataclasses import dataclass
from typing import TYPE_CHECKING
from uuid import UUID

from engine.core.names import named
from engine.core.state import Entity, State
from world.rules.geometry import Point, Surface

if TYPE_CHECKING:
    from world.rules.coasts import Coasts

GRID = "grid"
Bounds = tuple[float, float, float, float]
"""West, south, east and north."""


class Port(State, frozen=True, array_like=True):
    """`point` is its anchorage."""

    name: str
    point: Point


class Chart(Entity, frozen=True):
    """A GM's own map. Its unit is a pixel, and `scale` is 0 until the GM has set it."""

    picture: UUID
    width: int
    height: int
    scale: float = 0.0
    ports: tuple[Port, ...] = ()


@dataclass(frozen=True)
class Sea:
    """A chart as rules see it. Only a built-in one has `coasts`; only the grid has no `bounds`."""

    name: str
    surface: Surface
    bounds: Bounds | None = None
    ports: tuple[Port, ...] = ()
    coasts: "Coasts | None" = None

    def holds(self, point: Point) -> bool:
        return self.within(point) == tuple(point)

    def within(self, point: Point) -> Point:
        """The point, or if it is off the chart the nearest that is on it."""
        x, y = point
        if self.bounds is None:
            return x, y
        west, south, east, north = self.bounds
        round_the_world = self.surface.globe and east - west >= 360
        return x if round_the_world else min(max(x, west), east), min(max(y, south), north)

    def port(self, name: str) -> Port | None:
        return named(self.ports, name) if name else None


OPEN_SEA = Sea("No chart", Surface())


def sea_of(chart: Chart) -> Sea:
    bounds = (0, 0, chart.width, chart.height)
    return Sea(chart.name, Surface(scale=chart.scale or 1.0), bounds, chart.ports)
