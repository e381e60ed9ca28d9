"""Positions, headings and distances.

A point is in its chart's own units, with y to the north. The Earth is drawn in Mercator's
projection, so on every chart a steady heading is a straight line. Longitude runs on past 180.
"""

import math
import re

from engine.core.state import Refusal, State

Point = tuple[float, float]

MILES_PER_DEGREE = 69.09
HIGHEST_LATITUDE = 85.0
COMPASS = (
    *("N", "NNE", "NE", "ENE", "E", "ESE", "SE", "SSE"),
    *("S", "SSW", "SW", "WSW", "W", "WNW", "NW", "NNW"),
)
QUARTERS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
QUARTER_CHOICES = [(45 * place, name) for place, name in enumerate(QUARTERS)]


def northing(latitude: float) -> float:
    return math.degrees(math.asinh(math.tan(math.radians(latitude))))


def latitude(y: float) -> float:
    return math.degrees(math.atan(math.sinh(math.radians(y))))


def heading_of(east: float, north: float) -> float:
    return math.degrees(math.atan2(east, north)) % 360


class Surface(State, frozen=True):
    """The globe, or else a flat world of so many miles to the unit."""

    globe: bool = False
    scale: float = 1.0

    def course(self, start: Point, end: Point) -> tuple[float, float]:
        """The heading and the miles from one point to another."""
        east, north = end[0] - start[0], end[1] - start[1]
        scale = _mean_scale(start[1], end[1]) if self.globe else self.scale
        return heading_of(east, north), math.hypot(east, north) * scale

    def miles(self, start: Point, end: Point) -> float:
        return self.course(start, end)[1]

    def ahead(self, start: Point, heading: float, miles: float) -> Point:
        angle = math.radians(heading)
        east, north = miles * math.sin(angle), miles * math.cos(angle)
        if not self.globe:
            return start[0] + east / self.scale, start[1] + north / self.scale
        reached = latitude(start[1]) + north / MILES_PER_DEGREE
        y = northing(min(max(reached, -HIGHEST_LATITUDE), HIGHEST_LATITUDE))
        return start[0] + east / _mean_scale(start[1], y), y

    def miles_apart(self, one: Point, other: Point) -> float:
        """The short way round, on a globe."""
        return self.miles(one, self.beside(other, one))

    def beside(self, point: Point, near: Point) -> Point:
        """The same place, named so that the way to it from `near` is the shorter way round."""
        if not self.globe:
            return point
        return point[0] + 360 * round((near[0] - point[0]) / 360), point[1]

    def describe(self, point: Point) -> str:
        """`21°08′N 86°46′W`, or on a flat world the miles from its origin."""
        if self.globe:
            longitude = (point[0] + 180) % 360 - 180
            return f"{_angle(latitude(point[1]), 'NS')} {_angle(longitude, 'EW')}"
        east, north = (round(units * self.scale) for units in point)
        return f"{abs(north):,} mi {'NS'[north < 0]}, {abs(east):,} mi {'EW'[east < 0]}"


def _mean_scale(low: float, high: float) -> float:
    """Miles to the unit, on a straight line between two northings."""
    if abs(high - low) < 1e-6:
        return MILES_PER_DEGREE / math.cosh(math.radians(low))
    return MILES_PER_DEGREE * (latitude(high) - latitude(low)) / (high - low)


def _angle(degrees: float, sides: str) -> str:
    whole, minutes = divmod(round(abs(degrees) * 60), 60)
    return f"{whole}°{minutes:02}′{sides[degrees < 0]}"


def angle_between(one: float, other: float) -> float:
    """From 0 to 180 degrees. Rounded, so that a heading worked back from a leg keeps its band."""
    return round(abs((one - other + 180) % 360 - 180), 6)


def compass(heading: float) -> str:
    return COMPASS[round(heading / 22.5) % 16]


def bearing(heading: float) -> str:
    return f"{compass(heading)} {round(heading) % 360:03}°"


def read_heading(typed: str) -> float:
    """The degrees meant by `SW`, `south-west` or `225°`."""
    tidy = re.sub(r"[\s°-]", "", typed.upper()) if re.search(r"[a-zA-Z]", typed) else ""
    for word in ("NORTH", "SOUTH", "EAST", "WEST"):
        tidy = tidy.replace(word, word[0])
    if tidy in COMPASS:
        return COMPASS.index(tidy) * 22.5
    degrees = re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]{1,3})?)°?", typed.strip())
    if not degrees or float(degrees[1]) > 360:
        raise Refusal(f"“{typed[:40]}” is not a heading. Type it like SW, or from 0 to 360.")
    return float(degrees[1]) % 360


GLOBE = Surface(globe=True)
