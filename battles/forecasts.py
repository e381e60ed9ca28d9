"""A battle between ready-made ships, tried many times on the site's tables and in no campaign."""

from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from uuid import UUID

from msgspec.structs import replace

from battles.rules import muster, odds
from battles.rules.battle import Battle, Side
from battles.rules.odds import BattleOutcome, BattleSetup, Scenario
from battles.tables import fighting_tables, figures
from campaigns.rules.callings import CALLINGS, starting_figures
from campaigns.rules.characters import Calling, Character
from campaigns.rules.options import Options
from campaigns.rules.party import FIRST_PARTY
from engine.core.state import State
from engine.forecasts import percentile, run_all
from shipyard.rules.ship import Ship
from tables.in_play import site_tables

MAX_PCS = 12
OURS, THEIRS = UUID(int=2), UUID(int=3)


class BattleTrial(State, frozen=True):
    """Shares of all the runs, from our side."""

    won: float
    drawn: float
    prize: float
    sunk: float
    median_turns: int


def callings_in_turn(many: int) -> list[Calling]:
    return list(islice(cycle(CALLINGS), many))


def company(callings: Iterable[Calling]) -> tuple[Character, ...]:
    return tuple(
        Character(UUID(int=10 + place), calling.title(), ship=OURS, **starting_figures(calling))
        for place, calling in enumerate(callings)
    )


def duel(ours: Ship, theirs: Ship, callings: Iterable[Calling], options: Options) -> BattleSetup:
    site = site_tables()
    battle = Battle.under(options, figures(site), UUID(int=1), "")
    sides = [replace(ours, id=OURS, party=FIRST_PARTY)], [replace(theirs, id=THEIRS)]
    scene = muster.drawn_up(battle, *sides)
    scenario = Scenario(scene.saved(), tuple(each.ship for each in scene.vessels))
    tables = fighting_tables(site, options)
    return BattleSetup((scenario,), company(callings), options.track_stores, tables)


def try_battle(setup: BattleSetup, runs: int) -> BattleTrial:
    return summed_up(run_all(odds.play, setup, runs))


def summed_up(outcomes: Sequence[BattleOutcome]) -> BattleTrial:
    counts = (
        sum(each.holder is Side.PARTY for each in outcomes),
        sum(each.holder is None for each in outcomes),
        sum(each.holder is Side.PARTY and each.theirs.captured for each in outcomes),
        sum(each.ours.sunk for each in outcomes),
    )
    won, drawn, prize, sunk = (many / len(outcomes) for many in counts)
    return BattleTrial(won, drawn, prize, sunk, percentile([each.turns for each in outcomes], 50))
