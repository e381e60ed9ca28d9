"""The battle tables as rules see them."""

import msgspec

from battles import models
from battles.rules.fight import BattleTables
from battles.rules.figures import Figures
from campaigns.rules.options import Options
from shipyard import tables
from shipyard.rules.catalogue import Cannon
from tables.loading import roll_tables

SPELL_CANNON = "short-32"
ROLL_KINDS = (
    *(models.ENEMY_ACTIONS, models.EFFECTS, models.SKIRMISH, models.CREWS, models.ADVANCEMENTS),
    *(models.RIGGING, models.DECK, models.FORT),
)


def spell_cannon() -> Cannon:
    """It is a default row, so it may be retired but is never gone."""
    return tables.cannon(retired=True)[SPELL_CANNON]


def fighting_tables(options: Options) -> BattleTables:
    return BattleTables(*roll_tables(options.roll_tables, *ROLL_KINDS))


def figures() -> Figures:
    rows = models.FigureRow.objects.values_list("key", "amount")
    return msgspec.convert({key: float(amount) for key, amount in rows}, Figures, strict=False)
