"""What a ship or a change to one costs (S9, S10, S12, S16). The quote is the charge."""

import math
from collections import Counter
from collections.abc import Collection, Iterator
from decimal import Decimal
from fractions import Fraction

from campaigns.rules.options import Options
from engine.core.state import State
from engine.core.words import count, number
from shipyard.rules.budgets import MAN_DAYS_PER_TON, SHOT_POUNDS_PER_TON, berth_tons
from shipyard.rules.catalogue import Hull, Modification, Prices
from shipyard.rules.fit import Fit
from shipyard.rules.ship import Ship


class Charge(State, frozen=True):
    """A line of a bill. Below 0, the yard pays."""

    key: str
    label: str
    dollars: int
    rule: str
    waived: bool = False


class Bill(State, frozen=True):
    charges: tuple[Charge, ...] = ()

    @property
    def total(self) -> int:
        return sum(charge.dollars for charge in self.charges if not charge.waived)


_Line = tuple[str, str, Decimal | Fraction | int, str]


def quote(
    before: Ship | None,
    after: Ship,
    prices: Prices,
    options: Options,
    waived: Collection[str] = (),
) -> Bill:
    """The bill for laying a ship down, or for changing her from `before`. Part dollars round up."""
    lines = [
        *(_refit(before.fit, after.fit, prices, options) if before else _new(after.fit, prices)),
        *_modifications(before.fit if before else None, after.fit),
        *_boats(before.boats if before else (), after.boats, prices),
        *(_stores(before, after, prices) if options.track_stores else ()),
    ]
    return Bill(
        tuple(
            Charge(key, label, math.ceil(dollars), rule, key in waived)
            for key, label, dollars, rule in lines
            if dollars
        )
    )


def percent_of(dollars: Decimal | int, percent: Decimal | int) -> Decimal:
    return Decimal(dollars) * percent / 100


def gun_resale(ge: Decimal, prices: Prices) -> Decimal:
    return percent_of(ge * prices.gun, prices.gun_resale_percent)


def modification_price(modification: Modification, hull: Hull) -> Decimal:
    return percent_of(hull.price, modification.price_percent)


def _new(fit: Fit, prices: Prices) -> Iterator[_Line]:
    yield "hull", f"{fit.hull.name} hull", fit.hull.price, "S9"
    yield "guns", f"{count(fit.rating, 'gun')}, {number(fit.ge)} GE", fit.ge * prices.gun, "S2"


def _refit(before: Fit, after: Fit, prices: Prices, options: Options) -> Iterator[_Line]:
    """Yard work is charged on the larger of the tons taken out and the tons put in."""
    guns: Counter[str] = Counter()
    for fit, sign in ((before, -1), (after, 1)):
        for battery in fit.batteries:
            guns[battery.cannon.key] += sign * battery.count
    kinds = {each.cannon.key: each.cannon for each in before.batteries + after.batteries}
    work = [
        (f"yard.{key}", f"{abs(more)} × {kinds[key].name}", more * kinds[key].ge)
        for key, more in sorted(guns.items(), key=lambda each: kinds[each[0]].pounds)
    ]
    if berths := after.berths - before.berths:
        tons = Decimal(max(berth_tons(abs(berths), options), 1)).copy_sign(berths)
        work.append(("yard.berths", count(abs(berths), "berth"), tons))
    sign, way = (1, "in") if sum(tons for _, _, tons in work) >= 0 else (-1, "out")
    for key, what, tons in work:
        if sign * tons > 0:
            label = f"Yard work: {what} {way}, {number(abs(tons))} t"
            yield key, label, abs(tons) * prices.yard_work, "S10"
    gain = after.ge - before.ge
    if gain > 0:
        yield "guns", f"New cannon, {number(gain)} GE", gain * prices.gun, "S10"
    else:
        yield "guns", f"Cannon sold, {number(-gain)} GE", gun_resale(gain, prices), "S10"


def _modifications(before: Fit | None, after: Fit) -> Iterator[_Line]:
    """Only a new hull is cheaper for its Hindrances. Curing one costs what it saved."""
    had = before.modifications if before else ()
    for each in after.modifications:
        price = modification_price(each, after.hull)
        if each not in had and (price > 0 or before is None):
            yield f"fit.{each.key}", each.name, price, "S12"
    for each in had:
        if each not in after.modifications and each.price_percent < 0:
            cure = -modification_price(each, after.hull)
            yield f"fit.{each.key}", f"Curing {each.name}", cure, "S12"


def _boats(before: tuple[Hull, ...], after: tuple[Hull, ...], prices: Prices) -> Iterator[_Line]:
    change = Counter(boat.key for boat in after)
    change.subtract(boat.key for boat in before)
    for boat in {boat.key: boat for boat in before + after}.values():
        key, more = f"boat.{boat.key}", change[boat.key]
        if more > 0:
            yield key, f"{more} × {boat.name}", more * boat.price, "S1"
        else:
            refund = percent_of(more * boat.price, prices.ship_resale_percent)
            yield key, f"{-more} × {boat.name} sold", refund, "S16"


def _stores(before: Ship | None, after: Ship, prices: Prices) -> Iterator[_Line]:
    food = max(after.provisions - (before.provisions if before else 0), Decimal(0))
    price = Fraction(food * prices.provisions) / MAN_DAYS_PER_TON
    yield "provisions", f"Provisions, {count(food, 'man-day')}", price, "S16"
    shot = max(after.shot - (before.shot if before else 0), 0)
    price = Fraction(shot * prices.shot) / SHOT_POUNDS_PER_TON
    yield "shot", f"Shot, {number(shot)} lb", price, "S16"
