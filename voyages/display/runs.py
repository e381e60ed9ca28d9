"""Runs from a port, ranked by what a party knows: the prices it has seen, and ports' repute."""

import datetime
import math
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple
from uuid import UUID

from campaigns.models import Campaign
from campaigns.rules.calendar import later
from shipyard.queries import hostile
from shipyard.rules.budgets import MAN_DAYS_PER_TON, free_tons
from shipyard.rules.catalogue import Prices
from shipyard.rules.deals import Quay, lots_by_good
from shipyard.rules.earnings import daily_upkeep
from shipyard.rules.ship import Ship
from world.atlas import find_sea
from world.queries.gazetteer import Gazetteer, gazetteer
from world.queries.markets import likely_at, neighbours
from world.rules.charts import EARTH, charts_of
from world.rules.geometry import Point
from world.rules.markets import Market, Seen
from world.rules.places import Place
from world.rules.runs import Venture, best_venture
from world.rules.usual import Sailer

MAX_OUTLETS = 120
# For finding the port from the landfall, and for the part of a day in which she comes in.
DAYS_TO_COME_IN = 1.5
# She keeps room and money for this many times her usual days of food.
FOOD_MARGIN = 1.5


class Run(NamedTuple):
    """`carried` is what the cargo that she has already should gain there."""

    place: Place
    seen: Seen | None
    days: int
    venture: Venture
    carried: int
    upkeep: int

    @property
    def profit(self) -> int:
        return self.venture.proceeds - self.venture.cost + self.carried - self.upkeep

    @property
    def daily(self) -> int:
        return round(self.profit / self.days)


def ranked_runs(
    campaign: Campaign,
    ship: Ship,
    chest: int,
    quay: Quay,
    markets: Mapping[UUID, Market],
    sailer: Sailer,
    prices: Prices,
) -> list[Run]:
    """Best first. Of the other ports' markets it reads only what has been `seen`."""
    world, options, here = gazetteer(campaign), campaign.options, quay.place
    seen = {uid: each.seen for uid, each in markets.items() if each.seen}
    near = [it for it in neighbours(campaign, here) if not hostile(world.known, it, ship.party)]
    outlets = sorted(near, key=lambda it: it.id not in seen)[:MAX_OUTLETS]
    lots = {key: lot for key, lot in lots_by_good(ship, quay.tariff).items() if key in quay.stalls}
    worth = {key: max(lot.cost, quay.stalls[key].proceeds(lot.tons)) for key, lot in lots.items()}
    room, upkeep, runs = float(free_tons(ship, options)), daily_upkeep(ship, prices, options), []
    for place, sailing in zip(
        outlets, days_to(world, here, outlets, sailer, quay.date), strict=True
    ):
        if math.isinf(sailing):
            continue
        days = round(sailing + DAYS_TO_COME_IN)
        there, carried = likely_at(campaign, place, seen.get(place.id), later(quay.date, days)), 0
        for key, lot in lots.items():
            if (gain := there[key].proceeds(lot.tons) - worth[key]) > 0:
                there, carried = there | {key: there[key].after_selling(lot.tons)}, carried + gain
        short = FOOD_MARGIN * days * ship.aboard.heads - float(ship.provisions)
        food = max(short, 0) / MAN_DAYS_PER_TON if options.track_stores else 0
        money = chest - food * float(prices.provisions)
        venture = best_venture(quay.stalls, there, math.floor(room - food), money)
        if venture.tons or carried:
            runs.append(
                Run(place, seen.get(place.id), days, venture, carried, round(days * upkeep))
            )
    # Among runs that lose money, a long one must not look the better for being long.
    return sorted(runs, key=lambda run: (-max(run.daily, 0), -run.profit))


def days_to(
    world: Gazetteer, start: Place, ends: list[Place], sailer: Sailer, date: datetime.date
) -> list[float]:
    """At her usual speed, each on the most detailed chart that has a way."""
    days = dict.fromkeys((each.id for each in ends), math.inf)
    for key in charts_of(start.chart):
        sea = world.sea(key)
        wanted = [it for it in ends if math.isinf(days[it.id]) and sea.holds(it.point)]
        if not (wanted and sea.holds(start.point)):
            continue
        if start.chart == EARTH:
            here, *points = (_anchorage(world, key, each) for each in (start, *wanted))
            found = _by_the_lanes(key, here, tuple(points), sailer, date.replace(day=15))
        else:
            ways = ([start.point, each.point] for each in wanted)
            found = [sailer.marks(way, date, sea.surface)[-1][0] for way in ways]
        days |= dict(zip((each.id for each in wanted), found, strict=True))
    return list(days.values())


def _anchorage(world: Gazetteer, key: str, place: Place) -> Point:
    return world.cached(
        ("anchorage", key, place.id), lambda: world.sea(key).anchorage(place.port).point
    )


@lru_cache(maxsize=256)
def _by_the_lanes(
    key: str, start: Point, ends: tuple[Point, ...], sailer: Sailer, date: datetime.date
) -> list[float]:
    """Kept, since every deal ranks the runs again."""
    lanes = find_sea(key).lanes
    assert lanes
    return lanes().days_to(start, list(ends), sailer, date)
