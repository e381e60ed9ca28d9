"""The battle tables as rules see them."""

from battles import models
from battles.rules.fight import Tables
from campaigns.rules.options import Options
from campaigns.tables import roll_tables


def fighting_tables(options: Options) -> Tables:
    kinds = (models.ENEMY_ACTIONS, models.EFFECTS, models.SKIRMISH, models.CREWS)
    return Tables(*roll_tables(options, *kinds, models.ADVANCEMENTS))
