"""Ships that sail together, and ships that are given up (V6, V9, S17)."""

from collections.abc import Iterable
from decimal import Decimal
from uuid import UUID

from msgspec.structs import replace

from shipyard.rules.budgets import MAN_DAYS_PER_TON
from shipyard.rules.crew import Crew, apportion
from shipyard.rules.fit import Fit
from shipyard.rules.ship import Ship
from voyages.rules.voyage import Ships, Voyage

MOST_SHIPS = 30


def mustered(voyage: Voyage, ships: Iterable[Ship]) -> tuple[Voyage, Ships]:
    """The ships afloat in the convoy's order, and the voyage with posts for those alone."""
    afloat = {ship.id: ship for ship in ships if not ship.fate}
    convoy = tuple(posts for posts in voyage.convoy if posts.ship in afloat)
    return replace(voyage, convoy=convoy), tuple(afloat[posts.ship] for posts in convoy)


def on_one_date(ships: Ships) -> Ships:
    """Ships that set out together start from the latest of their dates."""
    latest = max(ship.date for ship in ships)
    return tuple(ship.after((latest - ship.date).days) for ship in ships)


def take_to_the_boats(ship: Ship, ids: list[UUID]) -> Ships:
    """Each stowed boat becomes a ship, with her share of the people and the food that fits."""
    people, food, boats = ship.aboard, ship.provisions, []
    shares = apportion(people.heads, [hull.seats or 1 for hull in ship.boats])
    for place, (hull, share, boat_id) in enumerate(zip(ship.boats, shares, ids, strict=True), 1):
        crew = people.share(share, passengers=True)
        stowed = min(Decimal(food * share // (people.heads or 1)), hull.cargo * MAN_DAYS_PER_TON)
        people, food = people - crew, food - stowed
        name = f"{ship.name[:60]}'s boat" + (f" {place}" if len(shares) > 1 else "")
        boat = Ship(boat_id, name, fit=Fit(hull), date=ship.date, crew=crew, provisions=stowed)
        boats.append(replace(boat, party=ship.party, sight=ship.sight))
    return tuple(boats)


def abandoned(ship: Ship) -> Ship:
    fate = "abandoned" if ship.hits else "sunk"
    return replace(ship, fate=fate, voyage=None, place="", crew=Crew(), boats=(), unpaid=0)
