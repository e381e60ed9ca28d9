"""Wind belts (W5): the table, the GM's own regions, and sailing from one to the next."""

import datetime
import uuid

import pytest
from msgspec.structs import replace

from campaigns.rules.calendar import Calendar, calendar_on, read_months
from tests.support.dice import seeded_roller
from tests.support.factories import ShipFactory
from tests.support.staging import own_chart
from tests.voyages.support import Trip, on_earth, saved
from tests.world.support import MARCH, drawn, in_port, sail_to, winds
from voyages.rules.voyage import OnEncounter
from world.models import WindRow
from world.queries.gazetteer import gazetteer
from world.rules.belts import Belt, Winds
from world.rules.charts import EARTH
from world.rules.wind import Strength, Wind, quarter


def blowing(latitude, longitude, month, among=None):
    belt = (among or winds()).at(on_earth(latitude, longitude), datetime.date(1715, month, 15))
    return belt and quarter(belt.source)


@pytest.mark.parametrize(
    ("place", "january", "july"),
    [
        ((15, -75), "east", "east"),
        ((18, -35), "northeast", "northeast"),
        ((45, -35), "west", "west"),
        ((-15, -10), "southeast", "southeast"),
        ((-45, 80), "west", "west"),
        ((12, 62), "northeast", "southwest"),
        ((15, 114), "northeast", "southwest"),
        ((15, -180 - 360), "northeast", "northeast"),
    ],
)
def test_the_belts_are_those_of_the_real_oceans(place, january, july):
    assert (blowing(*place, 1), blowing(*place, 7)) == (january, july)


def test_every_part_of_the_sea_has_a_wind_in_every_month():
    places = [(lat + 0.5, lon) for lat in range(-59, 70) for lon in range(-175, 180, 50)]
    assert all(blowing(*place, month) for place in places for month in range(1, 13))


def test_in_another_calendar_the_monsoon_comes_at_the_same_time_of_year():
    calendar = calendar_on(MARCH, "1 Dry 1", read_months("Dry 50\nWet 30\nCold 20"))
    theirs = Winds(winds().belts, calendar)
    at = [theirs.at(on_earth(12, 62), MARCH + datetime.timedelta(days)) for days in (5, 55, 95)]
    assert [quarter(belt.source) for belt in at] == ["northeast", "southwest", "northeast"]


@pytest.mark.parametrize(
    ("wind", "prevailing", "source"),
    [(Wind(90, 0), 270, 0), (Wind(90, 1), 270, 180), (Wind(90, -1), 0, 0), (Wind(90, 1), 45, 135)],
)
def test_a_wind_moves_to_the_nearest_that_the_new_belt_allows(wind, prevailing, source):
    assert (wind.under(prevailing).prevailing, wind.under(prevailing).source) == (
        prevailing,
        source,
    )


def band(name, south, north, source, **limits):
    corners = ((-1e5, south), (1e5, north))
    return Belt(uuid.uuid4(), name, chart="grid", corners=corners, source=source, **limits)


def sailed(trip, days):
    seen, roller = [], seeded_roller(4)
    for _ in range(days):
        north = trip.voyage.true[1]
        trip.sail(roller=roller, on_encounter=OnEncounter.LOG)
        seen.append((north, trip.voyage.wind))
    return seen, "\n".join(map(str, roller.lines))


def test_she_takes_the_wind_of_each_belt_that_she_enters_within_its_limits():
    belts = (
        band("Trades", -10, 1000, 90, least=Strength.WEAK),
        band("Doldrums", 1000, 99_999, 270, most=Strength.FEEBLE),
    )
    ship = ShipFactory(provisions=10**6)
    seen, log = sailed(Trip((0, 9000), ships=[ship], about={"winds": Winds(belts)}), 40)
    trades, doldrums = ([w for north, w in seen if (north > 1000) == beyond] for beyond in (0, 1))
    assert {(w.prevailing, w.strength >= Strength.WEAK) for w in trades} == {(90, True)}
    assert {(w.prevailing, w.strength) for w in doldrums} == {(270, 0), (270, 1)}
    assert log.count("Doldrums: the wind prevails from the west.") == 1


def test_a_leg_can_have_its_own_wind_and_the_voyages_comes_back_after_it():
    ship = ShipFactory(provisions=10**6)
    trip = Trip((0, 600, {"prevailing": 180}), (0, 9000), ships=[ship], wind=Wind(45))
    seen, _ = sailed(trip, 25)
    assert {(north < 600, wind.prevailing) for north, wind in seen} == {(True, 180), (False, 45)}


def test_the_option_turns_them_on_and_the_gms_word_holds_within_a_belt(gm):
    voyage = sail_to(gm, in_port(gm, "Bermuda"), "Charles Town")
    assert drawn(gm.get("voyages:chart"))["blowing"] == []
    gm.set_options(wind_belts=True)
    assert drawn(gm.get("voyages:chart"))["blowing"]
    gm.do("voyages:weigh_anchor", voyage.id)
    assert saved(gm, voyage.id).wind.prevailing == 270
    gm.do("voyages:set_wind", voyage.id, prevailing=180)
    gm.do("voyages:sail_on", voyage.id, days=1, on_encounter="log")
    assert saved(gm, voyage.id).wind.prevailing == 180


def test_a_new_campaign_has_them(gm):
    gm.client.post("/campaigns/new/", {"name": "Fresh"})
    assert gm.member.user.member_set.latest("pk").campaign.options.wind_belts


def own(gm, chart=EARTH):
    return gazetteer(gm.campaign).winds(str(chart), Calendar())


def test_a_region_that_overlaps_another_is_asked_about_and_then_wins(gm, rival):
    gm.do("world:add_belt", name="Squalls", corners="12N 78W\n16N 72W", source=180, first=6, last=8)
    question = gm.pending_action.question.prompt
    assert "Squalls overlaps" in question and "“Caribbean trades”" in question
    gm.answer("yes")
    assert [blowing(14, -75, month, own(gm)) for month in (5, 6)] == ["east", "south"]
    assert blowing(14, -75, 6, own(rival)) == "east"


def test_regions_that_only_touch_or_blow_in_other_months_raise_no_question(gm):
    chart = own_chart(gm)
    for name, corners, months in (
        ("West", "0, 0; 200, 300", (1, 6)),
        ("East", "200, 0; 400, 0; 400, 300", (1, 12)),
        ("West, later", "0, 0; 200, 300", (7, 12)),
    ):
        first, last = months
        gm.do(
            "world:add_belt",
            chart=chart,
            name=name,
            corners=corners,
            source=0,
            first=first,
            last=last,
        )
        assert gm.pending_action is None
    assert [own(gm, chart).at(point, MARCH) is None for point in ((390, 20), (210, 290))] == [0, 1]


def test_a_gm_changes_or_removes_a_built_in_belt_for_their_campaign_alone(gm, rival):
    forties = WindRow.id_for("roaring-forties-summer")
    form = {"name": "Contrary", "corners": "62S 180W; 37S 180E", "first": 11, "last": 4}
    gm.do("world:change_belt", forties, source=90, **form)
    assert [blowing(-45, 80, 1, own(person)) for person in (gm, rival)] == ["east", "west"]
    gm.do("world:remove_belt", forties)
    assert blowing(-45, 80, 1, own(gm)) is None
    gm.undo()
    gm.undo()
    assert blowing(-45, 80, 1, own(gm)) == "west"


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"corners": "10N 80W"}, "two corners for a box"),
        ({"corners": "10N 80W; 10N 70W"}, "enclose nothing"),
        ({"corners": "10N 80W; 20N 70W; 10N 70W; 20N 80W"}, "crosses itself"),
        ({"corners": "10N 80W; somewhere"}, "“somewhere” is not a corner"),
        ({"corners": "10N 80W; 95N 70W"}, "85° at most"),
        ({"least": 3, "most": 1}, "stronger than its most"),
    ],
)
def test_a_bad_region_is_named(gm, fields, message):
    form = {"name": "Bad", "corners": "10N 80W; 20N 70W", "source": 0} | fields
    assert message in str(gm.refused("world:add_belt", **form))


def test_a_box_may_cross_the_180th_meridian():
    belt = replace(band("", 0, 1, 0), chart=EARTH, corners=((170, 0), (190, 10)))
    assert [belt.holds((x, 5)) for x in (175, -175, 535, 0)] == [True, True, True, False]
