"""Keeping ships' dates and places in step with each other (W2)."""

import datetime
from itertools import combinations
from uuid import UUID

from campaigns.context import ActionContext
from campaigns.models import Campaign
from engine.actions.runner import action
from engine.core.state import Refusal
from engine.core.words import count, listing
from engine.models.stamps import kept_if_current
from engine.viewer import For
from shipyard import tables
from shipyard.models import ShipRow
from shipyard.rules.calendar import CatchUp, caught_up, days_behind, idle_wages
from shipyard.rules.ship import Ship
from world.charts import miles_between, on_itinerary
from world.gazetteer import gazetteer
from world.rules.locations import SIGHT, Location
from world.rules.traffic import noon_of

CHOICES = {
    CatchUp.WITH_WAGES: "Catch up, and owe the wages",
    CatchUp.UNPAID: "Catch up, and waive the wages",
    CatchUp.NOT_AT_ALL: "Waive the days too",
}
# Most pages ask, so it is built once.
_DATES = (
    ShipRow.objects.filter(gone=False, party_date__isnull=False)
    .order_by("-party_date")
    .values_list("party_date", flat=True)
)


def campaign_date(campaign: Campaign) -> datetime.date:
    """The latest date that any party has reached."""
    return _latest_date(campaign) or campaign.options.first_day


def trading_date(campaign: Campaign, ship: Ship) -> datetime.date:
    """Her own, or the campaign's if she has days in port to catch up."""
    today = campaign_date(campaign) if ship.in_port else ship.date
    return today if days_behind(ship, today) else ship.date


def typed_date(campaign: Campaign, typed: str, field: str) -> datetime.date | None:
    """A date in the campaign's own calendar, if one was typed."""
    return campaign.options.calendar.read(typed, campaign_date(campaign), field) if typed else None


def began_calendar(campaign: Campaign) -> bool:
    return _latest_date(campaign) is not None


def _latest_date(campaign: Campaign) -> datetime.date | None:
    return kept_if_current(
        campaign, ShipRow, "date", lambda: _DATES.filter(campaign_id=campaign.pk).first()
    )


def catch_up(ctx: ActionContext, *ships: Ship, until: datetime.date | None = None) -> list[Ship]:
    """These ships, with any left in port brought up to the campaign's date as the GM chooses."""
    if not any(ship.party and ship.in_port for ship in ships):
        return list(ships)
    until = until or campaign_date(ctx.campaign)
    behind = [ship for ship in ships if days_behind(ship, until)]
    if not behind:
        return list(ships)
    if not ctx.viewer.is_gm:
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
    ctx.put(ship := caught_up(ship, until, how))
    return ship


@action("shipyard.bring_to_date", For.GM)
def bring_to_date(ctx: ActionContext, ship_id: UUID, how: CatchUp) -> None:
    """The same choice, made before she is used."""
    ship, until = ctx.get(ShipRow, ship_id), campaign_date(ctx.campaign)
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


def located(campaign: Campaign, ship: Ship, date: datetime.date) -> Location:
    """Where she is at noon on that date, if she keeps an itinerary; or else where she lies."""
    if ship.itinerary and (itinerary := gazetteer(campaign).traffic.get(ship.itinerary)):
        return on_itinerary(itinerary, noon_of(date))
    return ship.location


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
