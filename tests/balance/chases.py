"""A chase, as a forecast's workers run it. No Django."""

from msgspec.structs import replace

from battles.rules.battle import Phase
from battles.rules.chase import rounds
from battles.rules.chase.sides import chase_of
from battles.rules.chase.state import Chase, Intent, Orders, Runner
from battles.rules.fight import Fight
from battles.rules.odds import BattleSetup
from engine.core.roller import Roller
from world.rules.wind import Wind


def play_chase(setup: BattleSetup, roller: Roller) -> bool:
    """Whether the party comes within hail, from a sighting at any bearing and distance."""
    [scenario] = setup.scenarios
    assert scenario.battle.chase
    bearing, miles = rounds.first_sight(roller, None)
    chase = replace(scenario.battle.chase, bearing=bearing, miles=miles)
    battle = replace(scenario.battle, chase=chase)
    fight = Fight(
        battle, scenario.ships, setup.characters, setup.track_stores, setup.tables, roller
    )
    fight.hand_over()
    while fight.battle.chasing and not chase_of(fight).within_hail:
        rounds.run(fight)
    return fight.battle.chasing


def pursuit(wager: BattleSetup, ours: Intent, wind: Wind) -> BattleSetup:
    """The same ships at a first sighting. The app sails the stranger as it thinks best."""
    [scenario] = wager.scenarios
    chase = Chase(wind=wind, bearing=0, miles=1, ours=Runner(last=Orders(ours)))
    battle = replace(scenario.battle, phase=Phase.CHASE, chase=chase)
    return replace(wager, scenarios=(replace(scenario, battle=battle),))
