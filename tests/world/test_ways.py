"""The shortest way and the fastest."""

import datetime
import json
import random
import re
from io import StringIO
from itertools import pairwise

import pytest
from django.core.management import CommandError, call_command
from pytest import approx

from tests.support.factories import default_world
from tests.support.sea_routes import against_searoute
from tests.voyages.support import saved
from tests.world.support import MARCH, in_port, sail_to, sailer
from weathergage import startup
from world.rules.belts import Winds
from world.rules.geometry import latitude
from world.rules.usual import Sailer
from world.rules.ways import find_way

WORLD = default_world().sea("world")


def way(start, end, by=None, date=MARCH):
    here = WORLD.port(start).point
    return [
        here,
        *find_way(here, WORLD.surface.beside(WORLD.port(end).point, here), WORLD, by, date),
    ]


def days(points, by, date=MARCH):
    return by.marks(points, date, WORLD.surface)[-1][0]


def test_no_shortest_way_is_8_percent_longer_than_searoutes():
    dice, names = random.Random(13), [port.name for port in WORLD.ports]
    pairs = [
        ("Campeche", "Charles Town"),
        ("Cartagena", "Batavia"),
        ("La Guaira", "Puerto Cabello"),
    ]
    for pair in pairs + [dice.sample(names, 2) for _ in range(60)]:
        assert 0.4 < against_searoute(WORLD, *pair) < 1.08, pair


@pytest.mark.parametrize("start", ["Havana", "Bridgetown", "Port Royal"])
def test_the_fastest_way_to_europe_goes_north_because_of_the_winds(start):
    def latitude_at_45_west(points):
        (x, y), (to_x, to_y) = next(leg for leg in pairwise(points) if leg[1][0] > -45)
        return latitude(y + (to_y - y) * (-45 - x) / (to_x - x))

    brig = sailer()
    shortest, fastest = way(start, "Cádiz"), way(start, "Cádiz", brig)
    assert latitude_at_45_west(fastest) > max(latitude_at_45_west(shortest) + 2, 28)
    assert days(fastest, brig) < 0.9 * days(shortest, brig)
    # With a west wind everywhere, there is nothing to go north for.
    plain = way(start, "Cádiz", Sailer(brig.pace, Winds(), 270))
    assert latitude_at_45_west(plain) < latitude_at_45_west(fastest) - 1


def test_the_way_to_the_indies_runs_down_the_forties_and_home_by_the_trades():
    galleon = sailer("medium-galleon")
    out, home = way("Table Bay", "Batavia", galleon), way("Batavia", "Table Bay", galleon)
    assert min(latitude(y) for _, y in out) < -38 < min(latitude(y) for _, y in home)


def test_the_monsoon_decides_the_season_for_india():
    brig, dates = sailer(), [datetime.date(1715, month, 1) for month in (6, 12)]
    summer, winter = (days(way("Zanzibar", "Bombay", brig, d), brig, d) for d in dates)
    assert summer < 0.6 * winter


def test_both_routes_are_offered_with_their_days_and_one_press_takes_the_other(gm):
    gm.set_options(wind_belts=True)
    voyage = sail_to(gm, in_port(gm, "Bridgetown"), "Lisbon")
    shortest, fastest = voyage.route_choices
    assert (voyage.chart, voyage.route) == ("world", fastest.route)
    assert shortest.miles < fastest.miles and fastest.days < shortest.days
    page = gm.read("voyages:voyage", voyage.id)
    assert f"Shortest {shortest.miles:,} miles, about {shortest.about} days Fastest" in page
    gm.do("voyages:choose_route", voyage.id, route="shortest")
    assert saved(gm, voyage.id).route == shortest.route
    gm.do("voyages:drop_point", voyage.id, 1)
    assert "not on offer" in gm.refused("voyages:choose_route", voyage.id, route="fastest")[""]


def test_a_new_way_round_keeps_the_gms_own_waypoints(gm):
    voyage = sail_to(gm, in_port(gm, "Havana"), "Port Royal")
    gm.do("voyages:move_point", voyage.id, place=1, x=-80, y=26)
    gm.do("voyages:way_round", voyage.id)
    assert next(each.point for each in saved(gm, voyage.id).route if not each.bend) == (-80, 26)


@pytest.fixture
def forecast(db, monkeypatch):
    monkeypatch.setattr(startup, "prepare", lambda: None)

    def run(*arguments):
        call_command("forecast", "passage", *arguments, stdout=(said := StringIO()))
        return said.getvalue()

    return run


def test_the_command_gives_the_odds_of_a_passage_and_the_estimate_is_near_them(forecast):
    asked = ("bridgetown", "port-royal", "--ship", "small-brig:merchant", "--runs", "50")
    odds = json.loads(forecast(*asked, "--json"))
    assert odds.keys() == {"miles", "arrived", "median_days"}
    assert odds["miles"] == approx(1190, rel=0.03) and odds["arrived"] > 0.9
    assert odds["median_days"] == approx(days(way("Bridgetown", "Port Royal"), sailer()), rel=0.25)
    full, printed = forecast(*asked), forecast(*asked, "--rules", "printed", "--route", "shortest")
    assert f"The median is {odds['median_days']} days" in full
    # Both winds are from the east, so the medians are alike. The book's is the more fickle.
    slow_full, slow_printed = (int(re.findall(r"to (\d+)\.", each)[-1]) for each in (full, printed))
    assert slow_printed > 1.3 * slow_full


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("Havanna", "Nassau"), "Is it Havana"),
        (("Havana", "havana"), "both ends"),
        (("Havana", "Nassau", "--ship", "ark:merchant"), "No hull has the key “ark”"),
        (("Havana", "Nassau", "--runs", "0"), "from 1 to 100,000"),
    ],
)
def test_the_command_names_what_is_wrong(forecast, arguments, message):
    with pytest.raises(CommandError, match=message):
        forecast(*arguments)


def test_a_far_legs_wind_is_that_of_the_season_in_which_she_gets_there(gm):
    gm.set_options(wind_belts=True)
    voyage = sail_to(gm, in_port(gm, "Port Royal"), "Batavia")
    assert re.search(
        r"E 0[89]\d°, [34],\d+ miles wind astern", gm.read("voyages:voyage", voyage.id)
    )
