"""Provisions, rations and hunger (V16)."""

from decimal import Decimal

from msgspec.structs import replace

from engine.core.roller import Roller
from engine.core.words import count
from shipyard.rules.news import CASUALTIES
from shipyard.rules.ship import Ship
from voyages.rules.news import HUNGER
from voyages.rules.voyage import Posts, Ships

FIRST_DEADLY_DAY = 4
STARVING_PERCENT = 5


def days_of_food(ships: Ships, half: bool) -> Decimal | None:
    """Of the worst-stored ship. None when there is no one to feed."""
    days = [food for ship in ships if (food := ship.days_of_food(half)) is not None]
    return min(days, default=None)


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
