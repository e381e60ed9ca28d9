"""The battle tables as rules see them."""

from battles import models
from battles.rules.fight import Tables
from campaigns.rules.options import Options
from campaigns.tables import roll_tables
from shipyard import tables
from shipyard.rules.catalogue import Cannon

SPELL_CANNON = "short-32"


def spell_cannon() -> Cannon:
    """It is a default row, so it may be retired but is never gone."""
    return tables.cannon(retired=True)[SPELL_CANNON]


def fighting_tables(options: Options) -> Tables:
    kinds = (models.ENEMY_ACTIONS, models.EFFECTS, models.SKIRMISH, models.CREWS)
    return Tables(*roll_tables(options, *kinds, models.ADVANCEMENTS))
