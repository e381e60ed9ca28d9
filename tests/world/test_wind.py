"""The wind card and its deck (V1, V2, V4)."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.cards import DECK, JOKERS
from tests.support.dice import seeded_roller
from tests.support.factories import ShipFactory
from tests.voyages.support import SUCCESS, Trip
from voyages.rules.sailing import OnEncounter
from world.rules.geometry import angle_between
from world.rules.wind import PointOfSail, Strength, Wind, encounters_on, point_of_sail


@pytest.mark.parametrize(
    ("before", "card", "after"),
    [
        (Wind(90, 0, Strength.WEAK), "7♥", "Weak from the south"),
        (Wind(90, 0, Strength.WEAK), "7♦", "Weak from the north"),
        (Wind(90, 1, Strength.WEAK), "K♥", "Strong from the south"),
        (Wind(90, -1, Strength.WEAK), "3♦", "Feeble from the north"),
        (Wind(90, 0, Strength.BECALMED), "A♠", "Weak from the east"),
        (Wind(90, 1, Strength.STRONG), "2♣", "Feeble from the south"),
        (Wind(90, 1, Strength.FEEBLE), "2♠", "Becalmed"),
        (Wind(45, 1, Strength.FEEBLE), "1★", "Feeble from the southeast"),
        (Wind(0, 0, Strength.WEAK), "J♦", "Weak from the west"),
    ],
)
def test_a_card_turns_and_freshens_the_wind(before, card, after):
    assert str(before.after(card)) == after


@given(st.sampled_from(range(0, 360, 45)), st.lists(st.sampled_from(DECK), max_size=80))
def test_the_wind_stays_within_its_limits(prevailing, cards):
    wind = Wind(prevailing)
    for card in cards:
        wind = wind.after(card)
        assert angle_between(wind.source, prevailing) in (0, 90)
        assert wind.strength in list(Strength)


def test_clubs_bring_one_encounter_and_a_joker_two():
    assert Counter(map(encounters_on, DECK)) == {0: 39, 1: 13, 2: 2}


@given(st.integers(0, 10**6))
def test_no_card_comes_twice_between_shuffles(seed):
    trip = Trip((0, 10**6), ships=[ShipFactory(provisions=10**6)])
    roller, since_shuffle = seeded_roller(seed, recording=False), []
    for _ in range(120):
        trip.sail(roller=roller, on_encounter=OnEncounter.LOG)
        card = trip.voyage.day.card
        assert card not in since_shuffle
        since_shuffle = [] if card in JOKERS else [*since_shuffle, card]
        assert list(trip.voyage.drawn) == since_shuffle
    assert len(set(DECK)) == 54


def test_a_joker_stops_the_day_for_two_encounters():
    trip = Trip((0, 1000))
    trip.sail("7s", *SUCCESS)
    trip.sail("joker", 1, 20)
    assert [met.row.title for met in trip.voyage.encounters] == ["Storm", "A man-of-war"]
    assert (trip.voyage.day.hour, trip.voyage.drawn) == (0, ())


@pytest.mark.parametrize(
    ("angle", "point"),
    [
        (0, PointOfSail.INTO),
        (67.4, PointOfSail.INTO),
        (67.5, PointOfSail.ABEAM),
        (112.4, PointOfSail.ABEAM),
        (112.5, PointOfSail.QUARTER),
        (157.4, PointOfSail.QUARTER),
        (157.5, PointOfSail.ASTERN),
        (180, PointOfSail.ASTERN),
    ],
)
def test_points_of_sail_go_by_the_angle_on_either_side(angle, point):
    assert point_of_sail(315 + angle, 315) is point_of_sail((315 - angle) % 360, 315) is point
