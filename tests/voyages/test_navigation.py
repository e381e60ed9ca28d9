"""Navigation rolls, deviation and landfall on a plain grid (V10-V13)."""

import pytest
from pytest import approx

from engine.core.lines import for_players
from tests.support.dice import ScriptedRoller
from tests.voyages.support import LOSES_HIS_WAY, NAVIGATES, SUCCESS, Trip, longfellow
from voyages.rules.navigation import navigate
from voyages.rules.routes import put_to_sea
from voyages.rules.voyage import CourseChange, Halt, Landfall, Stage, Waypoint

RIGHT, LEFT = 6, 1


def roll(trip, miles, *script):
    trip.change(since_roll=miles, since_fix=trip.voyage.since_fix + miles)
    roller = ScriptedRoller(*script)
    trip.voyage = navigate(trip.voyage, trip.ships, "now", trip.world, roller)
    assert not roller.script
    return roller


def test_the_sources_four_legs_leave_longfellow_32_miles_west_of_panama():
    trip = longfellow((180, 288, {"name": "Panama"}))

    roller = roll(trip, 250, 6, 3, 1, 8, 2, 1)
    assert "10, +2 crew = 12: 2 raises" in roller.log
    assert (trip.voyage.error, trip.voyage.banked) == (0, True)

    roller = roll(trip, 350, 1, 2, 1, 1, 2, RIGHT)
    assert "Miles off course: d4 [2]" in roller.log
    assert (trip.voyage.error, trip.voyage.banked) == (2, False)

    roller = roll(trip, 270, 1, 2, 3, 1, 6, 6, 2, 3, 1, RIGHT)
    assert "d6 [6, 6, 2, 3, 1]" in roller.log
    assert trip.voyage.error == 20

    trip.change(since_roll=62)
    trip.sail("7s", *SUCCESS, 1, 2, 8, 1, 1, 4, 4, 2, 2, RIGHT, *LOSES_HIS_WAY)
    assert "Miles off course: d4 [4, 4, 2, 2] 12" in trip.roller.log
    assert trip.voyage.error == 32
    assert trip.voyage.true == approx((-32, -288))
    assert trip.voyage.reckoned == approx((0, -288))


@pytest.mark.parametrize(
    ("miles", "navigator", "faces"),
    [(100, (1, 1), (10, 3)), (101, (2, 1), (5, 5)), (200, (4, 1), (4, 1, 1)), (1, (6, 2, 1), (4,))],
)
def test_each_result_has_its_own_dice_for_each_hundred_miles(miles, navigator, faces):
    trip = Trip((0, 1000))
    roll(trip, miles, 1, 2, *navigator, *faces, LEFT)
    assert trip.voyage.error == -sum(faces)
    assert trip.voyage.true == approx((-sum(faces), 0))


def test_a_banked_reckoning_outlasts_a_success_and_cancels_one_failure():
    trip = Trip((0, 1000), banked=True)
    roll(trip, 100, *NAVIGATES, 3, RIGHT)
    roll(trip, 100, *LOSES_HIS_WAY)
    assert (trip.voyage.error, trip.voyage.banked) == (3, False)
    roll(trip, 100, *LOSES_HIS_WAY, 5, LEFT)
    assert trip.voyage.error == -2


def test_players_are_told_the_roll_and_nothing_of_the_error():
    tellings = [
        for_players(roll(Trip((0, 1000), ships=ships), 100, *NAVIGATES, *error).lines)
        for ships in [Trip((0, 1)).ships]
        for error in ((1, LEFT), (4, 4, 2, RIGHT))
    ]
    assert tellings[0] == tellings[1]
    assert "Navigation" in tellings[0][-1].text


@pytest.mark.parametrize(
    ("heading", "turn", "rolled"),
    [
        (315, CourseChange.BY_ANGLE, True),
        (316, CourseChange.BY_ANGLE, False),
        (350, CourseChange.FORCED, True),
        (270, CourseChange.WAIVED, False),
    ],
)
def test_a_turn_of_45_degrees_calls_for_a_roll_unless_the_gm_says(heading, turn, rolled):
    trip = Trip((0, 100, {"turn": turn}), (heading, 1000))
    trip.sail("7s", *SUCCESS, *((*NAVIGATES, 3, RIGHT) if rolled else ()))
    assert trip.voyage.error == 3 * rolled


def test_a_charted_coast_gives_no_error_and_leads_straight_into_port():
    trip = Trip((0, 100, {"coastal": True}), (270, 100, {"coastal": True, "name": "Havana"}))
    assert trip.sail("7s", *SUCCESS) == approx(200)
    assert (trip.voyage.stage, trip.voyage.ending) == (Stage.ENDED, "Havana")


def test_leaving_an_uncharted_coast_makes_only_the_first_roll_a_critical_failure():
    trip = Trip((0, 1000), start=Waypoint((0.0, 0.0), uncharted=True))
    roll(trip, 200, 9, 8, RIGHT)
    roll(trip, 100, *NAVIGATES, 1, RIGHT)
    assert trip.voyage.error == 18


def test_a_fix_takes_a_try_a_day_five_miles_apart_and_then_she_runs_into_port():
    trip = Trip((180, 100, {"name": "Panama"}), banked=True)
    assert trip.sail("7s", *SUCCESS, *NAVIGATES, 4, 4, 2, LEFT, *LOSES_HIS_WAY) == approx(100)
    assert trip.voyage.true == approx((10, -100))

    assert trip.sail("8s", *SUCCESS, *LOSES_HIS_WAY) == 5
    assert trip.voyage.true == approx((5, -100))

    trip.change(landfall=Landfall(180, side=-1))
    assert trip.sail("9s", *SUCCESS, *NAVIGATES) == approx(5 + 10)
    assert "A fix! She is 10 miles E of her reckoning." in trip.roller.log
    assert (trip.voyage.stage, trip.voyage.banked) == (Stage.ENDED, False)


def test_a_becalmed_ship_sees_no_new_landmarks():
    trip = Trip((180, 100))
    trip.sail("7s", *SUCCESS, *NAVIGATES, 1, LEFT, *LOSES_HIS_WAY)
    trip.change(calm=2)
    assert trip.sail("8s") == 0
    assert trip.voyage.landfall


def test_an_uncharted_coast_gives_no_fix_and_is_left_blind():
    trip = Trip((180, 100, {"uncharted": True}))
    trip.sail("7s", *SUCCESS, *NAVIGATES, 1, LEFT)
    assert trip.voyage.halt is Halt.UNCHARTED
    assert put_to_sea(trip.voyage).blind


def test_a_port_on_the_way_is_a_call_that_costs_the_bank():
    trip = Trip((0, 10, {"name": "Tortuga"}), (0, 1000), banked=True)
    assert trip.sail("7s", *SUCCESS) == approx(288)
    assert "She calls at Tortuga." in trip.roller.log
    assert (trip.voyage.stage, trip.voyage.banked) == (Stage.AT_SEA, False)
