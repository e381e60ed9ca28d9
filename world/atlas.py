"""The built-in charts, which `build_charts.py` makes. Forecast workers load this, so no Django."""

from dataclasses import replace
from functools import cache
from itertools import accumulate
from pathlib import Path

import msgspec

from engine.core.state import State
from world.rules.charts import GRID, OPEN_SEA, Bounds, Chart, Port, Sea, sea_of
from world.rules.geometry import Point, Surface

DATA = Path(__file__).parent / "data"
WORLD = "world"
BUILT_IN = {"caribbean": "The Caribbean", WORLD: "The world"}


class CoastFile(State, frozen=True):
    """Each ring is x, y, x, y and so on: steps from the point before, in whole `unit`s."""

    bounds: Bounds
    unit: float
    rings: list[list[int]]
    ports: list[Port]


def find_sea(key: str, chart: Chart | None = None) -> Sea:
    """The waters that a voyage's `chart` names. `chart` is the GM's own map, if it names one."""
    if chart:
        return sea_of(chart)
    return OPEN_SEA if key == GRID else _built_in(key)


def points_of(steps: list[int], unit: float) -> list[Point]:
    places = zip(accumulate(steps[::2]), accumulate(steps[1::2]), strict=True)
    return [(x * unit, y * unit) for x, y in places]


@cache
def _built_in(key: str) -> Sea:
    # Shapely is slow to import, and the server starts without it.
    from world.rules.coasts import Coasts

    saved = msgspec.json.decode((DATA / f"{key}.json").read_bytes(), type=CoastFile)
    paper = Sea(BUILT_IN[key], Surface(globe=True), saved.bounds)
    coasts = Coasts([points_of(ring, saved.unit) for ring in saved.rings], paper.holds)
    ports = tuple(Port(port.name, coasts.nearest(port.point).point) for port in saved.ports)
    return replace(paper, ports=ports, coasts=coasts)
