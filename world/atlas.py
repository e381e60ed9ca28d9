"""The built-in charts, which `build_charts.py` makes. Forecast workers load this, so no Django."""

from dataclasses import replace
from functools import cache, partial
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from engine.core.state import State
from world.rules.charts import BUILT_IN, GRID, OPEN_SEA, Bounds, Chart, Sea, sea_of
from world.rules.geometry import GLOBE, Point

if TYPE_CHECKING:
    from world.rules.lanes import Lanes

DATA = Path(__file__).parent / "data"
LANE_UNIT = 0.0001


class CoastFile(State, frozen=True):
    """Each ring is x, y, x, y and so on: steps from the point before, in whole `unit`s."""

    bounds: Bounds
    unit: float
    rings: list[list[int]]


def find_sea(key: str, chart: Chart | None = None) -> Sea:
    """The waters that a voyage's `chart` names, with no ports: those are a campaign's own.

    `chart` is the GM's own map, if it names one.
    """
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
    paper = Sea(BUILT_IN[key], GLOBE, saved.bounds)
    coasts = Coasts([points_of(ring, saved.unit) for ring in saved.rings], paper.holds)
    return replace(paper, coasts=coasts, lanes=partial(_lanes, key))


@cache
def _lanes(key: str) -> "Lanes":
    import numpy

    from world.rules.lanes import Lanes

    coasts = _built_in(key).coasts
    assert coasts
    with numpy.load(DATA / f"{key}-lanes.npz") as saved:
        points, edges = (saved[name].cumsum(axis=1).T for name in ("points", "edges"))
    return Lanes(points * LANE_UNIT, edges, coasts)
