"""Planning a voyage and plotting its route, as a browser would."""

import uuid

import pytest
from pytest import approx

from shipyard.rules.crew import Crew
from tests.support.factories import CharacterFactory, ShipFactory, place
from tests.voyages.support import Trip, on_earth, saved, saved_ship
from voyages.models import VoyageRow
from voyages.rules.voyage import CourseChange, Stage
from world.display.locations import where
from world.rules.wind import Strength, Wind


def plan(gm, chart="caribbean", ship=None, **fields):
    ship = place(gm.campaign, ship or ShipFactory())
    gm.do("voyages:plan", ships=[ship.id], chart=chart, **{"prevailing": 90} | fields)
    return VoyageRow.all(gm.campaign)[-1].id


def click(latitude, longitude):
    return dict(zip("xy", (round(each, 4) for each in on_earth(latitude, longitude)), strict=True))


def test_clicks_plot_a_route_that_is_named_for_its_ports(gm):
    ship = ShipFactory(place="Cancun")
    voyage = plan(gm, ship=ship, prevailing=45, shift=-1, strength=1)
    gm.do("voyages:add_port", voyage, port="Panama")
    assert "crosses land" in gm.read("voyages:voyage", voyage)
    gm.do("voyages:add_point", voyage, **click(16.6, -79))
    page = gm.read("voyages:voyage", voyage)
    assert "crosses land" not in page
    assert "Cancun to Panama" in page
    assert "ESE 122°, 593 miles wind abeam" in page

    gm.do("voyages:weigh_anchor", voyage)
    assert saved(gm, voyage).wind == Wind(45, -1, Strength.FEEBLE)
    at_sea = saved_ship(gm, ship)
    assert (at_sea.voyage, where(at_sea.location)) == (voyage, "At sea, bound for Panama")


def test_one_click_finds_a_way_round_the_land_and_one_undo_takes_it_back(gm):
    voyage = plan(gm, ship=ShipFactory(place="Havana"))
    gm.do("voyages:add_port", voyage, port="Port Royal")
    assert "Find a way round" in gm.read("voyages:voyage", voyage)
    gm.do("voyages:way_round", voyage)
    assert "crosses land" not in gm.read("voyages:voyage", voyage)
    assert saved(gm, voyage).destination == "Port Royal"
    assert gm.refused("voyages:way_round", voyage) == {"": "That way has been found already."}
    gm.undo()
    assert len(saved(gm, voyage).route) == 1


def test_where_the_chart_has_no_way_round_it_says_so(gm):
    voyage = plan(gm, ship=ShipFactory(place="Havana"))
    gm.do("voyages:add_port", voyage, port="Acapulco")
    assert "No way round that land was found" in gm.refused("voyages:way_round", voyage)[""]


def test_the_best_hands_aboard_take_the_posts(gm):
    ship = ShipFactory()
    anne = CharacterFactory(ship=ship.id, boating=10)
    jack = CharacterFactory(ship=ship.id, navigation=8)
    mary = CharacterFactory(ship=ship.id, boating=4)
    place(gm.campaign, jack, mary, anne)
    [posts] = saved(gm, plan(gm, ship=ship)).convoy
    assert (posts.captain, posts.helmsman, posts.navigator) == (anne.id, mary.id, jack.id)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"voyage": uuid.uuid4()}, "Wren is already at sea."),
        ({"battle": uuid.uuid4()}, "Wren is in a battle. Finish it first."),
        ({"crew": Crew(passengers=3)}, "Wren has no crew."),
    ],
)
def test_a_ship_that_cannot_sail_is_refused(gm, fields, message):
    ship = place(gm.campaign, ShipFactory(name="Wren", **fields))
    found = gm.refused("voyages:plan", ships=[ship.id], chart="grid", prevailing=90)
    assert found == {"ships": message}


def test_a_ship_in_two_plans_sails_in_only_one(gm):
    ship = ShipFactory(name="Wren")
    voyages = [plan(gm, "grid", ship), plan(gm, "grid", ship)]
    for voyage in voyages:
        gm.do("voyages:add_legs", voyage, legs="N 100")
    gm.do("voyages:weigh_anchor", voyages[0])
    assert gm.refused("voyages:weigh_anchor", voyages[1]) == {"": "Wren is already at sea."}


def test_another_campaigns_ship_or_chart_is_refused(gm, rival):
    theirs, ours = place(rival.campaign, ShipFactory()), place(gm.campaign, ShipFactory())
    assert gm.refused("voyages:plan", ships=[theirs.id], chart="grid", prevailing=90)
    assert "chart" in gm.refused("voyages:plan", ships=[ours.id], chart="../x", prevailing=90)


def test_a_route_of_no_length_is_refused(gm):
    voyage = plan(gm, ship=ShipFactory(place="Havana"))
    assert "no length" in gm.refused("voyages:weigh_anchor", voyage)[""]
    assert "no length" in gm.refused("voyages:add_port", voyage, port="Havana")[""]


def test_a_waypoint_on_land_or_off_the_chart_is_refused(gm):
    voyage = plan(gm, ship=ShipFactory(place="Havana"))
    assert gm.refused("voyages:add_point", voyage, **click(22, -79.5)) == {
        "": "22°00′N 79°30′W is on land, or too close inshore. Choose open water."
    }
    assert "edge of the chart" in gm.refused("voyages:add_point", voyage, **click(22, -10))[""]
    assert gm.refused("voyages:add_legs", voyage, legs="N 20\nS 35")["legs"].startswith("Leg 2: ")
    assert "x" in gm.refused("voyages:add_point", voyage, x="nan", y="1")


def test_legs_are_read_as_people_type_them(gm):
    voyage = plan(gm, "grid")
    legs = "south-east 1,200 miles\n\n180° 62.5 coast\nWNW, 30 uncharted\n0 for 5 mi"
    gm.do("voyages:add_legs", voyage, legs=legs, destination="Panama")
    page = gm.read("voyages:voyage", voyage)
    assert "SE 135°, 1,200 miles into the wind" in page
    assert "S 180°, 62 miles wind abeam, along the coast" in page
    assert "30 miles wind astern, uncharted" in page
    assert "N 000°, 5 miles to Panama" in page


@pytest.mark.parametrize(
    ("legs", "message"),
    [
        ("N 10\nup 10", "Leg 2: “up” is not a heading"),
        ("400 10", "“400” is not a heading"),
        ("N 0", "0 miles is no length"),
        ("N -5", "below the least allowed"),
        ("N", "like SE 600"),
        ("N 99999", "over the most allowed, 25,000"),
        ("N 1\n" * 501, "500 waypoints at most, not 501"),
    ],
    ids=lambda text: text[:12],
)
def test_a_bad_leg_is_named(gm, legs, message):
    assert message in gm.refused("voyages:add_legs", plan(gm, "grid"), legs=legs)["legs"]


def test_the_501st_waypoint_is_refused(gm):
    voyage = plan(gm, "grid")
    gm.do("voyages:add_legs", voyage, legs="N 1\n" * 500)
    assert "not 501" in gm.refused("voyages:add_point", voyage, x=5, y=5)[""]


def test_waypoints_are_marked_moved_and_removed(gm):
    voyage = plan(gm, "grid")
    gm.do("voyages:add_legs", voyage, legs="N 100\nE 100\nS 100")
    gm.do("voyages:mark_leg", voyage, 0, uncharted="on")
    gm.do("voyages:mark_leg", voyage, 2, coastal="on", turn="waive")
    gm.do("voyages:move_point", voyage, place=2, x=50, y=150)
    gm.do("voyages:drop_point", voyage, 1)
    assert "no longer on the route" in gm.refused("voyages:drop_point", voyage, 3)[""]
    gm.do("voyages:weigh_anchor", voyage)
    sailing = saved(gm, voyage)
    first = sailing.route[0]
    assert (first.point, first.coastal, first.turn) == ((50, 150), True, CourseChange.WAIVED)
    assert (len(sailing.route), sailing.blind) == (2, True)


def test_a_new_course_at_sea_comes_before_the_rest_of_the_route(gm):
    voyage = Trip((0, 1000)).save(gm.campaign)
    gm.do("voyages:steer", voyage, heading="W", miles=40, turn="force")
    steered = saved(gm, voyage)
    assert [each.point for each in steered.route] == [approx((-40, 0)), approx((0, 1000))]
    assert steered.turn is CourseChange.FORCED


def test_a_cleared_route_stops_her_until_there_is_a_new_one(gm):
    voyage = Trip((0, 1000)).save(gm.campaign)
    gm.do("voyages:clear_route", voyage)
    assert "needs a new course" in gm.refused("voyages:sail", voyage)[""]
    gm.do("voyages:add_point", voyage, x=-500, y=0)
    gm.do("voyages:sail", voyage)


def test_a_plan_that_is_given_up_is_forgotten_until_undo(gm):
    voyage = plan(gm, name="A notion")
    gm.do("voyages:end", voyage)
    assert gm.get("voyages:voyage", voyage).status_code == 404
    gm.undo()
    assert saved(gm, voyage).stage is Stage.PLOTTING
