"""Dice, cards and what people type for them."""

from collections import Counter
from fractions import Fraction

import icepool
import pytest

from engine.core.cards import DECK, JOKERS, read_card
from engine.core.dice import Dice, dice
from engine.core.questions import Asked, Question
from engine.core.roller import Roller
from engine.core.state import Refusal
from tests.support.dice import ScriptedRoller, seeded_roller


@pytest.mark.parametrize(
    ("notation", "meant"),
    [
        ("2d8-1", Dice(2, 8, -1)),
        ("2D8 - 1", Dice(2, 8, -1)),
        ("2d8 − 1", Dice(2, 8, -1)),
        ("d6", Dice(1, 6)),
        (" 3d6! + 2 ", Dice(3, 6, 2, acing=True)),
        ("2", Dice(0, 1, 2)),
    ],
)
def test_notation_is_read_as_people_write_it(notation, meant):
    assert dice(notation) == meant
    assert dice(str(meant)) == meant


@pytest.mark.parametrize(
    ("notation", "cause"),
    [
        ("1d1!", "ace for ever"),
        ("999999d6", "not 999,999"),
        ("0d6", "not 0"),
        ("1d0", "not 0"),
        ("1d6 dead", "not dice notation"),
        ("1 2d6", "not dice notation"),
        ("", "not dice notation"),
        ("1d6+99999", "10,000 at most"),
    ],
)
def test_bad_notation_is_refused_with_its_cause(notation, cause):
    with pytest.raises(Refusal, match=cause):
        dice(notation)


def test_an_acing_die_rolls_again_and_adds():
    assert ScriptedRoller(6, 6, 3).roll("Damage", "1d6!") == 15


def test_dice_that_do_not_ace_stop_at_their_top_face():
    assert ScriptedRoller(4, 4, 2, 2).roll("Deviation", "4d4") == 12


def test_a_roll_shows_its_faces_and_its_sum():
    roller = ScriptedRoller(5, 2)
    roller.roll("Damage", "2d8-1", [("rage", 2)])
    assert roller.log == "Damage: d8 [5, 2] 7, -1, +2 rage = 8"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("7", "A d6 has no 7"),
        ("3 4 5", "1 face too many"),
        ("four", "not a die's face"),
        ("", "Type"),
    ],
)
def test_typed_faces_that_cannot_be_are_refused_at_their_field(typed, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        Question("Damage", dice=(dice("2d6"),)).read([typed])
    assert refusal.value.field == "typed0"


def test_an_acing_die_typed_on_its_top_face_asks_for_the_next_roll():
    def ask(answers):
        with pytest.raises(Asked) as asked:
            Roller(None, answers, asks_dice=True).roll("Damage", "1d6!")
        return asked.value.question

    again = ask([ask([]).read(["6"])])
    assert again.faces == ((6,),)
    assert Roller(None, [again.read(["6, 3"])], asks_dice=True).roll("Damage", "1d6!") == 15


def test_an_answer_to_another_question_is_not_used():
    answer = Question("Save", dice=(dice("1d6"),)).read(["6"])
    with pytest.raises(Asked):
        Roller(None, [answer], asks_dice=True).roll("Fire", "1d6")


@pytest.mark.parametrize(
    "typed", ["qs", "Q♠", "Q♠\ufe0f", "queen of spades", " The Queen of Spades"]
)
def test_a_card_is_the_same_however_it_is_typed(typed):
    assert read_card(typed) == "Q♠"


def test_the_deck_has_54_cards_and_two_are_jokers():
    assert len(set(DECK)) == 54
    assert read_card("joker", [read_card("joker")]) == JOKERS[1]
    assert [read_card(each) for each in ("10h", "ten of hearts", "2c")] == ["10♥", "10♥", "2♣"]


@pytest.mark.parametrize(("typed", "cause"), [("qs", "already been drawn"), ("1s", "not a card")])
def test_a_card_that_cannot_be_drawn_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_card(typed, ["Q♠"])


def test_the_apps_dice_come_up_as_often_as_exact_odds_say():
    roller, runs = seeded_roller(recording=False), 40_000
    seen = Counter(roller.roll("", "2d4!") for _ in range(runs))
    exact = 2 @ icepool.d4.explode(depth=8)
    for total in range(2, 14):
        odds = Fraction(exact.quantity(total), exact.denominator())
        assert seen[total] / runs == pytest.approx(odds, abs=0.008)
