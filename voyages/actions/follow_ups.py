"""What follows on the Chart from a change to a ship, whichever action made it."""

from msgspec.structs import replace

from campaigns.context import ActionContext
from shipyard.queries import campaign_date, located
from shipyard.rules.ship import Ship
from voyages.actions.common import made_known
from voyages.actions.traffic import look_round_the_harbour, resume
from voyages.queries.known_charts import maps_known
from world.queries.charts import place_at
from world.queries.gazetteer import gazetteer
from world.rules.locations import Location


def follow_ships(ctx: ActionContext) -> None:
    changes = ctx.changes()
    ships = [
        (each.before, each.after)
        for each in changes
        if isinstance(each.before, Ship) and isinstance(each.after, Ship)
    ]
    rounds = {old.itinerary for old, new in ships if old.itinerary and not new.battle}
    if rounds := rounds - {each.uid for each in changes}:
        resume(ctx, rounds, campaign_date(ctx.campaign))
    harbours = set()
    for before, ship in ships:
        if ship.voyage or ship.fate:
            continue
        if before.itinerary and not ship.itinerary and ship.location == Location():
            here = located(ctx.campaign, before, campaign_date(ctx.campaign))
            ctx.put(ship := replace(ship, location=here))
        if not (ship.party and ship.location.chart):
            continue
        if (before.party, before.location) != (ship.party, ship.location):
            _check_secrets(ctx, ship)
        elif ship.date > before.date and ship.location not in harbours:
            harbours.add(ship.location)
            look_round_the_harbour(ctx, ship.location, ship.date, since=before.date)


def _check_secrets(ctx: ActionContext, ship: Ship) -> None:
    """Players read where their ships lie, and may open that map."""
    world, chart = gazetteer(ctx.campaign), ship.location.chart
    if place := place_at(world, ship.location):
        made_known(ctx, place, f"to have {ship.name} there")
    if chart in world.charts and chart not in maps_known(ctx.campaign):
        ctx.confirm("Players will see this map, and its places. Go on?", "Show the map")
