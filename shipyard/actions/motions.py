"""A player's proposal of a deal, of stores or of a route, and the GM's answer (C3)."""

from decimal import Decimal
from typing import Any
from uuid import UUID, uuid4

from msgspec.structs import replace

from campaigns.context import ActionContext
from campaigns.models import CharacterRow
from engine.actions.context import missing
from engine.actions.runner import action
from engine.core.state import Refusal
from engine.core.words import count, listing, number
from engine.viewer import For
from shipyard.actions import market, port
from shipyard.actions.common import MAX_PROPOSALS, afloat, withdraw
from shipyard.actions.company import require_life_aboard
from shipyard.models import MotionRow
from shipyard.queries import of_the_party, quay_at, trading_date
from shipyard.rules import deals
from shipyard.rules.motions import Business, Motion
from shipyard.rules.port import topped_up
from shipyard.rules.ship import Ship
from world.models import PlaceRow
from world.queries.charts import harbour_at
from world.queries.gazetteer import gazetteer
from world.queries.markets import market_of
from world.rules.charts import paper_of


def _ship_of_theirs(ctx: ActionContext, ship_id: UUID) -> Ship:
    require_life_aboard(ctx)
    ship = afloat(ctx, ship_id)
    if not of_the_party(ctx.viewer, ship.party, ctx.peek(CharacterRow)):
        raise Refusal(f"Only those who play a character of {ship.name}'s party can propose that.")
    return ship


def _propose(ctx: ActionContext, ship: Ship, business: Business, words: str, **terms: Any) -> None:
    member, waiting = ctx.viewer.member, ctx.peek(MotionRow)
    motion = Motion(
        uuid4(), member.name, author=member.uid, ship=ship.id, business=business, words=words
    )
    if any((each.ship, each.words) == (ship.id, words) for each in waiting):
        raise Refusal("That has been proposed already.")
    if len(waiting) >= MAX_PROPOSALS:
        raise Refusal(f"{MAX_PROPOSALS} proposals already await the GM.")
    ctx.begin(f"{member.name} proposes to {words}", ship.id)
    ctx.say(f"{ctx.label}.")
    ctx.put(replace(motion, **terms))
    for gm in ctx.campaign.members.filter(is_gm=True).values_list("uid", flat=True):
        ctx.notify(gm, f"{ctx.label}.")


@action("shipyard.propose_deal", For.MEMBERS, concurrent=True)
def propose_deal(
    ctx: ActionContext, ship_id: UUID, place_id: UUID, goods: dict[str, Decimal], buying: bool
) -> None:
    """The hold and the chest are checked when the GM agrees, since a sale may come first."""
    ship = _ship_of_theirs(ctx, ship_id)
    place = market.market_town(ctx.campaign, ship, place_id)
    if not (goods and all(goods.values())):
        raise Refusal("Say how many tons.", "tons")
    date = trading_date(ctx.campaign, ship)
    quay = quay_at(ctx.campaign, place, market_of(ctx.campaign, place), ship.party, date)
    for key, tons in goods.items():
        (deals.buy if buying else deals.sell)(ship, quay, key, tons)
    lots = listing(f"{number(t)} t of {quay.stalls[key].good.name}" for key, t in goods.items())
    business = Business.BUY if buying else Business.SELL
    _propose(ctx, ship, business, f"{business} {lots} at {place.name}", place=place.id, goods=goods)


@action("shipyard.propose_stores", For.MEMBERS, concurrent=True)
def propose_stores(ctx: ActionContext, ship_id: UUID, days: int, broadsides: int) -> None:
    ship = _ship_of_theirs(ctx, ship_id)
    if topped_up(ship, days, broadsides) == ship:
        raise Refusal("She has that much aboard already.", "days")
    wanted = f"{count(days, 'day')} of food and {count(broadsides, 'broadside')} of shot"
    words = f"store {ship.name} with {wanted}"
    _propose(ctx, ship, Business.STORES, words, days=days, broadsides=broadsides)


@action("shipyard.propose_route", For.MEMBERS, concurrent=True)
def propose_route(ctx: ActionContext, ship_id: UUID, place_id: UUID) -> None:
    ship, known = _ship_of_theirs(ctx, ship_id), gazetteer(ctx.campaign).known
    place, here = known.places.get(place_id), harbour_at(known, ship.location)
    if not (place and place.chart == (here.chart if here else paper_of(ship.location.chart))):
        raise missing(PlaceRow)
    if here == place:
        raise Refusal(f"She is at {place.name} already.")
    _propose(ctx, ship, Business.ROUTE, f"sail {ship.name} to {place.name}", place=place.id)


def carry(ctx: ActionContext, motion: Motion) -> None:
    ctx.say(f"The GM agrees to {motion.name}'s proposal.")
    ctx.notify(motion.author, f"The GM agrees to {motion.words}.")
    ctx.remove(motion)


@action("shipyard.carry_purchase", For.GM, concurrent=True)
def carry_purchase(ctx: ActionContext, motion_id: UUID) -> None:
    motion = ctx.get(MotionRow, motion_id)
    carry(ctx, motion)
    if motion.business is Business.STORES:
        port.take_on_stores(ctx, motion.ship, motion.days, motion.broadsides)
    elif motion.business is not Business.ROUTE and motion.place:
        buying = motion.business is Business.BUY
        market.make_deal(ctx, motion.ship, motion.place, motion.goods, buying)
    else:
        raise Refusal("That proposal is not of a purchase.")


@action("shipyard.drop_motion", For.MEMBERS, concurrent=True)
def drop_motion(ctx: ActionContext, motion_id: UUID) -> None:
    """The GM declines it, or its author withdraws it."""
    verb = withdraw(ctx, motion := ctx.get(MotionRow, motion_id))
    ctx.say(f"The proposal to {motion.words} is {verb}.")
    ctx.notify(motion.author, f"The GM declines to {motion.words}.")
