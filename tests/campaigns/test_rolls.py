"""Trait rolls and checks (D1-D6)."""

import pytest

from campaigns.rules.characters import CREW, UNSKILLED, Attribute, Rank, Skill
from campaigns.rules.checks import (
    Check,
    attribute_modifier,
    check,
    group_passes,
    luck_check,
    morale_check,
)
from campaigns.rules.traits import TraitRoll, help_given, trait_roll
from tests.support.dice import ScriptedRoller
from tests.support.factories import CharacterFactory, place


def boating(*script, die=8, modifiers=(), **sheet):
    roller, who = ScriptedRoller(*script), CharacterFactory(**sheet)
    roll = trait_roll(roller, "Boating", who, die, modifiers)
    assert roller.script == []
    return roll, roller, roller.latest(who)


def test_the_wild_die_aces_and_the_higher_die_is_kept():
    roll, roller, _ = boating(3, 6, 4)
    assert (roll.total, roll.raises) == (10, 1)
    assert roller.log == "Boating: d8 [3] d6 [6, 4] 10: 1 raise"


def test_modifiers_come_last_and_are_shown():
    _, roller, _ = boating(5, 2, modifiers=[("Handling", 1), ("crew", 1)])
    assert roller.lines[0].working == "5, +1 Handling, +1 crew = 7: success"


def test_two_ones_fail_critically_whatever_the_modifiers():
    roll, _, _ = boating(1, 1, modifiers=[("Handling", 2), ("crew", 4)])
    assert (roll.critical, roll.success, roll.raises) == (True, False, 0)
    assert not boating(2, 1)[0].critical


def test_an_extra_rolls_one_die_and_cannot_fail_critically():
    roll, roller, _ = boating(1, rank=Rank.EXTRA)
    assert (roll.total, roll.critical) == (1, False)
    assert roller.prompts == ["Boating"]


def test_unskilled_is_a_d4_less_two():
    roll, _, _ = boating(4, 2, 3, die=UNSKILLED)
    assert roll.total == 4


def test_helpers_give_one_and_one_a_raise_up_to_four():
    rolls = [("mate", TraitRoll(3)), ("crew", TraitRoll(9)), ("cook", TraitRoll(16))]
    assert help_given(rolls) == [("crew", 2), ("cook", 2)]


def test_a_benny_rolls_again_and_keeps_the_better():
    roll, _, who = boating(3, 2, "yes", 2, 1, "no")
    assert (roll.total, who.bennies) == (3, 2)


def test_a_benny_gets_out_of_a_critical_failure():
    roll, _, _ = boating(1, 1, "yes", 2, 1, "no")
    assert (roll.total, roll.critical) == (2, False)


@pytest.mark.parametrize(("script", "bennies"), [((5, 1), 3), ((2, 1), 0)])
def test_no_benny_is_offered_on_a_success_or_from_an_empty_purse(script, bennies):
    assert boating(*script, bennies=bennies)[1].prompts == ["Boating"]


@pytest.mark.parametrize(
    ("face", "outcome"),
    [
        (6, "great success"),
        (7, "success"),
        (14, "success"),
        (15, "failure"),
        (19, "failure"),
        (20, "terrible failure"),
    ],
)
def test_a_check_goes_by_the_bare_attribute_for_great_and_terrible(face, outcome):
    who = CharacterFactory(intelligence=13, skills=(Skill.SAILING,), rerolls=0)
    assert check(ScriptedRoller(face), "", who, Attribute.INT, Skill.SAILING).outcome == outcome


def test_a_failure_over_one_and_a_half_times_the_attribute_is_terrible():
    assert [Check(face, 10, 10).terrible for face in (15, 16)] == [False, True]


def test_a_check_needs_18_or_less_whatever_the_bonuses():
    assert not check(ScriptedRoller(19), "", CREW, Attribute.DEX, None, [("luck", 9)]).success


@pytest.mark.parametrize(
    ("advantage", "disadvantage", "script", "kept"),
    [(True, False, (15, 4), 4), (False, True, (15, 4), 15), (True, True, (15,), 15)],
)
def test_advantage_keeps_the_lower_die_and_cancels_disadvantage(
    advantage, disadvantage, script, kept
):
    roller = ScriptedRoller(*script)
    result = check(roller, "", CREW, Attribute.STR, advantage=advantage, disadvantage=disadvantage)
    assert result.face == kept


def test_a_reroll_die_repeats_a_skilled_check_only():
    who = CharacterFactory(skills=(Skill.DETECTION,))
    roller = ScriptedRoller(17, "yes", 19)
    assert check(roller, "Look", who, Attribute.PERC, Skill.DETECTION).face == 19
    assert roller.latest(who).rerolls == 0
    unskilled = ScriptedRoller(17)
    check(unskilled, "Mend", who, Attribute.CON, Skill.ATHLETICS)
    assert unskilled.prompts == ["Mend"]


def test_attribute_modifiers_follow_their_bands():
    scores = (3, 4, 5, 6, 7, 8, 9, 12, 13, 14, 15, 16, 17, 20)
    assert list(map(attribute_modifier, scores)) == [-3, -3, -2, -2, -1, -1, 0, 0, 1, 1, 2, 2, 3, 3]


@pytest.mark.parametrize(
    ("luck", "face", "left"), [(10, 12, 9), (10, 13, 10), (5, 1, 5), (6, 1, 5)]
)
def test_a_success_wears_luck_down_to_five(luck, face, left):
    roller, who = ScriptedRoller(face), CharacterFactory(luck=luck, dexterity=15)
    luck_check(roller, "", who, Attribute.DEX)
    assert roller.latest(who).luck == left


def test_a_group_passes_when_half_succeed():
    won, lost = Check(1, 10, 10), Check(19, 10, 10)
    assert group_passes([won, lost])
    assert not group_passes([won, lost, lost])


def test_morale_is_will_ten_with_advantage_in_the_captains_sight():
    assert morale_check(ScriptedRoller(18, 10), "Morale", captain_in_sight=True).success
    assert not morale_check(ScriptedRoller(11), "Morale", captain_in_sight=False).success


@pytest.mark.parametrize(
    ("typed_again", "working"), [(0, "+1 modifier = 3"), (-1, "-1 modifier = 1")]
)
def test_a_reroll_keeps_the_free_modifier_unless_another_is_typed(gm, typed_again, working):
    bess = place(gm.campaign, CharacterFactory(boating=6))
    gm.set_options(ask_dice=True)
    gm.do("campaigns:roll_character", bess.id, what="boating")
    gm.answer(1, 2, modifier=1)
    gm.answer("yes")
    gm.answer(1, 2, modifier=typed_again)
    assert gm.pending_action.lines[-1].working == f"2, {working}: failure"
