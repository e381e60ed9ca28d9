"""A day's run (V3-V9), starting with the source's worked example."""

import datetime
from collections import Counter
from fractions import Fraction

import icepool
import pytest
from msgspec.structs import replace
from pytest import approx

from shipyard.rules.crew import Crew
from tests.support.dice import seeded_roller
from tests.support.factories import CharacterFactory, ShipFactory
from tests.voyages.support import NAVIGATES, NO_HELP, SUCCESS, Trip, longfellow
from voyages.rules import routes, speed
from voyages.rules.voyage import CourseChange, Mage, Posts, Waypoint
from world.rules.wind import PointOfSail, Strength, Wind

YESTERDAY = Wind(90, -1, Strength.FEEBLE)
HELMSMAN_3_CREW_5 = (3, 5, 1)
CALM = Wind(strength=Strength.BECALMED)


def mph(trip, point):
    ways = speed.ways(trip.voyage, trip.ships, trip.world.characters)
    return speed.pace(ways, trip.voyage.wind.strength, point)[0].mph


def test_the_queen_of_spades_gives_longfellow_168_miles():
    trip = longfellow((225, 1000), wind=YESTERDAY)
    assert trip.sail("qs", *HELMSMAN_3_CREW_5, 5, 1) == 168
    assert str(trip.voyage.wind) == "Weak from the east"
    assert "5, +1 Handling, +1 crew = 7: success" in trip.roller.log
    assert mph(trip, PointOfSail.QUARTER) == 7


def test_a_bare_six_is_a_raise_and_180_miles():
    trip = longfellow((225, 1000), wind=YESTERDAY)
    assert trip.sail("qs", *HELMSMAN_3_CREW_5, 6, 1) == 180
    assert mph(trip, PointOfSail.QUARTER) == Fraction(15, 2)


def test_the_jack_of_spades_leaves_the_wind_feeble():
    trip = longfellow((225, 1000), wind=YESTERDAY)
    assert trip.sail("js", *HELMSMAN_3_CREW_5, 5, 1) == approx(112)
    assert str(trip.voyage.wind) == "Feeble from the east"
    assert mph(trip, PointOfSail.QUARTER) == Fraction(14, 3)


def test_turning_east_after_ten_hours_keeps_the_card_and_the_roll():
    trip = longfellow((225, 1000), wind=YESTERDAY)
    assert trip.sail("qs", *HELMSMAN_3_CREW_5, 5, 1, hours=10) == 70
    assert trip.ships[0].date == datetime.date(1715, 3, 1)
    sea = trip.world.sea
    east = Waypoint(sea.surface.ahead(trip.voyage.reckoned, 90, 500))
    trip.voyage = replace(routes.with_route(trip.voyage, [east], sea), turn=CourseChange.WAIVED)
    assert trip.sail() == approx(86.8)
    assert mph(trip, PointOfSail.INTO) == Fraction(6, 5)
    assert trip.ships[0].date == datetime.date(1715, 3, 2)


def test_a_waypoint_turns_her_in_the_middle_of_a_day():
    trip = longfellow((225, 70), (90, 500), wind=YESTERDAY)
    miles = trip.sail("qs", *HELMSMAN_3_CREW_5, 5, 1, *NAVIGATES, 2, 6)
    assert (miles, trip.voyage.error) == (approx(86.8), 2)


def test_a_failure_halves_the_hull_before_the_quarter_adds_two():
    assert Trip((225, 1000)).sail("7s", *NO_HELP, 3, 1) == (6 + 2) * 24


def test_a_benny_keeps_the_better_roll():
    trip = longfellow((0, 1000))
    assert trip.sail("7s", *NO_HELP, 2, 1, "yes", 7, 1) == 13 * 24
    assert [each.bennies for each in trip.roller.actors.values()] == [2]


@pytest.mark.parametrize(("sailors", "penalty"), [(9, -1), (5, -1), (4, -2)])
def test_a_short_crew_weighs_on_the_helpers_too(sailors, penalty):
    trip = Trip((0, 1000), ships=[ShipFactory(crew=Crew(sailors))])
    assert trip.sail("7s", 4, 4, 1, 4, 1) == 6 * 24
    assert trip.roller.log.count(f"4, {penalty} short crew") == 3


def test_the_slowest_ship_sets_the_pace():
    trip = Trip((0, 1000), ships=[ShipFactory(), ShipFactory(hull="small-brig")])
    assert trip.sail("7s", *SUCCESS, *SUCCESS) == 9 * 24
    assert trip.sail("8s", *NO_HELP, 2, 1, *SUCCESS) == 6 * 24


def test_ships_that_set_out_together_start_from_the_later_date():
    later = datetime.date(1715, 4, 1)
    trip = Trip((0, 100), ships=[ShipFactory(), ShipFactory(date=later)])
    assert [ship.date for ship in trip.ships] == [later, later]


@pytest.mark.parametrize(
    ("mage", "strength", "miles"),
    [
        (Mage(), Strength.BECALMED, 12 * 8),
        (Mage(), Strength.WEAK, 12 * 8 + 6 * 16),
        (Mage(hours=4, strength=Strength.FEEBLE, mph=2), Strength.WEAK, 7 * 4 + 6 * 20),
    ],
)
def test_a_wind_mage_holds_the_wind_for_some_hours(mage, strength, miles):
    ship = ShipFactory()
    convoy = (Posts(ship.id, mage=mage),)
    trip = Trip((0, 1000), ships=[ship], convoy=convoy, wind=Wind(strength=strength))
    assert trip.sail("7s", *SUCCESS) == miles


def test_a_post_holder_who_has_left_the_ship_gives_way_to_a_hand():
    ship, gone = ShipFactory(), CharacterFactory(name="Gone", boating=12)
    convoy = (Posts(ship.id, gone.id, mage=Mage(gone.id)),)
    trip = Trip((0, 1000), ships=[ship], characters=[gone], convoy=convoy)
    assert trip.sail("3s", *SUCCESS) == 6 * 24
    assert "Gone" not in trip.roller.log


@pytest.mark.parametrize(("hands", "miles"), [(40, 5 * 8), (39, 0)])
def test_oars_need_their_rowers(hands, miles):
    ship = ShipFactory(hull="longship", guns={}, crew=Crew(hands))
    assert Trip((0, 1000), ships=[ship], wind=CALM).sail("7s") == miles


def test_oars_come_out_only_when_they_are_faster():
    ship = ShipFactory(hull="longship", guns={}, crew=Crew(40))
    assert Trip((0, 1000), ships=[ship]).sail("7s", *SUCCESS) == 12 * 24
    assert Trip((90, 1000), ships=[ship]).sail("7s", *SUCCESS) == approx(5 * 8 + 2.4 * 16)


@pytest.mark.parametrize(
    ("damage", "speed"),
    [
        ({"masts_lost": 1}, 4.5),
        ({"hits_lost": 3}, 9),
        ({"hits_lost": 4}, 6.75),
        ({"hits_lost": 4, "masts_lost": 1}, 3.375),
    ],
)
def test_damage_slows_a_brig(damage, speed):
    trip = Trip((0, 1000), ships=[ShipFactory(hull="small-brig", **damage)])
    assert trip.sail("7s", *SUCCESS) == speed * 24


def test_a_dismasted_ship_sets_a_jury_rig_after_a_day():
    trip = Trip((225, 1000), ships=[ShipFactory(masts_lost=1)])
    assert trip.sail("7s", *SUCCESS) == 0
    assert trip.sail("8s", *SUCCESS) == (3 + 2) * 24


def test_the_days_rolls_come_as_often_as_the_exact_odds_say():
    d6 = icepool.d6.explode(depth=6)
    group = icepool.highest(d6, d6)
    helped = (d6 // 4 + group // 4).clip(0, 4)
    # Two 1s fail whatever the help, and they are the only way for a group to score 1.
    exact = icepool.map(lambda die, by: -1 if die == 1 else (die + by) // 4 - 1, group, helped)
    start, roller, seen, runs = Trip((0, 1000)), seeded_roller(recording=False), Counter(), 8000
    voyage, ships = start.voyage, start.ships
    while seen.total() < runs:
        start.voyage, start.ships = voyage, ships
        start.sail(roller=roller)
        seen.update(start.voyage.day.raises.values())
    for raises in (-1, 0, 1, 2):
        chance = float(exact.probability(raises))
        assert seen[raises] / runs == approx(chance, abs=4 * (chance * (1 - chance) / runs) ** 0.5)


@pytest.mark.parametrize(("captain", "outcome"), [((2, 1), "= 3: failure"), ((1, 1), "critical")])
def test_only_the_captains_own_two_ones_are_a_critical_failure(captain, outcome):
    trip = longfellow((0, 1000))
    trip.sail("7s", 1, 1, 1, *captain)
    assert outcome in next(line.working for line in trip.roller.lines if "sails her" in line.text)
