"""A ship that was left in port while her party's date moved on (W2)."""

import datetime
from enum import StrEnum

from msgspec.structs import replace

from shipyard.rules.catalogue import Prices
from shipyard.rules.port import set_to_rights, wages_owed
from shipyard.rules.ship import Ship


class CatchUp(StrEnum):
    WITH_WAGES = "wages"
    UNPAID = "unpaid"
    NOT_AT_ALL = "stay"


def days_behind(ship: Ship, today: datetime.date) -> int:
    """None are due from a ship of the GM's, or from one that the GM has excused until today."""
    if not (ship.party and ship.in_port) or (ship.excused and ship.excused >= today):
        return 0
    return max((today - ship.date).days, 0)


def caught_up(ship: Ship, today: datetime.date, how: CatchUp = CatchUp.WITH_WAGES) -> Ship:
    if not days_behind(ship, today):
        return ship
    if how is CatchUp.NOT_AT_ALL:
        return replace(ship, excused=today)
    # Days that the GM has waived before stay unpaid.
    paid_from = max(ship.date, ship.excused or ship.date) if how is CatchUp.WITH_WAGES else today
    return replace(set_to_rights(ship), date=paid_from).after((today - paid_from).days)


def idle_wages(ship: Ship, today: datetime.date, prices: Prices) -> int:
    """What catching up would add to the wages that she owes."""
    return wages_owed(caught_up(ship, today), prices) - wages_owed(ship, prices)


CHOICES = {
    CatchUp.WITH_WAGES: "Catch up, and owe the wages",
    CatchUp.UNPAID: "Catch up, and waive the wages",
    CatchUp.NOT_AT_ALL: "Waive the days too",
}
