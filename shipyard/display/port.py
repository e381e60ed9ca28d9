"""What a ship's business in port would cost."""

import datetime
from uuid import UUID

from campaigns.viewer import Viewer
from engine.actions.quotes import Quote
from engine.core.state import State
from shipyard import tables
from shipyard.queries import consorts, ransom, trading_date
from shipyard.rules import bills, mood, port
from shipyard.rules.calendar import CHOICES, CatchUp, caught_up, days_behind, idle_wages
from shipyard.rules.catalogue import Prices
from shipyard.rules.crew import Crew
from shipyard.rules.harbours import hands_for_hire, repairable
from shipyard.rules.mood import DAYS_A_WEEK
from shipyard.rules.port import USUAL_BROADSIDES
from shipyard.rules.ship import Ship
from world.queries.markets import tariff
from world.rules.goods import Harbour
from world.rules.markets import Market, untouched
from world.rules.places import Place


class Dues(State, frozen=True, kw_only=True):
    """The quotes are for each form as it is first drawn. The yard can mend `hits` and `masts`."""

    prices: Prices
    damaged: bool
    hits: int
    masts: int
    beyond_the_yard: bool
    no_mast: bool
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
    week: Quote
    ready: Quote | None
    consort: tuple[UUID, str, Crew] | None


def dues(viewer: Viewer, lying: Ship, days: int, harbour: Harbour | None) -> Dues:
    """She is billed as she will be once she has caught up."""
    campaign, options, prices = viewer.campaign, viewer.options, tables.prices(viewer.tables)
    today = trading_date(campaign, lying)
    ship = caught_up(lying, today)

    def costing(dollars: int) -> Quote:
        return Quote((("", -dollars),) if dollars and ship.party else ())

    hits, masts = repairable(ship, harbour)
    repairs = port.repair_price(ship, hits, masts, prices)
    wages, stored = port.wages_owed(ship, prices), port.topped_up(ship, days, USUAL_BROADSIDES)
    stores = bills.quote(ship, stored, prices, options).total
    ready = caught_up(port.repaired(lying, hits, masts, prices), today)
    usual = bills.quote(ship, port.topped_up(ship, *port.USUAL_STORES), prices, options).total
    parts = {"Repairs": repairs, "Stores": usual, "Wages": port.wages_owed(ready, prices)}
    lines = tuple((part, -dollars) for part, dollars in parts.items() if dollars)
    ready_on = (f"She is ready on {viewer.day(ready.date)}.",) * (ready.date > ship.date)
    beside = [(it.id, it.name, port.taken_aboard(it, ship.crew)) for it in consorts(campaign, ship)]
    return Dues(
        prices=prices,
        damaged=bool(ship.hits_lost or ship.masts_lost) or port.set_to_rights(ship) != ship,
        hits=hits,
        masts=masts,
        beyond_the_yard=(hits, masts) != (ship.hits_lost, ship.masts_lost),
        no_mast=masts < ship.masts_lost,
        hit_price=port.repair_price(ship, 1, 0, prices),
        mast_price=port.repair_price(ship, 0, 1, prices),
        repair_price=repairs,
        repair_days=port.repair_days(hits, prices),
        unpaid=ship.unpaid,
        wages=wages,
        sale_price=port.sale_price(ship, prices),
        days=days,
        broadsides=USUAL_BROADSIDES,
        repairs=costing(repairs),
        stores=None if stored == ship else costing(stores),
        pay=costing(wages),
        sale=Quote(tuple(port.sale_lines(ship, prices, None, ransom(campaign, ship)))),
        week=costing(
            port.wages_owed(lying.after(DAYS_A_WEEK), prices) if options.life_aboard else 0
        ),
        ready=Quote(lines, ready_on) if len(lines) > 1 and ship.party and ship.in_port else None,
        consort=next((each for each in beside if each[2].hands), None),
    )


class Idle(State, frozen=True):
    """The days that a ship left in port has to catch up, and what they would add to her wages."""

    days: int
    until: datetime.date
    wages: int
    choices: dict[CatchUp, str]


def idle(viewer: Viewer, ship: Ship) -> Idle | None:
    today = trading_date(viewer.campaign, ship) if ship.party else ship.date
    if not (days := days_behind(ship, today)):
        return None
    return Idle(days, today, idle_wages(ship, today, tables.prices(viewer.tables)), CHOICES)


class Tavern(State, frozen=True, kw_only=True):
    """Each figure is None where the campaign does without that rule."""

    hands: int | None
    leave: Quote | None
    leave_days: int
    no_leave: str
    ransom: Quote | None


def tavern(viewer: Viewer, ship: Ship, place: Place | None, market: Market | None) -> Tavern | None:
    if not (ship.party and viewer.options.trade_or_life):
        return None
    sizes, hands = tariff(viewer.campaign), None
    if place and viewer.options.markets:
        hands = hands_for_hire(place, market or untouched(place), ship.date, sizes)
    price = mood.leave_price(ship, sizes.rates)
    return Tavern(
        hands=hands,
        leave=Quote((("", -price),)) if viewer.options.life_aboard else None,
        leave_days=int(sizes.rates.leave_days),
        no_leave=mood.no_leave(ship),
        ransom=Quote((("", ransom(viewer.campaign, ship)),)) if ship.prisoners else None,
    )
