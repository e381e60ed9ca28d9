"""Finding the shortest or the fastest way by sea, over the lanes that `build_lanes.py` lays.

A way is found from lane to lane, and then straightened into as few legs as lose her nothing.
"""

import datetime
import math
from collections.abc import Callable
from functools import lru_cache

import numpy
import shapely
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from campaigns.rules.calendar import later
from world.rules.belts import shape_of
from world.rules.coasts import Coasts
from world.rules.geometry import MILES_PER_DEGREE, Point
from world.rules.usual import Sailer

Floats = NDArray[numpy.float64]
Whole = NDArray[numpy.intp]
Cost = Callable[[Floats, Floats, Floats, Floats], Floats]
"""Of legs, from their starts and ends and the days on which she is at each."""

NEAREST_TRIED = 48
ENDS_KEPT = 4096
SAMPLES_A_LEG = 16
# A straighter way may cost this much more, since each turn risks a navigation roll.
SLACK = 1.012
# A board off the direct line must save this share of the leg, and half a day.
WORTH_A_BOARD = 0.06
DAYS_A_SEASON, SEASONS = 10, 73


class Lanes:
    def __init__(self, points: Floats, edges: Whole, coasts: Coasts) -> None:
        """Each of `edges` joins two `points` that are in sight of each other."""
        self._points, self._coasts = points, coasts
        both = numpy.concatenate([edges, edges[:, ::-1]])
        self._from, self._to = both[numpy.argsort(both[:, 0], kind="stable")].T.astype(numpy.int32)
        self._rows = numpy.searchsorted(self._from, numpy.arange(len(points) + 1))
        starts = points[self._from]
        headings, miles = courses(starts, beside(points[self._to], starts))
        self._headings, self._miles = headings.astype(numpy.int16), miles.astype(numpy.float32)
        self._approaches = lru_cache(ENDS_KEPT)(self._find_approaches)

    def shortest(self, start: Point, end: Point) -> list[Point] | None:
        """The turning points between the two, and then the end. None if there is no way."""

        def miles(starts: Floats, ends: Floats, *_: Floats) -> Floats:
            return courses(starts, ends)[1]

        way, _ = self._search(start, end, self._miles.astype(float), miles)
        return None if way is None else _as_points(self._straightened(way, miles)[0])

    def fastest(
        self, start: Point, end: Point, sailer: Sailer, date: datetime.date
    ) -> list[Point] | None:
        """The second search knows the season in which she would reach each part of the sea."""
        clock = _Clock(sailer, date)

        def search(days: Floats) -> tuple[Floats | None, Floats]:
            return self._search(start, end, self._days(clock, days), clock.days_beating)

        way, days = search(numpy.zeros(len(self._points)))
        if way is not None:
            passage = clock.days_beating(way[:-1], way[1:], *_NO_DAYS).sum()
            way = way if clock.one_season(passage) else search(days)[0]
        if way is None:
            return None
        way, days = self._straightened(way, clock.days_beating)
        return _as_points(self._with_boards(way, days, clock))

    def days_to(
        self, start: Point, ends: list[Point], sailer: Sailer, date: datetime.date
    ) -> list[float]:
        """Roughly, to many ends by one search in the winds of that date. Infinite with no way."""
        clock = _Clock(sailer, date)
        weights = self._days(clock, numpy.zeros(len(self._points)))
        days, slow = self._spread(start, weights, clock.days_beating)[0], sailer.run / 2
        approaches = map(self._approaches, ends)
        return [(days[last] + miles / slow).min(initial=math.inf) for last, miles in approaches]

    def _days(self, clock: "_Clock", days: Floats) -> Floats:
        """Along each lane, if she reaches each point on these days."""
        belts = clock.belts_at(self._points, days)[self._from]
        return numpy.asarray(self._miles / clock.beating[belts, self._headings])

    def _find_approaches(self, end: Point) -> tuple[Whole, Floats]:
        """The points in sight of it, and the miles from each."""
        last = self._in_sight(there := numpy.array([end]))
        return last, courses(beside(self._points[last], there), there)[1]

    def _spread(self, start: Point, weights: Floats, cost: Cost) -> tuple[Floats, Whole]:
        """The cost of reaching every point, and the point before each."""
        here, many = numpy.array([start]), len(self._points)
        first = self._approaches(start)[0]
        leaving = cost(here, beside(self._points[first], here), *_NO_DAYS)
        # The start is one more point, with lanes of its own.
        rows = numpy.append(self._rows, self._rows[-1] + len(first))
        lanes = (numpy.append(weights, leaving + 1e-9), numpy.append(self._to, first), rows)
        graph = csr_array(lanes, shape=(many + 1, many + 1))
        costs, before = dijkstra(graph, indices=many, return_predecessors=True)
        return costs, before

    def _search(
        self, start: Point, end: Point, weights: Floats, cost: Cost
    ) -> tuple[Floats | None, Floats]:
        """The way, and the cost of reaching every point."""
        here, there, many = numpy.array([start]), numpy.array([end]), len(self._points)
        (costs, before), last = self._spread(start, weights, cost), self._approaches(end)[0]
        totals = costs[last] + cost(beside(self._points[last], there), there, *_NO_DAYS)
        if not numpy.isfinite(totals).any():
            return None, costs[:-1]
        path = [last[totals.argmin()]]
        while before[path[-1]] != many:
            path.append(before[path[-1]])
        way = numpy.concatenate([here, self._points[path[::-1]], there])
        way[:, 0] = numpy.unwrap(way[:, 0], period=360)
        return way, costs[:-1]

    def _in_sight(self, point: Floats) -> Whole:
        about = beside(self._points, point)
        nearest = numpy.argpartition(((about - point) ** 2).sum(axis=1), NEAREST_TRIED)
        nearest = nearest[:NEAREST_TRIED]
        return nearest[self._coasts.clear(point, about[nearest])]

    def _straightened(self, way: Floats, cost: Cost) -> tuple[Floats, Floats]:
        """From each point that is kept, straight to the farthest that costs no more."""
        days = numpy.zeros(len(way))
        for _ in range(2):
            days = numpy.append(0, cost(way[:-1], way[1:], days[:-1], days[1:]).cumsum())
        kept = [0]
        while (at := kept[-1]) < len(way) - 1:
            ahead, here = numpy.arange(at + 1, len(way)), way[at : at + 1]
            direct = cost(here, way[ahead], days[at : at + 1], days[ahead])
            cheap = direct <= SLACK * (days[ahead] - days[at])
            ahead = ahead[cheap & (abs(way[ahead, 0] - here[0, 0]) < 150)]
            kept.append(int(ahead[self._coasts.clear(here, way[ahead])].max(initial=at + 1)))
        return way[kept], days[kept]

    def _with_boards(self, way: Floats, days: Floats, clock: "_Clock") -> Floats:
        """Close to the wind, two long boards are quicker than the straight line."""
        along, across = numpy.meshgrid(numpy.linspace(0.1, 0.9, 9), numpy.linspace(-0.3, 0.3, 13))
        points = [way[0]]
        for at in range(len(way) - 1):
            start, end, when = way[at : at + 1], way[at + 1 : at + 2], days[at : at + 2, None]
            leg, middle = end - start, when.mean(axis=0)
            turns = start + along.reshape(-1, 1) * leg
            turns += across.reshape(-1, 1) * leg[:, ::-1] * (1, -1)
            direct = clock.days(start, end, *when)[0]
            saved = direct - clock.days(start, turns, when[0], middle)
            saved -= clock.days(turns, end, middle, when[1])
            for place in numpy.argsort(-saved)[: (saved > max(WORTH_A_BOARD * direct, 0.5)).sum()]:
                if self._has_room(turns[place], numpy.concatenate([start, end])):
                    points.append(turns[place])
                    break
            points.append(end[0])
        return numpy.array(points)

    def _has_room(self, turn: Floats, ends: Floats) -> bool:
        x, y = turn.tolist()
        return self._coasts.navigable((x, y)) and bool(self._coasts.clear(turn[None], ends).all())


_NO_DAYS = (numpy.zeros(1), numpy.zeros(1))


class _Clock:
    """A sailer's speeds as arrays: a row for each belt, and a last for where there is none."""

    def __init__(self, sailer: Sailer, date: datetime.date) -> None:
        self._belts = belts = sailer.winds.belts
        self._bounds = numpy.array([belt.bounds for belt in belts], numpy.float32).reshape(-1, 4)
        blowing = (
            set(map(id, sailer.winds.in_season(later(date, DAYS_A_SEASON * season))))
            for season in range(SEASONS)
        )
        self._seasons = numpy.array([[*(id(b) in now for b in belts), True] for now in blowing])
        polars = [sailer.polar(belt) for belt in (*belts, None)]
        speeds = numpy.array(
            [numpy.roll(_sure_and_beating(runs), source, 1) for runs, source in polars]
        )
        self._sure, self.beating = speeds[:, 0], speeds[:, 1]

    def one_season(self, days: float) -> bool:
        passed = self._seasons[: int(days) // DAYS_A_SEASON + 1]
        return bool((passed == passed[0]).all())

    def belts_at(self, points: Floats, days: Floats) -> Whole:
        season = numpy.minimum(days / DAYS_A_SEASON, SEASONS - 1).astype(int)
        within = self._seasons[season]
        west, south, east, north = self._bounds.T
        x, y = (points[:, :1] % 360).astype(numpy.float32), points[:, 1:].astype(numpy.float32)
        across = x - west % 360
        across += 360 * (across < 0).astype(numpy.float32)
        within[:, :-1] &= (across <= east - west) & (y >= south) & (y <= north)
        for place, belt in enumerate(self._belts):
            if len(belt.corners) > 2 and (rows := within[:, place].nonzero()[0]).size:
                inside = (across[rows, place] + west[place], y[rows, 0])
                within[rows, place] = shapely.intersects_xy(shape_of(belt.outline), *inside)
        return numpy.asarray(within.argmax(axis=1))

    def days(self, starts: Floats, ends: Floats, leaves: Floats, arrives: Floats) -> Floats:
        """Holding one heading."""
        return self._days(self._sure, starts, ends, leaves, arrives)

    def days_beating(self, starts: Floats, ends: Floats, leaves: Floats, arrives: Floats) -> Floats:
        """With boards wherever they would help, so that no way gains by zigzagging."""
        return self._days(self.beating, starts, ends, leaves, arrives)

    def _days(
        self, speeds: Floats, starts: Floats, ends: Floats, leaves: Floats, arrives: Floats
    ) -> Floats:
        headings, miles = courses(starts, ends)
        parts = (numpy.arange(SAMPLES_A_LEG)[:, None] + 0.5) / SAMPLES_A_LEG
        points = starts + parts[..., None] * (ends - starts)
        days = numpy.broadcast_to(leaves + parts * (arrives - leaves), points.shape[:2])
        belts = self.belts_at(points.reshape(-1, 2), days.ravel()).reshape(points.shape[:2])
        return numpy.asarray(miles * (1 / speeds[belts, headings]).mean(axis=0))


@lru_cache(maxsize=256)
def _sure_and_beating(runs: tuple[float, ...]) -> Floats:
    """The run that holds a degree or two to either side; and the best from two headings."""
    sure = numpy.min([numpy.roll(runs, by) for by in range(-2, 3)], axis=0)
    degrees = numpy.radians(numpy.arange(360))
    cosines = numpy.cos(degrees[:, None] - degrees)
    farthest = (cosines * sure).max(axis=1)
    return numpy.array([sure, 1 / (cosines / farthest).max(axis=1)])


def courses(starts: Floats, ends: Floats) -> tuple[Whole, Floats]:
    """As `Surface.course`, for many legs at once, and near enough to choose between them."""
    east, north = (ends - starts).T
    low, high = numpy.radians(starts[:, 1]), numpy.radians(ends[:, 1])
    scale = (1 / numpy.cosh(low) + 4 / numpy.cosh((low + high) / 2) + 1 / numpy.cosh(high)) / 6
    headings = numpy.floor(numpy.degrees(numpy.arctan2(east, north))).astype(numpy.intp) % 360
    return headings, numpy.hypot(east, north) * scale * MILES_PER_DEGREE


def beside(points: Floats, near: Floats) -> Floats:
    """As `Surface.beside`."""
    return numpy.asarray(points + numpy.round((near - points) / 360) * (360, 0))


def _as_points(way: Floats) -> list[Point]:
    return [(x, y) for x, y in way[1:].tolist()]
