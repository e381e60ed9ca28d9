"""Phase 1: the PCs' actions and the enemy's d6 (B3, B4)."""

import pytest

from battles.rules import duties, enemy, positioning, turn
from battles.rules.battle import Declaration, Duty, Side
from campaigns.rules.characters import Skill
from engine.core.state import Refusal
from shipyard.rules.crew import Crew
from tests.battles.support import foe, friend, hand, laid, post


def acting(duty, *script, pc=None, ship=None, dead=0, **setup):
    fight = laid(*script, ours=[ship or friend()], pcs=[pc or hand()], **setup)
    fight.vessels[0].update_status(dead=Crew(gunners=dead))
    duties.declare(fight, fight.pcs[0].id, Declaration(duty))
    duties.resolve_duties(fight)
    assert fight.roller.script == []
    return fight, fight.vessels[0]


@pytest.mark.parametrize(
    ("face", "advantage", "modifiers"),
    [(10, ["Anne's help"], []), (15, [], []), (16, [], [("Anne's blunder", -3)])],
)
def test_assisting_gives_advantage_or_on_a_terrible_failure_minus_three(face, advantage, modifiers):
    stance = positioning.stance(acting(Duty.ASSIST, face)[0], Side.PARTY)
    assert (stance.advantage, stance.modifiers) == (advantage, modifiers)


def test_the_pilot_makes_the_positioning_test():
    fight, _ = acting(Duty.PILOT, pc=hand(intelligence=16, skills=(Skill.SAILING,)))
    fight.roller.script = [17, 15]
    positioning.contest(fight)
    assert fight.now.victor is Side.PARTY


@pytest.mark.parametrize(("face", "modifiers"), [(10, [("Lookout", 2)]), (11, [])])
def test_a_lookout_gives_two_and_a_warning(face, modifiers):
    fight, _ = acting(Duty.LOOKOUT, face)
    assert positioning.stance(fight, Side.PARTY).modifiers == modifiers
    assert bool(fight.now.warner) == bool(modifiers)


def test_only_this_battles_dead_are_patched_up():
    _, petrel = acting(Duty.PATCH, 6, dead=4)
    assert (petrel.status.dead.hands, petrel.ship.incapacitated.hands) == (0, 4)
    assert petrel.ship.crew.hands == 60


@pytest.mark.parametrize(("face", "fit", "hurt"), [(10, 63, 0), (11, 60, 3)])
def test_a_kit_and_a_passed_check_make_them_fit_at_once(face, fit, hurt):
    fight, petrel = acting(Duty.HEAL, face, 3, dead=4, pc=hand(kit_uses=2))
    assert (petrel.ship.crew.hands, petrel.ship.incapacitated.hands) == (fit, hurt)
    assert fight.latest(fight.pcs[0]).kit_uses == 1


@pytest.mark.parametrize(
    ("script", "broken"), [((10, 2, 3, 20, 10), 3), ((10, 2, 3, 11, 12), 8), ((11,), 8)]
)
def test_a_rally_needs_the_check_and_then_morale(script, broken):
    _, petrel = acting(Duty.RALLY, *script, ship=friend(broken=Crew(gunners=8)))
    assert petrel.ship.broken.hands == broken


def test_repairs_mend_the_save_the_rigging_or_the_rudder():
    worn = friend(save_lost=3, rigging_cut=True, rudder_jammed=True)
    assert acting(Duty.REPAIR, 10, ship=worn)[1].ship.save == 5
    assert acting(Duty.REPAIR, 11, ship=worn)[1].ship.save == 6
    assert not acting(Duty.RIGGING, 10, ship=worn)[1].ship.rigging_cut
    assert not acting(Duty.RUDDER, 10, ship=worn)[1].ship.rudder_jammed


def test_gun_by_gun_repairs_restore_only_hits_lost_in_this_battle():
    fight = laid(10, ours=[friend(hits_lost=2)], pcs=[hand()], gun_by_gun=True)
    petrel, anne = fight.vessels[0], fight.pcs[0]
    assert duties.obstacle(fight, anne, petrel, Duty.REPAIR)
    petrel.update_ship(hits_lost=4)
    post(fight, Anne=Duty.REPAIR)
    duties.resolve_duties(fight)
    assert petrel.ship.hits == 4
    petrel.update_ship(hits_lost=7)
    assert duties.obstacle(fight, anne, petrel, Duty.REPAIR)


def test_a_pc_in_the_water_can_only_rescue_and_comes_out_first():
    anne, ship = hand(), friend(overboard=Crew(sailors=5))
    with pytest.raises(Refusal, match="in the water"):
        acting(Duty.COVER, pc=anne, ship=ship, swimming=(anne.id,))
    fight, petrel = acting(Duty.RESCUE, 10, 3, pc=anne, ship=ship, swimming=(anne.id,))
    assert (fight.battle.swimming, petrel.ship.overboard.hands) == ((), 3)
    assert fight.latest(anne).luck == 9


@pytest.mark.parametrize(
    ("first", "second"),
    [(Duty.LOOKOUT, Duty.LOOKOUT), (Duty.PILOT, Duty.PILOT), (Duty.REPAIR, Duty.RIGGING)],
)
def test_some_posts_are_for_one_pc(first, second):
    fight = laid(ours=[friend(save_lost=1, rigging_cut=True)], pcs=[hand(), hand("Bart")])
    duties.declare(fight, fight.pcs[0].id, Declaration(first))
    with pytest.raises(Refusal, match="Anne is already"):
        duties.declare(fight, fight.pcs[1].id, Declaration(second))


def test_last_turns_action_is_taken_again_while_it_is_legal():
    fight, petrel = acting(Duty.REPAIR, 11, ship=friend(save_lost=1))
    turn.end_turn(fight)
    assert duties.fallback(fight, fight.pcs[0], petrel).duty is Duty.REPAIR
    petrel.update_ship(save_lost=0)
    assert duties.fallback(fight, fight.pcs[0], petrel).duty is Duty.LOOKOUT


def enemy_rolls(*script, **figures):
    fight = laid(*script, theirs=[foe(**figures)])
    fight.vessels[1].update_status(dead=Crew(gunners=5))
    enemy.enemy_actions(fight)
    return fight, fight.vessels[1]


def test_the_enemy_gets_back_its_broken_and_then_its_dead():
    _, vixen = enemy_rolls(2, 3, 3, broken=Crew(sailors=4))
    assert (vixen.ship.crew.hands, vixen.ship.broken.hands, vixen.status.dead.hands) == (66, 0, 3)


def test_the_enemy_restores_its_save_or_takes_advantage():
    assert enemy_rolls(3, hull="huge-brig", save_lost=3)[1].ship.save == 3
    assert positioning.stance(enemy_rolls(4)[0], Side.ENEMY).advantage


@pytest.mark.parametrize("face", [5, 6])
def test_steady_now_and_the_gambit_last_for_the_next_turn_only(face):
    fight, vixen = enemy_rolls(face)
    held = []
    for _ in range(3):
        held.append(vixen.status.steady if face == 5 else fight.now.gambit)
        turn.end_turn(fight)
    assert held == [False, True, False]
