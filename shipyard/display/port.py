"""What a ship's business in port would cost."""

import datetime

from campaigns.rules.options import Options
from campaigns.viewer import Viewer
from engine.actions.quotes import Quote
from engine.core.state import State
from shipyard import tables
from shipyard.actions.calendar import CHOICES, campaign_date
from shipyard.rules import bills, port
from shipyard.rules.calendar import CatchUp, days_behind, idle_wages
from shipyard.rules.catalogue import Prices
from shipyard.rules.ship import Ship

USUAL_DAYS = 30
USUAL_BROADSIDES = 20


class Dues(State, frozen=True, kw_only=True):
    """The quotes are for each form as it is first drawn."""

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
    days: int
    broadsides: int
    repairs: Quote
    stores: Quote | None
    pay: Quote
    sale: Quote


def dues(ship: Ship, prices: Prices, options: Options, days: int = USUAL_DAYS) -> Dues:
    def costing(dollars: int) -> Quote:
        return Quote((("", -dollars),) if dollars and ship.party else ())

    repairs = port.repair_price(ship, ship.hits_lost, ship.masts_lost, prices)
    wages, stored = port.wages_owed(ship, prices), port.topped_up(ship, days, USUAL_BROADSIDES)
    stores = bills.quote(ship, stored, prices, options).total
    return Dues(
        prices=prices,
        hits_lost=ship.hits_lost,
        masts_lost=ship.masts_lost,
        free_repairs=port.set_to_rights(ship) != ship,
        hit_price=port.repair_price(ship, 1, 0, prices),
        mast_price=port.repair_price(ship, 0, 1, prices),
        repair_price=repairs,
        repair_days=port.repair_days(ship.hits_lost, prices),
        unpaid=ship.unpaid,
        wages=wages,
        sale_price=port.sale_price(ship, prices),
        days=days,
        broadsides=USUAL_BROADSIDES,
        repairs=costing(repairs),
        stores=None if stored == ship else costing(stores),
        pay=costing(wages),
        sale=Quote(tuple(port.sale_lines(ship, prices))),
    )


class Idle(State, frozen=True):
    """The days that a ship left in port has to catch up, and what they would add to her wages."""

    days: int
    until: datetime.date
    wages: int
    choices: dict[CatchUp, str]


def idle(viewer: Viewer, ship: Ship) -> Idle | None:
    if not (viewer.is_gm and ship.party and ship.in_port):
        return None
    today = campaign_date(viewer.campaign)
    days = days_behind(ship, today)
    return Idle(days, today, idle_wages(ship, today, tables.prices()), CHOICES) if days else None
