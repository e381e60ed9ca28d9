"""What comes within sight of a ship's track: secret places (W1), and traffic (W4)."""

import datetime
import math
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any
from uuid import UUID

from engine.core.state import State
from world.rules.geometry import Point, Surface, heading_of
from world.rules.locations import SIGHT
from world.rules.places import Place
from world.rules.traffic import Itinerary

if TYPE_CHECKING:
    from collections.abc import Callable

MAX_LOOKS = 600
DAYS_KEPT = 4096

Stretch = tuple[Point, Point]


class Contact(State, frozen=True):
    """It is first in sight at this `share` of the way along, on this `bearing`.

    A ship under way has a `heading`.
    """

    id: UUID
    name: str
    is_place: bool
    share: float
    bearing: float
    heading: float | None


class Lookout(State, frozen=True, dict=True):
    """It holds the GM's secrets."""

    surface: Surface
    places: tuple[Place, ...]
    traffic: tuple[Itinerary, ...]

    @cached_property
    def _index(self) -> tuple[Any, list[Place | Itinerary]]:
        """A tree of every place and every stretch of every round, and whose each is."""
        import shapely

        owners: list[Place | Itinerary] = list(self.places)
        stretches: list[Stretch] = [(place.point, place.point) for place in self.places]
        for itinerary in self.traffic:
            stretches += pairwise(mark[1:] for mark in itinerary.marks)
            owners += [itinerary] * (len(itinerary.marks) - 1)
        moved = [self._beside(stretch, (0, 0)) for stretch in stretches]
        return shapely.STRtree(shapely.linestrings(moved)), owners

    @cached_property
    def _days_track(self) -> "Callable[[UUID, datetime.date], list[Stretch]]":
        traffic = {each.id: each for each in self.traffic}
        return lru_cache(DAYS_KEPT)(lambda uid, date: traffic[uid].days_track(date))

    def along(
        self, start: Point, end: Point, date: datetime.date, miles: float = SIGHT
    ) -> list[Contact]:
        """All that a ship sees within so many miles of this straight run, the soonest first."""
        import shapely

        if not (self.places or self.traffic):
            return []
        start, end = self._beside((start, end), (0, 0))
        middle = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
        sight = self._sight(middle) * miles / SIGHT
        (west, east), (south, north) = (sorted(axis) for axis in zip(start, end, strict=True))
        west, south, east, north = west - sight, south - sight, east + sight, north + sight
        turns = (-360, 0, 360) if self.surface.globe and max(-west, east) > 150 else (0,)
        tree, owners = self._index
        near = {
            owners[place].id: owners[place]
            for turn in turns
            for place in tree.query(shapely.box(west + turn, south, east + turn, north)).tolist()
        }
        found = []
        for it in near.values():
            is_place = isinstance(it, Place)
            track = [(it.point,) * 2] if isinstance(it, Place) else self._days_track(it.id, date)
            close = [
                (one, other)
                for one, other in (self._beside(stretch, middle) for stretch in track)
                if min(one[0], other[0]) <= east
                and max(one[0], other[0]) >= west
                and min(one[1], other[1]) <= north
                and max(one[1], other[1]) >= south
            ]
            if close and (first := _first_sight(start, end, close, sight)):
                found.append(Contact(it.id, it.name, is_place, *first))
        return sorted(found, key=lambda contact: (contact.share, contact.name))

    def legs_of_note(self, way: list[Point]) -> set[int]:
        """Those legs of a long way from which something could be seen, on some day or other."""
        import numpy
        import shapely

        legs = numpy.array([self._beside(leg, (0, 0)) for leg in pairwise(way)])
        sight, tree = self._sight(max(way, key=lambda point: abs(point[1]))), self._index[0]
        turns = (-360, 0, 360) if self.surface.globe else (0,)
        (west, south), (east, north) = (legs.min(axis=1) - sight).T, (legs.max(axis=1) + sight).T
        boxes = (shapely.box(west + turn, south, east + turn, north) for turn in turns)
        return {leg for each in boxes for leg in tree.query(each)[0].tolist()}

    def _sight(self, point: Point) -> float:
        """In the chart's own units."""
        return self.surface.ahead(point, 90, SIGHT)[0] - point[0]

    def _beside(self, stretch: Any, near: Point) -> Stretch:
        one = self.surface.beside(stretch[0], near)
        return one, self.surface.beside(stretch[1], one)


def _first_sight(
    start: Point, end: Point, track: list[Stretch], sight: float
) -> tuple[float, float, float | None] | None:
    """She looks out once a mile."""
    import numpy
    import shapely

    theirs = shapely.multilinestrings(shapely.linestrings(track))
    if shapely.distance(shapely.linestrings([start, end]), theirs) > sight:
        return None
    looks = min(math.ceil(SIGHT * math.dist(start, end) / sight), MAX_LOOKS)
    points = numpy.asarray(shapely.points(numpy.linspace(start, end, looks + 1)))
    apart = shapely.distance(points, theirs)
    first = int(numpy.argmax(apart <= max(sight, apart.min())))
    bearing = _angle(*shapely.get_coordinates(shapely.shortest_line(points[first], theirs)))
    runs = [each for each in track if each[0] != each[1]]
    heading = None
    if runs:
        heading = _angle(*runs[shapely.distance(points[first], shapely.linestrings(runs)).argmin()])
        # She that would pass close aboard is first seen as she comes on.
        bearing = (heading + 180) % 360 if apart[first] < sight / 2 else bearing
    return first / (looks or 1), bearing, heading


def _angle(start: Point, end: Point) -> float:
    return heading_of(end[0] - start[0], end[1] - start[1])
