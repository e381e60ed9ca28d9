"""Factions, the GM's own people, and notes (W3)."""

import pytest
from msgspec.structs import replace

from campaigns.actions.parties import add_party
from shipyard.actions.yard import refit
from shipyard.rules.plans import plan_of
from shipyard.rules.ship import Sight
from tests.battles.support import Fray, foe
from tests.support.factories import CharacterFactory, ShipFactory, place
from tests.voyages.support import Trip
from tests.world.support import add_place, found, in_port, now
from world.display.markdown import as_html
from world.models import FactionRow, NationRow, NoteRow, NpcRow

SPAIN = NationRow.id_for("spain")


def test_a_new_faction_is_secret_with_all_that_it_holds_until_it_is_revealed(gm, player):
    gm.do("world:add_faction", name="The Red Hand", pattern="skull", ground="red", secret="on")
    [hand] = FactionRow.all(gm.campaign)
    cay = add_place(gm, "Cay", 15, -75, faction=hand.id)
    assert "Red Hand" not in player.read("voyages:card", cay.id) + player.read(
        "voyages:chart_people"
    )
    gm.do("world:show_faction", hand.id)
    assert "Held by The Red Hand" in player.read("voyages:card", cay.id)
    gm.do("world:remove_faction", hand.id)
    assert "Held by" not in player.read("voyages:card", cay.id)
    assert "named Spain already" in gm.refused("world:add_faction", name="spain")["name"]


def test_each_party_has_its_own_standing_and_a_hostile_port_needs_the_gms_word(gm, player, rich):
    others = add_party(gm.viewer, "The Brethren").result
    ours, theirs = in_port(gm, "Havana", unpaid=30), in_port(gm, "Havana", party=others)
    gm.do("world:set_standing", SPAIN, standing=-2)
    card = player.read("voyages:card", SPAIN)
    assert "Hostile toward the party. Neutral toward the Brethren." in card
    deal = {"name": "Rum", "tons": 1, "price": 0, "way": "buy", "override": "x"}
    gm.do("shipyard:trade", theirs.id, **deal)
    gm.do("shipyard:pay_wages", ours.id)
    assert gm.pending_action is None
    gm.do("shipyard:trade", ours.id, **deal)
    assert "Havana belongs to Spain, which is hostile" in gm.pending_action.question.prompt
    gm.answer("yes")
    assert now(gm, ours).cargo
    refit(gm.viewer, ours.id, replace(plan_of(now(gm, ours)), shot=0))
    assert "which is hostile" in gm.pending_action.question.prompt


@pytest.fixture
def crake(gm):
    gm.do("shipyard:add_person", name="Silas Crake", role="pirate", boating=12, intelligence=18)
    return NpcRow.all(gm.campaign)[0]


def test_a_captain_rolls_their_own_figures_and_has_a_name_once_revealed(gm, player, crake):
    enemy = place(gm.campaign, foe(sight=Sight.KNOWN))
    gm.do("shipyard:set_allegiance", enemy.id, captain=crake.id)
    trip = Trip((0, 900), ships=[now(gm, enemy)])
    trip.sail("7s", 1, 1, 2, 11, 1)
    assert "Vixen: Captain sails her (Boating): d12 [11]" in trip.roller.log
    fray = Fray(gm, theirs=[now(gm, enemy)])
    gm.do("battles:play_out", fray.id)
    assert "Crake" not in player.read("journal") + player.read("voyages:card", enemy.id)
    gm.go_on()
    gm.undo()
    gm.do("shipyard:show_person", crake.id)
    gm.do("battles:play_out", fray.id)
    assert "Captain Silas Crake" in player.read("voyages:card", enemy.id)
    assert now(gm, enemy).skipper.intelligence == 18 and "Silas Crake" in fray.read()


def test_a_captain_has_one_ship_and_leaves_it_when_removed(gm, crake):
    first, second = (place(gm.campaign, ShipFactory(party=None)) for _ in range(2))
    for ship in (first, second):
        gm.do("shipyard:set_allegiance", ship.id, captain=crake.id)
    gm.do("shipyard:change_person", crake.id, name="Old Crake")
    assert (now(gm, first).captain, now(gm, second).captain.name) == (None, "Old Crake")
    gm.do("shipyard:remove_person", crake.id)
    assert now(gm, second).captain is None


def test_notes_have_a_part_for_each_and_link_to_what_the_reader_knows(gm, player, crake):
    havana, pc = found(gm, "Havana"), place(gm.campaign, CharacterFactory(name="Anne Bonny"))
    text = "Ask *[[anne bonny|Anne]]* about [[Silas Crake]] and the [[Pirates]]."
    gm.do("voyages:write_note", havana.id, players=text, gm="The governor is bought.")
    theirs, mine = (person.get("voyages:card", havana.id).text for person in (player, gm))
    links = [
        f'href="{gm.url("voyages:card", uid)}"'
        for uid in (pc.id, NationRow.id_for("pirates"), crake.id)
    ]
    assert [link in theirs for link in links] == [True, True, False] and links[2] in mine
    assert "bought" in mine and "bought" not in theirs and "about Silas Crake and" in theirs
    assert "Named in the notes on Havana" in player.read("voyages:card", pc.id)


def test_notes_are_searched_with_the_journal_by_each_audience(gm, player, crake):
    gm.do("voyages:write_note", SPAIN, players="Her fleets are **lâden**.", gm="And rotten.")
    gm.do("voyages:write_note", crake.id, players="Laden with guilt.")
    assert "Spain faction Her fleets are lâden." in player.read("journal", q="LADEN")
    assert "guilt" not in player.read("journal", q="laden") and "guilt" in gm.read(
        "journal", q="laden"
    )
    assert "Spain" not in player.read("journal", q="rotten")
    assert "And rotten. secret" in gm.read("voyages:chart", find="rotten")


def test_undo_passes_a_note_by_and_a_stale_one_is_refused(gm):
    cay = add_place(gm, "Cay", 15, -75)
    drawn_at = gm.campaign.revision
    gm.do("voyages:write_note", cay.id, gm="First\n\n    as typed")
    assert gm.refused("voyages:write_note", cay.id, gm="Second", base_revision=drawn_at)
    assert gm.steps.back.label == "Add Cay"
    gm.undo()
    gm.redo()
    assert NoteRow.all(gm.campaign)[0].gm == "First\n\n    as typed"


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("<script>x</script>", "<p>&lt;script&gt;x&lt;/script&gt;</p>"),
        ("[a](javascript:alert(1))", "<p>[a](javascript:alert(1))</p>"),
        ("![a](http://x.example/a.png)", '<p>!<a href="http://x.example/a.png">a</a></p>'),
        ('[[<b>"|<i>]] `[[x]]`', '<p><a href="/x" data-swaps>&lt;i&gt;</a> <code>[[x]]</code></p>'),
        ("## A\n#### B", "<h3>A</h3>\n<h4>B</h4>"),
    ],
)
def test_a_notes_text_stays_text(text, html):
    assert as_html(text, lambda name: "/x").strip() == html


def test_a_table_in_a_note_has_no_inline_style():
    html = as_html("|a|\n|:-:|\n|b|", lambda name: None)
    assert "<td>b</td>" in html and "style" not in html
