"""The party's chest and ledger, which the whole table may read, and what a ship owes."""

from django.db.models import Q

from campaigns.journal import history
from campaigns.models import PartyRow
from campaigns.rules.party import Party
from campaigns.rules.state import State
from campaigns.viewer import Viewer
from shipyard.actions.chest import LEDGER, Posting
from shipyard.rules import port
from shipyard.rules.catalogue import Prices
from shipyard.rules.ship import Ship

LEDGER_PAGE = 40


def party(viewer: Viewer) -> Party:
    return PartyRow.all(viewer.campaign)[0]


class Ledger(State, frozen=True):
    lines: list[tuple[str, Posting]]
    older: str


def ledger(viewer: Viewer, before: str) -> Ledger:
    leaf = history.leaf(viewer, history.records(viewer, kind=LEDGER), before, LEDGER_PAGE)
    return Ledger([(each.title, each.data(Posting)) for each in leaf.paragraphs], leaf.older)


def without_ledger(records: Q) -> Q:
    """For a log: the action that made a posting has told of it already."""
    return records & ~Q(kind=LEDGER)


class Dues(State, frozen=True, kw_only=True):
    """The prices of a ship's business in port."""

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
