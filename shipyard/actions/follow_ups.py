"""What follows when a party's ship comes into port, lies there or leaves, by whatever action."""

import datetime
from uuid import UUID

from campaigns.context import ActionContext
from engine.core.names import same_name
from shipyard.actions.harbour import open_market
from shipyard.actions.market import note_prices
from shipyard.models import MotionRow, ShipRow
from shipyard.rules import mood
from shipyard.rules.motions import Business
from shipyard.rules.ship import Ship
from world.queries.charts import harbour_at
from world.queries.gazetteer import gazetteer
from world.queries.markets import life_aboard
from world.rules.goods import Rates, has_market
from world.rules.markets import Visit
from world.rules.places import Place

# No crew is the worse for more.
LONGEST_STAY = 3650


def follow_party_ships(ctx: ActionContext) -> None:
    if not ctx.options.trade_or_life:
        return
    ships = [
        (each.before if isinstance(each.before, Ship) else None, ship)
        for each in ctx.changes()
        if isinstance(ship := each.after, Ship) and ship.party and not ship.fate
    ]
    rates = life_aboard(ctx.campaign) if ships else None
    for before, ship in ships:
        was = before if before and before.party else None
        if ctx.options.markets:
            _see_prices(ctx, was, ship)
        if was and rates:
            _keep_the_crew(ctx, was, ship, rates)
            if _moved(was, ship):
                _lapse(ctx, ship)


def _moved(before: Ship, ship: Ship) -> bool:
    return not same_name(before.location.harbour, ship.location.harbour)


def _see_prices(ctx: ActionContext, before: Ship | None, ship: Ship) -> None:
    """T3: as she comes in, as the days pass, and as she leaves."""
    world = gazetteer(ctx.campaign)
    left, here = before and harbour_at(world, before.location), harbour_at(world, ship.location)
    if before and left and left != here:
        # Her first day at sea has moved her date on already.
        _note(ctx, left, before.date if before.voyage else ship.date)
    if here and here != left:
        _note(ctx, here, ship.date, None if _in_company(ctx, ship, here) else ship.party)
    elif here and before and before.date != ship.date:
        _note(ctx, here, ship.date)


def _note(ctx: ActionContext, place: Place, date: datetime.date, newly: UUID | None = None) -> None:
    """A party that is `newly` come begins a visit."""
    market = open_market(ctx, place)
    if newly and newly in market.visits:
        ctx.put(market := market.with_visit(newly, Visit()))
    if has_market(place):
        note_prices(ctx, place, market, date)


def _in_company(ctx: ActionContext, ship: Ship, place: Place) -> bool:
    """Whether her party had a ship there before this action."""
    saved, world = ShipRow.all(ctx.campaign, party=ship.party, fate=""), gazetteer(ctx.campaign)
    return any(harbour_at(world, each.location) == place for each in saved)


def _keep_the_crew(ctx: ActionContext, before: Ship, ship: Ship, rates: Rates) -> None:
    """C1, in port. A voyage counts her days at sea itself."""
    company, roller = ship.company, ctx.roller
    if not ship.unpaid and (company.days_unpaid or company.aggrieved):
        ship = mood.paid(ship, roller)
    elif not before.voyage and ship.unpaid > before.unpaid and before.aboard.hands:
        # Days that she only caught up gave nobody a chance to pay her.
        owed = (ship.unpaid - before.unpaid) // before.aboard.hands - ctx.idle_days.get(ship.id, 0)
        days = min(max(owed, 0), LONGEST_STAY)
        passed = mood.after_days_in_port if ship.date > before.date else mood.unpaid_for
        ship = passed(ship, days, rates, roller)
    if ship.location.harbour and _moved(before, ship):
        ship = mood.in_from_sea(ship, rates, roller) if before.voyage else mood.in_a_new_port(ship)
    ctx.put(ship)


def _lapse(ctx: ActionContext, ship: Ship) -> None:
    """A purchase is for the port where it was proposed, and a route ends where she has come."""
    here = harbour_at(gazetteer(ctx.campaign), ship.location)
    for motion in ctx.peek(MotionRow, ship=ship.id):
        if motion.business is not Business.ROUTE or (here and here.id == motion.place):
            ctx.remove(ctx.rely_on(MotionRow, motion.id))
            ctx.notify(motion.author, f"Your proposal to {motion.words} has lapsed.")
