"""What the GM can order at one click. Whenever she is halted, the first order makes progress."""

from contextlib import suppress
from enum import StrEnum

from msgspec.structs import replace

from engine.core.roller import Roller
from engine.core.state import Refusal
from voyages.rules import landfall, routes, sailing, sea_room, search
from voyages.rules.voyage import Halt, Ships, Voyage, Waypoint, World
from world.rules.charts import Port, Sea

MAX_PORTS_TRIED = 6


class Order(StrEnum):
    SEARCH = "search"
    LAND = "land"
    STAND_ON = "stand-on"
    ROUND = "round"
    FOLLOW = "follow"
    CHART = "chart"
    OTHER_WAY = "other-way"
    TO_SEA = "to-sea"
    NEAREST = "nearest"
    BACK = "back"


def orders(voyage: Voyage, sea: Sea) -> dict[Order, str]:
    """Each with its label, the likeliest first."""
    found: dict[Order, str] = {}
    port, coast = voyage.next_port, voyage.landfall
    if voyage.halt is Halt.NO_LAND and voyage.route:
        if sea.coasts:
            found[Order.SEARCH] = "Search for land"
        else:
            found[Order.LAND] = f"Land ho: the coast of {port.name}" if port else "Land ho"
        if sea.holds(sea.surface.ahead(voyage.reckoned, voyage.heading, search.STANDING_ON)):
            found[Order.STAND_ON] = f"Stand on for {search.STANDING_ON} miles"
    if voyage.halt is Halt.OTHER_LAND and voyage.route:
        if landfall.can_round(voyage, sea):
            found[Order.ROUND] = "Round the land and hold on"
        if port and (not sea.coasts or landfall.coast_to_port(voyage, sea) is not None):
            found[Order.FOLLOW] = f"Follow the coast to {port.name}"
    if coast:
        if coast.charted:
            found[Order.OTHER_WAY] = f"Work {'left' if coast.side > 0 else 'right'} along the coast"
        found[Order.CHART] = f"Mark this coast {'uncharted' if coast.charted else 'charted'}"
        if voyage.route and voyage.route[0].point != voyage.reckoned:
            found[Order.TO_SEA] = "Put back to sea"
    home = _home(voyage, sea) if voyage.halt or voyage.search else None
    if voyage.halt and _havens(sea) and not (home and found and voyage.halt is Halt.NO_LAND):
        found[Order.NEAREST] = "Make for the nearest port"
    if home and not (found and port and port.name == home.name):
        found[Order.BACK] = f"Turn back to {home.name}"
    return found


def obey(order: Order, voyage: Voyage, ships: Ships, world: World, roller: Roller) -> Voyage:
    """Carry out one of `orders`."""
    sea, coast = world.sea, voyage.landfall
    match order:
        case Order.SEARCH:
            roller.say("She searches for land, to one side of her track and then the other.")
            return search.begin(voyage, sea)
        case Order.LAND:
            return landfall.make_landfall(
                voyage, ships, not voyage.route[0].uncharted, world, roller
            )
        case Order.STAND_ON:
            roller.say("She stands on, looking for land.")
            return search.stand_on(voyage, voyage.heading, search.STANDING_ON, sea)
        case Order.ROUND:
            return landfall.round_the_land(voyage, sea, roller)
        case Order.FOLLOW:
            return landfall.follow_coast(voyage, sea, roller)
        case Order.TO_SEA:
            roller.say("She puts back to sea.")
            return routes.put_to_sea(voyage)
        case Order.NEAREST:
            return _to_nearest_port(voyage, sea, roller)
        case Order.BACK:
            home = _home(voyage, sea)
            assert home
            roller.say(f"She turns back for {home.name}.")
            return _clear_of_land(direct := _bound_for(voyage, home, sea), sea) or direct
    assert coast
    if order is Order.OTHER_WAY:
        roller.say("She will work along the coast the other way.")
        return replace(voyage, landfall=replace(coast, side=-coast.side))
    roller.say(f"This coast is {'uncharted' if coast.charted else 'charted'} after all.")
    halt = Halt.UNCHARTED if coast.charted else Halt.NONE
    return replace(voyage, landfall=replace(coast, charted=not coast.charted), halt=halt)


def _havens(sea: Sea) -> list[Port]:
    """A wreck or a hazard is none."""
    return [port for port in sea.ports if not port.offshore]


def _home(voyage: Voyage, sea: Sea) -> Waypoint | None:
    """Where she set out from. On a chart with coasts, open water is no place to make for."""
    start = voyage.start
    if start is None or (sea.coasts and not start.name):
        return None
    port = sea.port(start.name)
    if port:
        return routes.waypoint_at(port)
    return Waypoint(start.point, start.name or "her starting point", offshore=start.offshore)


def _bound_for(voyage: Voyage, port: Waypoint, sea: Sea) -> Voyage:
    leg = replace(port, point=sea.surface.beside(port.point, voyage.reckoned))
    return routes.put_to_sea(replace(voyage, route=(leg,)))


def _clear_of_land(voyage: Voyage, sea: Sea) -> Voyage | None:
    """With her route bent round any land, or None if no way is found."""
    if not any(routes.needs_bending(voyage, leg, sea) for leg in routes.legs(voyage, sea)):
        return voyage
    with suppress(Refusal):
        return sea_room.cleared(voyage, sea)
    return None


def _to_nearest_port(voyage: Voyage, sea: Sea, roller: Roller) -> Voyage:
    def miles(port: Port) -> float:
        return sea.surface.miles_apart(voyage.reckoned, port.point)

    nearest = sorted(_havens(sea), key=miles)[:MAX_PORTS_TRIED]
    ways = [_bound_for(voyage, routes.waypoint_at(sea.anchorage(port)), sea) for port in nearest]
    found = next(filter(None, (_clear_of_land(way, sea) for way in ways)), None)
    if found is None and voyage.halt is Halt.OTHER_LAND:
        roller.say("No port can be reached from here, so she comes to anchor.")
        return sailing.ended(voyage)
    # Her reckoning may put her inland, and then only a landfall will show the way.
    found = found or ways[0]
    roller.say(f"She makes for {found.destination}.")
    return found
