"""Lists as they are copied from books, blogs and spreadsheets."""

import pytest

from engine.core.dice import Dice
from engine.core.state import Refusal
from tables.spreadsheets.numbering import dice_for
from tables.spreadsheets.pasted import read_list
from voyages.rules.encounters import ENCOUNTER_EFFECTS

PLAIN = [("1", "1", "Gulls", "They cry."), ("2", "2", "Fog", ""), ("3", "3", "A sail", "")]


def rows(pasted, columns=4, given=None):
    return [row[:columns] for row in read_list(pasted, ENCOUNTER_EFFECTS, given)[0].rows.values()]


@pytest.mark.parametrize(
    "pasted",
    [
        "Gulls: They cry.\nFog\nA sail",
        "\ufeffGulls. They cry.\r\n\r\nFog.\r\n\r\n  A\u00a0sail  \r\n",
        "1. Gulls: They cry.\n2. Fog\n3. A sail",
        "1. Gulls: they cry.\n2. Fog\n3. A sail",
        "1) Gulls - They cry.\n2) Fog\n3) A sail",
        "(1) Gulls—They cry.\n(2) Fog\n(3) A sail",
        "01 Gulls: They cry.\n02 Fog\n03 A sail",
        "1 - Gulls: They cry.\n2 - Fog\n3 - A sail",
        "1. Gulls: They cry.\n1. Fog\n1. A sail",
        "1. **Gulls.** They cry.\n2. **Fog**\n3. A sail",
        "• Gulls: They\ncry.\n• Fog\n• A sail",
        "- 1. Gulls: They cry.\n- 2. Fog\n- 3. A sail",
        "Things at sea\nd3 Result\n1 Gulls. They\ncry.\n2 Fog\n3 A sail",
        "20 Things Seen at Sea\n1. Gulls: They cry.\n2. Fog\n3. A sail",
        "20 Things Seen at Sea\n1 Gulls: They cry.\n2 Fog\n3 A sail",
        "1\t1\tGulls\tThey cry.\n2\t2\tFog\n3\t3\tA sail",
        "low\thigh\ttitle\ttext\torigin\n1\t1\tGulls\tThey cry.\thouse\n2\t2\tFog\n3\t3\tA sail",
        'Roll,Title,Description\n1,Gulls,"They cry."\n2,Fog,\n3,A sail',
        "sep=;\r\nRoll;Title;Text\r\n1;Gulls;They cry.\r\n2;Fog;\r\n3;A sail;",
        'Omens,,\n,,\nRoll,Title,Text\n1,Gulls,"They\ncry."\n2,Fog,\n3,A sail,',
        '```csv\n1, Gulls, "They cry."\n2, Fog\n3, A sail\n```',
        "1\nGulls\nThey cry.\n2\nFog\n3\nA sail",
        "Sea encounters\n\nGulls: They cry.\nFog\nA sail",
        "1. Gulls: They cry.\n2. Fog\n3. A sail\n\nShare this:\nTwitter",
        "d3 things at sea\nGulls: They cry.\nFog\nA sail",
        "Roll once a day:\nGulls: They cry.\nFog\nA sail",
        "d3\tTitle\tText\n1\tGulls\tThey cry.\n2\tFog\t\n3\tA sail",
        "| d3 | What |\n|---|---|\n| 1 | Gulls: They cry. |\n| 2 | Fog |\n| 3 | A sail |",
        "1\nGulls: They cry.\n2\nFog\n3\nA sail",
    ],
)
def test_every_way_of_copying_a_list_gives_the_same_table(pasted):
    assert rows(pasted) == PLAIN


def test_spans_are_read_with_any_dash_and_a_hundred_as_two_noughts():
    assert rows("01–50 Calm\n51 to 95: Fog\n96-00 Storm", 2) == [
        ("1", "50"),
        ("51", "95"),
        ("96", "100"),
    ]


@pytest.mark.parametrize(
    "titles",
    [
        ["1 sail to windward", "Fog", "2 whales"],
        ["2 whales", "Fog", "3 sharks"],
        ["1d4 sharks", "2d6 gulls", "Fog"],
        ["Fog", "2 whales", "3 sharks"],
        ["A whale", "1 Spanish galleon", "2 Dutch fluyts", "Fog"],
        ["1,500 doubloons", "2,000 reales", "Fog"],
        ["2, perhaps 3, whales", "Fog", "Rain"],
        ["St. Elmo's fire", "Capt. J. Hook", "1715 doubloons"],
    ],
)
def test_a_number_or_a_stop_that_is_part_of_a_row_stays_in_it(titles):
    assert [row[2] for row in rows("\n".join(titles))] == titles


def test_a_wrapped_line_that_starts_with_a_number_is_not_a_row():
    assert rows("1. Fever: it takes\n3 men a day.\n2. Fog")[0][3] == "It takes 3 men a day."


def test_wrapped_lines_that_start_like_csv_keep_their_commas():
    found = rows("1. Squall: roll\n15, or sink.\n2. Fog: roll\n12, or stray.")
    assert [row[3] for row in found] == ["Roll 15, or sink.", "Roll 12, or stray."]


def test_a_long_line_keeps_every_word_and_gets_a_title():
    long = (
        "A ship with black sails and no crew at all comes slowly out of the haze and passes close"
    )
    assert rows(f"{long}\nFog")[0][2:] == ("A ship with black sails and…", long)


def test_brackets_hold_effects_only_if_they_start_with_one():
    found = rows("Squall: wet. [Storm; hits 1]\nMerrow: wetter [see p. 12]", 5)
    assert [row[3:] for row in found] == [("Wet.", "Storm; hits 1"), ("Wetter [see p. 12]", "")]


@pytest.mark.parametrize(
    ("totals", "dice"), [((1, 7), "1d7"), ((2, 12), "2d6"), ((3, 18), "3d6"), ((2, 5), "1d5")]
)
def test_the_dice_follow_from_the_numbers(totals, dice):
    assert str(dice_for(totals)) == dice


@pytest.mark.parametrize(
    ("pasted", "cause"), [("Fog", "two rows"), ("x\n" * 1001, "1,000 rows")], ids=["short", "long"]
)
def test_a_list_that_is_no_table_is_refused(pasted, cause):
    with pytest.raises(Refusal, match=cause):
        rows(pasted)


def test_a_page_of_a_book_keeps_its_rows_in_step():
    page = "1 Squall. Make a DC\n15 Con save.\n2 A man-of-\nwar\n3 a ghost\n112 CHAPTER 4\n4 Fog"
    assert [row[2:] for row in rows(page)] == [
        ("Squall", "Make a DC 15 Con save."),
        ("A man-of-war", ""),
        ("a ghost 112 CHAPTER 4", ""),
        ("Fog", ""),
    ]


@pytest.mark.parametrize("last", ["4 Fog", "14 Fog\n15 Rain"])
def test_a_row_after_a_gap_is_not_taken_for_a_wrapped_line(last):
    assert rows(f"1 Gulls that\ncry\n2 Calm\n{last}")[2][2] == "Fog"


def test_open_ends_stretch_to_the_dice():
    found = rows("2 or less Mutiny\n3-9 Calm\n10+ Fog", 3, Dice(1, 12))
    assert found == [("1", "2", "Mutiny"), ("3", "9", "Calm"), ("10", "12", "Fog")]


def test_a_d66_list_keeps_its_odds_on_a_d36():
    sheet, die = read_list("11-16 Calm\n21 Fog\n22-66 Storm", ENCOUNTER_EFFECTS)
    assert [row[:2] for row in sheet.rows.values()] == [("1", "6"), ("7", "7"), ("8", "36")]
    assert die == Dice(1, 36)


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("1 Storm 3 Whale\n2 Fog 4 Calm", "two columns"),
        ("2 or less Mutiny\n3-9 Calm\n10+ Fog", "dice are unclear"),
        ('1,Gulls\n2,"Fog\n3,A sail', "double quote"),
    ],
)
def test_a_list_that_could_be_read_two_ways_is_refused(pasted, cause):
    with pytest.raises(Refusal, match=cause):
        rows(pasted)
