"""Repairs, stores, wages, a ship's sale and shares (S16)."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from msgspec.structs import replace

from campaigns.rules.party import Share
from engine.core.state import Refusal
from engine.core.words import count
from shipyard.rules.bills import modification_price, percent_of
from shipyard.rules.budgets import berths_available, berths_needed
from shipyard.rules.catalogue import Prices
from shipyard.rules.crew import Crew
from shipyard.rules.plans import provisioned, with_shot
from shipyard.rules.ship import Ship

DAYS_A_WAGE = 30
USUAL_DAYS, USUAL_BROADSIDES = USUAL_STORES = 30, 20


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


def sale_lines(
    ship: Ship, prices: Prices, price: int | None = None, ransom: int = 0
) -> list[tuple[str, int]]:
    """The ledger's lines for selling her, at her worth or at a `price`."""
    lines = [
        (f"{ship.name} sold", sale_price(ship, prices) if price is None else price),
        (f"Ransom of {count(ship.prisoners, 'prisoner')}", ransom),
        (f"{ship.name}: last wages", -wages_owed(ship, prices)),
    ]
    return [(purpose, dollars) for purpose, dollars in lines if dollars]


def with_berths_for(ship: Ship, people: Crew, most: int | None = None) -> Crew:
    """As many of these hands as she has berths for, and at `most` so many."""

    def too_many(hands: int) -> bool:
        fuller = replace(ship, crew=ship.crew + people.share(hands))
        return berths_needed(fuller) > max(berths_available(ship), berths_needed(ship))

    offered = range(1, (people.hands if most is None else min(people.hands, most)) + 1)
    return people.share(bisect_left(offered, True, key=too_many))


def taken_aboard(ship: Ship, people: Crew) -> Crew:
    """Those with berths. A prize crew all serve as sailors, so spare ones go back to the guns."""
    coming, short = with_berths_for(ship, people), wanting(ship)
    spare = min(max(coming.sailors - short.sailors, 0), max(short.gunners - coming.gunners, 0))
    return coming + Crew(-spare, spare)


def wanting(ship: Ship) -> Crew:
    """The sailors and gunners that she lacks."""
    fit, crew = ship.fit, ship.crew
    return Crew(max(fit.full_crew - crew.sailors, 0), max(fit.gunners_needed - crew.gunners, 0))


def topped_up(ship: Ship, days: int = 0, broadsides: int = 0) -> Ship:
    """With at least so many days of food and broadsides of shot."""
    return replace(
        ship,
        provisions=max(ship.provisions, provisioned(ship, days).provisions),
        shot=max(ship.shot, with_shot(ship, broadsides).shot),
    )


def divide(dollars: int, shares: Sequence[Share]) -> list[int]:
    """What each head takes, in whole dollars. The remainder is not paid out."""
    whole = Fraction(sum(share.heads * share.weight for share in shares))
    if not whole:
        raise Refusal("Give at least one person a share.")
    return [math.floor(dollars * Fraction(share.weight) / whole) for share in shares]
