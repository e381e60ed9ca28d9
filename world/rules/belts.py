"""Regions: the prevailing wind (W5) and the encounters (W6), by place and season."""

import datetime
import re
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from campaigns.rules.calendar import Calendar
from engine.core.state import Entity, Refusal, State, refusals_at
from engine.core.words import in_a_sentence
from world.rules.charts import EARTH, Bounds, Sea
from world.rules.geometry import Point, Surface
from world.rules.positions import as_pair, read_pair
from world.rules.wind import Strength

if TYPE_CHECKING:
    from shapely import Polygon

MAX_CORNERS = 60


class Belt(Entity, frozen=True, kw_only=True, dict=True):
    """A region and its wind, from month `first` to month `last` of a year of so many `months`.

    Two `corners` are a box, and more are a polygon. `chart` is `EARTH` or a map's id. One that the
    GM has drawn is their `own`. One of the site's that they have taken away is `removed`.
    It may name a table of `encounters` (W6), and one that is `windless` does nothing else.
    """

    chart: str = EARTH
    corners: tuple[Point, ...]
    source: int
    least: Strength = Strength.BECALMED
    most: Strength = Strength.STRONG
    first: int = 1
    last: int = 12
    months: int = 12
    own: bool = False
    removed: bool = False
    encounters: str = ""
    windless: bool = False

    @cached_property
    def bounds(self) -> Bounds:
        xs, ys = zip(*self.corners, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    @cached_property
    def outline(self) -> tuple[Point, ...]:
        west, south, east, north = self.bounds
        box = ((west, south), (east, south), (east, north), (west, north))
        return box if len(self.corners) == 2 else self.corners

    @cached_property
    def precedence(self) -> tuple[bool, float, str]:
        """Where two overlap, the GM's own wins, and then the smaller."""
        west, south, east, north = self.bounds
        return not self.own, (east - west) * (north - south), self.name

    @property
    def called(self) -> str:
        return in_a_sentence(self.name)

    def blows_in(self, month: int) -> bool:
        return (month - self.first) % self.months <= (self.last - self.first) % self.months

    def holds(self, point: Point) -> bool:
        west, south, east, north = self.bounds
        x, y = point
        if self.chart == EARTH:
            x = (x - west) % 360 + west
        if not (west <= x <= east and south <= y <= north):
            return False
        if len(self.corners) == 2:
            return True
        import shapely

        return bool(shapely.intersects_xy(shape_of(self.outline), x, y))

    def touches(self, sea: Sea) -> bool:
        """Whether any of its box is on this chart."""
        assert sea.bounds
        return bool(self._turns_to_meet(sea.bounds))

    def _turns_to_meet(self, box: tuple[float, float, float, float]) -> list[int]:
        """By how many degrees round the world its box may be moved, and meet this one."""
        (west, south, east, north), (left, low, right, high) = self.bounds, box
        turns = (-360, 0, 360) if self.chart == EARTH else (0,)
        meets = [turn for turn in turns if west + turn < right and east + turn > left]
        return meets if south < high and north > low else []

    def overlaps(self, other: "Belt") -> bool:
        """In some part of the sea, at some time of the year."""
        from shapely.affinity import translate

        starts = {(month / it.months) for it in (self, other) for month in range(it.months)}
        together = any(
            all(it.blows_in(int(start * it.months + 1e-9) + 1) for it in (self, other))
            for start in starts
        )
        if self.chart != other.chart or not together:
            return False
        ours, theirs = shape_of(self.outline), shape_of(other.outline)
        turns = self._turns_to_meet(other.bounds)
        return any((translate(ours, turn) & theirs).area > 1e-6 for turn in turns)


@lru_cache(maxsize=512)
def shape_of(outline: tuple[Point, ...]) -> "Polygon":
    # Shapely is slow to import, and the server starts without it.
    import shapely

    return shapely.Polygon(outline)


def read_corners(typed: str, surface: Surface) -> tuple[Point, ...]:
    """Divided by semicolons or lines. On the Earth, a box's western corner comes first."""
    entries = [each.strip() for each in re.split(r"[;\n]", typed) if each.strip()]
    if not 2 <= len(entries) <= MAX_CORNERS:
        raise Refusal(
            f"Give two corners for a box, or up to {MAX_CORNERS} for any shape.", "corners"
        )
    corners: list[Point] = []
    for entry in entries:
        with refusals_at("corners"):
            point = read_pair(entry, surface)
        if point is None:
            like = "23N 82.5W" if surface.globe else "410, 220"
            raise Refusal(f"“{entry[:40]}” is not a corner. Type it like {like}.", "corners")
        if corners and surface.globe and len(entries) == 2:
            point = (point[0] + 360 * (point[0] < corners[0][0]), point[1])
        elif corners:
            point = surface.beside(point, corners[-1])
        corners.append(point)
    if any(len({corner[axis] for corner in corners}) == 1 for axis in (0, 1)):
        raise Refusal("Those corners enclose nothing.", "corners")
    if len(corners) > 2 and not shape_of(tuple(corners)).is_valid:
        raise Refusal("That outline crosses itself. Give its corners in order.", "corners")
    return tuple(corners)


def corners_as_typed(belt: Belt) -> str:
    return "; ".join(as_pair(each, Surface(belt.chart == EARTH)) for each in belt.corners)


class Winds(State, frozen=True, dict=True):
    """The belts of one chart, each ahead of any that it overrules."""

    belts: tuple[Belt, ...] = ()
    calendar: Calendar = Calendar()

    @cached_property
    def _seasons(self) -> dict[tuple[int, ...], tuple[Belt, ...]]:
        return {}

    @cached_property
    def _years(self) -> tuple[int, ...]:
        return tuple({belt.months for belt in self.belts})

    def in_season(self, date: datetime.date) -> tuple[Belt, ...]:
        season = tuple([self.calendar.month_of(date, months) for months in self._years])
        if season not in self._seasons:
            month = dict(zip(self._years, season, strict=True))
            self._seasons[season] = tuple(b for b in self.belts if b.blows_in(month[b.months]))
        return self._seasons[season]

    def at(self, point: Point, date: datetime.date) -> Belt | None:
        y = point[1]
        for belt in self.in_season(date):
            if belt.bounds[1] <= y <= belt.bounds[3] and belt.holds(point):
                return belt
        return None
