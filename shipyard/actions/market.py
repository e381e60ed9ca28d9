"""Dealing in a port's market, haggling there, and the GM's word on its prices (T2, T3)."""

import datetime
from decimal import Decimal
from uuid import UUID

from msgspec.structs import replace

from campaigns.actions.characters import own_character
from campaigns.context import ActionContext
from campaigns.models import Campaign
from campaigns.rules.calendar import later
from campaigns.rules.characters import Attribute
from campaigns.rules.checks import check
from campaigns.rules.news import DEED
from engine.actions.context import missing
from engine.actions.runner import action
from engine.core.state import NOBODY, Refusal
from engine.core.words import listing, number
from engine.viewer import For
from shipyard.actions import harbour
from shipyard.actions.budgets import within_budget
from shipyard.actions.calendar import catch_up
from shipyard.actions.chest import post, require_funds
from shipyard.actions.common import afloat, out_of_battle, owner
from shipyard.actions.lading import for_her_leg, from_nearby
from shipyard.models import ShipRow
from shipyard.queries import (
    campaign_date,
    hostile,
    party_date,
    quay_at,
    sized_harbour,
    trading_date,
)
from shipyard.rules import deals
from shipyard.rules.budgets import free_tons
from shipyard.rules.cargo import manifest
from shipyard.rules.news import HAGGLING, TRADE
from shipyard.rules.ship import Lading, Ship
from world.models import PlaceRow
from world.queries import markets
from world.queries.gazetteer import gazetteer
from world.rules.goods import has_market
from world.rules.markets import Market, Ruling, RulingKind
from world.rules.places import Place

LADEN_PERCENT = 90


def market_town(campaign: Campaign, ship: Ship, place_id: UUID) -> Place:
    """The port that a form was drawn at, if she is still there to trade in it."""
    _require_markets(campaign)
    place = sized_harbour(campaign, ship)
    if not ship.party:
        raise Refusal(f"{ship.name} is not the party's.")
    if not (place and place.id == place_id):
        now = f"at {place.name}" if place else "not in port"
        raise Refusal(f"{ship.name} is not at that market. She is {now}.")
    if not has_market(place):
        raise Refusal(f"{place.name} has no market.")
    return place


def _require_markets(campaign: Campaign) -> None:
    if not campaign.options.markets:
        raise Refusal("Markets are off in this campaign's options.")


@action("shipyard.deal", For.MEMBERS, concurrent=True)
def deal(
    ctx: ActionContext, ship_id: UUID, place_id: UUID, goods: dict[str, Decimal], buying: bool
) -> None:
    """`goods` are tons by key. The form's total is what guards it against a change."""
    make_deal(ctx, ship_id, place_id, goods, buying)


def make_deal(
    ctx: ActionContext, ship_id: UUID, place_id: UUID, goods: dict[str, Decimal], buying: bool
) -> None:
    place = market_town(ctx.campaign, out_of_battle(ctx, ship_id), place_id)
    ship = harbour.begin_business(ctx, ship_id, f"{'buy' if buying else 'sell'} at {place.name}")
    harbour.check_welcome(ctx, ship, asking=False)
    if not (goods and all(goods.values())):
        raise Refusal("Say how many tons.", "tons")
    ctx.rely_on_id(place.id)
    # At the prices that were shown, whatever the GM then says of her idle days.
    date, money = trading_date(ctx.campaign, ship), ctx.viewer.money
    party = owner(ctx, ship).id
    quay = quay_at(ctx.campaign, place, harbour.open_market(ctx, place), party, date)
    [ship] = catch_up(ctx, ship)
    room, laden, lines = free_tons(ship, ctx.options), ship, {}
    for key, tons in goods.items():
        done = (deals.buy if buying else deals.sell)(laden, quay, key, tons)
        laden, quay = done.ship, quay._replace(market=done.market)
        lot = f"{number(tons)} t of {quay.stalls[key].good.name}"
        purpose = f"{ship.name} {'buys' if buying else 'sells'} {lot} at {place.name}"
        gain = f", {deals.profit_or_loss(done.profit, money)}"
        ctx.say(f"{purpose} for {money(done.dollars)}{'' if buying else gain}.", TRADE)
        lines[purpose] = done.dollars if buying else -done.dollars
    if buying and sum(goods.values()) > room:
        raise Refusal(
            f"{ship.name} has room for only {number(max(float(room), 0))} t more.", "tons"
        )
    ctx.put(within_budget(ctx, ship, laden, ""))
    require_funds(ctx, party, sum(lines.values()), "tons")
    for purpose, dollars in lines.items():
        post(ctx, party, -dollars, purpose)
    note_prices(ctx, place, quay.market, date)


def note_prices(ctx: ActionContext, place: Place, market: Market, date: datetime.date) -> None:
    """Save a market, with its prices as the party sees them."""
    ctx.put(market.noted(markets.prices_at(ctx.campaign, place, market, date), date))


@action("shipyard.haggle", For.MEMBERS, concurrent=True)
def haggle(ctx: ActionContext, ship_id: UUID, place_id: UUID, character_id: UUID) -> None:
    """Any player may, for their own character, since it moves no money."""
    ship, who = out_of_battle(ctx, ship_id), own_character(ctx, character_id)
    place, party = market_town(ctx.campaign, ship, place_id), owner(ctx, ship).id
    if not deals.can_haggle_for(who, ship):
        raise Refusal(f"{who.name} is not with {ship.name}.")
    harbour.check_welcome(ctx, ship, asking=False)
    market = harbour.open_market(ctx, place)
    if (visit := market.visit(party)).haggler:
        raise Refusal(f"{visit.haggler} has haggled here already, and it is once a visit.")
    ctx.begin(f"{who.name} haggles at {place.name}", ship.id)
    result = check(ctx.roller, f"{who.name} haggles (Cha)", who, Attribute.CHA)
    percent = markets.tariff(ctx.campaign).rates.haggle_percent * (result.success + result.great)
    won = f"wins {number(percent)}% on every deal of this visit" if percent else "gets nowhere"
    ctx.say(f"{who.name} {won}.", HAGGLING)
    if percent:
        ctx.roller.retell(f"{who.name} haggles at {place.name}, and wins {number(percent)}%.", DEED)
    ctx.put(market.with_visit(party, replace(visit, haggler=who.name, percent=percent)))


@action("shipyard.allow_trade", For.GM)
def allow_trade(ctx: ActionContext, ship_id: UUID) -> None:
    """A hostile port does business with her party, for this visit."""
    ship = out_of_battle(ctx, ship_id)
    place, party = sized_harbour(ctx.campaign, ship), owner(ctx, ship).id
    if not (place and hostile(gazetteer(ctx.campaign), place, party)):
        raise Refusal(f"{ship.name} is not in a hostile port.")
    market = harbour.open_market(ctx, place)
    if market.visit(party).allowed:
        raise Refusal(f"{place.name} is doing business with her already.")
    ctx.begin(f"{place.name} will deal with {ship.name}", ship.id)
    ctx.say(f"{ctx.label}, for this visit.")
    ctx.put(market.with_visit(party, replace(market.visit(party), allowed=True)))


@action("shipyard.rule_price", For.GM, concurrent=True)
def rule_price(
    ctx: ActionContext,
    place_id: UUID,
    key: str,
    word: RulingKind | None,
    price: int = 0,
    days: int = 0,
    ship: UUID | None = None,
) -> None:
    """For so many days, or until it is lifted, as it is with no `word`. Players must go and see.

    If it is given on a `ship`'s Port page, that page's Undo offers it.
    """
    _require_markets(ctx.campaign)
    place = gazetteer(ctx.campaign).places.get(place_id)
    if not (place and has_market(place)):
        raise missing(PlaceRow)
    if (good := markets.tariff(ctx.campaign).goods.get(key)) is None:
        raise Refusal("That good is not in the table.", "good")
    party = ctx.rely_on(ShipRow, ship).party if ship else None
    ctx.begin(f"The price of {good.name} at {place.name}", ship or place.id, secret=True)
    market, money = harbour.open_market(ctx, place), ctx.viewer.money
    rulings = {other: each for other, each in market.rulings.items() if other != key}
    if word is None:
        if key not in market.rulings:
            raise Refusal(f"{good.name} is at the market's own price already.", "word")
        ctx.say(f"{good.name} is left to the market.")
    else:
        if word in (RulingKind.COSTS, RulingKind.FETCHES):
            if not price:
                raise Refusal("Give a price a ton.", "price")
            # Or the price that was set would not be the price that is shown.
            market = replace(market, dealt={k: v for k, v in market.dealt.items() if k != key})
        today = party_date(ctx.campaign, party)
        until = later(today, days) if days else None
        rulings[key] = Ruling(word, price, until)
        what = (
            f"{word} {money(price)} a ton"
            if word in (RulingKind.COSTS, RulingKind.FETCHES)
            else f"is in {word}"
        )
        ctx.say(f"{good.name} {what}{f', until {ctx.viewer.day(until)}' if until else ''}.")
    ctx.put(replace(market, rulings=rulings))


@action("shipyard.load_for_route", For.GM)
def load_for_route(ctx: ActionContext, ship_id: UUID) -> None:
    """A ship of the GM's is laden as a ready-made merchant is, in place of any cargo (T5)."""
    _require_markets(ctx.campaign)
    ship, today = afloat(ctx, ship_id), campaign_date(ctx.campaign)
    if ship.party:
        raise Refusal(f"{ship.name} is a party's, and buys her cargo.")
    ctx.begin(f"Load {ship.name}", ship.id, secret=not ship.known)
    if gone := manifest(ship.cargo):
        ctx.confirm(f"{ship.name} carries {listing(gone)}. Replace it?", "Load her afresh")
    tons = deals.whole_tons_free(replace(ship, cargo=()), ctx.options) * LADEN_PERCENT // 100
    ship = replace(ship, lading=Lading(tons, datetime.date.min, NOBODY, None))
    ship = for_her_leg(ctx, ship, today)
    if ship.lading and ship.lading.origin == NOBODY:
        ship = from_nearby(ctx, ship, ship.location if ship.location.chart else None)
    ctx.say(f"{ship.name} carries {listing(manifest(ship.cargo)) or 'no cargo'}.")
    ctx.put(ship)
