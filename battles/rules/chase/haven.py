"""Running for a place near by, which ends the chase if she gets there first (K2)."""

import math

from battles.rules.chase.speeds import Polar
from battles.rules.chase.state import Chase
from world.rules.geometry import Surface

# A place farther off than this is no refuge in one day.
REACH = 60
# So near, she is in its roads and under its guns.
ROADS = 2


def course_to(chase: Chase) -> tuple[float, float]:
    """Its bearing and its miles from where the party now is."""
    assert chase.haven
    sea, here = Surface(), (0.0, 0.0)
    there = sea.ahead(here, chase.haven.bearing, chase.haven.miles)
    for heading, miles, _ in chase.legs:
        here = sea.ahead(here, heading, miles)
    return sea.course(here, there)


def hours_to(chase: Chase, ours: Polar, heading: int) -> float:
    """By the way that she makes good toward it on this heading."""
    bearing, miles = course_to(chase)
    mph = ours.mph[heading] * math.cos(math.radians(heading - bearing))
    return max(miles - ROADS, 0) / mph if mph > 0.01 else math.inf


def best_heading(chase: Chase, ours: Polar) -> int | None:
    """None if there is no such place, or she can make no way toward it."""
    if not (chase.haven and ours.headings):
        return None
    best = min(ours.headings, key=lambda heading: hours_to(chase, ours, heading))
    return best if hours_to(chase, ours, best) < math.inf else None
