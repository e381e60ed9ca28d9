"""Sailing through the app: Sail a day, Sail on, questions, encounters and corrections."""

import datetime
import random

import pytest
from pytest import approx

from campaigns.models import CharacterRow
from engine.actions import runner
from engine.core.cards import JOKERS
from shipyard.rules.crew import Crew
from tests.support.cast import notices
from tests.support.factories import CharacterFactory, ShipFactory, place
from tests.voyages.support import SUCCESS, Trip, encounter, saved, saved_ship, to_panama
from voyages.demo import set_sail
from voyages.display import log
from voyages.display.summaries import under_way
from voyages.rules.voyage import Day, Posts, Stage
from world.display.locations import where

DAWN = Day(1, datetime.date(1715, 3, 1), "7♣")


def far(**fields):
    return Trip((0, 10**6), ships=[ShipFactory(provisions=10**6)], **fields)


def test_one_undo_takes_back_a_whole_sail_on(gm):
    trip = far()
    voyage = trip.save(gm.campaign)
    answer = gm.do("voyages:sail_on", voyage, days=20, on_encounter="log")
    assert notices(answer) == {"": "20 days sailed."}
    assert saved_ship(gm, trip.ships[0]).date == datetime.date(1715, 3, 21)
    assert gm.steps.back.label == "Sail on for 20 days"
    gm.undo()
    assert (saved(gm, voyage), log.whole(gm.viewer, voyage)) == (trip.voyage, [])


def test_the_same_form_sent_twice_sails_one_day(gm):
    voyage, seen = far().save(gm.campaign), gm.campaign.revision
    gm.do("voyages:sail", voyage, base_revision=seen)
    assert "sent twice" in gm.refused("voyages:sail", voyage, base_revision=seen)[""]
    assert saved(gm, voyage).day.number == 1


def test_the_deck_is_kept_between_clicks(gm):
    voyage = far().save(gm.campaign)
    for _ in range(2):
        gm.do("voyages:sail_on", voyage, days=60, on_encounter="log")
    out = []
    for row in log.whole(gm.viewer, voyage):
        assert row.reading.card not in out
        out = [] if row.reading.card in JOKERS else [*out, row.reading.card]
    assert (saved(gm, voyage).day.number, list(saved(gm, voyage).drawn)) == (120, out)


@pytest.mark.parametrize(
    ("legs", "food", "on_encounter", "stop"),
    [
        ([(0, 10**5)], 10**6, "stop", "An encounter waits for the GM."),
        ([(0, 900), (10, 10**5)], 10**6, "log", "Stopped for a waypoint."),
        ([(0, 10**5)], 60 * 9, "log", "4 days sailed. Stopped for low stores."),
    ],
)
def test_sail_on_says_what_stopped_it(gm, legs, food, on_encounter, stop):
    voyage = Trip(*legs, ships=[ShipFactory(provisions=food)]).save(gm.campaign)
    answer = gm.do("voyages:sail_on", voyage, days=365, on_encounter=on_encounter)
    assert notices(answer)[""].endswith(stop)


def test_sail_on_stops_at_a_landfall(gm):
    voyage = Trip((0, 900, {"name": "Bermuda"}), error=400).save(gm.campaign)
    answer = gm.do("voyages:sail_on", voyage, days=365, on_encounter="log")
    assert notices(answer)[""].endswith("Stopped for a landfall.")


def test_sail_on_is_for_a_year_at_most(gm):
    found = gm.refused("voyages:sail_on", far().save(gm.campaign), days=366)
    assert found == {"days": "366 is over the most allowed, 365."}


def crewed_by(player):
    ship = ShipFactory(crew=Crew(1), provisions=10**6)
    anne = CharacterFactory(name="Anne", ship=ship.id, boating=0, player=player.member.uid)
    return Trip((0, 10**5), ships=[ship], characters=[anne], convoy=(Posts(ship.id, anne.id),))


def test_sail_on_never_stops_to_offer_a_benny(gm, player):
    voyage = crewed_by(player).save(gm.campaign)
    gm.do("voyages:sail_on", voyage, days=30, on_encounter="log")
    assert (gm.pending_action, saved(gm, voyage).day.number) == (None, 30)


def test_a_player_rolls_for_their_own_post_and_may_spend_a_benny(gm, player):
    voyage = crewed_by(player).save(gm.campaign)
    gm.set_options(ask_dice=True)
    gm.do("voyages:sail", voyage)
    gm.answer("7s")
    assert "Waiting for a roll" in player.read("voyages:voyage", voyage)
    gm.answer(1)
    gm.answer(1, 2)
    assert "Anne sails her (Boating)" in player.read("voyages:voyage", voyage)
    player.answer(1, 2)
    player.answer("yes")
    player.answer(1, "6 2")
    assert saved(gm, voyage).day.miles == 288
    assert CharacterRow.all(gm.campaign)[0].bennies == 2


def test_the_dice_of_an_error_are_asked_of_the_gm_alone(gm, player):
    trip = far()
    trip.sail("7s", *SUCCESS)
    voyage = trip.save(gm.campaign)
    gm.set_options(ask_dice=True)
    gm.do("voyages:navigate", voyage)
    gm.answer(1, 2)
    gm.answer(1, 1)
    assert "3d10" in gm.read("voyages:voyage", voyage)
    assert "d10" not in player.read("voyages:voyage", voyage)
    gm.answer("5 6 7")
    gm.answer(4)
    assert saved(gm, voyage).error == 18


def test_an_encounter_reaches_the_gm_first_and_holds_the_day(gm, player):
    trip = far(today=DAWN, encounters=(encounter("Castaways"),))
    voyage = trip.save(gm.campaign)
    assert "Castaways" in gm.read("voyages:voyage", voyage)
    assert "Castaways" not in player.read("voyages:voyage", voyage)
    assert gm.refused("voyages:sail", voyage) == {"": "An encounter waits for the GM."}

    gm.do("voyages:encounter", voyage, 0, verb="reveal")
    assert "Castaways" in player.read("voyages:voyage", voyage)
    assert not saved_ship(gm, trip.ships[0]).crew.passengers
    gm.do("voyages:encounter", voyage, 0, verb="apply")
    assert saved_ship(gm, trip.ships[0]).crew.passengers

    gm.do("voyages:sail", voyage)
    assert (saved(gm, voyage).day.number, saved(gm, voyage).day.over) == (1, True)


def test_a_rerolled_and_dismissed_encounter_leaves_players_nothing(gm, player):
    voyage = far(today=DAWN, encounters=(encounter("Fever"),)).save(gm.campaign)
    gm.do("voyages:encounter", voyage, 0, verb="reroll")
    assert len(saved(gm, voyage).encounters) == 1
    gm.do("voyages:encounter", voyage, 0, verb="dismiss")
    assert (saved(gm, voyage).encounters, log.whole(player.viewer, voyage)) == ((), [])
    assert "settled already" in gm.refused("voyages:encounter", voyage, 0, verb="apply")[""]


def test_applying_a_storm_ends_the_day(gm):
    voyage = far(today=DAWN, encounters=(encounter("Storm"),)).save(gm.campaign)
    gm.do("voyages:encounter", voyage, 0, verb="apply")
    [row] = log.whole(gm.viewer, voyage)
    assert (row.reading.wind, row.reading.miles, saved(gm, voyage).day.over) == ("Storm", 0, True)
    assert "after the storm (Navigation)" in row.rolls[-1].text


def test_an_order_that_is_not_on_offer_is_refused(gm):
    assert "does not fit" in gm.refused("voyages:order", far().save(gm.campaign), order="round")[""]


def test_a_correction_tells_players_only_its_public_part(gm, player):
    voyage = far().save(gm.campaign)
    gm.do("voyages:correct", voyage, error=-18, since_roll=250, banked="on", note="ZZSECRET")
    corrected = saved(gm, voyage)
    assert (corrected.error, corrected.true, corrected.banked) == (-18, approx((-18, 0)), True)
    assert "the error from none to 18 miles left" in gm.read("voyages:log", voyage)
    told = player.read("voyages:log", voyage)
    assert "navigation roll from 0 to 250" in told
    assert "ZZSECRET" not in told
    assert "error" not in told


def test_a_correction_cannot_put_her_inland_or_go_half_said(gm):
    voyage = to_panama().save(gm.campaign)
    inland = gm.refused("voyages:correct", voyage, true_heading="W", true_miles=60)
    assert "on land" in inland["true_miles"]
    assert "reckoned_miles" in gm.refused("voyages:correct", voyage, reckoned_heading="N")
    assert "Nothing changes" in gm.refused("voyages:correct", voyage)[""]


def test_the_gm_can_end_a_voyage_anywhere(gm):
    trip = far()
    voyage = trip.save(gm.campaign)
    gm.do("voyages:end", voyage, place="A nameless cay")
    ship = saved_ship(gm, trip.ships[0])
    assert (ship.in_port, where(ship.location), under_way(gm.viewer)) == (
        True,
        "A nameless cay",
        [],
    )
    assert gm.refused("voyages:sail", voyage) == {"": "This voyage has ended."}


@pytest.mark.parametrize("seed", range(6))
def test_the_sample_voyage_can_always_be_sailed_at_once(gm, monkeypatch, seed):
    monkeypatch.setattr(runner, "chance", random.Random(seed).random)
    voyage = set_sail(gm.viewer, place(gm.campaign, ShipFactory(place="Nassau")).id)
    [summary] = under_way(gm.viewer)
    assert (summary.name, summary.next_step) == ("Cancun to Panama", "Sail a day")
    gm.do("voyages:sail", voyage)
    assert saved(gm, voyage).stage is Stage.AT_SEA
