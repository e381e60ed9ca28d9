"""Events: whom they concern, how much they matter, and finding them again."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from engine import history
from engine.core.lines import Line, Weight, gist, in_brief
from shipyard.models import ProposalRow, ShipRow
from tests.battles.support import Fray, foe
from tests.shipyard.helpers import fields_of
from tests.support.factories import CharacterFactory, ShipFactory, place
from tests.voyages.support import Trip, saved
from voyages.rules.voyage import Posts


def lately(person, ship):
    return person.read("shipyard:ship", ship.id).partition("Lately")[2]


def test_a_ships_lately_holds_her_voyage_her_battle_a_transfer_and_an_approval(gm, player, rich):
    ship, consort = ShipFactory(name="Tern"), ShipFactory(name="Gull")
    voyage = Trip((0, 1000), ships=[ship, consort]).save(gm.campaign)
    gm.do("voyages:sail_on", voyage, days=1, on_encounter="log")
    assert "Logged" in lately(player, ship)
    gm.do("shipyard:move", ship.id, to=consort.id, shot=8)
    assert all("From Tern to Gull" in lately(player, each) for each in (ship, consort))
    player.do("shipyard:propose", ship.id, **fields_of(ShipRow.find(gm.campaign, ship.id), shot=8))
    gm.do("shipyard:approve", ProposalRow.all(gm.campaign)[0].id)
    assert "The GM approves" in lately(player, ship)
    fray = Fray(gm, ours=[ShipRow.find(gm.campaign, ship.id)])
    fray.do("end", holder="party")
    fray.do("settle")
    assert "The battle is over" in lately(player, ship)
    log = player.read("voyages:log", voyage)
    assert fray.battle.verdict in log and "From Tern to Gull" in log


def test_a_voyages_log_leaves_the_blows_of_a_battle_to_its_own(gm):
    voyage = Trip((0, 1000)).save(gm.campaign)
    gm.do("voyages:sail_on", voyage, days=1, on_encounter="log")
    fray = Fray(gm, ours=[ShipRow.find(gm.campaign, saved(gm, voyage).convoy[0].ship)])
    fray.do("play_out")
    log = gm.read("voyages:log", voyage)
    assert "clears for action" in log and "Positioning" not in log.partition("clears for action")[2]


def test_a_characters_journal_holds_the_rolls_that_she_made_at_sea(gm, player):
    ship = ShipFactory()
    anne, idle = CharacterFactory(name="Anne", ship=ship.id), CharacterFactory(name="Idle")
    place(gm.campaign, idle)
    voyage = Trip(
        (0, 1000), ships=[ship], characters=[anne], convoy=(Posts(ship.id, anne.id),)
    ).save(gm.campaign)
    gm.do("voyages:sail_on", voyage, days=3, on_encounter="log")
    assert "Anne sails her" in player.read("journal", about=anne.id)
    assert "Anne sails her" in player.read("campaigns:character", anne.id)
    assert "Nothing matches" in player.read("journal", about=idle.id)


def test_what_concerned_a_ship_while_she_was_hidden_is_not_hers_to_players_afterwards(gm, player):
    ours, heron = ShipFactory(name="Tern"), foe(name="Heron", sight="hidden")
    place(gm.campaign, ours, heron)
    gm.do("shipyard:move", ours.id, to=heron.id, shot=8)
    gm.do("shipyard:reveal", heron.id, sight="known")
    assert "From Tern" in gm.read("journal", about=heron.id)
    assert "From Tern" not in player.read("journal", about=heron.id) + lately(player, heron)


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("senora", True),
        ("SEÑORA widow’s", True),
        ("widows  lace", True),
        ("[]", False),
        ("false", False),
        ("100%", False),
        ("se_ora", False),
        ("senora pearls", False),
    ],
)
def test_search_reads_folded_text_and_nothing_else(gm, player, typed, found):
    gm.do("campaigns:note", text="Señora de Atocha carries Widow's lace, 1000 yards")
    for person in (gm, player):
        assert ("yards" in person.read("journal", q=typed)) is found


def test_ninety_words_of_one_letter_are_one_test(gm):
    with CaptureQueriesContext(connection) as queries:
        list(history.search(gm.viewer.as_player(), history.events(gm.viewer), "e " * 90 + "the"))
    assert queries[-1]["sql"].count("LIKE") == 1


def test_a_player_finds_an_event_by_no_word_of_its_secret_lines(gm, player):
    fray = Fray(gm)
    fray.do("add_modifier", side="enemy", value=2, reason="sorcery")
    assert "sorcery" in gm.read("journal", q="Sorcery")
    assert "Nothing matches" in player.read("journal", q="Sorcery")


def test_a_line_is_saved_with_its_weight(gm, brig):
    gm.do("shipyard:lie_in_port", brig.id, days=1)
    gm.do("shipyard:strike_off", brig.id)
    events = history.paragraphs(history.events(gm.viewer, subject=brig.id))
    weights = [max(line.weight for line in each.lines) for each in events]
    assert weights == [Weight.ROUTINE, Weight.MAJOR]


def test_a_summary_keeps_what_matters_most():
    lines = [Line(str(number)) for number in range(9)]
    lines[2] = Line("She sinks", weight=Weight.MAJOR)
    assert gist(lines) == ["0", "She sinks", "8"]
    assert [line.text for line in in_brief(lines)] == ["0", "She sinks", "6", "7", "8"]
