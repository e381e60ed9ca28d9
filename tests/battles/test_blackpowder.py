"""Firearms, grenades and traps (P1, P2)."""

import pytest

from battles.models import INJURIES, FirearmRow
from battles.rules import blackpowder
from battles.rules.blackpowder import Lock
from tests.battles.support import hand
from tests.support.dice import ScriptedRoller
from tests.support.factories import default_roll_table, place


@pytest.mark.parametrize(
    ("gun", "script", "said", "lock"),
    [
        ("pistol", (10, 4, 2, 3, 4, 1), "takes 14 damage", Lock.EMPTY),
        ("musket", (9,), "11 against AC 12: miss", Lock.EMPTY),
        ("blunderbuss", (19, 1, 1, 1, 1, 1, 7), "Injury: Eye", Lock.EMPTY),
        ("musket", (1,), "a club until repaired", Lock.BROKEN),
    ],
)
def test_a_shot(gun, script, said, lock):
    roller = ScriptedRoller(*script)
    assert blackpowder.shoot(roller, hand(), gun, 2, 12, default_roll_table(INJURIES)) is lock
    assert said in roller.log
    assert roller.script == []


def test_extra_grenades_add_a_die_and_five_feet_by_turns():
    dice, radii = zip(*map(blackpowder.trap, range(1, 11)), strict=True)
    assert dice == (4, 5, 5, 6, 6, 7, 7, 8, 9, 10)
    assert radii == (5, 5, 10, 10, 15, 15, 20, 20, 20, 20)


def test_a_blast_is_halved_by_a_save_and_injures_on_a_terrible_failure():
    roller = ScriptedRoller(3, 3, 3, 4, 2, 10, 16, 2)
    blackpowder.explode(roller, 1, [hand(), hand("Bart")], default_roll_table(INJURIES))
    for said in ("Anne takes 7 damage", "Bart takes 15 damage", "Injury: Leg"):
        assert said in roller.log


def test_a_gun_must_be_repaired_and_loaded_and_a_wound_wastes_the_action(gm, player):
    anne = place(gm.campaign, hand(player=player.member.uid))
    gm.set_options(ask_dice=True)
    shot = {"shooter": anne.id, "gun": "pistol", "armour_class": 12}
    player.get("battles:blackpowder")
    player.do("battles:shoot", **shot)
    player.answer(1)
    [gun] = FirearmRow.all(gm.campaign)
    assert player.refused("battles:shoot", **shot) == {
        "gun": "Anne's pistol is a club until repaired."
    }
    player.do("battles:tend", gun.id)
    player.do("battles:tend", gun.id, wounded="on")
    assert player.refused("battles:shoot", **shot) == {"gun": "Anne's pistol is empty."}
    player.do("battles:tend", gun.id)
    player.do("battles:shoot", **shot, cover="on")
    player.answer(15)
    assert "15 against AC 16: miss" in player.read("battles:blackpowder")


def test_the_trap_calculator_and_artillery_against_a_person(gm):
    assert gm.read("battles:blast", grenades=6).startswith("7d4")
    assert "over the most allowed" in gm.read("battles:blast", grenades=101)
    gm.do("battles:explode", grenades=3, hands=2)
    gm.set_options(ask_dice=True)
    gm.do("battles:cannonade")
    gm.answer(6)
    shown = gm.read("battles:blackpowder")
    for said in ("reaches 10 ft", "Crew 2 takes", "Crew is reduced to 0 hit points"):
        assert said in shown
