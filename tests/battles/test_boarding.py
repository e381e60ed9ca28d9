"""Phase 4, and how battles end (B1, B13-B15)."""

import pytest
from msgspec.structs import replace

from battles.rules import aftermath, boarding, ending, tactics, turn
from battles.rules.battle import Approach, Duty, Move, Out, Phase, Side, Terms
from shipyard.rules.crew import Crew
from tables.rules.effects import Effect
from tests.battles.support import foe, friend, hand, laid, post
from tests.support.dice import seeded_roller

LIGHT_VOLLEY = (1, 1, 1, 1, 1, 1)


def closing(move, *script, **setup):
    fight = laid(*script, phase=Phase.BOARDING, **setup)
    fight.update_turn(closing=Approach(move, fight.vessels[0].id, fight.vessels[1].id))
    return fight


def grappled(*script, **setup):
    fight = closing(Move.BOARD, *LIGHT_VOLLEY, *script, **setup)
    post(fight, **{pc.name: Duty.BOARD for pc in fight.pcs})
    boarding.board(fight)
    return fight


def hands(fight):
    return [each.ship.crew.hands for each in fight.vessels]


@pytest.mark.parametrize(("fitted", "face", "hits"), [((), 4, [4, 3]), (("ram",), 4, [5, 2])])
def test_ramming_costs_both_ships_and_lets_either_board(fitted, face, hits):
    fight = closing(Move.RAM, face, ours=[friend(modifications=fitted)])
    boarding.ram(fight)
    assert [each.ship.hits for each in fight.vessels] == hits
    assert boarding.alongside(fight)


def test_the_gm_may_add_dice_to_the_volley():
    fight = closing(Move.BOARD, 1, 2, 3, 6, 6, 6, 6)
    boarding.board(fight, {Side.ENEMY: 1})
    assert hands(fight) == [54, 36]


def test_the_skirmish_rotates_among_pcs_who_are_out_of_the_water():
    fight = grappled(10, 11, 2, 10, pcs=[hand(), hand("Bart"), hand("Cass")])
    rollers = []
    for _ in range(5):
        rollers.append(boarding.skirmisher(fight).name)
        fight.roller.script = [3]
        boarding.skirmish(fight, below=False)
    assert rollers == ["Anne", "Cass", "Anne", "Bart", "Cass"]


def test_the_skirmish_is_a_d10_below_deck_and_its_rows_take_effect():
    fight = grappled(10, 9, 4, 20, 12, 20, 1, pcs=[hand()])
    boarding.skirmish(fight, below=True)
    assert "d10 [9]" in fight.roller.log
    assert (hands(fight), fight.now.melee.sway) == ([57, 53], 1)
    boarding.skirmish(fight, below=False)
    assert fight.now.melee.sway == 2
    boarding.skirmish(fight, below=False)
    assert boarding.skirmisher(fight) is None


@pytest.mark.parametrize(
    ("faces", "modifier", "left", "victor"),
    [
        ((1, 1), -2, [28, 51], Side.ENEMY),
        ((2, 2), 0, [39, 45], Side.ENEMY),
        ((4, 4), 0, [45, 45], None),
        ((4, 4), 1, [45, 39], Side.PARTY),
        ((6, 6), 2, [51, 28], Side.PARTY),
    ],
)
def test_crew_against_crew_reads_the_nearest_row_and_rounds_up(faces, modifier, left, victor):
    fight = grappled(*faces)
    boarding.crew_against_crew(fight, modifier)
    assert (hands(fight), fight.now.melee.upper_hand) == (left, victor)


def test_drill_counts_in_crew_against_crew():
    ship = foe(modifications=("ram",))
    drilled = replace(ship.fit.modifications[0], effects=(Effect("melee", ("1",)),))
    fight = grappled(3, 3, theirs=[replace(ship, fit=replace(ship.fit, modifications=(drilled,)))])
    boarding.crew_against_crew(fight, 0)
    assert fight.now.melee.upper_hand is Side.ENEMY


def test_the_gm_has_the_last_word_and_the_other_ships_fight_on():
    fight = grappled(1, 1, theirs=[foe(), foe()])
    boarding.crew_against_crew(fight, 0)
    boarding.carry(fight, Side.PARTY)
    assert [each.status.out for each in fight.vessels] == [None, Out.TAKEN, None]
    turn.finish_phase(fight)
    assert (fight.battle.turn, fight.battle.phase) == (2, Phase.ACTIONS)


@pytest.mark.parametrize(
    ("ours", "holder"),
    [
        ({"hits_lost": 7}, Side.ENEMY),
        ({"crew": Crew(61)}, Side.PARTY),
        ({"crew": Crew(59)}, Side.ENEMY),
        ({}, None),
    ],
)
def test_when_both_sides_go_out_at_once(ours, holder):
    fight = laid(ours=[friend(**ours)])
    for vessel in fight.vessels:
        vessel.update_status(out=Out.STRUCK if vessel.ship.hits else Out.SUNK)
    assert ending.decide(fight)
    assert fight.battle.holder is holder


@pytest.mark.parametrize("app_plays_both", [True, False])
def test_five_quiet_turns_are_a_draw_only_when_the_app_plays_both_sides(app_plays_both):
    fight = laid()
    if app_plays_both:
        fight.hand_over()
    for _ in range(4):
        turn.end_turn(fight)
    assert fight.battle.fighting
    turn.end_turn(fight)
    assert fight.battle.fighting != app_plays_both


@pytest.mark.parametrize(
    ("figures", "script", "state"),
    [
        ({"hits_lost": 3}, (), (None, False)),
        ({"hits_lost": 4}, (10, 20), (None, False)),
        ({"hits_lost": 4}, (11, 20), (None, True)),
        ({"hits_lost": 4, "rigging_cut": True}, (11, 20), (Out.STRUCK, False)),
    ],
)
def test_with_half_her_hits_gone_the_apps_ship_checks_morale_once(figures, script, state):
    fight = laid(*script, theirs=[foe(**figures)], auto_enemy=True)
    for _ in range(2):
        tactics.steel_nerves(fight)
    status = fight.vessels[1].status
    assert ((status.out, status.running), fight.roller.script) == (state, [])


def test_the_app_never_strikes_for_pcs():
    fight = laid(20, 20, ours=[friend(hits_lost=4, rigging_cut=True)], pcs=[hand()])
    fight.hand_over()
    tactics.steel_nerves(fight)
    assert (fight.vessels[0].status.out, fight.vessels[0].status.running) == (None, True)


@pytest.mark.parametrize(("marines", "move"), [(30, Move.BOARD), (29, None)])
def test_the_app_boards_when_it_has_the_men(marines, move):
    fight = laid(20, 7, theirs=[foe(crew=Crew(10, 50, marines))], phase=Phase.POSITIONING)
    turn.finish_phase(fight)
    assert (fight.now.preparing and fight.now.preparing.move) == move


def test_unarmed_hulks_draw():
    hulk = {"guns": {}, "masts_lost": 1}
    fight = laid(ours=[friend(**hulk)], theirs=[foe(**hulk)], roller=seeded_roller())
    fight.hand_over()
    while fight.battle.fighting:
        turn.finish_phase(fight)
    assert (fight.battle.turn, fight.battle.holder) == (5, None)


@pytest.mark.parametrize(("boarder", "script", "first_round"), [(0, (20, 2), 3), (1, (), 1)])
def test_only_a_pc_who_crosses_checks_dex(boarder, script, first_round):
    fight = laid(*LIGHT_VOLLEY, *script, phase=Phase.BOARDING, pcs=[hand()])
    fight.update_turn(
        closing=Approach(Move.BOARD, *(fight.vessels[n].id for n in (boarder, 1 - boarder)))
    )
    boarding.board(fight)
    boarding.join(fight, fight.pcs[0])
    assert (list(fight.now.melee.boarders.values()), fight.roller.script) == ([first_round], [])


@pytest.mark.parametrize(("recruit", "hits"), [(True, 8), (False, 7)])
def test_a_prize_keeps_her_crews_advancements_only_if_they_sign_on(recruit, hits):
    fight = laid(5, theirs=[foe(modifications=("ram",))])
    captor, prize = fight.vessels
    prize.ship = aftermath.advance(fight, prize, prize.ship)
    prize.update_status(out=Out.STRUCK)
    ending.decide(fight)
    terms = {captor.id: Terms("keep"), prize.id: Terms("prize", captor.id, 10, recruit)}
    taken = aftermath.settlement(fight, terms).ships[prize.id]
    assert (taken.hits, taken.fit.bonus["ram"]) == (hits, 1)
