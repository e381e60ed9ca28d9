"""Plotting a way round the land, with room to spare where the water allows it."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count, pairwise, starmap

from msgspec.structs import replace

from engine.core.state import Refusal
from voyages.rules.routes import Leg, crosses_land, legs, needs_bending, with_route
from voyages.rules.voyage import Voyage, Waypoint
from world.rules.charts import Sea
from world.rules.geometry import Point
from world.rules.locations import SIGHT

OFFING = SIGHT
MAX_TRIES = 3000

Points = tuple[Point, ...]


def cleared(voyage: Voyage, sea: Sea) -> Voyage:
    """The voyage with each leg bent that needs it."""
    route, tries = [], count()
    for leg in legs(voyage, sea):
        if needs_bending(voyage, leg, sea):
            way = _way(leg, sea, tries)
            # Standing off from one cape often clears the next.
            for _ in range(2):
                way = _standing_off(leg.start, _pulled_taut(leg.start, way, sea), sea)
            route += way[:-1]
        route.append(leg.end)
    if len(route) == len(voyage.route):
        raise Refusal("No leg of open water crosses land.")
    return with_route(voyage, route, sea)


def _blocked(start: Point, end: Waypoint, sea: Sea) -> bool:
    return crosses_land(Leg(start, end, 0, 0), sea)


def _way(leg: Leg, sea: Sea, tries: Iterator[int]) -> list[Waypoint]:
    """An A* search whose steps are found as it goes: a line that meets land gives two capes.

    Each guess is the miles that it would come to, the points reached, and the points to aim at.
    """
    assert sea.coasts
    goal = leg.end.point
    guesses: list[tuple[float, Points, Points]] = [(0, (leg.start,), (goal,))]
    tried, reached = set(), set()

    def guess(behind: Points, ahead: Points) -> None:
        miles = sum(starmap(sea.surface.miles, pairwise(behind + ahead)))
        heappush(guesses, (miles, behind, ahead))

    while guesses:
        _, behind, ahead = heappop(guesses)
        here, aim = behind[-1], ahead[0]
        if (here, aim) in tried or aim in reached:
            continue
        if next(tries) > MAX_TRIES:
            break
        tried.add((here, aim))
        if (capes := sea.coasts.capes(here, aim)) is not None:
            for cape in filter(sea.holds, capes):
                guess(behind, (cape, *ahead))
        elif aim == goal:
            bends = [Waypoint(each, uncharted=leg.end.uncharted, bend=True) for each in behind[1:]]
            return [*bends, leg.end]
        else:
            reached.add(aim)
            for place in range(1, len(ahead)):
                guess((*behind, aim), ahead[place:])
    raise Refusal("No way round that land was found. Plot a waypoint or two, and try again.")


def _out_from(point: Point, heading: float, miles: float, sea: Sea) -> Point:
    """So far out, or in a strait half way across."""
    assert sea.coasts
    across = sea.coasts.first_met(point, sea.surface.ahead(point, heading, 2 * miles))
    room = sea.surface.miles(point, across.point) / 2 if across else miles
    return sea.surface.ahead(point, heading, room)


def _standing_off(start: Point, way: list[Waypoint], sea: Sea) -> list[Waypoint]:
    """Move each waypoint out from its cape, as far as both of its legs stay clear."""
    moved = []
    for waypoint, following in pairwise(way):
        here = waypoint.point
        arriving, back = (sea.surface.course(each, here)[0] for each in (start, following.point))
        seaward = arriving + ((back - arriving + 180) % 360 - 180) / 2
        for miles in (OFFING, OFFING / 2, OFFING / 4):
            out = replace(waypoint, point=_out_from(here, seaward, miles, sea))
            blocked = _blocked(start, out, sea) or _blocked(out.point, following, sea)
            if sea.holds(out.point) and not blocked:
                waypoint = out
                break
        moved.append(waypoint)
        start = waypoint.point
    return [*moved, way[-1]]


def _pulled_taut(start: Point, way: list[Waypoint], sea: Sea) -> list[Waypoint]:
    """Leave out every waypoint that she can sail past."""
    kept = []
    while way:
        place = next(n for n in reversed(range(len(way))) if not _blocked(start, way[n], sea))
        kept.append(way[place])
        start, way = way[place].point, way[place + 1 :]
    return kept
