"""Meeting land, fixing the position, and the run into port (V12, V13)."""

import math

from msgspec.structs import replace

from engine.core.roller import Roller
from engine.core.state import Refusal
from engine.core.words import count
from voyages.rules import search
from voyages.rules.navigation import navigation_roll, reckon
from voyages.rules.news import ARRIVAL, LANDFALL
from voyages.rules.routes import coast_ahead, miles_to
from voyages.rules.tracks import marked
from voyages.rules.voyage import Fix, Halt, Landfall, Mark, Ships, Stage, Voyage, Waypoint, World
from world.rules.charts import Port, Sea
from world.rules.geometry import Point, compass
from world.rules.locations import SIGHT

MILES_BETWEEN_TRIES = 5
MAX_FIXES = 8
# With waypoints still to pass, a coast that much longer than the plotted route is not the way.
LONGEST_DETOUR = 1.5


def with_news(voyage: Voyage, news: str) -> Voyage:
    return replace(voyage, today=replace(voyage.today, news=news)) if voyage.today else voyage


def run_out(voyage: Voyage, ships: Ships, world: World, roller: Roller) -> Voyage:
    """By her reckoning she is at a port, or at the end of a search for land."""
    sea, leg = world.sea, voyage.route[0]
    if leg.name and voyage.sure:
        return make_port(voyage, sea, roller)
    if leg.search:
        voyage = replace(voyage, route=voyage.route[1:])
    goal = search.offshore_goal(voyage)
    if goal and (miles := sea.surface.miles(voyage.true, goal.point)) <= SIGHT:
        roller.say(f"{goal.name} is in sight, {count(round(miles), 'mile')} off.", LANDFALL)
        return make_port(
            replace(voyage, route=voyage.route[voyage.route.index(goal) :]), sea, roller
        )
    if shore := search.shore_in_sight(voyage.true, sea):
        voyage = replace(marked(voyage, roller), true=shore)
        return make_landfall(voyage, ships, not leg.uncharted, world, roller)
    if sea.bounds is None and leg.name:
        # With no chart, the coast lies square across the last leg.
        voyage = replace(
            voyage, true=sea.surface.ahead(leg.point, voyage.heading + 90, voyage.error)
        )
        return make_landfall(voyage, ships, not leg.uncharted, world, roller)
    # On a GM's own map, the only coast that the app knows of is at the port itself.
    if leg.name and not sea.coasts and sea.surface.miles(voyage.true, leg.point) <= SIGHT:
        return make_landfall(voyage, ships, not leg.uncharted, world, roller)
    if voyage.search and voyage.route:
        if leg.search and not voyage.search.legs:
            # That leg was the GM's own. She goes back for her port before she searches.
            return voyage
        if sea.coasts:
            return search.next_leg(voyage, sea)
    roller.say("The reckoning has run out" + (", with no land in sight." if sea.coasts else "."))
    return replace(voyage, halt=Halt.NO_LAND, search=None)


def make_landfall(
    voyage: Voyage,
    ships: Ships,
    charted: bool,
    world: World,
    roller: Roller,
    destination: bool = True,
) -> Voyage:
    """The last error slides her along the coast. `destination` is the GM's word on their map."""
    landfall = Landfall(voyage.heading, charted, destination)
    voyage = replace(voyage, landfall=landfall, halt=Halt.NONE, coasting=None, search=None)
    voyage = marked(voyage, roller)
    if voyage.sure and charted:
        return take_the_coast(_placed(voyage), destination, world.sea, roller, after_fix=False)
    roller.say("Land ho!", LANDFALL)
    voyage = with_news(voyage, "a landfall")
    if voyage.since_roll:
        voyage, error = reckon(voyage, ships, "at landfall", world, roller)
        voyage = marked(replace(voyage, true=along_shore(voyage, error, world.sea)), roller)
    if not charted:
        roller.say("This coast is on no chart, so its landmarks give no fix.")
        return replace(voyage, halt=Halt.UNCHARTED)
    return try_fix(voyage, ships, world, roller)


def along_shore(voyage: Voyage, miles: float, sea: Sea) -> Point:
    """The true position, so far to the right along the coast, if the chart goes so far."""
    assert voyage.landfall
    if not sea.coasts:
        return sea.within(sea.surface.ahead(voyage.true, voyage.landfall.heading + 90, miles))
    here = sea.coasts.nearest(voyage.true)
    there = sea.coasts.slide(here, miles)
    open_way = sea.holds(there.point) and sea.coasts.run(here, there)[0] < math.inf
    return there.point if open_way else voyage.true


def try_fix(voyage: Voyage, ships: Ships, world: World, roller: Roller) -> Voyage:
    """One try a day."""
    landfall, surface = voyage.landfall, world.sea.surface
    assert landfall
    if voyage.day.tried_fix:
        return voyage
    voyage = replace(
        voyage, today=replace(voyage.day, tried_fix=True), landfall=replace(landfall, worked=0.0)
    )
    if not navigation_roll(voyage, ships, "looks for landmarks", world, roller).success:
        roller.say("No landmark is certain. She must work along the coast and try again.")
        return voyage
    heading, miles = surface.course(voyage.reckoned, voyage.true)
    if roller.recording:
        out = f"{count(round(miles), 'mile')} {compass(heading)} of her reckoning"
        roller.say(
            f"A fix! She is {out if round(miles) else 'just where she was reckoned'}.", LANDFALL
        )
    fixes = (*voyage.fixes, Fix(voyage.reckoned, voyage.true, miles))[-MAX_FIXES:]
    voyage = _placed(replace(with_news(voyage, voyage.day.news or "a fix"), fixes=fixes))
    voyage = marked(voyage, roller, Mark.JUMP)
    return take_the_coast(voyage, landfall.destination, world.sea, roller, after_fix=True)


def _placed(voyage: Voyage) -> Voyage:
    """Her position is known."""
    route = tuple(waypoint for waypoint in voyage.route if not waypoint.search)
    known = replace(voyage, reckoned=voyage.true, error=0, since_fix=0.0, since_roll=0.0)
    return replace(known, route=route, landfall=None, search=None, blind=False, owed_roll="")


def take_the_coast(
    voyage: Voyage, destination: bool, sea: Sea, roller: Roller, *, after_fix: bool
) -> Voyage:
    """From a known place on a coast: follow it to her port if it leads there, or else ask."""
    port = voyage.next_port
    if port and not sea.coasts and destination:
        return follow_coast(voyage, sea, roller)
    if port and (miles := coast_to_port(voyage, sea)) is not None:
        last_leg = port is voyage.route[0]
        headland = last_leg and _only_a_headland(voyage, port, miles, sea)
        if headland and not after_fix:
            return round_the_land(voyage, sea, roller)
        if (last_leg and not headland) or miles <= LONGEST_DETOUR * miles_to(voyage, port, sea):
            return follow_coast(voyage, sea, roller)
    if voyage.route and voyage.route[0].coastal and _way_round(voyage, sea):
        return round_the_land(voyage, sea, roller)
    roller.say("Land lies across her course. She needs a new one.")
    return replace(voyage, halt=Halt.OTHER_LAND)


def _only_a_headland(voyage: Voyage, port: Waypoint, by_coast: float, sea: Sea) -> bool:
    """This coast leads to her port, but far the shorter way is to round the point and hold on."""
    if port.coastal or not (clear := _way_round(voyage, sea)):
        return False
    to_clear, _ = coast_ahead(replace(voyage, coasting=clear), sea)
    return by_coast > LONGEST_DETOUR * (to_clear + sea.surface.miles(clear, port.point))


def coast_to_port(voyage: Voyage, sea: Sea) -> float | None:
    """The miles along this coast to her next port, if it is on this coast."""
    port = voyage.next_port
    if not (sea.coasts and port) or port.offshore:
        return None
    return _along_coast(voyage.reckoned, port.point, sea)


def _along_coast(start: Point, end: Point, sea: Sea) -> float | None:
    assert sea.coasts
    here, there = sea.coasts.nearest(start), sea.coasts.nearest(end)
    miles = sea.coasts.run(here, there)[0] if here.coast == there.coast else math.inf
    return miles if miles < math.inf else None


def follow_coast(voyage: Voyage, sea: Sea, roller: Roller) -> Voyage:
    port = voyage.next_port
    if port is None or (sea.coasts and coast_to_port(voyage, sea) is None):
        raise Refusal("This coast does not lead to her port.")
    roller.say(f"She follows the coast to {port.name}.")
    route = (
        replace(port, coastal=True, uncharted=False),
        *voyage.route[voyage.route.index(port) + 1 :],
    )
    coasting = port.point if sea.coasts else None
    return replace(voyage, route=route, coasting=coasting, halt=Halt.NONE)


def round_the_land(voyage: Voyage, sea: Sea, roller: Roller) -> Voyage:
    """Follow this coast until the way to the next waypoint is clear of it."""
    if not voyage.route:
        raise Refusal("There is no waypoint to hold on for. Plot one first.")
    clear = _way_round(voyage, sea)
    roller.say("She rounds the land, and holds on." if clear else "She holds on.")
    return replace(voyage, coasting=clear, halt=Halt.NONE)


def can_round(voyage: Voyage, sea: Sea) -> bool:
    """Whether she can get past this land without leaving the chart."""
    return _way_round(voyage, sea) is not None or _last_left(voyage, sea) is None


def _way_round(voyage: Voyage, sea: Sea) -> Point | None:
    clear = _last_left(voyage, sea)
    return clear if clear and _along_coast(voyage.true, clear, sea) is not None else None


def _last_left(voyage: Voyage, sea: Sea) -> Point | None:
    if not sea.coasts:
        return None
    coast = sea.coasts.nearest(voyage.true).coast
    clear = sea.coasts.last_left(voyage.true, voyage.route[0].point, coast)
    return clear.point if clear and sea.surface.miles(voyage.true, clear.point) > 0.001 else None


def make_port(voyage: Voyage, sea: Sea, roller: Roller) -> Voyage:
    """The last port ends the voyage; any other is a call on the way."""
    port, *rest = voyage.route
    here = sea.surface.beside(port.point, voyage.reckoned)
    voyage = marked(_placed(replace(voyage, true=here, route=tuple(rest))), roller)
    voyage = replace(voyage, banked=False, blind=port.uncharted, coasting=None)
    if rest:
        roller.say(f"She calls at {port.name}.", ARRIVAL)
        return with_news(replace(voyage, calling=port.name), "a port")
    roller.say(f"She comes to anchor at {port.name}.", ARRIVAL)
    return replace(voyage, stage=Stage.ENDED, ending=port.name)


def put_in(voyage: Voyage, port: Port, sea: Sea, roller: Roller) -> Voyage:
    """She has run in there out of turn. It is a call, unless it is her next port anyway."""
    route = (Waypoint(sea.anchorage(port).point, port.name), *voyage.route)
    if (bound_for := voyage.next_port) and bound_for.name == port.name:
        route = voyage.route[voyage.route.index(bound_for) :]
    return make_port(replace(voyage, route=route, halt=Halt.NONE), sea, roller)
