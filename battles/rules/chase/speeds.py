"""How fast each side sails on each heading, and what that does to the distance (K2)."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from battles.rules.battle import Side
from battles.rules.chase.sides import chase_of, company, runner
from battles.rules.chase.state import HEADINGS, Jettison
from battles.rules.fight import Scene, Vessel
from battles.rules.figures import Figures
from engine.core.state import Refusal
from engine.core.words import count, number
from shipyard.rules.cargo import part_of
from shipyard.rules.ship import Ship
from voyages.rules import speed
from voyages.rules.speed import SHARE, Way
from voyages.rules.voyage import Posts
from world.rules.geometry import angle_between, compass
from world.rules.wind import PointOfSail, Wind, point_of_sail

CLOSE_HAULED = 45


class Polar(NamedTuple):
    """A ship's mph on each of the eight headings, and those that her rig can be steered on."""

    vessel: Vessel
    mph: dict[int, float]
    headings: tuple[int, ...]


class Course(NamedTuple):
    """A heading for the one who flees, both speeds on it, and the miles left after its hours."""

    heading: int
    fleeing: float
    pursuing: float
    miles: float
    hours: float


def bearing_from(scene: Scene, side: Side) -> int:
    """Of the other side."""
    return (chase_of(scene).bearing + 180 * (side is Side.ENEMY)) % 360


def burden(figures: Figures, ship: Ship) -> float:
    """The mph that her cargo and her guns cost her, when every yard counts."""
    laden = float(sum([lot.tons for lot in ship.cargo])) / (float(ship.fit.cargo) or 1)
    armed = float(ship.fit.ge) / (ship.fit.hull.max_guns or 1)
    return round(figures.cargo_mph * min(laden, 1) + figures.guns_mph * min(armed, 1), 1)


def today(scene: Scene, mph: float) -> float:
    """What a gain in a strong wind comes to in this one."""
    return round(mph * float(SHARE[chase_of(scene).wind.strength]), 1)


def jettisoned(ships: Sequence[Ship], what: Jettison) -> str:
    """How much would go over from them all."""
    if what is Jettison.GUNS:
        return count(sum(ship.fit.rating for ship in ships), "gun")
    had, kept = (
        sum(lot.tons for ship in each for lot in ship.cargo)
        for each in (ships, [without(ship, what) for ship in ships])
    )
    return f"{number(had - kept)} t of cargo"


def without(ship: Ship, what: Jettison) -> Ship:
    if what is Jettison.GUNS:
        return replace(ship, fit=replace(ship.fit, batteries=()))
    halves = (part_of(it, round(it.tons / 2, 2)) for it in ship.cargo)
    kept = (lot for lot in halves if what is Jettison.HALF and lot.tons)
    return replace(ship, cargo=tuple(kept))


def gains(scene: Scene, side: Side) -> dict[Jettison, float]:
    """The mph that each thing would gain the ship that sets the pace."""
    if runner(scene, side).lightened:
        return {}
    ship, figures = slowest(scene, side).ship, scene.figures
    now = burden(figures, ship)
    found = {what: round(now - burden(figures, without(ship, what)), 1) for what in Jettison}
    return {what: mph for what, mph in found.items() if mph}


def sailer(scene: Scene, vessel: Vessel, raises: int = 0, more: float = 0) -> Polar:
    """With that Boating roll, and so many `more` mph for crowding sail or lightening her."""
    chase, ship = chase_of(scene), vessel.ship
    posts = next((each for each in chase.posts if each.ship == ship.id), None) or Posts(ship.id)
    way = speed.way_of(ship, posts, raises, chase.fair, {pc.id: pc for pc in scene.pcs})
    more -= burden(scene.figures, ship)
    return Polar(vessel, *_polar(way, ship.fit.hull.fore_and_aft, more, chase.wind, scene.figures))


def slowest(scene: Scene, side: Side) -> Vessel:
    """She sets her side's pace (V6)."""
    ships = company(scene, side)
    return min(ships, key=lambda each: pace(scene, each)) if ships[1:] else ships[0]


def fastest(scene: Scene, side: Side) -> Vessel:
    return max(company(scene, side), key=lambda each: pace(scene, each))


def pace(scene: Scene, vessel: Vessel) -> float:
    return sum(sailer(scene, vessel).mph.values())


@lru_cache(maxsize=4096)
def _polar(
    way: Way, fore_and_aft: bool, more: float, wind: Wind, figures: Figures
) -> tuple[dict[int, float], tuple[int, ...]]:
    """V3 to V5, and what the rig adds. Oars are pulled, and a mage works, for the whole chase."""
    share = float(SHARE[max(wind.strength, way.mage.strength if way.mage else wind.strength)])
    sails = {
        p: float(speed.under_sail(way, wind.strength, p, way.mage)[-1][1]) for p in PointOfSail
    }
    more = more * share if sails[PointOfSail.ABEAM] else 0
    mph, headings = {}, []
    for heading in HEADINGS:
        angle, point = angle_between(heading, wind.source), point_of_sail(heading, wind.source)
        made = sails[point] + more / (5 if point is PointOfSail.INTO else 1)
        if point is PointOfSail.ASTERN and made and not fore_and_aft:
            made += figures.running_mph * share
        if angle == CLOSE_HAULED and fore_and_aft:
            made = max(made, (sails[PointOfSail.ABEAM] + more) * figures.close_hauled_percent / 100)
        mph[heading] = max(made, way.rowed, 0)
        if way.rowed or angle > CLOSE_HAULED or (angle and fore_and_aft):
            headings.append(heading)
    return mph, tuple(headings)


def check_heading(scene: Scene, it: Polar, heading: int) -> None:
    if heading not in HEADINGS:
        raise Refusal("Choose one of the eight headings shown.")
    if heading not in it.headings:
        into = heading == chase_of(scene).wind.source
        why = "No rig can sail" if into else "A square rig cannot lie so close to the wind as"
        raise Refusal(f"{why} {compass(heading)}{', dead into the wind' if into else ''}.")


def course(scene: Scene, quarry: Polar, pursuer: Polar, heading: int) -> Course:
    """Both sail it. If it is not straight away from the pursuer, she cuts the corner."""
    turned = angle_between(heading, bearing_from(scene, pursuer.vessel.side))
    lead = chase_of(scene).miles * math.cos(math.radians(turned / 2))
    fleeing, pursuing = quarry.mph[heading], pursuer.mph[heading]
    hours = scene.figures.round_hours
    # They can come no nearer than if each sailed straight at the other.
    nearest = chase_of(scene).miles - (fleeing + pursuing) * hours
    miles = round(max(lead + (fleeing - pursuing) * hours if turned < 180 else 0, nearest), 1)
    if miles > 0:
        return Course(heading, fleeing, pursuing, miles, hours)
    met = min(lead / (pursuing - fleeing), hours) if pursuing > fleeing else 0
    return Course(heading, fleeing, pursuing, 0, met)


def courses(scene: Scene, quarry: Polar, pursuer: Polar) -> list[Course]:
    return [course(scene, quarry, pursuer, heading) for heading in quarry.headings]
