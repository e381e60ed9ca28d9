"""Undo by dependency: what each page offers, what must go with it, and how long Redo lasts."""

import pytest

from campaigns.models import CharacterRow
from engine.actions import runner
from engine.models import Step
from shipyard.models import ShipRow
from shipyard.rules.ship import Sight
from tests.battles.support import Fray
from tests.shipyard.helpers import chest, now
from tests.support.cast import notices, words
from tests.support.factories import CharacterFactory, ShipFactory, place
from tests.support.routes import forms_in
from tests.support.staging import own_chart
from tests.voyages.support import Trip, saved


@pytest.fixture
def voyage(gm):
    return Trip((0, 5000)).save(gm.campaign)


def sail(gm, voyage):
    gm.do("voyages:sail_on", voyage, days=1, on_encounter="log")


def day(gm, voyage):
    today = saved(gm, voyage).today
    return today.number if today else 0


def press(gm, response, verb):
    """Send the page's last Undo or Redo form, and follow it wherever it leads."""
    form = [each for each in forms_in(response.text) if each.action.endswith(f"/{verb}/")][-1]
    answer = gm.do(f"campaigns:{verb}", **form.values)
    if "HX-Redirect" not in answer:
        return answer
    gm.at = answer["HX-Redirect"]
    return gm.client.get(gm.at)


def test_a_voyages_page_undoes_its_own_day_though_a_battle_has_moved_on(gm, voyage):
    fray = Fray(gm)
    sail(gm, voyage)
    fray.do("play_out")
    fought = fray.battle
    assert "Undo Play out turn" in gm.read("campaign")
    page = gm.get("voyages:voyage", voyage)
    assert "Undo Sail on for 1 day" in words(page)
    page = press(gm, page, "undo")
    assert (day(gm, voyage), fray.battle) == (0, fought)
    assert "Redo Sail on" not in gm.read("battles:battle", fray.id)
    fray.do("play_out")
    press(gm, gm.get("voyages:voyage", voyage), "redo")
    assert day(gm, voyage) == 1


def test_a_page_with_no_step_of_its_own_offers_none(gm, voyage):
    idle = place(gm.campaign, ShipFactory())
    sail(gm, voyage)
    assert gm.steps_of(idle.id).back is None
    assert gm.steps_of(saved(gm, voyage).convoy[0].ship).back == gm.steps.back


def test_undo_passes_a_note_by_and_the_note_stays(gm, voyage):
    sail(gm, voyage)
    gm.do("campaigns:note", text="Keep this")
    gm.do("voyages:note", voyage, text="And this")
    gm.undo()
    assert day(gm, voyage) == 0
    assert "Keep this" in gm.read("journal") and "And this" in gm.read("voyages:log", voyage)


def test_redo_outlasts_a_note_and_a_players_rolls_whatever_they_spend(gm, player, monkeypatch):
    anne = place(gm.campaign, CharacterFactory(name="Anne", player=player.member.uid))
    for luck in (11, 12, 13, 14, 15):
        gm.do("campaigns:edit_character", anne.id, name="Anne", luck=luck)
    for _ in range(5):
        gm.undo()
    monkeypatch.setattr(runner, "chance", lambda: 0.0)
    player.do("campaigns:roll_character", anne.id, what="luck")
    player.do("campaigns:roll", notation="2d6")
    gm.do("campaigns:note", text="A note")
    assert CharacterRow.find(gm.campaign, anne.id).luck == 9
    for _ in range(5):
        gm.redo()
    assert CharacterRow.find(gm.campaign, anne.id).luck == 14
    assert "Anne's Luck" in player.read("journal")


def test_a_note_can_be_taken_back_by_itself_and_brought_back(gm, player):
    gm.do("campaigns:note", text="Meant to be secret")
    page = gm.get("campaigns:undo_to", step=Step.objects.get().pk)
    assert "Nothing else has to go with it" in words(page)
    press(gm, page, "undo")
    assert "Meant to be" not in player.read("journal", q="meant")
    press(gm, gm.get("campaigns:undone"), "redo")
    assert "Meant to be" in player.read("journal")


def test_later_steps_are_named_before_they_go_and_come_back_together(gm, brig):
    other = place(gm.campaign, ShipFactory(name="Tern"))
    gm.do("shipyard:trade", brig.id, name="Rum", tons=1, price=300, way="buy")
    gm.do("shipyard:trade", other.id, name="Salt", tons=1, price=40, way="buy")
    gm.do("shipyard:make_ready", hull="small-sloop", name="Heron")
    sheet = gm.get("shipyard:ship", brig.id)
    asked = press(gm, sheet, "undo")
    assert chest(gm) == 99_660
    assert "1 later step must go with it" in words(asked) and "Tern: buy Salt" in words(asked)
    assert "1 later step stays" in words(asked)
    done = press(gm, asked, "undo")
    assert gm.at == gm.url("shipyard:ship", brig.id)
    assert "Undone: Fair Wind: buy Rum, and 1 other step." in words(done)
    assert (chest(gm), now(gm, other).cargo, len(ShipRow.all(gm.campaign))) == (100_000, (), 3)
    assert gm.steps.forward.label == "Fair Wind: buy Rum, and 1 other step"
    press(gm, gm.get("shipyard:ship", other.id), "redo")
    assert (chest(gm), gm.steps.forward) == (99_660, None)


def test_steps_that_were_not_shown_are_never_undone(gm, brig):
    gm.do("shipyard:trade", brig.id, name="Rum", tons=1, price=300, way="buy")
    asked = gm.get("campaigns:undo_to", step=gm.steps.back.key)
    gm.do("shipyard:adjust_chest", dollars=5, purpose="A tip", way="in")
    again = press(gm, asked, "undo")
    assert chest(gm) == 99_705
    assert "check these steps again" in words(again) and "A tip" in words(again)


def test_undo_to_here_can_take_everything_since(gm, voyage):
    sail(gm, voyage)
    first = gm.steps.back.key
    gm.do("shipyard:make_ready", hull="small-sloop", name="Heron")
    assert f"undo/?step={first}" in gm.get("journal").text
    press(gm, gm.get("campaigns:undo_to", step=first, everything="on"), "undo")
    assert (day(gm, voyage), gm.in_force) == (0, 0)


def test_a_redo_names_the_undone_steps_that_it_needs(gm, voyage):
    sail(gm, voyage)
    sail(gm, voyage)
    second = gm.steps.back.key
    gm.undo()
    gm.undo()
    asked = gm.client.get(gm.do("campaigns:redo", step=second)["HX-Redirect"])
    assert day(gm, voyage) == 0 and "1 other step must come back with it" in words(asked)
    press(gm, asked, "redo")
    assert day(gm, voyage) == 2


def test_no_undo_puts_a_character_back_aboard_a_ship_that_has_since_been_sold(gm, brig):
    anne = place(gm.campaign, CharacterFactory(ship=brig.id))
    gm.do("shipyard:embark", brig.id)
    ashore = gm.steps.back.key
    gm.do("shipyard:sell", brig.id)
    assert "Fair Wind: sold" in gm.read("campaigns:undo_to", step=ashore)
    gm.do("campaigns:undo", step=ashore)
    assert CharacterRow.find(gm.campaign, anne.id).ship is None


def test_a_step_that_relied_on_an_undone_one_is_lost_with_it(gm, brig):
    anne = place(gm.campaign, CharacterFactory(name="Anne"))
    gm.do("shipyard:correct", brig.id, name="Renamed")
    gm.do("shipyard:embark", brig.id, aboard=anne.id)
    gm.undo()
    gm.undo()
    gm.do("shipyard:lie_in_port", brig.id, days=1)
    assert gm.steps.forward is None
    assert gm.read("campaigns:undone").count("past redoing") == 2


@pytest.mark.parametrize("back", ["https://example.org/", "//example.org", "/c/99/", "/admin/"])
def test_the_way_back_from_an_undo_stays_in_the_campaign(gm, rich, back):
    assert "example.org" not in gm.get("campaigns:undo_to", step=gm.steps.back.key, back=back).text
    answer = gm.do("campaigns:undo", step=gm.steps.back.key, back=back)
    assert answer["HX-Redirect"] == gm.url("campaign")


def test_a_step_of_another_campaign_is_not_there_to_undo(gm, rich, rival):
    theirs = gm.steps.back.key
    assert "no such step" in rival.read("campaigns:undo_to", step=theirs)
    assert "no longer the step" in notices(rival.post("campaigns:undo", step=theirs))[""]
    assert chest(gm) == 100_000


def test_play_ends_a_redo_at_any_remove_and_leaves_an_unrelated_one(gm, brig, voyage):
    other = place(gm.campaign, ShipFactory(name="Tern"))
    gm.do("shipyard:trade", brig.id, name="Rum", tons=1, price=300, way="buy")
    gm.do("shipyard:trade", other.id, name="Salt", tons=1, price=40, way="buy")
    sail(gm, voyage)
    for _ in range(3):
        gm.undo()
    gm.do("shipyard:correct", brig.id, name="Renamed")
    assert gm.read("campaigns:undone").count("past redoing") == 2
    assert "Sail on" in gm.steps.forward.label and "other step" not in gm.steps.forward.label
    press(gm, gm.get("voyages:voyage", voyage), "redo")
    assert (day(gm, voyage), gm.steps.forward) == (1, None)


def test_play_ends_the_redo_of_a_note(gm, voyage):
    gm.do("campaigns:note", text="Taken back")
    gm.do("campaigns:undo", step=Step.objects.get().pk)
    sail(gm, voyage)
    assert gm.steps.forward is None and "Taken back" in gm.read("campaigns:undone")


def test_no_redo_makes_two_parties_of_one_name(gm):
    gm.do("campaigns:add_party", name="Brethren")
    gm.undo()
    gm.do("campaigns:add_party", name="brethren")
    assert gm.steps.forward is None


def test_no_undo_puts_a_partys_ship_back_beside_one_that_has_been_hidden(gm):
    ours, theirs = ShipFactory(), ShipFactory(name="Heron", party=None, sight=Sight.KNOWN)
    voyage = Trip((0, 1000), ships=[ours, theirs]).save(gm.campaign)
    gm.do("voyages:leave", voyage, ours.id)
    gm.do("shipyard:reveal", theirs.id, sight="hidden")
    assert "Hide Heron" in gm.read("campaigns:undo_to", step=gm.steps_of(ours.id).back.key)


def test_no_undo_takes_a_chart_from_under_a_ship(gm, brig):
    own_chart(gm)
    placed = gm.steps.back.key
    gm.do("shipyard:correct", brig.id, name=brig.name, place="Away")
    assert "Correct Fair Wind" in gm.read("campaigns:undo_to", step=placed)
