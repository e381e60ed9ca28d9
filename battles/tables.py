"""The battle tables as rules see them."""

from battles import models
from battles.rules.fight import BattleTables
from battles.rules.figures import Figures
from campaigns.rules.options import Options
from shipyard.models import CannonRow
from shipyard.rules.catalogue import Cannon
from shipyard.tables import listed
from tables.in_play import Tables

SPELL_CANNON = "short-32"
ROLL_KINDS = (
    *(models.ENEMY_ACTIONS, models.EFFECTS, models.SKIRMISH, models.CREWS, models.ADVANCEMENTS),
    *(models.RIGGING, models.DECK, models.FORT),
)


def spell_cannon(tables: Tables) -> Cannon:
    """It is a default row, so it may be retired but is never gone."""
    return listed(tables.rows[CannonRow][SPELL_CANNON], Cannon)


def fighting_tables(tables: Tables, options: Options) -> BattleTables:
    return BattleTables(*tables.roll_tables(options.roll_tables, *ROLL_KINDS))


def figures(tables: Tables) -> Figures:
    return tables.amounts(models.FigureRow, Figures)
