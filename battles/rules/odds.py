"""One run of a forecast: the battle's own rules, with the app playing both sides."""

from battles.rules import aftermath, ending, turn
from battles.rules.battle import Battle, Out, Side
from battles.rules.fight import BattleTables, Fight
from campaigns.rules.characters import Character
from engine.core.roller import Roller
from engine.core.state import State
from shipyard.rules.ship import Ship

# Repairs and revivals could in principle keep pace with the damage for ever.
MAX_TURNS = 100


class Scenario(State, frozen=True):
    battle: Battle
    ships: tuple[Ship, ...]


class BattleSetup(State, frozen=True):
    """Each run takes one of the `scenarios` at random: they differ in loadouts yet to be rolled."""

    scenarios: tuple[Scenario, ...]
    characters: tuple[Character, ...]
    track_stores: bool
    tables: BattleTables


class Cost(State, frozen=True, array_like=True):
    """What became of a side's ships, and what it lost from here on."""

    sunk: bool
    captured: bool
    escaped: bool
    hits: int
    people: int


class BattleOutcome(State, frozen=True, array_like=True):
    holder: Side | None
    turns: int
    ours: Cost
    theirs: Cost


def play(setup: BattleSetup, roller: Roller) -> BattleOutcome:
    scenario = setup.scenarios[int(roller.chance() * len(setup.scenarios))]
    battle = scenario.battle
    fight = Fight(
        battle, scenario.ships, setup.characters, setup.track_stores, setup.tables, roller
    )
    fight.hand_over(forecast=True)
    start = {each.id: each.ship for each in fight.present if not each.status.out}
    turn.settle(fight)
    while fight.battle.fighting:
        if fight.battle.turn >= battle.turn + MAX_TURNS:
            ending.end(fight, None)
        turn.finish_phase(fight)

    def cost(side: Side) -> Cost:
        ships = [each for each in fight.present if each.side is side and each.id in start]
        afloat = [each for each in ships if not aftermath.lost(each)]
        return Cost(
            len(afloat) < len(ships),
            any(aftermath.yielded(fight, each) for each in afloat),
            any(each.status.out is Out.WITHDRAWN for each in afloat),
            sum(max(start[each.id].hits - each.ship.hits, 0) for each in ships),
            sum(max(start[each.id].aboard.heads - each.ship.aboard.heads, 0) for each in ships),
        )

    turns = fight.battle.turn - battle.turn + 1
    return BattleOutcome(fight.battle.holder, turns, cost(Side.PARTY), cost(Side.ENEMY))
