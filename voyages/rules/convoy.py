"""Ships that sail together, and ships that are given up (V6, V9, W2)."""

from collections.abc import Iterable
from decimal import Decimal
from uuid import UUID, uuid5

from msgspec.structs import replace

from shipyard.rules.budgets import MAN_DAYS_PER_TON
from shipyard.rules.crew import Crew, apportion
from shipyard.rules.fit import Fit
from shipyard.rules.ship import Fate, Ship
from shipyard.rules.transfers import Load
from voyages.rules.voyage import Posts, Ships, Voyage

MAX_SHIPS = 30


def mustered(voyage: Voyage, ships: Iterable[Ship]) -> tuple[Voyage, Ships]:
    """The ships afloat in the convoy's order, and the voyage with posts for those alone."""
    afloat = {ship.id: ship for ship in ships if not ship.fate}
    convoy = tuple(posts for posts in voyage.convoy if posts.ship in afloat)
    if any(met.mutiny and met.mutiny not in afloat for met in voyage.encounters):
        waiting = (met for met in voyage.encounters if met.mutiny in (None, *afloat))
        voyage = replace(voyage, encounters=tuple(waiting))
    return replace(voyage, convoy=convoy), tuple(afloat[posts.ship] for posts in convoy)


def on_one_date(ships: Ships) -> Ships:
    """Ships that set out together start from the latest of their dates.

    Any wages for the wait were settled when they caught up (W2).
    """
    latest = max(ship.date for ship in ships)
    return tuple(replace(ship, date=latest) for ship in ships)


def embarked(posts: Posts, ship: Ship) -> Posts:
    """A crew that came into port hungry, and was not fed, goes on counting its days."""
    return replace(posts, hungry_days=0 if ship.provisions else ship.hungry_days)


def hands_across(ship: Ship, ships: Ships) -> tuple[Ship, Load] | None:
    """Which consort can best spare hands for her, and who would go, with their share of food."""
    able = [each for each in ships if each.id != ship.id and each.hits and each.crew.hands > 1]
    if not able:
        return None
    giver = max(able, key=lambda each: each.crew.hands)
    wanted = max(ship.fit.full_crew, 0 if ship.fit.speed else ship.fit.hull.rowers)
    sent = min(wanted, giver.crew.hands // 2)
    if not ship.fit.speed and ship.crew.hands + sent < ship.fit.hull.rowers:
        return None
    if not giver.fit.speed and giver.crew.hands - sent < giver.fit.hull.rowers:
        return None
    food = giver.provisions * sent // giver.aboard.heads
    return giver, Load(crew=giver.crew.spared(sent), provisions=food)


def take_to_the_boats(ship: Ship) -> Ships:
    """The fewest boats that seat her people become ships, each with the food that fits."""
    people, food, held, boats = ship.aboard, ship.provisions, ship.prisoners, []
    hulls = sorted(ship.boats, key=lambda hull: -hull.seats)
    while len(hulls) > 1 and sum(hull.seats for hull in hulls[:-1]) >= people.heads:
        hulls.pop()
    shares = apportion(people.heads, [hull.seats or 1 for hull in hulls])
    for place, (hull, share) in enumerate(zip(hulls, shares, strict=True), 1):
        boat_id = _boat_id(ship.id, place)
        crew = people.share(share, passengers=True)
        stowed = min(Decimal(food * share // (people.heads or 1)), hull.cargo * MAN_DAYS_PER_TON)
        people, food = people - crew, food - stowed
        name = f"{ship.name[:60]}'s boat" + (f" {place}" if len(shares) > 1 else "")
        boat = Ship(boat_id, name, fit=Fit(hull), date=ship.date, crew=crew, provisions=stowed)
        boat = replace(boat, prisoners=min(held, crew.passengers))
        held -= boat.prisoners
        boats.append(replace(boat, party=ship.party, sight=ship.sight, location=ship.location))
    return tuple(boats)


def officers_in_the_boats(voyage: Voyage, ships: Iterable[Ship]) -> Voyage:
    """A lost ship's posts pass to the first of her boats, if that is among these ships."""
    afloat, convoy = {ship.id for ship in ships}, []
    for posts in voyage.convoy:
        boat = _boat_id(posts.ship, 1)
        convoy.append(replace(posts, ship=boat, jury_rigged=False) if boat in afloat else posts)
    return replace(voyage, convoy=tuple(convoy))


def _boat_id(ship_id: UUID, place: int) -> UUID:
    return uuid5(ship_id, f"boat {place}")


def abandoned(ship: Ship) -> Ship:
    fate = Fate.ABANDONED if ship.hits else Fate.SUNK
    return replace(ship, fate=fate, voyage=None, crew=Crew(), boats=(), unpaid=0)
