"""Who may do a ship's business in port, and what the port will do for her."""

import datetime
from collections.abc import Iterable
from uuid import UUID

from msgspec.structs import replace

from campaigns.context import ActionContext
from campaigns.models import Campaign, CharacterRow
from campaigns.rules.characters import Character
from campaigns.viewer import Viewer
from engine.core.state import Refusal
from engine.core.words import count
from shipyard.actions.calendar import catch_up
from shipyard.actions.common import out_of_battle
from shipyard.rules.deals import Quay
from shipyard.rules.harbours import hands_for_hire
from shipyard.rules.ship import Ship
from world import markets
from world.gazetteer import Gazetteer, gazetteer
from world.models import MarketRow
from world.rules.factions import Faction, Standing
from world.rules.markets import Market, haggled, market_id, untouched
from world.rules.places import Place


def of_the_party(viewer: Viewer, party: UUID | None, characters: Iterable[Character]) -> bool:
    """Whether the viewer plays someone in it."""
    return any(viewer.plays(it) and it.party == party and not it.lost for it in characters)


def may_act(viewer: Viewer, party: UUID | None, characters: Iterable[Character]) -> bool:
    """The GM, or one of a party that may act for itself (C3)."""
    return viewer.is_gm or (viewer.options.parties_act and of_the_party(viewer, party, characters))


def require_leave(ctx: ActionContext, party: UUID | None) -> None:
    if not (ctx.viewer.is_gm or may_act(ctx.viewer, party, ctx.peek(CharacterRow))):
        raise Refusal("That is for the GM, or for a party that the GM lets act for itself.")


def as_she_lies(ctx: ActionContext, ship_id: UUID, label: str, *, in_port: bool = False) -> Ship:
    """Begin her business."""
    ship = out_of_battle(ctx, ship_id)
    require_leave(ctx, ship.party)
    if in_port and ship.voyage:
        raise Refusal(f"{ship.name} is at sea. That has to wait for port.")
    if not (ctx.viewer.is_gm or ship.in_harbour):
        raise Refusal(f"{ship.name} is not in a port, so only the GM can do that.")
    ctx.begin(f"{ship.name}: {label}", ship.id, secret=not ship.known)
    return ship


def ashore(ctx: ActionContext, ship_id: UUID, label: str, *, in_port: bool = False) -> Ship:
    """Begin business that needs the port's goodwill, with her up to date."""
    ship = as_she_lies(ctx, ship_id, label, in_port=in_port)
    check_welcome(ctx, ship)
    return catch_up(ctx, ship)[0]


def hostile(world: Gazetteer, place: Place, party: UUID | None) -> Faction | None:
    """Its holder, if that is hostile to the party."""
    faction = world.faction(place.faction)
    return faction if faction and party and faction.toward(party) is Standing.HOSTILE else None


def check_welcome(ctx: ActionContext, ship: Ship, *, asking: bool = True) -> None:
    """A hostile port does no business with a party, unless the GM allows it (W3)."""
    world = gazetteer(ctx.campaign)
    place = markets.harbour_at(world, ship.location)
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


def sized_harbour(campaign: Campaign, ship: Ship) -> Place | None:
    """Where a party's ship lies, if ports differ in this campaign (T4)."""
    if not (campaign.options.markets and ship.party):
        return None
    return markets.harbour_at(gazetteer(campaign), ship.location)


def overruled(ctx: ActionContext, cause: str, override: str, field: str) -> None:
    """Refuse for this cause, if there is one, unless the GM overrules it with a note."""
    if cause and not (override and ctx.viewer.is_gm):
        raise Refusal(cause, field)
    if cause:
        ctx.say(f"{cause} The GM allows it: {override}")


def hire(ctx: ActionContext, ship: Ship, hands: int, override: str, field: str) -> None:
    """Take so many from those that the port has for hire, where ports differ (T4)."""
    if hands <= 0 or (place := sized_harbour(ctx.campaign, ship)) is None:
        return
    market, sizes = open_market(ctx, place), markets.tariff(ctx.campaign)
    if hands > (there := hands_for_hire(place, market, ship.date, sizes)):
        cause = f"{place.name} has {count(there, 'hand')} for hire, not {hands:,}."
        overruled(ctx, cause, override, field)
    taken = market.hands_taken(ship.date, sizes.rates)
    ctx.put(replace(market, hired=replace(taken, bought=taken.bought + min(hands, there))))


def quay_at(
    campaign: Campaign, place: Place, market: Market, party: UUID | None, date: datetime.date
) -> Quay:
    stalls = haggled(markets.prices_at(campaign, place, market, date), market.visit(party).percent)
    return Quay(place, market, stalls, date, markets.tariff(campaign))
