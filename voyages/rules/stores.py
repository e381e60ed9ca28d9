"""Provisions, rations and hunger (V16)."""

import math
from decimal import Decimal
from fractions import Fraction

from msgspec.structs import replace

from campaigns.rules.options import Options
from engine.core.roller import Roller
from engine.core.words import count, number
from shipyard.rules.budgets import MAN_DAYS_PER_TON, free_tons
from shipyard.rules.cargo import unloaded
from shipyard.rules.news import CASUALTIES
from shipyard.rules.ship import Ship
from voyages.rules.news import HUNGER
from voyages.rules.voyage import Posts, Ships, Voyage
from world.rules.goods import Tariff

FIRST_DEADLY_DAY = 4
STARVING_PERCENT = 5
DAYS_BROACHED = 7


def days_of_food(ships: Ships, half: bool) -> Decimal | None:
    """Of the worst-stored ship. None when there is no one to feed."""
    days = [food for ship in ships if (food := ship.days_of_food(half)) is not None]
    return min(days, default=None)


def pooled(voyage: Voyage, ships: Ships) -> Ships:
    """With common stores, each has food for as many days as the rest, so far as she has room."""
    if not voyage.common_stores or len(eating := [it for it in ships if it.aboard.heads]) < 2:
        return ships
    days = [ship.provisions / ship.aboard.heads for ship in eating]
    if min(days) >= 1 and max(days) - min(days) < 1:
        return ships

    def room(ship: Ship) -> int:
        spare = max(free_tons(ship, Options()), Fraction(0)) * MAN_DAYS_PER_TON
        return max(math.ceil(ship.provisions) + math.floor(spare), 2 * ship.aboard.heads)

    food, heads = sum(it.provisions for it in eating), sum(it.aboard.heads for it in eating)
    *cramped, last = sorted(eating, key=lambda ship: room(ship) / ship.aboard.heads)
    given = {}
    for ship in cramped:
        given[ship.id] = Decimal(min(food * ship.aboard.heads // heads, room(ship)))
        food, heads = food - given[ship.id], heads - ship.aboard.heads
    given[last.id] = Decimal(food)
    return tuple(replace(ship, provisions=given.get(ship.id, ship.provisions)) for ship in ships)


def broached(ship: Ship, half: bool, tariff: Tariff | None, roller: Roller) -> Ship:
    """No crew starves on top of a cargo that it can eat (T1). They break out a week's at a time."""
    if tariff is None or ship.provisions > (ration := ship.ration(half)) or not ration:
        return ship
    for lot in ship.cargo:
        if (good := tariff.good(lot.name)) and good.feeds and ship.provisions <= ration:
            tons = min(lot.tons, Decimal(math.ceil(ration * DAYS_BROACHED / good.feeds)))
            ship = unloaded(ship, lot.name, tons)[0]
            ship = replace(ship, provisions=ship.provisions + tons * good.feeds)
            eaten = f"{number(tons)} t of {lot.name}"
            roller.say(
                f"The hands of {ship.name} broach the cargo for food: {eaten}.", HUNGER, ship
            )
    return ship


def feed(ship: Ship, posts: Posts, half: bool, roller: Roller) -> tuple[Ship, Posts]:
    """The last of the food makes a day's meals, however little it is."""
    eaten = ship.ration(half)
    if ship.provisions or not eaten:
        left = max(ship.provisions - eaten, Decimal(0))
        if eaten and not left:
            roller.say(f"The last of the food aboard {ship.name} is eaten.", HUNGER, ship)
        return replace(ship, provisions=left), replace(posts, hungry_days=0)
    posts = replace(posts, hungry_days=posts.hungry_days + 1)
    roller.say(
        f"{ship.name} has been {count(posts.hungry_days, 'day')} without food.", HUNGER, ship
    )
    if posts.hungry_days >= FIRST_DEADLY_DAY:
        ship = bury(ship, -(-ship.aboard.heads * STARVING_PERCENT // 100), roller)
    return ship, posts


def bury(ship: Ship, many: int, roller: Roller) -> Ship:
    dead = ship.crew.share(many, passengers=True)
    if roller.recording and dead.heads:
        roller.say(f"Dead aboard {ship.name}: {dead}.", CASUALTIES, ship)
    return replace(ship, crew=ship.crew - dead)
