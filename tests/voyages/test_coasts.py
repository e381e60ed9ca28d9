"""The built-in charts, and meeting their land."""

import gzip
import json
import random
from pathlib import Path

import pytest
import shapely
from django.contrib.staticfiles import finders
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from pytest import approx

from tests.support.dice import ScriptedRoller, seeded_roller
from tests.support.factories import ShipFactory, default_world
from tests.voyages.support import LOSES_HIS_WAY, NAVIGATES, SUCCESS, Trip, on_earth, to_panama
from voyages.rules import landfall, routes, sailing, sea_room, search
from voyages.rules.navigation import set_aside
from voyages.rules.orders import orders
from voyages.rules.passage import run_passage
from voyages.rules.sailing import OnEncounter
from voyages.rules.tracks import MAX_POINTS
from voyages.rules.voyage import Halt, Stage, Waypoint
from world.atlas import points_of
from world.rules.charts import BUILT_IN
from world.rules.geometry import Surface, latitude

GLOBE = Surface(globe=True)


def drawn_land(key):
    atlas = json.loads(Path(finders.find(f"charts/{key}.json")).read_text())
    return shapely.STRtree([shapely.Polygon(points_of(r, atlas["unit"])) for r in atlas["land"]])


@pytest.fixture(scope="module")
def land():
    return drawn_land("caribbean")


@pytest.mark.parametrize("key", BUILT_IN)
def test_every_port_has_an_anchorage_in_water_beside_land(key):
    sea, land = default_world().sea(key), drawn_land(key)
    assert len(sea.ports) >= 40
    ports = [sea.anchorage(port) for port in sea.ports]
    # The coarser chart lacks two small islands.
    offshore = {port.name for port in ports if port.offshore}
    assert offshore == ({"Grand Turk", "Old Providence"} if key == "world" else set())
    for port in ports:
        anchorage = shapely.Point(port.point)
        assert not len(land.query(anchorage, "intersects")), port.name
        assert port.offshore or len(land.query(anchorage, "dwithin", 0.1)), port.name
        assert not sea.coasts.inland(port.point), port.name


def test_the_caribbean_chart_with_leaflet_is_under_250_kb():
    names = ["charts/caribbean.json", "leaflet/leaflet.js", "leaflet/leaflet.css"]
    names += ["css/voyages.css", "css/chart.css", "js/chart.js"]
    names += [f"js/chart-{part}.js" for part in ("paper", "places", "forms", "cards")]
    assert sum(len(gzip.compress(Path(finders.find(n)).read_bytes())) for n in names) < 250_000


@pytest.mark.parametrize(
    ("place", "inland"),
    [
        ((22.0, -79.5), True),
        ((-25, 135), True),
        ((-25, 135 - 720), True),
        ((67, -178), True),
        ((-16.5, -30), False),
        ((66, -5), False),
        ((35, 18), False),
        ((0, 180), False),
    ],
)
def test_land_is_where_it_should_be_in_any_copy_of_the_world(place, inland):
    assert default_world().sea("world").coasts.inland(on_earth(*place)) is inland


@given(st.floats(-55, 55), st.floats(0, 359.9), st.floats(1, 1500))
def test_a_leg_on_the_globe_gives_back_its_heading_and_miles(start, heading, miles):
    here = on_earth(start, 179)
    back, length = GLOBE.course(here, GLOBE.ahead(here, heading, miles))
    assert (back - heading + 180) % 360 - 180 == approx(0, abs=1e-4)
    assert length == approx(miles, rel=1e-5)


def test_a_degree_of_longitude_halves_at_sixty_north():
    assert GLOBE.miles(on_earth(60, 0), on_earth(60, 2)) == approx(69.09)
    assert GLOBE.miles(on_earth(10, 0), on_earth(11, 0)) == approx(69.09)


def test_the_straight_way_from_cancun_to_panama_is_flagged_and_the_long_way_is_not():
    def flags(trip):
        sea = trip.world.sea
        return [routes.crosses_land(leg, sea) for leg in routes.legs(trip.voyage, sea)]

    assert flags(Trip("Panama", start="Cancun", chart="caribbean")) == [True]
    assert flags(to_panama()) == [False, False]


@pytest.mark.parametrize("key", BUILT_IN)
def test_a_way_round_between_any_two_ports_keeps_off_the_drawn_land(key):
    sea, land, dice = default_world().sea(key), drawn_land(key), random.Random(7)
    # On the Caribbean chart there is no way to the Pacific.
    ports, bent = [port.name for port in sea.ports if port.name != "Acapulco"], 0
    for start, end in (dice.sample(ports, 2) for _ in range(40)):
        voyage = Trip(end, start=start, chart=key).voyage
        if routes.crosses_land(routes.legs(voyage, sea)[0], sea):
            *open_sea, last = routes.legs(sea_room.cleared(voyage, sea), sea)
            tracks = [shapely.LineString([leg.start, leg.end.point]) for leg in open_sea]
            assert not land.query(tracks, "intersects").size, (start, end)
            assert last.end.name == end and not routes.crosses_land(last, sea)
            bent += 1
    assert bent > 20


@pytest.mark.parametrize(
    ("start", "end", "miles"), [("Lisbon", "Bombay", 11_000), ("Bergen", "La Rochelle", 1_300)]
)
def test_the_way_round_is_near_the_shortest(start, end, miles):
    sea = default_world().sea("world")
    voyage = sea_room.cleared(Trip(end, start=start, chart="world").voyage, sea)
    assert sum(leg.miles for leg in routes.legs(voyage, sea)) == approx(miles, rel=0.1)


def test_a_route_crosses_the_180th_meridian_the_short_way_and_arrives():
    ship = ShipFactory(provisions=10**6, hull="huge-brig")
    trip = Trip(Waypoint(on_earth(13, -170)), "Guam", start="Hawaii", chart="world", ships=[ship])
    assert 3800 < sum(leg.miles for leg in routes.legs(trip.voyage, trip.world.sea)) < 4300
    outcome = run_passage(trip.voyage, trip.ships, trip.world, seeded_roller(3))
    assert outcome.arrived
    assert GLOBE.describe(outcome.landfall).endswith("E")


def off_panama():
    return Trip("Panama", start=Waypoint(on_earth(11, -79.97)), chart="caribbean")


def test_the_last_error_slides_her_along_the_coast_to_that_side():
    right, left = off_panama(), off_panama()
    right.sail("7s", *SUCCESS, *NAVIGATES, 4, 4, 4, 4, 2, 2, 6, *LOSES_HIS_WAY)
    left.sail("7s", *SUCCESS, *NAVIGATES, 4, 4, 4, 4, 2, 2, 1, *LOSES_HIS_WAY)
    panama = right.world.sea.port("Panama").point
    assert right.voyage.true[0] < panama[0] < left.voyage.true[0]
    assert 12 < GLOBE.miles(right.voyage.true, panama) <= 21
    assert right.voyage.reckoned == left.voyage.reckoned


def test_an_error_stops_at_a_coast_in_its_way():
    trip = Trip((90, 50), start=Waypoint(on_earth(23.5, -82.3)), chart="caribbean")
    moved = set_aside(trip.voyage, 300, trip.world.sea, ScriptedRoller())
    assert 23.1 < latitude(moved.true[1]) < 23.3


def test_a_reckoning_that_runs_out_at_sea_asks_for_a_course_and_standing_on_finds_land():
    trip = off_panama()
    trip.change(true=on_earth(11.6, -80.6))
    trip.sail("7s", *SUCCESS)
    assert (trip.voyage.halt, trip.voyage.mid_day) == (Halt.NO_LAND, True)
    trip.voyage = search.stand_on(trip.voyage, 180, 100, trip.world.sea)
    trip.sail(*NAVIGATES, 1, 1, 1, *NAVIGATES)
    assert "She follows the coast to Panama." in trip.roller.log


def test_land_that_is_not_the_destinations_asks_for_a_course_and_can_be_rounded():
    trip = Trip("Cartagena", start=Waypoint(on_earth(19.3, -77.2)), chart="caribbean")
    trip.sail("7s", *SUCCESS, *NAVIGATES, 1, 1, *NAVIGATES)
    assert trip.voyage.halt is Halt.OTHER_LAND
    trip.voyage = landfall.round_the_land(trip.voyage, trip.world.sea, ScriptedRoller())
    assert latitude(trip.voyage.coasting[1]) < 18


def test_a_ship_that_sets_out_along_her_own_coast_follows_it_with_no_roll():
    trip = Trip("Trinidad de Cuba", start="Havana", chart="caribbean")
    roller = seeded_roller(5)
    while trip.voyage.stage is Stage.AT_SEA:
        trip.sail(roller=roller, on_encounter=OnEncounter.LOG)
    assert 500 < trip.voyage.miles < 1100
    assert not any("Navigation" in line.text for line in roller.lines)


def until_land(trip):
    roller = seeded_roller(5)
    while not (trip.voyage.coasting or trip.voyage.halt):
        trip.sail(roller=roller, on_encounter=OnEncounter.LOG)
    return trip.voyage


def test_a_headland_outside_the_harbour_does_not_send_her_round_the_whole_gulf():
    trip = Trip("Biloxi", start="Belize", chart="caribbean")
    until_land(trip)
    assert "She rounds the land, and holds on." in [line.text for line in trip.roller.lines]
    assert 21 < latitude(trip.voyage.coasting[1]) < 22


@pytest.mark.parametrize("seed", range(40))
def test_between_any_two_ports_the_true_position_is_never_inland(seed, land, monkeypatch):
    sea, positions, sail = default_world().sea("caribbean"), [], sailing.sail

    def watched(*arguments, **how):
        voyage, ships = sail(*arguments, **how)
        positions.append(voyage.true)
        return voyage, ships

    monkeypatch.setattr(sailing, "sail", watched)
    start, end = random.Random(seed).sample([port.name for port in sea.ports], 2)
    ship = ShipFactory(provisions=10**6, hull="huge-brig")
    trip = Trip(end, start=start, chart="caribbean", ships=[ship])
    run_passage(trip.voyage, trip.ships, trip.world, seeded_roller(seed, recording=False))
    assert positions
    assert not land.query(shapely.points(positions), "intersects").size


def test_a_long_voyage_keeps_a_bounded_track_with_both_its_ends():
    trip, roller = Trip((0, 10**6), ships=[ShipFactory(provisions=10**6)]), seeded_roller()
    for _ in range(400):
        trip.sail(roller=roller, on_encounter=OnEncounter.LOG)
    track = trip.voyage.track
    assert len(track) == MAX_POINTS
    assert (track[0][:2], track[-1][:2]) == ((0, 0), approx(trip.voyage.reckoned, abs=0.001))


def test_after_a_fix_on_a_headland_the_gm_chooses_between_the_coast_and_the_way_across():
    trip = Trip("Biloxi", start=Waypoint(on_earth(19, -87)), chart="caribbean")
    voyage = until_land(trip)
    assert (len(voyage.fixes), voyage.halt) == (1, Halt.OTHER_LAND)
    assert list(orders(voyage, trip.world.sea)) == ["round", "follow", "nearest"]


def test_a_leg_marked_to_follow_the_coast_follows_all_of_it():
    port = default_world().sea("caribbean").port("Biloxi")
    trip = Trip(Waypoint(port.point, port.name, coastal=True), start="Belize", chart="caribbean")
    assert until_land(trip).coasting == port.point


def test_a_search_for_land_is_not_bent_round_it():
    trip = off_panama()
    sea = trip.world.sea
    voyage = search.stand_on(replace(trip.voyage, route=()), 180, 150, sea)
    [leg] = routes.legs(voyage, sea)
    assert routes.crosses_land(leg, sea) and not routes.needs_bending(voyage, leg, sea)


def test_open_sea_due_south_of_a_corner_of_the_coast_is_not_inland():
    coasts = default_world().sea("world").coasts
    points = [on_earth(-41, hundredths / 100) for hundredths in range(-3000, -1500)]
    assert not any(map(coasts.inland, points))
