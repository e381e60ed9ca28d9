"""Phase 2: the test, and the victor's choices (B5-B7)."""

import pytest
from msgspec.structs import replace

from battles.rules import artillery, manoeuvres, positioning, turn
from battles.rules.battle import Approach, Edge, Move, Out, Phase, Side, Turn
from tables.rules.effects import Effect
from tests.battles.support import foe, friend, hand, laid


def rolled(*script, **setup):
    fight = laid(*script, phase=Phase.POSITIONING, **{"turn": 2} | setup)
    manoeuvres.roll_positioning(fight)
    return fight


def moves(fight):
    return {choice.move for choice in manoeuvres.choices(fight)}


def pick(fight, move, target=None):
    manoeuvres.choose(fight, manoeuvres.Choice(move, target))


@pytest.mark.parametrize(
    ("ours", "theirs", "victor", "very"),
    [
        (14, 15, Side.PARTY, False),
        (15, 7, Side.ENEMY, True),
        (15, 20, None, False),
        (9, 10, Side.PARTY, False),
        (9, 9, None, False),
        (3, 2, Side.ENEMY, True),
    ],
)
def test_who_wins_the_test(ours, theirs, victor, very):
    fight = laid(ours, theirs)
    positioning.contest(fight)
    assert (fight.now.victor, fight.now.very) == (victor, very)


def test_a_great_success_beats_a_larger_margin():
    fight = laid(8, 7, edges=(Edge(Side.PARTY, "tide", 4),))
    positioning.contest(fight)
    assert fight.now.victor is Side.ENEMY


def test_every_modifier_is_a_line_of_the_sum_and_is_then_spent():
    ship = friend(hull="tiny-sloop", rudder_jammed=True, modifications=("ram",))
    drilled = replace(ship.fit.modifications[0], effects=(Effect("positioning", ("1",)),))
    ship = replace(ship, fit=replace(ship.fit, modifications=(drilled,)))
    edges = (Edge(Side.PARTY, "shoals", -1), Edge(Side.PARTY, "pilot", 1, lasting=True))
    fight = laid(2, 17, 14, ours=[ship], theirs=[foe(rigging_cut=True)], edges=edges)
    fight.vessels[0].update_status(handicap=-2)
    lasting = [("faster", 2), ("Handling", 1), ("ship and crew", 1), ("pilot", 1)]
    once = [("last turn's damage", -2), ("shoals", -1)]
    assert sorted(positioning.stance(fight, Side.PARTY).modifiers) == sorted(lasting + once)
    fight.update_battle(phase=Phase.POSITIONING)
    manoeuvres.roll_positioning(fight)
    assert "17 against 14" in fight.roller.log
    assert fight.now.victor is Side.ENEMY
    assert positioning.stance(fight, Side.PARTY).modifiers == lasting


def test_a_favourable_lone_ship_takes_three_attacks_without_being_asked():
    fight = rolled(10, 20)
    assert [each.status.attacks for each in fight.vessels] == [3, 2]
    assert artillery.firing(fight).vessel.name == "Petrel"


def test_suppression_holds_all_foes_but_one_to_one_attack():
    fight = rolled(10, 20, theirs=[foe(), foe(), foe()])
    assert moves(fight) == {Move.THIRD_ATTACK, Move.SUPPRESS}
    pick(fight, Move.SUPPRESS, fight.vessels[2])
    assert [each.status.attacks for each in fight.vessels] == [2, 1, 2, 1]


def test_only_a_very_favourable_ship_that_can_move_may_prepare():
    preparations = {Move.PREPARE_BOARD, Move.PREPARE_RAM, Move.PREPARE_WITHDRAW}
    assert moves(rolled(7, 20)) == {Move.THIRD_ATTACK, *preparations}
    stranded = rolled(7, 20, ours=[friend(masts_lost=1)], now=Turn(gambit=True))
    assert (stranded.battle.phase, stranded.now.closing) == (Phase.ARTILLERY, None)


@pytest.mark.parametrize(
    ("move", "script", "offered"),
    [
        (Move.BOARD, (10, 20), True),
        (Move.RAM, (10, 20), True),
        (Move.BOARD, (20, 10), False),
        (Move.BOARD, (20, 20, 1), False),
        (Move.WITHDRAW, (10, 20), False),
        (Move.WITHDRAW, (7, 20), True),
    ],
)
def test_a_preparation_needs_the_next_test_won_or_lapses(move, script, offered):
    ours, theirs = friend(), foe()
    now = Turn(prepared=Approach(move, ours.id, theirs.id))
    fight = rolled(*script, ours=[ours], theirs=[theirs], now=now)
    assert moves(fight) == ({move, Move.STAND_OFF} if offered else set())
    assert ("has passed" in fight.roller.log) != offered


def test_a_preparation_lapses_with_its_target():
    fight = rolled(7, 20, theirs=[foe(), foe()])
    pick(fight, Move.PREPARE_BOARD, fight.vessels[1])
    turn.end_turn(fight)
    fight.vessels[1].update_status(out=Out.STRUCK)
    fight.update_battle(phase=Phase.POSITIONING)
    fight.roller.script = [7, 20]
    manoeuvres.roll_positioning(fight)
    assert Move.BOARD not in moves(fight)


@pytest.mark.parametrize(("luck", "away"), [((10, 11), True), ((11, 11), False)])
def test_withdrawal_is_a_group_luck_check_and_leaves_the_stranded(luck, away):
    ours = [friend(), friend(), friend(masts_lost=1)]
    now = Turn(prepared=Approach(Move.WITHDRAW, ours[0].id))
    fight = rolled(7, 20, *luck, ours=ours, pcs=[hand(), hand("Bart")], now=now)
    pick(fight, Move.WITHDRAW)
    assert [v.status.out is Out.WITHDRAWN for v in fight.vessels] == [away, away, False, False]


def test_a_faster_ship_withdraws_with_advantage_and_under_a_gambit_with_no_check():
    ours = friend()
    now = Turn(prepared=Approach(Move.WITHDRAW, ours.id))
    fight = rolled(7, 20, 19, 10, ours=[ours], theirs=[foe(rigging_cut=True)], now=now)
    pick(fight, Move.WITHDRAW)
    assert fight.battle.holder is Side.ENEMY

    fight = rolled(20, 14, now=Turn(gambit=True))
    assert moves(fight) == {Move.BOARD, Move.RAM, Move.WITHDRAW, Move.STAND_OFF}
    pick(fight, Move.WITHDRAW)
    assert fight.battle.holder is Side.PARTY


@pytest.mark.parametrize(
    ("theirs", "script", "first"),
    [
        ({"rigging_cut": True}, (), "Petrel"),
        ({"hull": "tiny-sloop"}, (), "Vixen"),
        ({}, (3,), "Petrel"),
        ({}, (4,), "Vixen"),
    ],
)
def test_when_neutral_speed_then_handling_then_a_die_gives_the_initiative(theirs, script, first):
    assert artillery.firing(rolled(20, 20, *script, theirs=[foe(**theirs)])).vessel.name == first


def test_gun_by_gun_the_range_stays_between_twenty_yards_and_the_opening():
    assert rolled(20, 20, 1, gun_by_gun=True).battle.range == 100
    assert moves(rolled(10, 20, gun_by_gun=True)) == {Move.HALVE, Move.KEEP}
    assert moves(rolled(10, 20, gun_by_gun=True, range=20)) == {Move.DOUBLE, Move.KEEP}
    for start, move, end in ((25, Move.HALVE, 20), (160, Move.DOUBLE, 200)):
        fight = rolled(10, 20, gun_by_gun=True, range=start)
        pick(fight, move)
        assert fight.battle.range == end
