"""Prices (T2), and what the parties know of them (T3).

A price is worked out when it is asked for. A port saves only what was done there.
"""

import datetime
import hashlib
import math
import zlib
from collections.abc import Mapping
from decimal import Decimal
from enum import StrEnum
from uuid import UUID, uuid5

from msgspec.structs import replace

from engine.core.state import Entity, State
from world.rules.goods import Good, Rates, Tariff
from world.rules.places import Place

DAYS_A_SWING = 21
# Beyond this, a good is no dearer for its distance.
FARTHEST = 8000


class Role(StrEnum):
    EXPORT = "export"
    WANT = "want"
    OTHER = ""


# The order in which a market is listed.
ROLES = list(Role)


class Stall(State, frozen=True, kw_only=True):
    """One good in one market. `ask` and `bid` are for the next ton, bought and sold.

    Each ton bought multiplies the ask by `step`, and each ton sold divides the bid by it. Neither
    touches the other, so nothing that a party does can move a price its own way.
    """

    good: Good
    role: Role
    ask: float
    bid: float
    step: float
    stock: float

    @property
    def on_offer(self) -> int:
        return max(math.floor(self.stock + 1e-6), 0)

    def cost(self, tons: Decimal | float) -> int:
        """Rounded up, as `proceeds` are down, so that splitting a lot gains nothing."""
        return math.ceil(round(self.ask * _series(self.step, float(tons)), 6))

    def proceeds(self, tons: Decimal | float) -> int:
        return math.floor(round(self.bid * _series(1 / self.step, float(tons)), 6))

    def after_selling(self, tons: Decimal) -> "Stall":
        return replace(self, bid=self.bid * self.step ** -float(tons))

    def affordable(self, dollars: int) -> int:
        """The most whole tons that this sum buys."""
        if dollars <= 0:
            return 0
        tons = math.log1p(dollars * (self.step - 1) / self.ask) / math.log(self.step)
        tons = min(math.floor(tons + 1e-6), self.on_offer)
        return int(tons - (self.cost(tons) > dollars))

    @property
    def prices(self) -> tuple[int, int]:
        """To buy one ton, and to sell one."""
        return math.ceil(round(self.ask, 6)), math.floor(round(self.bid, 6))


def _series(ratio: float, tons: float) -> float:
    return float((ratio**tons - 1) / (ratio - 1))


Stalls = dict[str, Stall]


class Dealt(State, frozen=True, array_like=True):
    """The tons that a market still felt on that date."""

    date: datetime.date
    bought: float = 0.0
    sold: float = 0.0

    def on(self, date: datetime.date, rates: Rates) -> "Dealt":
        left = rates.left_after((date - self.date).days)
        return Dealt(max(date, self.date), self.bought * left, self.sold * left)


class RulingKind(StrEnum):
    """What a GM can say of a good."""

    COSTS = "costs"
    FETCHES = "fetches"
    GLUT = "glut"
    SHORTAGE = "shortage"


class Ruling(State, frozen=True):
    """It stands to the end of `until`, or with none until it is lifted."""

    word: RulingKind
    price: int = 0
    until: datetime.date | None = None


class Seen(State, frozen=True):
    """To buy and to sell, by each good's key."""

    date: datetime.date
    prices: dict[str, tuple[int, int]]


class Visit(State, frozen=True, omit_defaults=True):
    """A party's stay. `percent` is what its `haggler` won. `allowed` overrules a hostile port."""

    haggler: str = ""
    percent: float = 0.0
    allowed: bool = False


class Market(Entity, frozen=True, kw_only=True, omit_defaults=True):
    """`dealt` and `rulings` are by good, and secret. `visits` are by party.

    `hired` counts hands as `bought`. Its size does not grow with the years.
    """

    place: UUID
    dealt: dict[str, Dealt] = {}
    rulings: dict[str, Ruling] = {}
    hired: Dealt | None = None
    seen: Seen | None = None
    visits: dict[UUID, Visit] = {}

    def visit(self, party: UUID | None) -> Visit:
        return self.visits.get(party, Visit()) if party else Visit()

    def with_visit(self, party: UUID, visit: Visit) -> "Market":
        return replace(self, visits=self.visits | {party: visit})

    def ruling(self, good: str, date: datetime.date) -> Ruling | None:
        found = self.rulings.get(good)
        return found if found and date <= (found.until or date) else None

    def after(self, good: str, tons: Decimal, date: datetime.date, rates: Rates) -> "Market":
        """Tons below 0 were sold to it."""
        now = self.dealt.get(good, Dealt(date)).on(date, rates)
        now = Dealt(now.date, now.bought + max(float(tons), 0), now.sold + max(-float(tons), 0))
        return replace(self, dealt=self.dealt | {good: now})

    def hands_taken(self, date: datetime.date, rates: Rates) -> Dealt:
        return (self.hired or Dealt(date)).on(date, rates)

    def noted(self, stalls: Stalls, date: datetime.date) -> "Market":
        """A party that is behind the times overwrites no later news."""
        if self.seen and self.seen.date > date:
            return self
        return replace(self, seen=Seen(date, {key: it.prices for key, it in stalls.items()}))


def market_id(place_id: UUID) -> UUID:
    return uuid5(place_id, "market")


def untouched(place: Place) -> Market:
    return Market(market_id(place.id), place.name, place=place.id)


def by_repute(place: Place, tariff: Tariff, miles: Mapping[str, float]) -> Stalls:
    """Prices as anyone could guess them. `miles` is to the nearest port that exports each good."""
    rates, size = tariff.rates, tariff.harbour(place).market_percent / 100
    roles = dict.fromkeys(tariff.listed(place.wants), Role.WANT)
    roles |= dict.fromkeys(tariff.listed(place.exports), Role.EXPORT)
    stalls = {}
    for key, good in tariff.goods.items():
        role = roles.get(good, Role.OTHER)
        price = good.price * rates.export_percent / 100
        if role is not Role.EXPORT:
            far = min(miles.get(key, 0), FARTHEST) / 1000 * rates.distance_percent / 100
            price = good.price * (1 + far) * (rates.want_percent / 100 if role else 1)
        tons = max(good.tons * size * (1 if role else rates.thin_percent / 100), 1)
        step = (1 + rates.move_percent / 100) ** (1 / tons)
        # Part of a ton is priced up to half a step better than the whole, so the gap is that wider.
        half = math.sqrt(rates.spread * step)
        stalls[key] = Stall(
            good=good, role=role, ask=price * half, bid=price / half, step=step, stock=tons
        )
    return stalls


def on_the_day(
    repute: Stalls, market: Market, date: datetime.date, secret: int, rates: Rates
) -> Stalls:
    """The true prices, before any haggling."""
    stalls = {}
    for key, usual in repute.items():
        level = 1 + _drift(secret, market.place.int, key, date) * rates.drift_percent / 100
        if ruling := market.ruling(key, date):
            level = {
                RulingKind.COSTS: ruling.price / usual.ask,
                RulingKind.FETCHES: ruling.price / usual.bid,
                RulingKind.GLUT: level * (1 - rates.glut_percent / 100),
                RulingKind.SHORTAGE: level * (1 + rates.shortage_percent / 100),
            }[ruling.word]
        dealt = market.dealt[key].on(date, rates) if key in market.dealt else None
        bought, sold = (min(dealt.bought, usual.stock), dealt.sold) if dealt else (0, 0)
        stalls[key] = replace(
            usual,
            ask=usual.ask * level * usual.step**bought,
            bid=usual.bid * level * usual.step**-sold,
            stock=usual.stock - bought,
        )
    return stalls


def _drift(secret: int, place: int, good: str, date: datetime.date) -> float:
    """From -1 to 1, gliding from one secret figure to the next."""
    swing, days = divmod(date.toordinal() + zlib.crc32(good.encode()), DAYS_A_SWING)

    def figure(number: int) -> float:
        seed = b"%d %d %s %d" % (secret, place, good.encode(), number)
        return int.from_bytes(hashlib.blake2s(seed, digest_size=2).digest()) / 32767.5 - 1

    along = days / DAYS_A_SWING
    return (1 - along) * figure(swing) + along * figure(swing + 1)


def haggled(stalls: Stalls, percent: float) -> Stalls:
    if not percent:
        return stalls
    less, more = 1 - percent / 100, 1 + percent / 100
    return {key: replace(it, ask=it.ask * less, bid=it.bid * more) for key, it in stalls.items()}


def likely_bid(usual: Stall, seen: Seen | None, date: datetime.date, rates: Rates) -> float:
    """What a party should expect on that date. Old news fades back to the port's repute."""
    if seen is None or usual.good.key not in seen.prices:
        return usual.bid
    news = seen.prices[usual.good.key][1] - usual.bid
    return usual.bid + news * rates.left_after((date - seen.date).days)


def likely(usual: Stall, seen: Seen | None, date: datetime.date, rates: Rates) -> Stall:
    return replace(usual, bid=likely_bid(usual, seen, date, rates))
