"""The battle tables as rules see them."""

from battles import models
from battles.rules.fight import BattleTables
from campaigns.rules.options import Options
from shipyard import tables
from shipyard.rules.catalogue import Cannon
from tables.loading import roll_tables

SPELL_CANNON = "short-32"


def spell_cannon() -> Cannon:
    """It is a default row, so it may be retired but is never gone."""
    return tables.cannon(retired=True)[SPELL_CANNON]


def fighting_tables(options: Options) -> BattleTables:
    kinds = (models.ENEMY_ACTIONS, models.EFFECTS, models.SKIRMISH, models.CREWS)
    return BattleTables(*roll_tables(options.roll_tables, *kinds, models.ADVANCEMENTS))
