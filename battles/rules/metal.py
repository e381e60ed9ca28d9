"""Weight of metal (B19): what an attack's pounds do to the target's Save."""

from typing import NamedTuple

from battles.rules.fight import Scene, Vessel
from battles.rules.figures import Figures
from battles.rules.weapons import Weapon
from shipyard.rules.catalogue import Hull
from shipyard.rules.ship import Ship

# One side of a ship with every port filled throws so many pounds for each of her Maximum Guns.
POUNDS_PER_GUN = 4


class Blow(NamedTuple):
    """What the target adds to her Save roll, and the Hits that a failure costs her."""

    name: str
    bonus: int
    hits: int = 1


BLOWS = (
    Blow("feeble", 4),
    Blow("light", 3),
    Blow("middling", 2),
    Blow("stout", 1),
    Blow("full", 0),
    Blow("heavy", -1),
    Blow("crushing", -2, 2),
)


def served(ship: Ship) -> float:
    """The share of a side's guns that she has the gunners for."""
    needed = ship.fit.gunners_needed
    return min(2 * ship.crew.gunners / needed, 1) if needed else 1


def blow(figures: Figures, ship: Ship, weapon: Weapon, target: Hull) -> Blow:
    percent = 100 * weapon.pounds * served(ship) / (POUNDS_PER_GUN * (target.max_guns or 1))
    return BLOWS[sum([percent >= least for least in figures.weights])]


def sure_faces(edge: int) -> int:
    """A bare 1 always fails, and one face more for each point in the attacker's favour."""
    return 1 + max(edge, 0)


def chance_to_tell(save: int, bonus: int, edge: int) -> float:
    return min(max(save - bonus + edge - 1, sure_faces(edge)), 6) / 6


def weight(scene: Scene, vessel: Vessel) -> float:
    """The most that she can throw at once, for the odds of a summons."""
    ship = vessel.ship
    if not ship.hits:
        return 0
    return max([each.pounds for each in vessel.weapons(scene.gunnery)], default=0) * served(ship)
