"""Buying and selling in a market. A quote and its purchase both come from here."""

import datetime
import math
from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from campaigns.rules.characters import Character
from campaigns.rules.options import Options
from engine.core.state import Refusal
from engine.core.words import listing, number
from shipyard.rules.budgets import free_tons
from shipyard.rules.cargo import manifest, merged, stowed, unloaded
from shipyard.rules.ship import Lot, Ship
from world.rules.goods import Good, Tariff
from world.rules.markets import Market, Stall, Stalls
from world.rules.places import Place


class Quay(NamedTuple):
    """A market as one party finds it on one date."""

    place: Place
    market: Market
    stalls: Stalls
    date: datetime.date
    tariff: Tariff

    def stall(self, key: str) -> Stall:
        if key not in self.stalls:
            raise Refusal(f"{self.place.name} does not deal in that.", "tons")
        return self.stalls[key]


class Deal(NamedTuple):
    """The ship and the market afterwards. `dollars` is what is paid or taken.

    On a sale, `paid` is what those tons had cost.
    """

    ship: Ship
    market: Market
    dollars: int
    paid: int = 0

    @property
    def profit(self) -> int:
        return self.dollars - self.paid


def lots_by_good(ship: Ship, tariff: Tariff) -> dict[str, Lot]:
    """By key. A good that has been renamed may be aboard under two names, and the first goes."""
    goods = ((tariff.good(lot.name), lot) for lot in reversed(merged(ship.cargo)))
    return {good.key: lot for good, lot in goods if good}


def _held(ship: Ship, good: Good, tariff: Tariff) -> Lot:
    return lots_by_good(ship, tariff).get(good.key) or Lot(good.name, Decimal(0))


def buy(ship: Ship, quay: Quay, key: str, tons: Decimal) -> Deal:
    """The hold and the chest are for the caller to check, against the whole cargo."""
    stall = quay.stall(key)
    if tons > stall.on_offer:
        left = f"only {number(stall.on_offer)} t of" if stall.on_offer else "no more"
        raise Refusal(f"{quay.place.name} has {left} {stall.good.name} for sale.", "tons")
    dollars = stall.cost(tons)
    laden = stowed(ship, Lot(_held(ship, stall.good, quay.tariff).name, tons, dollars))
    return Deal(laden, quay.market.after(key, tons, quay.date, quay.tariff.rates), dollars)


def sell(ship: Ship, quay: Quay, key: str, tons: Decimal) -> Deal:
    stall = quay.stall(key)
    lighter, sold = unloaded(ship, _held(ship, stall.good, quay.tariff).name, tons)
    market = quay.market.after(key, -tons, quay.date, quay.tariff.rates)
    return Deal(lighter, market, stall.proceeds(tons), sold.cost)


def whole_tons_free(ship: Ship, options: Options) -> int:
    return max(math.floor(free_tons(ship, options)), 0)


def unbought(before: Ship | None, after: Ship, options: Options) -> str:
    """Where cargo sells, a yard may not hand a party any. Says what it would, if it would."""
    had = (Lot(lot.name, -lot.tons) for lot in (before.cargo if before else ()))
    more = merged((*after.cargo, *had)) if options.markets and after.party else ()
    return (
        f"A yard sells no cargo: {listing(manifest(more))} must come from a market." if more else ""
    )


def profit_or_loss(dollars: int, money: Callable[[int], str]) -> str:
    return f"{'a loss' if dollars < 0 else 'a profit'} of {money(abs(dollars))}"


def can_haggle_for(who: Character, ship: Ship) -> bool:
    """One of her party, aboard her or ashore."""
    return who.party == ship.party and who.ship in (None, ship.id) and not who.lost
