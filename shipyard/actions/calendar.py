"""Keeping ships' dates and places in step with each other (W2)."""

import datetime
from itertools import combinations
from uuid import UUID

from campaigns.context import ActionContext
from engine.actions.runner import action
from engine.core.state import Refusal
from engine.core.words import count, listing
from engine.viewer import For
from shipyard import tables
from shipyard.models import ShipRow
from shipyard.queries import (
    consorts,
    located,
    party_date,
)
from shipyard.rules.calendar import CHOICES, CatchUp, caught_up, days_behind, idle_wages
from shipyard.rules.ship import Ship
from world.queries.charts import miles_between
from world.rules.locations import SIGHT


def catch_up(ctx: ActionContext, *ships: Ship, until: datetime.date | None = None) -> list[Ship]:
    """These ships, with any left in port brought up to their party's date as the GM chooses.

    Nobody is asked about days that she has shared with a consort in the same port.
    """
    if not any(ship.party and ship.in_port for ship in ships):
        return list(ships)
    until = until or max(party_date(ctx.campaign, ship.party) for ship in ships if ship.party)
    behind = [ship for ship in ships if days_behind(ship, until)]
    if not behind:
        return list(ships)
    shared = all(until in (it.date for it in consorts(ctx.campaign, ship)) for ship in behind)
    if shared or not ctx.viewer.is_gm:
        return [_caught_up(ctx, s, until, CatchUp.WITH_WAGES) if s in behind else s for s in ships]
    prices = tables.prices(ctx.tables)
    lain = listing(_has_lain(ship, until) for ship in behind)
    wages = ctx.viewer.money(sum(idle_wages(ship, until, prices) for ship in behind))
    question = f"It is {ctx.viewer.day(until)}. {lain}. Catching up adds {wages} in wages."
    options = {str(key): label for key, label in CHOICES.items()}
    how = CatchUp(ctx.ask_gm(question, options, CatchUp.WITH_WAGES.value))
    return [_caught_up(ctx, ship, until, how) if ship in behind else ship for ship in ships]


def _has_lain(ship: Ship, until: datetime.date) -> str:
    return f"{ship.name} has lain {count(days_behind(ship, until), 'day')} in port"


def _caught_up(ctx: ActionContext, ship: Ship, until: datetime.date, how: CatchUp) -> Ship:
    lain = _has_lain(ship, until)
    wages = ctx.viewer.money(idle_wages(ship, until, tables.prices(ctx.tables)))
    told = {
        CatchUp.WITH_WAGES: f"{lain}, and owes {wages} more in wages.",
        CatchUp.UNPAID: f"{lain}. The GM waives {wages} in wages.",
        CatchUp.NOT_AT_ALL: f"{ship.name} keeps her own date, {ctx.viewer.day(ship.date)}.",
    }
    ctx.say(told[how])
    ctx.put(later := caught_up(ship, until, how))
    ctx.idle_days[ship.id] = (later.unpaid - ship.unpaid) // (ship.aboard.hands or 1)
    return later


@action("shipyard.bring_to_date", For.GM)
def bring_to_date(ctx: ActionContext, ship_id: UUID, how: CatchUp) -> None:
    """The same choice, made before she is used."""
    ship = ctx.get(ShipRow, ship_id)
    until = party_date(ctx.campaign, ship.party)
    if not days_behind(ship, until):
        raise Refusal(f"{ship.name} has no days to catch up.")
    ctx.begin(f"{ship.name}: days in port", ship.id)
    _caught_up(ctx, ship, until, how)


def bring_together(ctx: ActionContext, *ships: Ship) -> list[Ship]:
    """Ships that are to meet, once any in port have caught up. A gap needs the GM's word."""
    under_way = [ship.date for ship in ships if ship.party and not ship.in_port]
    met = catch_up(ctx, *ships, until=max(under_way, default=None))
    for one, other in combinations(met, 2):
        if gap := _gap(ctx, one, other):
            ctx.confirm(f"{one.name} and {other.name} are {gap}. Go on?", "Let them meet")
            break
    return met


def _gap(ctx: ActionContext, one: Ship, other: Ship) -> str:
    if (one.voyage and one.voyage == other.voyage) or (one.battle and one.battle == other.battle):
        return ""
    gaps = []
    date = (one if one.party else other).date
    miles = miles_between(ctx.campaign, *(located(ctx.campaign, s, date) for s in (one, other)))
    if miles is None:
        gaps.append("in different places")
    elif miles > SIGHT:
        gaps.append(f"{count(round(miles), 'mile')} apart")
    # No date is kept for a ship of the GM's that is not sailing.
    if one.date != other.date and all(ship.party or ship.voyage for ship in (one, other)):
        gaps.append(f"{count(abs((one.date - other.date).days), 'day')} apart")
    return listing(gaps)
