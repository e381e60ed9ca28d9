"""Names, dice and figures, as people really type them and as the app says them back."""

import datetime
import unicodedata

import pytest
from django.utils import timezone
from msgspec.structs import replace

from campaigns.display.markdown import plain
from campaigns.display.members import members
from engine.core.dice import Dice, dice, formula
from engine.core.names import same_name
from engine.core.state import Refusal
from engine.core.words import day
from shipyard.models import DesignRow
from tests.shipyard.helpers import fields_of
from tests.support.cast import gist, words
from tests.support.dice import ScriptedRoller
from tests.support.factories import (
    MemberFactory,
    ShipFactory,
    default_catalogue,
    default_world,
    place,
)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Señora", "senora"),
        ("Widow's", "WIDOW’S"),
        ("José", unicodedata.normalize("NFD", "José")),
        ("Straße", "STRASSE"),
        ("Port  Royal ", "port royal"),
        ("Ｒｕｍ", "rum"),
    ],
)
def test_names_are_the_same_whatever_their_case_accents_and_quotes(one, other):
    assert same_name(one, other)


@pytest.mark.parametrize(("one", "other"), [("Rum", "Rum 2"), ("Шхуна", "Бриг"), ("船", "港")])
def test_other_names_differ(one, other):
    assert not same_name(one, other)


def test_a_port_is_found_in_any_case():
    assert default_world().sea("caribbean").port("havana").name == "Havana"


def test_one_name_typed_two_ways_is_one_person(gm, stranger):
    MemberFactory(campaign=gm.campaign, name="José")
    form = {"name": unicodedata.normalize("NFD", "josé")}
    answer = stranger.post(members(gm.viewer).invitation.path, form)
    assert "José is already at this table" in words(answer)


def test_a_name_in_arabic_does_not_move_the_words_around_it(gm):
    gm.do("campaigns:note", text="نجمة البحر loses 6 <b>")
    assert "<bdi>نجمة البحر</bdi> loses 6 &lt;b&gt;" in gm.get("journal").text


@pytest.mark.parametrize(
    ("notation", "faces", "total"),
    [
        ("1d8+1d6", (5, 2), 7),
        ("1D8 − d6 + 2", (5, 2), 5),
        ("4d6kh3", (1, 4, 5, 6), 15),
        ("2d20kl1", (17, 3), 3),
        ("d%", (87,), 87),
    ],
)
def test_the_loose_roller_reads_common_notation_for_anyone(gm, player, notation, faces, total):
    assert ScriptedRoller(*faces).roll_formula("Roll", formula(notation)) == total
    assert str(formula(notation)) in gist(player.do("campaigns:roll", notation=notation))


def test_only_the_gm_rolls_in_secret(player):
    assert "secret" in player.refused("campaigns:roll", notation="d6", secret="on")


def test_faces_need_no_spaces_where_none_has_two_digits():
    assert Dice(1, 6, acing=True).read("663", ()) == (6, 6, 3)
    assert Dice(1, 12, acing=True).read("11", ()) == (11,)


@pytest.mark.parametrize(("kind", "total"), [("2d6", 12), ("d6!", 16), ("d4!", 14), ("2d6!", 16)])
def test_a_total_is_never_taken_for_faces(kind, total):
    with pytest.raises(Refusal, match="face"):
        dice(kind).read(str(total))


def test_the_recap_leaves_a_plain_ampersand_alone():
    assert plain("Rum & sugar &amp;") == "Rum & sugar \\&amp;"


def test_a_design_shows_its_hull_author_and_date_and_its_author_saves_over_it(player, brig):
    player.do("shipyard:save_design", **fields_of(brig, name="Mine"))
    assert f"Small Brig · by Anne · {day(timezone.localdate())}" in player.read("shipyard:fleet")
    [design] = DesignRow.all(player.campaign)
    page = player.get("shipyard:design", design.id).text
    [main] = [tag for tag in page.split("<button") if 'class="primary' in tag.split(">")[0]]
    assert "Save the design" in main


def test_boats_are_counted_and_not_listed(gm):
    ship = place(gm.campaign, ShipFactory(boats=(default_catalogue().hulls["rowboat"],) * 3))
    assert "3 × Rowboat" in gm.read("shipyard:ship", ship.id)


def test_a_refit_carries_the_games_date(gm, brig):
    place(gm.campaign, replace(brig, date=datetime.date(1716, 7, 4)))
    gm.do("shipyard:commit_refit", brig.id, **fields_of(brig, berths=46))
    refits = gm.read("shipyard:ship", brig.id).split("Refits")[1]
    assert "July 1716" in refits and str(timezone.localdate().year) not in refits
