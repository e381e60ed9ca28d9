"""What a ready-made ship carries: the trade of her route, and some coin (T5)."""

import datetime
import math
from decimal import Decimal

from msgspec.structs import replace

from campaigns.rules.options import Options
from engine.core.dice import Chance
from shipyard.rules.budgets import free_tons
from shipyard.rules.cargo import merged
from shipyard.rules.crew import apportion
from shipyard.rules.ship import Lading, Lot, Ship
from world.rules.goods import Tariff
from world.rules.places import Place

PORTS_NEAR = 6
# A good that is wanted where she is bound takes this many times the room of another.
WANTED = 4


def likely_route(ports: list[Place], tariff: Tariff, chance: Chance) -> tuple[Place, Place | None]:
    """`ports` export something, and come nearest first. A larger one is likelier."""
    near = [port for port in ports[:PORTS_NEAR] for _ in range(port.size)]
    origin = near[int(chance() * len(near))]
    cargo = set(tariff.listed(origin.exports))
    buyers = [it for it in ports if it is not origin and cargo & set(tariff.listed(it.wants))]
    return origin, buyers[int(chance() * len(buyers[:PORTS_NEAR]))] if buyers else None


def laden(
    ship: Ship,
    origin: Place,
    bound_for: Place | None,
    date: datetime.date,
    tariff: Tariff,
    chance: Chance,
) -> Ship:
    """With her usual tons of what that port exports, in place of whatever she carried."""
    empty, goods = replace(ship, cargo=()), tariff.listed(origin.exports)
    usual = ship.lading.tons if ship.lading else math.floor(sum(lot.tons for lot in ship.cargo))
    wanted = tariff.listed(bound_for.wants) if bound_for else []
    weights = [round(100 * (0.5 + chance()) * (WANTED if it in wanted else 1)) for it in goods]
    shares = apportion(min(usual, math.floor(free_tons(empty, Options()))), weights)
    coin = ship.fit.hull.price * tariff.rates.coin_percent / 100 * (0.5 + chance())
    return replace(
        ship,
        cargo=merged(Lot(it.name, Decimal(tons)) for it, tons in zip(goods, shares, strict=True)),
        coin=round(coin),
        lading=Lading(usual, date, origin.id, bound_for.id if bound_for else None),
    )
