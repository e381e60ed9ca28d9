"""Who may do a ship's business in port, and what the port will do for her."""

from uuid import UUID

from msgspec.structs import replace

from campaigns.context import ActionContext
from campaigns.models import CharacterRow
from engine.core.state import Refusal
from shipyard.actions.calendar import catch_up
from shipyard.actions.chest import overruled
from shipyard.actions.common import out_of_battle
from shipyard.queries import hostile, may_act, sized_harbour
from shipyard.rules.harbours import cannot_hire, hands_for_hire
from shipyard.rules.ship import Ship
from world.models import MarketRow
from world.queries import markets
from world.queries.charts import harbour_at
from world.queries.gazetteer import gazetteer
from world.rules.markets import Market, market_id, untouched
from world.rules.places import Place


def require_may_act(ctx: ActionContext, party: UUID | None) -> None:
    if not (ctx.viewer.is_gm or may_act(ctx.viewer, party, ctx.peek(CharacterRow))):
        raise Refusal("That is for the GM, or for a party that the GM lets act for itself.")


def begin_business(ctx: ActionContext, ship_id: UUID, label: str, *, in_port: bool = False) -> Ship:
    """Begin her business."""
    ship = out_of_battle(ctx, ship_id)
    require_may_act(ctx, ship.party)
    if in_port and ship.voyage:
        raise Refusal(f"{ship.name} is at sea. That has to wait for port.")
    if not (ctx.viewer.is_gm or ship.in_harbour):
        raise Refusal(f"{ship.name} is not in a port, so only the GM can do that.")
    ctx.begin(f"{ship.name}: {label}", ship.id, secret=not ship.known)
    return ship


def begin_port_business(
    ctx: ActionContext, ship_id: UUID, label: str, *, in_port: bool = False
) -> Ship:
    """Begin business that needs the port's goodwill, with her up to date."""
    ship = begin_business(ctx, ship_id, label, in_port=in_port)
    check_welcome(ctx, ship)
    return catch_up(ctx, ship)[0]


def check_welcome(ctx: ActionContext, ship: Ship, *, asking: bool = True) -> None:
    """A hostile port does no business with a party, unless the GM allows it (W3)."""
    world = gazetteer(ctx.campaign)
    place = harbour_at(world, ship.location)
    faction = hostile(world, place, ship.party) if place else None
    if not (place and faction):
        return
    if ctx.options.markets and open_market(ctx, place).visit(ship.party).allowed:
        return
    if not (asking and ctx.viewer.is_gm):
        raise Refusal(f"{place.name} is hostile, and does no business unless the GM allows it.")
    ctx.confirm(f"{place.name} belongs to {faction.name}, which is hostile. Go on?", "Allow it")


def open_market(ctx: ActionContext, place: Place) -> Market:
    """Its quote guards a deal, so another's dealings make no form stale."""
    try:
        return ctx.rely_on(MarketRow, market_id(place.id))
    except Refusal:
        return untouched(place)


def hire(ctx: ActionContext, ship: Ship, hands: int, override: str, field: str) -> None:
    """Take so many from those that the port has for hire, where ports differ (T4)."""
    if hands <= 0 or (place := sized_harbour(ctx.campaign, ship)) is None:
        return
    market, tariff = open_market(ctx, place), markets.tariff(ctx.campaign)
    there = hands_for_hire(place, market, ship.date, tariff)
    overruled(ctx, cannot_hire(hands, there, place), override, field)
    taken = market.hands_taken(ship.date, tariff.rates)
    ctx.put(replace(market, hired=replace(taken, bought=taken.bought + min(hands, there))))
