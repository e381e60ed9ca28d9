"""A port's market, as the party that lies there sees it (T3)."""

import datetime
from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple
from uuid import UUID

from campaigns.rules.characters import Character
from campaigns.rules.checks import BEST_TARGET
from campaigns.rules.party import Party
from campaigns.viewer import Viewer
from engine.core.state import Refusal, State
from engine.core.words import number
from shipyard.display.outlets import Outlets, best_sale
from shipyard.rules import deals
from shipyard.rules.budgets import free_tons
from shipyard.rules.deals import Quay, profit_or_loss
from shipyard.rules.ship import Lot, Ship
from world.queries.gazetteer import seen_by
from world.rules.markets import ROLES, Market, Role, Ruling, RulingKind, Stall, Visit


class Whole(NamedTuple):
    """A deal that is one press: all that she has, or as much as fits."""

    way: str
    tons: Decimal | int
    dollars: int
    words: str


class MarketLine(NamedTuple):
    """Its prices are a ton's, and in words. Only a line that is `in_hand` has its forms drawn.

    `elsewhere` is the most that the party has seen it fetch in another port, with where and when.
    """

    key: str
    name: str
    role: Role
    news: str
    buy: str
    sell: str
    on_offer: int
    aboard: Decimal
    paid: str
    elsewhere: tuple[str, str] | None
    wholes: list[Whole]
    in_hand: bool


class MarketCard(State, frozen=True, kw_only=True):
    """`hagglers` are the viewer's to send: an id, a name and the chance as a percent."""

    lines: list[MarketLine]
    room: int
    visit: Visit
    hagglers: list[tuple[UUID, str, int]]

    @property
    def goods(self) -> list[tuple[str, str]]:
        return [line[:2] for line in self.lines]


def market_card(
    viewer: Viewer,
    ship: Ship,
    party: Party,
    quay: Quay,
    markets: Mapping[UUID, Market],
    characters: list[Character],
    asked: str,
) -> MarketCard:
    lots, room = deals.lots_by_good(ship, quay.tariff), deals.whole_tons_free(ship, viewer.options)
    best, lines = _best_elsewhere(viewer, quay, markets), []
    for key, stall in quay.stalls.items():
        lot, (buy, sell) = lots.get(key), stall.prices
        in_hand = bool(lot) or stall.role is Role.EXPORT or key == asked
        line = MarketLine(
            key,
            stall.good.name,
            stall.role,
            news_of(viewer, quay.market.ruling(key, quay.date)),
            viewer.money(buy),
            viewer.money(sell),
            stall.on_offer,
            lot.tons if lot else Decimal(0),
            viewer.money(round(lot.cost / lot.tons)) if lot else "",
            best.get(key),
            _wholes(viewer, stall, lot, room, party.chest) if in_hand else [],
            in_hand,
        )
        lines.append(line)
    # By the port's own trade, so that no row moves from under the hand that deals in it.
    lines.sort(key=lambda line: ROLES.index(line.role))
    ashore = (
        it
        for it in sorted(characters, key=lambda who: -who.charisma)
        if deals.can_haggle_for(it, ship)
    )
    return MarketCard(
        lines=lines,
        room=room,
        visit=quay.market.visit(party.id),
        hagglers=[
            (it.id, it.name, 5 * min(it.charisma, BEST_TARGET))
            for it in ashore
            if viewer.may_act_for(it)
        ],
    )


def _wholes(viewer: Viewer, stall: Stall, lot: Lot | None, room: int, chest: int) -> list[Whole]:
    found, money = [], viewer.money
    dollars = stall.proceeds(lot.tons) if lot else 0
    # What she has just bought here is not to be sold back by a slip of the finger.
    if lot and (stall.role is not Role.EXPORT or dollars >= lot.cost):
        words = f"Sell it all for {money(dollars)}, {profit_or_loss(dollars - lot.cost, money)}"
        found.append(Whole("sell", lot.tons, dollars, words))
    if (stall.role is Role.EXPORT or not lot) and (tons := min(room, stall.affordable(chest))):
        cost = stall.cost(tons)
        found.append(Whole("buy", tons, -cost, f"As much as fits: {tons:,} t for {money(cost)}"))
    return found


def news_of(viewer: Viewer, ruling: Ruling | None) -> str:
    """Anyone on the quay can see a glut or a shortage. How long it will last is the GM's secret."""
    if ruling is None:
        return ""
    news = str(ruling.word) if ruling.word in (RulingKind.GLUT, RulingKind.SHORTAGE) else ""
    if not viewer.is_gm:
        return news
    return (news or "set") + (f" until {viewer.day(ruling.until)}" if ruling.until else "")


def _best_elsewhere(
    viewer: Viewer, quay: Quay, markets: Mapping[UUID, Market]
) -> dict[str, tuple[str, str]]:
    places, best = seen_by(viewer).places, dict[str, tuple[int, UUID, datetime.date]]()
    most = dict.fromkeys(quay.stalls, -1)
    for uid, market in markets.items():
        if (seen := market.seen) and uid != quay.place.id and uid in places:
            for key, (_, price) in seen.prices.items():
                if price > most.get(key, price):
                    most[key], best[key] = price, (price, uid, seen.date)
    year = viewer.day(quay.date).rpartition(" ")[2]
    dates = {each[2] for each in best.values()}
    days = {date: viewer.day(date).removesuffix(f" {year}") for date in dates}
    return {
        key: (viewer.money(price), f"{places[uid].name}, {days[date]}")
        for key, (price, uid, date) in best.items()
    }


class Offer(NamedTuple):
    """One way of dealing in the typed tons. `dollars` is its quote, and `why` says it cannot be."""

    dollars: int = 0
    words: str = ""
    why: str = ""


def offers(
    viewer: Viewer, ship: Ship, party: Party, quay: Quay, key: str, tons: Decimal, outlets: Outlets
) -> dict[str, Offer]:
    """To sell, if she has any; and to buy, with what it should gain at the best of the outlets."""
    money, found = viewer.money, {}
    if key in deals.lots_by_good(ship, quay.tariff):
        try:
            sale = deals.sell(ship, quay, key, tons)
            found["sell"] = Offer(sale.dollars, profit_or_loss(sale.profit, money))
        except Refusal as refusal:
            found["sell"] = Offer(why=str(refusal))
    try:
        cost, room = deals.buy(ship, quay, key, tons).dollars, free_tons(ship, viewer.options)
        why = f"{money(short)} more than the chest holds" if (short := party.short_of(cost)) else ""
        why = f"she has room for {number(max(float(room), 0))} t" if tons > room else why
        words = f"{money(round(cost / tons))} a ton"
        if best := best_sale(viewer.campaign, outlets, key, tons, quay.date):
            words = f"and likely {profit_or_loss(best[0] - cost, money)} at {best[1]}"
        found["buy"] = Offer(-cost, words, why)
    except Refusal as refusal:
        found["buy"] = Offer(why=str(refusal))
    return found
