"""What a ship could make in a year of trade, for weighing a design. It reads no real price."""

from statistics import median_low
from typing import NamedTuple

from campaigns.rules.options import Options
from engine.core.state import NOBODY
from shipyard.rules.budgets import MAN_DAYS_PER_TON, free_tons
from shipyard.rules.catalogue import Prices
from shipyard.rules.port import DAYS_A_WAGE
from shipyard.rules.ship import Ship
from world.rules.goods import Tariff
from world.rules.markets import Stalls, by_repute
from world.rules.places import Place, Size
from world.rules.runs import best_venture

# A usual run, which `make balance` holds against a year of real ones.
MILES = 800
GOODS_CARRIED = 2
MILES_A_DAY_FOR_EACH_MPH = 9
DAYS_IN_PORT = 2
DAYS_A_YEAR = 365


class Earnings(NamedTuple):
    """The tons that she has for cargo, and a year's dollars from them and for her people."""

    tons: int
    takings: int
    upkeep: int

    @property
    def profit(self) -> int:
        return self.takings - self.upkeep


def usual_run(tariff: Tariff) -> tuple[Stalls, Stalls]:
    """Between two towns, in goods of middling price."""
    goods = sorted(tariff.goods.values(), key=lambda good: good.price)
    middle = median_low(range(len(goods))) if goods else 0
    names = tuple(good.name for good in goods[: middle + 1][-GOODS_CARRIED:])
    miles = dict.fromkeys(tariff.goods, MILES)
    here = Place(NOBODY, "", point=(0, 0), size=Size.TOWN, exports=names)
    there = Place(NOBODY, "", point=(0, 0), size=Size.TOWN, wants=names)
    return by_repute(here, tariff, miles), by_repute(there, tariff, miles)


def daily_upkeep(ship: Ship, prices: Prices, options: Options) -> float:
    food = ship.aboard.heads * prices.provisions / MAN_DAYS_PER_TON if options.track_stores else 0
    return float(ship.aboard.hands * prices.wages / DAYS_A_WAGE + food)


def earnings(ship: Ship, run: tuple[Stalls, Stalls], prices: Prices, options: Options) -> Earnings:
    """Whatever cargo she has now counts as room."""
    tons = max(int(free_tons(ship, options) + int(sum(lot.tons for lot in ship.cargo))), 0)
    venture, speed = best_venture(*run, tons), ship.fit.speed
    runs = DAYS_A_YEAR / (MILES / (speed * MILES_A_DAY_FOR_EACH_MPH) + DAYS_IN_PORT) if speed else 0
    upkeep = DAYS_A_YEAR * daily_upkeep(ship, prices, options)
    return Earnings(tons, round(runs * (venture.proceeds - venture.cost)), round(upkeep))
