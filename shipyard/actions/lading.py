"""Giving a ship of the GM's the cargo of her route (T5)."""

import datetime

from campaigns.context import ActionContext
from shipyard.models import ShipRow
from shipyard.rules.lading import laden, likely_route
from shipyard.rules.ship import Ship
from world.queries.charts import charted
from world.queries.gazetteer import gazetteer
from world.queries.markets import nearest_markets, tariff
from world.rules.charts import EARTH, paper_of
from world.rules.geometry import northing
from world.rules.locations import Location
from world.rules.traffic import Itinerary, date_at, noon_of

# For a party that is on no chart.
SPANISH_MAIN = (-76.0, northing(18))


def from_nearby(ctx: ActionContext, ship: Ship, near: Location | None = None) -> Ship:
    """Out of a port near there, or else near the party. Her cargo gives no secret place away."""
    if not ctx.options.markets:
        return ship
    known, tables = gazetteer(ctx.campaign).known, tariff(ctx.campaign)
    about = (
        [near] if near else [it.location for it in ctx.peek(ShipRow, party__isnull=False, fate="")]
    )
    spots = [(paper_of(at.chart), at.point) for it in about if (at := charted(known, it)).point]
    for paper, point in (*spots[:1], (EARTH, SPANISH_MAIN)):
        if ports := [p for p in nearest_markets(known, paper, point) if tables.listed(p.exports)]:
            route = likely_route(ports, tables, ctx.roller.chance)
            return laden(ship, *route, ship.date, tables, ctx.roller.chance)
    return ship


def for_her_leg(ctx: ActionContext, ship: Ship, date: datetime.date) -> Ship:
    """A ready-made ship on an itinerary loads afresh at each call that exports anything.

    It is worked out only when someone comes to look in her hold.
    """
    world, lading = gazetteer(ctx.campaign), ship.lading
    itinerary = ship.itinerary and (ctx.latest(ship.itinerary) or world.traffic.get(ship.itinerary))
    if not (ctx.options.markets and lading and isinstance(itinerary, Itinerary)):
        return ship
    tables, noon = tariff(ctx.campaign), noon_of(date)
    ports = [world.place(itinerary.chart, call.name) for call in itinerary.calls]
    times = [arrives for arrives, _ in itinerary.timetable(noon)]
    made = max(sum(arrives <= noon for arrives in times), 1)
    bound_for = next(filter(None, ports[made:]), None)
    for origin, arrives in reversed(list(zip(ports, times, strict=True))[:made]):
        if origin and tables.listed(origin.exports):
            if lading.origin == origin.id and lading.date >= min(date_at(arrives), date):
                return ship
            return laden(ship, origin, bound_for, date, tables, ctx.roller.chance)
    return ship
