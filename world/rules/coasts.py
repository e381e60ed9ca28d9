"""Coasts as ships meet them: closed lines a mile or two offshore, each with the land on its left.

No ship crosses one inwards, so no ship is ever inland.
"""

import math
import threading
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from typing import Any

import numpy
import shapely
from numpy.typing import NDArray

from engine.core.state import State
from world.rules.geometry import GLOBE, Point, northing

ICE = northing(70)
# A ship lies a hair off the line and clear of its corners, so that rounding cannot put her inside.
_HAIR = 1e-6
_CLEAR = 1e-4
# The sea is known to be open, or not, by squares of this many to the degree.
_SQUARES = 4


class Shore(State, frozen=True):
    """A place on a coast: `part` of the way along one of its edges."""

    coast: int
    edge: int
    part: float
    point: Point


class Coasts:
    def __init__(self, rings: list[list[Point]], on_chart: Callable[[Point], bool]) -> None:
        """Each ring ends on its first point. Land that the chart's edge cuts closes beyond it."""
        self._rings = rings
        self._on_chart = on_chart
        self._barred: dict[int, frozenset[Point]] = {}
        self._first_edges = list(accumulate((len(ring) - 1 for ring in rings), initial=0))
        edges = numpy.array([edge for ring in rings for edge in pairwise(ring)])
        self._west, self._east = float(edges[..., 0].min()), float(edges[..., 0].max())
        self._tree = shapely.STRtree(numpy.asarray(shapely.linestrings(edges)))
        self._miles: dict[int, list[float]] = {}
        self._whole, self._lock = shapely.MultiLineString(rings), threading.Lock()
        # One landfall asks after the same few points and tracks many times.
        self._crossings = lru_cache(maxsize=64)(self._find_crossings)
        self.nearest = lru_cache(maxsize=64)(self._nearest)
        # A forecast sails the same open water a thousand times.
        self._is_open = lru_cache(maxsize=8192)(self._has_no_coast)

    def first_met(self, start: Point, end: Point) -> Shore | None:
        """Where a straight track first meets land."""
        inward = [(far, shore) for far, enters, shore in self._crossings(start, end) if enters]
        return min(inward, key=lambda met: met[0])[1] if inward else None

    def last_left(self, start: Point, end: Point, coast: int) -> Shore | None:
        """Where a straight track comes out of this land for the last time."""
        outward = [
            (far, shore)
            for far, enters, shore in self._crossings(start, end)
            if shore.coast == coast and not enters
        ]
        return max(outward, key=lambda met: met[0])[1] if outward else None

    def land_within(self, bounds: tuple[float, ...], tolerance: float) -> list[list[Point]]:
        """The outlines of the land in a box, with no bend finer than the `tolerance`."""
        west, south, east, north = bounds
        outlines = []
        for turn in self._turns(west, east):
            cut = shapely.clip_by_rect(self._land, west - turn, south, east - turn, north)
            for part in shapely.get_parts(
                shapely.simplify(cut, tolerance, preserve_topology=False)
            ):
                if part.area > tolerance**2:
                    outlines.append([(x + turn, y) for x, y in part.exterior.coords])
        return outlines

    @cached_property
    def _land(self) -> Any:
        return numpy.array([shapely.Polygon(ring) for ring in self._rings])

    def inland(self, point: Point) -> bool:
        """Northwards from the land, the first coast is one that is left, not met."""
        # A typed longitude may be exactly that of a cape, which would be both met and left.
        x = point[0] + _HAIR / 1000
        crossings = self._crossings((x, point[1]), (x, 400.0))
        return bool(crossings) and not min(crossings, key=lambda met: met[0])[1]

    def _nearest(self, point: Point) -> Shore:
        shores = []
        for turn in self._turns(point[0] - 20, point[0] + 20) or [0]:
            x, y = point[0] - turn, point[1]
            coast, edge = self._edge(int(self._tree.nearest(shapely.points([(x, y)]))[0]))
            (ax, ay), (bx, by) = self._rings[coast][edge : edge + 2]
            along = (x - ax) * (bx - ax) + (y - ay) * (by - ay)
            shores.append(
                self._shore(coast, edge, along / math.dist((ax, ay), (bx, by)) ** 2, turn)
            )
        return min(shores, key=lambda shore: math.dist(shore.point, point))

    def slide(self, shore: Shore, miles: float) -> Shore:
        """So many miles along the coast, to the right of a ship that faces it."""
        marks = self._marks(shore.coast)
        along = (self._along(shore) + miles) % marks[-1]
        edge = min(bisect_right(marks, along), len(marks) - 1) - 1
        part = (along - marks[edge]) / (marks[edge + 1] - marks[edge])
        return self._shore(shore.coast, edge, part, self._turn(shore))

    def run(self, start: Shore, end: Shore) -> tuple[float, list[Point]]:
        """The miles and the turning points of the shorter way round that is open.

        If the ice or the chart's edge bars both ways, the miles are infinite.
        """
        ring, whole = self._rings[start.coast], self._marks(start.coast)[-1]
        onward = (self._along(end) - self._along(start)) % whole
        edge, count = start.edge, len(ring) - 1
        passed = (end.edge - edge) % count
        if not passed and end.part < start.part:
            passed = count
        right, left = range(edge + 1, edge + 1 + passed), range(edge + count, edge + passed, -1)
        ways = [(onward, right), (whole - onward, left)]
        # A continent has thousands of corners, so the longer way's are listed only if need be.
        listed = (
            (miles, [ring[corner % count] for corner in corners])
            for miles, corners in sorted(ways, key=lambda way: way[0])
        )
        barred = self._bars(start.coast)
        miles, points = next((way for way in listed if barred.isdisjoint(way[1])), (math.inf, []))
        turn = self._turn(start)
        last = self._shore(end.coast, end.edge, end.part, turn).point
        return miles, [*((x + turn, y) for x, y in points), last]

    def _bars(self, coast: int) -> frozenset[Point]:
        """The corners of a coast that no ship can pass."""
        if coast not in self._barred:
            ring = self._rings[coast]
            self._barred[coast] = frozenset(p for p in ring if p[1] >= ICE or not self._on_chart(p))
        return self._barred[coast]

    def navigable(self, point: Point) -> bool:
        return point[1] < ICE and self._on_chart(point) and not self.inland(point)

    def clear(
        self, starts: NDArray[numpy.float64], ends: NDArray[numpy.float64]
    ) -> NDArray[numpy.bool]:
        """For many straight tracks at once, whether each touches no coast."""
        tracks = numpy.stack(numpy.broadcast_arrays(starts, ends), axis=1)
        found = numpy.ones(len(tracks), bool)
        if not len(tracks):
            return found
        # A prepared geometry keeps state as it works, so it serves one thread at a time.
        with self._lock:
            shapely.prepare(self._whole)
            for turn in self._turns(tracks[..., 0].min(), tracks[..., 0].max()):
                found &= ~shapely.intersects(self._whole, shapely.linestrings(tracks - (turn, 0)))
        return found

    def offshore(self) -> Iterator[NDArray[numpy.float64]]:
        """The corners of each coast, moved a little out to sea."""
        for ring in map(numpy.array, self._rings):
            onward = numpy.diff(ring, axis=0)
            onward /= numpy.hypot(*onward.T)[:, None]
            east, north = (onward + numpy.roll(onward, 1, axis=0)).T
            yield ring[:-1] + 10 * _CLEAR * numpy.column_stack((north, -east))

    def _find_crossings(self, start: Point, end: Point) -> list[tuple[float, bool, Shore]]:
        """How far along the track each coast is crossed, whether inwards, and where."""
        east, north = end[0] - start[0], end[1] - start[1]
        found = []
        for turn in self._turns(min(start[0], end[0]), max(start[0], end[0])):
            x, y = start[0] - turn, start[1]
            if self._is_open(_squares(x, x + east), _squares(y, y + north)):
                continue
            # Shapely answers a list of one sooner than one by itself.
            track = shapely.linestrings([[(x, y), (x + east, y + north)]])
            for index in self._tree.query(track, "intersects")[1].tolist():
                coast, edge = self._edge(index)
                (ax, ay), (bx, by) = self._rings[coast][edge : edge + 2]
                if across := (bx - ax) * north - (by - ay) * east:
                    far = ((bx - ax) * (ay - y) - (by - ay) * (ax - x)) / across
                    part = (east * (ay - y) - north * (ax - x)) / across
                    found.append((far, across > 0, self._shore(coast, edge, part, turn)))
        return found

    def _has_no_coast(self, across: tuple[float, float], up: tuple[float, float]) -> bool:
        return not len(self._tree.query(shapely.box(across[0], up[0], across[1], up[1])))

    def _turns(self, west: float, east: float) -> range:
        """The longitudes of each copy of the world that this span touches."""
        first, last = math.ceil((west - self._east) / 360), math.floor((east - self._west) / 360)
        return range(360 * first, 360 * last + 1, 360)

    def _turn(self, shore: Shore) -> int:
        return 360 * round((shore.point[0] - self._rings[shore.coast][shore.edge][0]) / 360)

    def _edge(self, index: int) -> tuple[int, int]:
        coast = bisect_right(self._first_edges, index) - 1
        return coast, index - self._first_edges[coast]

    def _shore(self, coast: int, edge: int, part: float, turn: int) -> Shore:
        (ax, ay), (bx, by) = self._rings[coast][edge : edge + 2]
        east, north = bx - ax, by - ay
        length = math.hypot(east, north)
        part = min(max(part, _CLEAR / length), 1 - _CLEAR / length)
        off = _HAIR / length
        point = (ax + part * east + off * north + turn, ay + part * north - off * east)
        return Shore(coast, edge, part, point)

    def _marks(self, coast: int) -> list[float]:
        """The miles round a coast to each of its corners."""
        if coast not in self._miles:
            edges = (GLOBE.miles(*edge) for edge in pairwise(self._rings[coast]))
            self._miles[coast] = list(accumulate(edges, initial=0.0))
        return self._miles[coast]

    def _along(self, shore: Shore) -> float:
        low, high = self._marks(shore.coast)[shore.edge : shore.edge + 2]
        return low + shore.part * (high - low)


def _squares(one: float, other: float) -> tuple[float, float]:
    """The span between two figures, widened to whole squares."""
    low, high = (one, other) if one < other else (other, one)
    return math.floor(low * _SQUARES) / _SQUARES, math.ceil(high * _SQUARES) / _SQUARES
