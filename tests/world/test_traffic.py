"""Itineraries (W4): where a ship is on a date, whatever was looked at or undone before."""

import datetime
import random
from functools import cache

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from campaigns.rules.calendar import Calendar
from tables.models.stamping import restamping
from tests.support.factories import ShipFactory, default_world, place
from tests.support.staging import own_chart
from tests.world.support import (
    MARCH,
    add_place,
    drawn,
    found,
    in_port,
    itinerary,
    now,
    on_her_round,
    round_of,
    sail_to,
)
from voyages.actions import traffic as actions
from world.models import ItineraryRow
from world.queries.gazetteer import gazetteer
from world.rules.traffic import Itinerary, Repeat

SEA = default_world().sea("caribbean")
START = MARCH.toordinal()
TIMES = st.floats(START - 50, START + 40_000)


@cache
def rounds():
    calls = "Cartagena 8\nHavana until 20 April\n20N 84W for 3 days\nPortobelo"
    return [itinerary(calls, repeat=repeat) for repeat in Repeat]


def test_she_keeps_her_stays_and_her_dates():
    once, *_ = rounds()
    _, havana, station, _ = once.calls

    def doing(days):
        at = once.at(START + days)
        return at.call.name, at.lying

    assert [doing(days) for days in (-30, 7.9, 8.1)] == [("Cartagena", True)] * 2 + [
        ("Havana", False)
    ]
    assert havana.arrives == approx(8 + 12, abs=3) and havana.leaves == 50
    assert doing(station.arrives + 1) == ("", True) and doing(5000) == ("Portobelo", True)
    assert once.days_track(MARCH) == [] and once.days_track(MARCH + datetime.timedelta(9))


def test_a_yearly_fleet_sails_in_the_same_season_a_century_on():
    at = rounds()[2].at(datetime.date(1815, 3, 12).toordinal())
    assert (at.call.name, at.lying) == ("Havana", False)


@given(st.integers(0, 2), TIMES)
def test_she_is_always_afloat_and_never_jumps(which, time):
    here, later = (rounds()[which].at(each).point for each in (time, time + 0.01))
    assert SEA.surface.miles(here, later) < 2.5
    assert (
        not SEA.coasts.inland(here) or SEA.surface.miles(here, SEA.coasts.nearest(here).point) < 0.1
    )


@given(st.integers(0, 2), st.lists(TIMES, max_size=5), TIMES)
def test_where_she_is_does_not_depend_on_what_was_asked_before(which, earlier, time):
    asked = rounds()[which]
    fresh = msgspec.json.decode(msgspec.json.encode(asked), type=Itinerary)
    for each in earlier:
        asked.at(each)
    assert asked.at(time) == fresh.at(time)


@given(st.integers(0, 2), st.integers(0, 2000))
def test_a_days_track_holds_every_point_that_she_is_at_sea_that_day(which, days):
    it, date = rounds()[which], MARCH + datetime.timedelta(days)
    ends = [point for stretch in it.days_track(date) for point in stretch]
    for at in (it.at(date.toordinal() + hours / 24) for hours in (0.1, 12, 23.9)):
        assert at.in_port or min(SEA.surface.miles(at.point, end) for end in ends) < 55


@given(st.integers(0, 2), st.floats(START, START + 3000), st.floats(0.2, 2))
def test_at_a_new_speed_she_goes_on_from_where_she_is(which, time, share):
    before = rounds()[which]
    after = before.at_new_speed(before.run * share, time, Calendar())
    assert after.at(time).point == approx(before.at(time).point, abs=1e-4)
    first_passage = [it.calls[1].arrives - it.calls[0].leaves for it in (after, before)]
    assert first_passage[0] == approx(first_passage[1] / share)


@pytest.mark.parametrize("seed", range(2))
def test_the_chart_of_a_date_is_the_same_whatever_was_looked_at_played_or_undone(gm, seed):
    dice, ours = random.Random(seed), in_port(gm, "Port Royal")
    cay = add_place(gm, "Cay", 16, -77, kind="island")
    ships = [
        on_her_round(gm, calls, name, repeat=repeat)
        for name, calls, repeat in (
            ("A", "Havana 2\nCay 3\nCartagena", "at once"),
            ("B", "Cay\nNassau 9", "every year"),
        )
    ]

    def traffic(date):
        marks = drawn(gm.get("voyages:chart", chart="caribbean", date=date))["ships"]
        return [mark for mark in marks if mark[5] != "ours" and "ours" not in mark[5]][-2:]

    dates = [MARCH + datetime.timedelta(dice.randrange(900)) for _ in range(6)]
    expected = {date: traffic(date) for date in dates}
    assert len({str(each) for each in expected.values()}) > 3

    def sail():
        voyage = sail_to(gm, ours, "Santo Domingo")
        gm.do("voyages:weigh_anchor", voyage.id)
        gm.do("voyages:sail_on", voyage.id, days=2, on_encounter="log")

    steps = [
        sail,
        lambda: gm.do("voyages:change_place", cay.id, name="Cay", latitude=13, longitude=-72),
        lambda: gm.do("voyages:end_itinerary", ships[1].itinerary),
        lambda: gm.do("shipyard:strike_off", ships[0].id),
        lambda: gm.do("shipyard:lie_in_port", ours.id, days=40),
    ]
    for step in dice.sample(steps, len(steps)):
        held = gm.in_force
        step()
        traffic(dice.choice(dates))
        while gm.in_force > held:
            gm.undo()
        if dice.random() < 0.5:
            with restamping():
                pass
        assert {date: traffic(date) for date in dice.sample(dates, 3)}.items() <= expected.items()


@pytest.mark.parametrize(
    ("calls", "message"),
    [
        ("Havana", "at least two places"),
        ("Havana\nHavana 3", "at Havana twice running"),
        ("Havana\nNasau", "Line 2: No place on this chart is named “Nasau”. Is it Nassau?"),
        ("Havana\n22N 79.5W", "is on land"),
        ("Havana, 10 March 1715\nNassau", "like “Havana 5 days” or “Havana until 1 March”"),
        ("Havana, Vera Cruz, Cadiz", "Line 1: Give one call to a line"),
        ("Havana -3\nNassau", "A stay is from 0"),
        ("Havana until 9 May 1715\nNassau until 2 May 1715", "The dates are out of order"),
        ("Havana\nCádiz until 5 March", "leave Cádiz on 5 March 1715, but is not there before"),
        ("Havana\n43N 34E", "no way by sea from Havana to 43°00′N 34°00′E"),
        ("Havana\nNassau\n" * 30, "40 calls at most"),
    ],
)
def test_a_bad_itinerary_is_named(gm, calls, message):
    ship = place(gm.campaign, ShipFactory(party=None))
    assert message in gm.refused("voyages:add_itinerary", ships=[ship.id], calls=calls)["calls"]


def test_only_a_free_ship_of_the_gms_keeps_one_and_there_is_a_limit(gm, monkeypatch):
    ours, theirs = in_port(gm, "Nassau"), on_her_round(gm, "Havana\nNassau")
    form = {"calls": "Havana\nNassau"}
    assert "a party's" in gm.refused("voyages:add_itinerary", ships=[ours.id], **form)["ships"]
    assert "keeps an itinerary" in str(gm.refused("voyages:plan", ships=[theirs.id], chart="grid"))
    monkeypatch.setattr(actions, "MAX_ITINERARIES", 1)
    other = place(gm.campaign, ShipFactory(party=None))
    assert "1 itineraries at most" in str(
        gm.refused("voyages:add_itinerary", ships=[other.id], **form)
    )


def test_it_is_laid_on_the_chart_that_has_a_way(gm):
    charts = [
        round_of(gm, on_her_round(gm, f"Havana\n{port}", port)).chart
        for port in ("Nassau", "Acapulco", "Cádiz")
    ]
    assert charts == ["caribbean", "world", "world"]


def test_the_form_gives_back_what_was_typed_and_ending_it_leaves_her_where_she_is(gm):
    ship = on_her_round(gm, "havana, 10 days\n24N 80W until 1 April\nNassau", repeat="at once")
    typed = "Havana for 10 days 24N 80W until 1 April 1715 Nassau Click them"
    assert typed in gm.read("voyages:card", ship.id)
    gm.do("voyages:end_itinerary", ship.itinerary)
    assert (now(gm, ship).location.place, ItineraryRow.all(gm.campaign)) == ("Havana", [])


def test_she_follows_a_place_that_moves_and_the_gm_is_asked_before_it_goes(gm):
    cay = add_place(gm, "Cay", 25, -70)
    ship = on_her_round(gm, "Nassau\nCay")
    before = round_of(gm, ship).calls[-1].arrives
    gm.do("voyages:change_place", cay.id, name="Far Cay", latitude=25, longitude=-60)
    assert round_of(gm, ship).calls[-1].name == "Far Cay"
    assert round_of(gm, ship).calls[-1].arrives > 2 * before
    gm.do("voyages:remove_place", cay.id)
    assert "Far Cay is on the route of Santa Rosa" in gm.pending_action.question.prompt
    gm.answer("yes")
    assert (found(gm, "Far Cay"), round_of(gm, ship).marks[-1][1]) == (None, -60)


def test_on_the_gms_own_map_she_sails_straight_and_by_its_scale(gm):
    chart = own_chart(gm)
    ship = on_her_round(gm, "Home\n200, 100\nAway", chart=chart)
    days = round_of(gm, ship).calls[-1].arrives
    gm.do("voyages:set_scale", chart, x=0, y=0, x2=300, y2=0, miles=1800)
    assert round_of(gm, ship).calls[-1].arrives == approx(2 * days, rel=0.01)
    assert "sails on this chart" in gm.refused("voyages:remove_chart", chart)[""]


def test_a_battle_with_her_goes_by_where_she_is_that_day(gm):
    ours, theirs = in_port(gm, "Havana"), on_her_round(gm, "Nassau 9\nHavana")
    gm.do("battles:start", ours=[ours.id], ships=[theirs.id])
    assert "miles apart" in gm.pending_action.question.prompt


def test_she_can_sail_on_from_every_port_that_she_calls_at():
    ports = [each for each in default_world().sea("caribbean").ports if each.name != "Acapulco"]
    names = [each.name for each in sorted(ports, key=lambda port: port.point)]
    for first in range(0, len(names) - 1, 30):
        calls = names[first : first + 32]
        assert [call.name for call in itinerary("\n".join(calls)).calls] == calls


def test_stays_and_saints_are_read_as_people_type_them():
    calls = itinerary("St. Augustine, 2 weeks\nSaint Kitts 3d\nHavana").calls
    assert [(each.name, each.stay) for each in calls] == [
        ("St Augustine", 14),
        ("St Kitts", 3),
        ("Havana", 0),
    ]


@pytest.mark.parametrize("repeat", list(Repeat))
def test_a_change_of_speed_leaves_her_past_as_it_was(repeat):
    sound = itinerary("Cartagena 8\nHavana 5\nVera Cruz", repeat=repeat)
    hit = MARCH.toordinal() + 11.5
    slow = sound.at_new_speed(sound.run / 2, hit, Calendar()).at_new_speed(
        sound.run / 3, hit, Calendar()
    )
    for day in range(11):
        date = MARCH + datetime.timedelta(day)
        assert slow.at(date.toordinal() + 0.5) == sound.at(date.toordinal() + 0.5)
        assert slow.days_track(date) == sound.days_track(date)
    (left, due), (was_left, was_due) = (it.timetable(hit)[:2] for it in (slow, sound))
    assert left == was_left and due[0] - hit == approx(3 * (was_due[0] - hit))


def test_an_itinerary_ends_when_its_last_ship_joins_another(gm):
    first, second = (on_her_round(gm, "Havana\nNassau", name) for name in ("Rosa", "Ana"))
    both = [first.id, second.id]
    gm.do("voyages:change_itinerary", first.itinerary, ships=both, calls="Havana\nNassau")
    assert list(gazetteer(gm.campaign).traffic) == [first.itinerary]
