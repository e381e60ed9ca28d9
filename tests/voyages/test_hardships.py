"""Encounters, storms and provisions (V14-V16)."""

from decimal import Decimal

import pytest
from pytest import approx

from shipyard.rules.crew import Crew
from tests.support.dice import seeded_roller
from tests.support.factories import ShipFactory
from tests.voyages.support import NAVIGATES, NO_HELP, SUCCESS, TABLES, Trip, world
from voyages.rules import encounters
from voyages.rules.sailing import OnEncounter, hindrance
from voyages.rules.voyage import Encounter, Waypoint
from world.rules.wind import Strength, Wind

APPLY = {"on_encounter": OnEncounter.APPLY}
STORM, CALM, FAIR, FOG, CURRENT, SPOILED = 1, 3, 4, 5, 6, 7


@pytest.mark.parametrize(
    ("dice", "hits", "masts"), [((6, 1, 1), 0, 0), ((5, 1), 1, 0), ((1, 1, 3), 3, 1)]
)
def test_a_storm_costs_the_day_and_perhaps_hits_and_then_a_navigation_roll(dice, hits, masts):
    trip = Trip((0, 1000))
    trip.sail("7s", *SUCCESS)
    assert trip.sail("7c", STORM, *dice, *NAVIGATES, 1, 2, 3, 6, **APPLY) == 0
    assert (trip.ships[0].hits_lost, trip.ships[0].masts_lost) == (hits, masts)
    assert (trip.voyage.error, trip.voyage.day.over) == (6, True)


def test_a_ship_with_no_hits_left_cannot_sail():
    trip = Trip((0, 1000), ships=[ShipFactory(name="Sieve", hits_lost=6)])
    trip.sail("7c", STORM, 2, 1, *NAVIGATES, **APPLY)
    assert hindrance(trip.voyage, trip.ships, {}) == "Sieve is foundering, and must be abandoned."


def test_a_dead_calm_lasts_its_days_whatever_the_cards():
    trip = Trip((0, 1000))
    runs = [trip.sail("7c", CALM, 2, **APPLY), trip.sail("as"), trip.sail("ks", *SUCCESS)]
    assert runs == [0, 0, 288]


def test_a_fair_wind_is_strong_and_adds_its_miles_for_one_day():
    trip = Trip((0, 1000), wind=Wind(strength=Strength.FEEBLE))
    assert trip.sail("7c", FAIR, *SUCCESS, **APPLY) == 14 * 24
    assert trip.sail("7s", *SUCCESS) == 12 * 24


def test_fog_weighs_on_the_captain():
    assert Trip((0, 1000)).sail("7c", FOG, *NO_HELP, 5, 1, **APPLY) == 6 * 24


def test_a_current_sets_her_aside_in_secret():
    trip = Trip((0, 1000))
    trip.sail("7c", CURRENT, 1, 2, 3, 1, *SUCCESS, **APPLY)
    assert (trip.voyage.true, trip.voyage.reckoned) == (approx((-6, 288)), approx((0, 288)))


def test_spoiled_stores_are_a_share_of_what_is_aboard():
    trip = Trip((0, 1000), ships=[ShipFactory(provisions=Decimal(1000))])
    trip.sail("7c", SPOILED, 10, 10, 5, *SUCCESS, **APPLY)
    assert trip.ships[0].provisions == 750 - 60


@pytest.mark.parametrize("row", TABLES[0].rows, ids=lambda row: row.title)
def test_every_row_with_effects_changes_something_or_sights_a_sail(row):
    trip = Trip((0, 1000))
    trip.sail("7s", *SUCCESS, hours=1)
    before, met = (trip.voyage, trip.ships), Encounter(row)
    after = encounters.apply(met, *before, trip.world, seeded_roller())
    assert (after != before or bool(encounters.sighted(met.row))) == bool(row.effects)


def test_a_logged_encounter_changes_nothing_and_is_secret():
    trip = Trip((0, 1000))
    assert trip.sail("7c", STORM, *SUCCESS, on_encounter=OnEncounter.LOG) == 288
    assert [line.secret for line in trip.roller.lines if "Storm" in line.text] == [True]


def test_half_rations_halve_the_food_and_cost_one_on_boating():
    trip = Trip((0, 1000), ships=[ShipFactory(crew=Crew(11), provisions=100)], half_rations=True)
    assert trip.sail("7s", *SUCCESS) == 6 * 24
    assert trip.ships[0].provisions == Decimal("94.5")


def test_from_the_fourth_day_without_food_one_in_twenty_dies():
    trip, heads = Trip((0, 10_000), ships=[ShipFactory(crew=Crew(30, 31), provisions=1)]), []
    for rank in range(5, 11):
        trip.sail(f"{rank}s", *SUCCESS)
        heads.append(trip.ships[0].aboard.heads)
    assert heads == [61, 61, 61, 61, 57, 54]
    assert "4, -2 no food = 2: failure" in trip.roller.log


def test_untracked_stores_are_neither_eaten_nor_missed():
    trip = Trip((0, 10_000), ships=[ShipFactory(provisions=0)])
    trip.world = world(track_stores=False)
    assert [trip.sail(f"{rank}s", *SUCCESS) for rank in range(5, 11)] == [288] * 6
    assert trip.ships[0].aboard.heads == 60


def test_a_ship_dismasted_in_a_storm_spends_the_next_day_on_her_jury_rig():
    trip = Trip((0, 1000))
    trip.sail("7c", STORM, 1, 1, 1, *NAVIGATES, **APPLY)
    assert [trip.sail("7s", *SUCCESS), trip.sail("8s", *SUCCESS)] == [0, 3 * 24]


def test_a_storm_before_the_first_mile_does_not_excuse_an_uncharted_departure():
    trip = Trip((0, 1000), start=Waypoint((0.0, 0.0), uncharted=True))
    trip.sail("7c", STORM, 6, 1, 1, *NAVIGATES, **APPLY)
    trip.sail("7s", *SUCCESS)
    trip.sail("8c", STORM, 6, 1, 1, 9, 8, 7, 6, **APPLY)
    assert (trip.voyage.error, trip.voyage.blind) == (24, False)


@pytest.mark.parametrize("beyond", [[], [(0, 1000)]], ids=["her last port", "a call"])
def test_save_rigging_and_rudder_come_back_in_port_and_hits_do_not(beyond):
    ship = ShipFactory(hits_lost=1, save_lost=1, rigging_cut=True, rudder_jammed=True)
    trip = Trip((0, 400, {"name": "Nassau", "coastal": True}), *beyond, ships=[ship])
    trip.sail("7s", *SUCCESS)
    assert trip.ships[0].save_lost == 1
    trip.sail("8s", *SUCCESS)
    [ship] = trip.ships
    assert (ship.hits_lost, ship.save_lost) == (1, 0)
    assert not (ship.rigging_cut or ship.rudder_jammed)
