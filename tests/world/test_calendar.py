"""A campaign's own calendar (W7)."""

import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.rules.calendar import Calendar, calendar_on, read_months
from engine.core.state import Refusal
from tests.support.factories import ShipFactory, place
from tests.voyages.support import Trip
from tests.world.support import MARCH, now

MONTHS = "Deepwinter 40\nThaw, 30 days\nHigh Sun (45)\nLast 2"
OURS, THEIRS = Calendar(), calendar_on(MARCH, "3 Thaw 812", read_months(MONTHS))


def test_the_days_run_on_through_the_months_and_the_years():
    shown = [THEIRS.show(MARCH + datetime.timedelta(days)) for days in (0, 28, 73, 75, -43)]
    assert shown == ["3 Thaw 812", "1 High Sun 812", "1 Last 812", "1 Deepwinter 813", "2 Last 811"]


@given(st.dates(max_value=datetime.date(9000, 1, 1)), st.sampled_from([OURS, THEIRS]))
def test_a_date_reads_back_as_it_is_shown(date, calendar):
    assert calendar.read(calendar.show(date), MARCH) == date
    assert calendar.read(calendar.in_a_field(date), MARCH) == date


@pytest.mark.parametrize("typed", ["24 July 1715", "July 24th, 1715", "24th of jul", "1715-7-24"])
def test_dates_are_read_as_people_write_them(typed):
    assert OURS.read(typed, MARCH) == datetime.date(1715, 7, 24)


def test_a_date_with_no_year_is_the_next_such_day():
    assert [OURS.read(typed, MARCH).year for typed in ("1 March", "28 February")] == [1715, 1716]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("29 February 1715", "February has 28 days"),
        ("3/4/1715", "not a date. Type it like 1 March 1715"),
        ("1 May 99999", "beyond the reach"),
        ("1 May 0", "beyond the reach"),
    ],
)
def test_a_bad_date_is_named(typed, message):
    with pytest.raises(Refusal, match=message):
        OURS.read(typed, MARCH)


@pytest.mark.parametrize(
    ("months", "today", "message"),
    [
        ("", "1 Thaw 1", "has no days"),
        ("Thaw 0", "1 Thaw 1", "Thaw has no days"),
        ("Thaw", "1 Thaw 1", "needs a name and its days"),
        ("Thaw 3\nTHAW 4", "1 Thaw 1", "Two months are named THAW"),
        ("A 1\n" * 61, "1 A 1", "60 months at most"),
        ("Thaw 30", "31 Thaw 1", "Thaw has 30 days"),
        ("Thaw 30", "", "like 1 Thaw 812"),
    ],
)
def test_a_bad_calendar_is_refused_and_the_old_one_stays(gm, months, today, message):
    assert message in str(gm.refused("campaigns:set_calendar", months=months, today=today))
    assert gm.viewer.options.calendar == OURS


def test_every_screen_and_file_goes_by_it_and_no_ship_loses_a_day(gm, player):
    voyage = Trip((0, 5000)).save(gm.campaign)
    ship = place(gm.campaign, ShipFactory())
    gm.do("campaigns:set_calendar", months=MONTHS, today="3 Thaw 812")
    gm.do(
        "campaigns:set_options",
        name="X",
        ask_dice=0,
        gunnery="by the book",
        berths_round_up=0,
        currency="$",
    )
    gm.do("voyages:sail_on", voyage, days=1, on_encounter="log")
    gm.do("shipyard:correct", ship.id, name=ship.name, date="9 thaw")
    assert now(gm, ship).date == MARCH + datetime.timedelta(6)
    pages = [("campaign",), ("voyages:chart",), ("journal",), ("shipyard:ship", ship.id)]
    pages += [(f"voyages:{name}", voyage) for name in ("voyage", "log", "log_csv", "log_markdown")]
    for page in pages:
        assert "Thaw 812" in (text := player.read(*page)) and "1715" not in text, page
    gm.do("campaigns:set_calendar", ours="yes")
    assert "7 March 1715" in player.read("campaign")
