"""What a ship's business in port would cost."""

from campaigns.rules.state import State
from shipyard.rules import port
from shipyard.rules.catalogue import Prices
from shipyard.rules.ship import Ship


class Dues(State, frozen=True, kw_only=True):
    prices: Prices
    hits_lost: int
    masts_lost: int
    free_repairs: bool
    hit_price: int
    mast_price: int
    repair_price: int
    repair_days: int
    unpaid: int
    wages: int
    sale_price: int


def dues(ship: Ship, prices: Prices) -> Dues:
    return Dues(
        prices=prices,
        hits_lost=ship.hits_lost,
        masts_lost=ship.masts_lost,
        free_repairs=port.set_to_rights(ship) != ship,
        hit_price=port.repair_price(ship, 1, 0, prices),
        mast_price=port.repair_price(ship, 0, 1, prices),
        repair_price=port.repair_price(ship, ship.hits_lost, ship.masts_lost, prices),
        repair_days=port.repair_days(ship.hits_lost, prices),
        unpaid=ship.unpaid,
        wages=port.wages_owed(ship, prices),
        sale_price=port.sale_price(ship, prices),
    )
