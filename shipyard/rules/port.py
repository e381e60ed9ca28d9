"""Repairs, wages, trade and shares (S16)."""

import math
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from msgspec.structs import replace

from campaigns.rules.state import Refusal, State
from campaigns.rules.words import count, number
from shipyard.rules.bills import modification_price, percent_of
from shipyard.rules.catalogue import Prices
from shipyard.rules.ship import Lot, Ship

DAYS_A_WAGE = 30
MOST_LOTS = 40


def repair_price(ship: Ship, hits: int, masts: int, prices: Prices) -> int:
    percent = hits * prices.hit_repair_percent + masts * prices.mast_repair_percent
    return math.ceil(percent_of(ship.fit.hull.price, percent))


def repair_days(hits: int, prices: Prices) -> int:
    return math.ceil(hits * prices.hit_repair_days)


def set_to_rights(ship: Ship) -> Ship:
    """Save, rigging and rudder come back free in port."""
    return replace(ship, save_lost=0, rigging_cut=False, rudder_jammed=False)


def repaired(ship: Ship, hits: int, masts: int, prices: Prices) -> Ship:
    if hits > ship.hits_lost:
        raise Refusal(f"She has lost only {count(ship.hits_lost, 'Hit')}.", "hits")
    if masts > ship.masts_lost:
        raise Refusal(f"She has lost only {count(ship.masts_lost, 'mast')}.", "masts")
    mended = replace(set_to_rights(ship).damaged(-hits), masts_lost=ship.masts_lost - masts)
    return mended.after(repair_days(hits, prices))


def wages_owed(ship: Ship, prices: Prices) -> int:
    return math.ceil(Fraction(ship.unpaid * prices.wages) / DAYS_A_WAGE)


def sale_price(ship: Ship, prices: Prices) -> int:
    """Hindrances count against her, or a ship could be sold for more than she cost."""
    fit = ship.fit
    flaws = sum(min(modification_price(each, fit.hull), Decimal(0)) for each in fit.modifications)
    worth = percent_of(fit.hull.price + flaws + fit.ge * prices.gun, prices.ship_resale_percent)
    return max(math.floor(worth) - repair_price(ship, ship.hits_lost, ship.masts_lost, prices), 0)


def with_cargo(ship: Ship, name: str, tons: Decimal, field: str = "tons") -> Ship:
    """Add tons to the lot of that name, whatever its case, or with a negative number take them."""
    lots = {lot.name.casefold(): lot for lot in ship.cargo}
    held = lots.get(name.casefold(), Lot(name, Decimal(0)))
    if held.tons + tons < 0:
        raise Refusal(f"{ship.name} carries only {number(held.tons)} t of {held.name}.", field)
    lots[name.casefold()] = Lot(held.name, held.tons + tons)
    cargo = tuple(lot for lot in lots.values() if lot.tons)
    if len(cargo) > max(MOST_LOTS, len(ship.cargo)):
        raise Refusal(f"A ship carries {MOST_LOTS} lots of cargo at most.", field)
    return replace(ship, cargo=cargo)


class Share(State, frozen=True):
    """So many `heads`, each of whom takes `weight` shares."""

    name: str
    heads: int
    weight: Decimal


def divide(dollars: int, shares: Sequence[Share]) -> list[int]:
    """What each head takes, in whole dollars. The remainder is not paid out."""
    whole = Fraction(sum(share.heads * share.weight for share in shares))
    if not whole:
        raise Refusal("Give at least one person a share.")
    return [math.floor(dollars * Fraction(share.weight) / whole) for share in shares]
