"""A convoy's usual pace, from a fixed run of its captains' rolls. No Django."""

import datetime
import random
from collections import Counter
from decimal import Decimal
from functools import lru_cache

from msgspec.structs import replace

from campaigns.rules.characters import Character
from engine.core.dice import Dice
from engine.core.roller import Roller
from engine.core.state import NOBODY
from shipyard.rules.ship import Ship
from tables.rules.roll_tables import RollTable
from voyages.rules import speed
from voyages.rules.posts import days_roll
from voyages.rules.voyage import Characters, Day, EncounterTables, Posts, Ships, Voyage, World
from world.rules.charts import GRID, OPEN_SEA
from world.rules.usual import Pace
from world.rules.wind import PointOfSail, Strength

DAYS_ROLLED = 300
_DAY = Day(1, datetime.date.min, "")
_NO_TABLE = RollTable("", Dice(0, 1), ())


def usual_pace(ships: Ships, convoy: tuple[Posts, ...], characters: Characters) -> Pace:
    """As they now are, but fed, and under a jury rig if they need one."""
    # Less whatever changes from day to day, so that the answer is kept for a whole passage.
    plain = tuple(
        Ship(
            ship.id,
            "",
            fit=ship.fit,
            date=_DAY.date,
            crew=ship.crew,
            provisions=Decimal(1),
            hits_lost=ship.hits_lost,
            masts_lost=ship.masts_lost,
            captain=ship.captain,
        )
        for ship in ships
    )
    posts = tuple(replace(each, jury_rigged=True, hungry_days=0) for each in convoy)
    return _pace(
        plain, posts, tuple(replace(each, bennies=0, purse=0) for each in characters.values())
    )


@lru_cache(maxsize=512)
def _pace(ships: Ships, convoy: tuple[Posts, ...], people: tuple[Character, ...]) -> Pace:
    world = World(
        OPEN_SEA, {each.id: each for each in people}, EncounterTables(_NO_TABLE), _NO_TABLE
    )
    voyage = Voyage(NOBODY, "", chart=GRID, convoy=convoy, today=_DAY)
    roller = Roller(random.Random(0).random, recording=False)

    def a_day() -> tuple[speed.Way, ...]:
        rolls = {
            ship.id: days_roll(voyage, ship, posts, world, roller)
            for ship, posts in zip(ships, convoy, strict=True)
        }
        raises = {
            uid: roll.raises if roll.success else speed.FAILURE for uid, roll in rolls.items()
        }
        today = replace(voyage, today=replace(_DAY, raises=raises))
        return speed.ways(today, ships, world.characters)

    # The slowest of many ships varies little.
    days = Counter(a_day() for _ in range(max(DAYS_ROLLED // len(ships), 20)))

    def mean_run(strength: Strength, sail: PointOfSail) -> float:
        runs = (n * speed.days_run(speed.pace(ways, strength, sail)) for ways, n in days.items())
        return round(sum(runs) / days.total(), 1)

    return tuple(tuple(mean_run(strength, sail) for sail in PointOfSail) for strength in Strength)
