"""Running for a haven in a chase (K2)."""

from unittest.mock import patch

import pytest
from msgspec.structs import replace

from battles.models import BattleRow
from battles.rules.battle import Side
from engine.actions import runner
from shipyard.models import ShipRow
from tests.support.dice import seeded_roller
from tests.support.factories import place
from tests.support.trade import aboard
from tests.voyages.support import saved, to_panama
from tests.world.support import add_place, found, in_port, now, sail_to
from voyages.rules.landfall import put_in
from voyages.rules.routes import waypoint_at
from voyages.rules.voyage import Day
from world.rules.geometry import northing


def off_the_cay(gm, player, *, fort="show", out_by=0):
    """A cay lies 12 miles to the west, dead to leeward, and a warship 9 miles to the east."""
    gm.set_options(weight_of_metal=True)
    ship = in_port(gm, "Port Royal")
    voyage = sail_to(gm, ship, "Cartagena")
    gm.do("voyages:weigh_anchor", voyage.id)
    at = (-76.0, northing(15))
    underway = {"today": Day(1, ship.date, "5♣", 1.0), "true": (at[0] + out_by, at[1])}
    underway["reckoned"] = at
    place(gm.campaign, replace(saved(gm, voyage.id), **underway))
    cay = add_place(gm, "Gull Cay", 15, -76.18, kind="island", secret="on")
    if fort:
        gm.do("voyages:fortify", cay.id, hull="battery")
    gm.do("voyages:show_place", cay.id)
    if fort:
        gm.answer(fort)
    aboard(player, ship)
    gm.do("voyages:add_encounter", voyage.id, title="A frigate", effects="sail warship")
    gm.do("battles:engage", voyage.id, place=0, chase="on")
    [battle] = BattleRow.all(gm.campaign)
    gm.do("battles:correct_chase", battle.id, bearing=90, miles=9, source=90, strength=3)
    gm.do("battles:chase_orders", battle.id, side="enemy", on_round=1, intent="close")
    return voyage.id, battle.id


def run_in(gm, player, battle):
    player.do("battles:chase_orders", battle, side="party", on_round=1, haven="True")
    with patch.object(runner, "chance", lambda: 0.7):
        gm.do("battles:run_round", battle)
        while "What does the stranger do?" not in gm.pending_action.question.prompt:
            gm.answer(gm.pending_action.question.default)


def test_the_party_runs_in_under_a_fort_which_fights_for_it(gm, player):
    voyage, battle = off_the_cay(gm, player)
    offer = "Run for Gull Cay 12 miles W, under the guns of Gull Cay Battery. Likely to get in"
    assert offer in player.read("battles:battle", battle)
    run_in(gm, player, battle)
    assert "What does the stranger" not in player.read("battles:battle", battle)
    gm.answer("in")
    fought = BattleRow.find(gm.campaign, battle)
    [fort] = ShipRow.all(gm.campaign, name="Gull Cay Battery")
    assert fought.fighting and {it.ship: it.side for it in fought.ships}[fort.id] is Side.PARTY
    assert (saved(gm, voyage).calling, saved(gm, voyage).destination) == ("Gull Cay", "Cartagena")
    gm.undo(battle)
    assert (BattleRow.find(gm.campaign, battle).chasing, now(gm, fort).battle) == (True, None)


def test_the_stranger_may_sheer_off_from_a_haven(gm, player):
    voyage, battle = off_the_cay(gm, player, fort=False)
    run_in(gm, player, battle)
    gm.answer("off")
    verdict = BattleRow.find(gm.campaign, battle).verdict
    assert verdict == "Petrel runs into Gull Cay, and the stranger sheers off."
    assert saved(gm, voyage).owed_roll == ""
    assert saved(gm, voyage).true == pytest.approx(found(gm, "Gull Cay").point)


def test_a_hidden_fort_stays_hidden_and_out_of_the_fight(gm, player):
    _, battle = off_the_cay(gm, player, fort="hide")
    run_in(gm, player, battle)
    gm.answer("in")
    assert "Battery" not in player.read("battles:battle", battle) + player.read("journal")


def test_a_ship_that_is_out_of_her_reckoning_finds_no_haven(gm, player):
    voyage, battle = off_the_cay(gm, player, out_by=3)
    assert "Likely to get in" in player.read("battles:battle", battle)
    player.do("battles:chase_orders", battle, side="party", on_round=1, haven="True")
    with patch.object(runner, "chance", lambda: 0.7):
        gm.do("battles:run_round", battle)
    assert "There is no sign of Gull Cay" in player.read("battles:battle", battle)
    assert not saved(gm, voyage).calling


def test_a_haven_that_her_route_comes_to_later_is_only_a_call():
    trip = to_panama()
    sea, route = trip.world.sea, trip.voyage.route
    home = sea.port("Cancun")
    there_and_back = replace(trip.voyage, route=(*route, waypoint_at(home)))
    after = put_in(there_and_back, home, sea, seeded_roller())
    assert (after.calling, after.route) == ("Cancun", there_and_back.route)
