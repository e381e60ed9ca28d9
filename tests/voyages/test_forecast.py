"""The passage forecast, against odds that can be worked out exactly."""

import dataclasses
import time
from fractions import Fraction

import icepool
import pytest
from msgspec.structs import replace
from pytest import approx

from engine import forecasts
from engine.core.cards import DECK
from engine.core.dice import dice
from engine.forecasts import Forecast
from shipyard.rules.crew import Crew
from tables.rules.roll_tables import RollResult, RollTable
from tests.support.dice import seeded_roller
from tests.support.factories import ShipFactory
from tests.voyages.support import Trip, encounter, on_earth, saved, to_panama
from voyages.display.forecast import odds, passage_of
from voyages.display.situation import situation
from voyages.rules.passage import run_passage
from voyages.rules.voyage import EncounterTables

RUNS = 3000
NOTHING = RollTable("Nothing", dice("1d2"), (RollResult(1, 2, "Nothing"),))


def runs_of(trip, runs=RUNS):
    quiet, roller = (
        dataclasses.replace(trip.world, encounters=EncounterTables(NOTHING)),
        seeded_roller(recording=False),
    )
    return Forecast(
        [run_passage(trip.voyage, trip.ships, quiet, roller) for _ in range(runs)], True
    )


def near(chance):
    return approx(float(chance), abs=4 * float(chance * (1 - chance) / RUNS) ** 0.5)


def test_the_chance_of_arriving_in_a_day_is_that_of_the_card_and_the_roll():
    # 288 miles west along a coast needs a wind that stays Strong, and a success. The wind is then
    # astern or abeam, and a Weak one would need twelve raises.
    found = runs_of(Trip((270, 288, {"coastal": True})))
    d6 = icepool.d6.explode(depth=6)
    group = icepool.highest(d6, d6)
    helped = (d6 // 4 + group // 4).clip(0, 4)
    success = icepool.map(lambda die, by: die > 1 and die + by >= 4, group, helped)
    strong = Fraction(sum(card[:-1] not in ("2", "3", "4") or "★" in card for card in DECK), 54)
    assert found.share(lambda run: run.days == 1) == near(strong * success.probability(True))


def test_a_day_brings_seventeen_encounters_in_fifty_four():
    found = runs_of(Trip((270, 1, {"coastal": True})))
    assert found.share(lambda run: run.encounters == 1) == near(Fraction(13, 54))
    assert found.share(lambda run: run.encounters == 2) == near(Fraction(2, 54))


def test_the_landfall_is_dead_on_as_often_as_the_navigator_gets_two_raises():
    found = runs_of(Trip((270, 50)))
    d6 = icepool.d6.explode(depth=6)
    group = icepool.highest(d6, d6)
    perfect = icepool.map(lambda die, by: die + min(by // 4, 4) >= 12, group, group)
    assert found.share(lambda run: run.error < 0.01) == near(perfect.probability(True))


@pytest.mark.parametrize(("food", "hungry"), [(6, 1), (7, 0)])
def test_a_rowboats_passage_and_its_food_are_certain(gm, food, hungry):
    boat = ShipFactory(hull="rowboat", guns={}, berths=0, crew=Crew(3), provisions=3 * food)
    trip = Trip((0, 7 * 40, {"coastal": True}), ships=[boat])
    figures = odds(situation(gm.viewer, trip.save(gm.campaign)), runs_of(trip, 30))
    assert (figures.days, figures.arrive, figures.hungry) == ((7, 7, 7), 1, hungry)
    assert (figures.safe_days, figures.safe_man_days) == (7, 21)


def test_a_players_forecast_is_asked_the_same_whatever_the_secrets(gm, player):
    ship, asked = ShipFactory(), {gm: [], player: []}
    for secrets in (
        {},
        {"true": on_earth(19, -85), "error": 18, "encounters": (encounter("Fog"),)},
    ):
        trip = to_panama(ships=[replace(ship, id=ShipFactory().id)])
        trip.change(**secrets)
        voyage_id = trip.save(gm.campaign)
        for person, passages in asked.items():
            passages.append(passage_of(situation(person.viewer, voyage_id)))
    assert asked[player][0] == asked[player][1]
    assert asked[gm][0] != asked[gm][1]


def test_the_forecast_fills_in_on_the_page_and_changes_nothing(gm, request):
    request.addfinalizer(forecasts.stop)
    voyage_id = to_panama().save(gm.campaign)
    before = (gm.campaign.revision, saved(gm, voyage_id))
    while "hx-get" in (response := gm.get("voyages:forecast", voyage_id)).text:
        time.sleep(0.1)
    assert "runs of the real rules" in response.text
    assert "days, the median" in response.text
    assert (gm.campaign.revision, saved(gm, voyage_id)) == before
