"""No effect in the default tables is for show: with the same dice, each changes what happens."""

from decimal import Decimal

import pytest
from msgspec.structs import replace

from battles.rules import boarding, effects, turn
from battles.rules.battle import Approach, Duty, Move, Phase
from campaigns.rules.options import Options
from shipyard.rules.budgets import berths_available, free_tons
from shipyard.rules.catalogue import MODIFICATION_EFFECTS, Modification, ModificationKind
from shipyard.rules.crew import Crew
from shipyard.rules.ship import Lot
from tables.rules.effects import Effect
from tables.rules.origin import Origin
from tests.battles.support import default_tables, foe, friend, hand, laid, post
from tests.support.dice import seeded_roller
from tests.support.factories import default_catalogue
from tests.voyages.support import Trip
from voyages.rules import encounters

TRIES = 60
ROWS = [*default_catalogue().modifications.values(), *default_tables().advancements.rows]
EFFECTS = sorted({effect for row in ROWS for effect in row.effects}, key=str)


def brig(*effects):
    """Short of sailors, and outranged by the example sloop."""
    ship = friend(hull="small-brig", guns={"long-8.broadside": 16}, crew=Crew(12, 40, 60))
    fitted = Modification("trial", "Trial", Origin.HOUSE, "", ModificationKind.EDGE, 0, effects)
    return replace(ship, fit=replace(ship.fit, modifications=(fitted,)))


def in_port(ship, seed):
    return free_tons(ship, Options()), berths_available(ship)


def at_sea(ship, seed):
    trip, roller = Trip((0, 50), (270, 1000), ships=[ship]), seeded_roller(seed, recording=False)
    trip.sail(roller=roller)
    voyage, [ship] = encounters.storm(trip.voyage, trip.ships, trip.world, roller)
    return voyage.true, ship.hits_lost


def in_battle(ship, seed):
    rival = foe(hull="small-brig")
    roller = seeded_roller(seed, recording=False)
    fight = laid(ours=[ship], theirs=[rival], roller=roller, gun_by_gun=bool(seed % 2))
    fight.hand_over()
    while fight.battle.fighting:
        turn.finish_phase(fight)
    return [(v.ship.hits_lost, v.ship.crew, v.status.out) for v in fight.vessels]


WHERE = {
    "cargo": [in_port],
    "bunks": [in_port],
    "mph": [at_sea],
    "boating": [at_sea],
    "navigation": [at_sea],
    "storm": [at_sea],
    "crew": [at_sea],
    "handling": [at_sea, in_battle],
}


def test_the_default_rows_use_the_whole_vocabulary():
    assert {effect.word for effect in EFFECTS} == set(MODIFICATION_EFFECTS)
    assert all(row.effects for row in ROWS)


@pytest.mark.parametrize("effect", EFFECTS, ids=str)
def test_each_effect_of_a_modification_or_an_advancement_tells(effect):
    plain, fitted = brig(), brig(effect)
    for play in WHERE.get(effect.word, [in_battle]):
        assert any(play(plain, seed) != play(fitted, seed) for seed in range(TRIES)), play


@pytest.mark.parametrize("row", default_tables().skirmish.rows, ids=lambda row: row.title)
def test_each_skirmish_row_does_what_it_lists_and_no_more(row):
    words = {effect.word: effect for effect in row.effects}
    fight = laid(*[1] * 7, row.low, phase=Phase.BOARDING, pcs=[hand(luck=0, rerolls=0)])
    fight.update_turn(closing=Approach(Move.BOARD, *(each.id for each in fight.vessels)))
    post(fight, Anne=Duty.BOARD)
    boarding.board(fight)
    fight.roller.script += [1] * 7
    boarding.skirmish(fight, below=False)
    assert [each.ship.crew.hands for each in fight.vessels] == [
        57 - (side in words) for side in ("friends", "foes")
    ]
    assert fight.now.melee.sway == (words["sway"].number if "sway" in words else 0)
    assert ("Anne takes" in fight.roller.log) == ("pc-harm" in words)
    assert (boarding.skirmisher(fight) is None) == ("pc-overboard" in words)


def test_cargo_that_is_shot_away_takes_its_cost_with_it():
    [ours, _] = laid(ours=[friend(cargo=(Lot("Sugar", Decimal(100), 1000),))]).vessels
    effects._spoil(ours, Effect("cargo", ("50",)))
    assert ours.ship.cargo == (Lot("Sugar", Decimal(50), 500),)
