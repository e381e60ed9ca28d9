"""Launching and refitting, and the GM's ready-made ships."""

from collections.abc import Sequence
from uuid import UUID

from msgspec.structs import replace

from campaigns.context import ActionContext
from campaigns.models import PartyRow
from engine.actions.context import missing
from engine.actions.runner import action
from engine.core.state import Refusal
from engine.core.words import changes, count, listing
from engine.viewer import For
from shipyard import tables
from shipyard.actions.budgets import settle
from shipyard.actions.calendar import catch_up
from shipyard.actions.chest import overruled
from shipyard.actions.common import (
    afloat,
    commissioned,
    hoist_flag,
    out_of_battle,
    ready_made,
)
from shipyard.actions.harbour import check_welcome, hire
from shipyard.models import ShipRow
from shipyard.queries import party_date
from shipyard.rules.bills import quote
from shipyard.rules.cargo import at_cost
from shipyard.rules.deals import unbought
from shipyard.rules.harbours import cannot_build
from shipyard.rules.inventory import inventory
from shipyard.rules.loadouts import unused_name
from shipyard.rules.news import LAUNCH, REFITTING
from shipyard.rules.plans import Plan, build
from shipyard.rules.ship import Ship, Sight
from world.models import PlaceRow
from world.queries.charts import lying_at
from world.queries.gazetteer import gazetteer
from world.queries.markets import tariff

REFIT = "refit"


@action("shipyard.launch", For.GM, concurrent=True)
def launch(
    ctx: ActionContext,
    plan: Plan,
    name: str,
    party: UUID | None,
    waived: Sequence[str] = (),
    override: str = "",
    yard: UUID | None = None,
) -> UUID:
    """A party's ship that is built at a `yard` lies at that place."""
    catalogue = tables.catalogue(ctx.tables)
    ship = replace(commissioned(ctx, build(plan, catalogue), name), party=party)
    ship = replace(ship, date=party_date(ctx.campaign, party))
    ctx.begin(f"Launch {ship.name}", ship.id, secret=not party)
    overruled(ctx, unbought(None, ship, ctx.options), override, "")
    if yard and party:
        ship = _built_at(ctx, ship, yard, override)
    guns = count(ship.fit.rating, "gun")
    ctx.say(f"{ship.name}, a {ship.fit.hull.name} of {guns}, is launched.", LAUNCH)
    settle(ctx, None, ship, quote(None, ship, catalogue.prices, ctx.options, waived), override)
    if party and ctx.get(PartyRow, party).flagship is None:
        hoist_flag(ctx, ship)
    return ship.id


def _built_at(ctx: ActionContext, ship: Ship, yard: UUID, override: str) -> Ship:
    world = gazetteer(ctx.campaign)
    if (place := world.places.get(yard)) is None:
        raise missing(PlaceRow)
    ctx.rely_on_id(place.id)
    cause = cannot_build(ship.fit.hull, place, tariff(ctx.campaign).harbour(place))
    overruled(ctx, cause, override, "yard")
    check_welcome(ctx, ship := replace(ship, location=lying_at(world, place)))
    return ship


@action("shipyard.refit", For.GM)
def refit(
    ctx: ActionContext, ship_id: UUID, plan: Plan, waived: Sequence[str] = (), override: str = ""
) -> None:
    carry_out_refit(ctx, out_of_battle(ctx, ship_id), plan, waived, override)


def carry_out_refit(
    ctx: ActionContext, before: Ship, plan: Plan, waived: Sequence[str], override: str
) -> None:
    catalogue = tables.catalogue(ctx.tables)
    after = build(plan, catalogue, before)
    changed = changes(inventory(before), inventory(after))
    if not changed:
        raise Refusal(f"That is {before.name} as she is now: there is nothing to refit.")
    ctx.begin(f"Refit {before.name}", before.id, secret=not before.known)
    check_welcome(ctx, before)
    [before] = catch_up(ctx, before)
    after = build(plan, catalogue, before)
    overruled(ctx, unbought(before, after, ctx.options), override, "")
    hire(ctx, before, after.crew.hands - before.crew.hands, override, "")
    ctx.say(f"Changed: {listing(changed)}.", REFITTING)
    ctx.roller.retell(f"{before.name} is refitted.")
    settle(
        ctx, before, after, quote(before, after, catalogue.prices, ctx.options, waived), override
    )
    ctx.record(f"{ctx.label}, {ctx.viewer.day(after.date)}", kind=REFIT)


@action("shipyard.make_ready", For.GM, concurrent=True)
def make_ready(ctx: ActionContext, hull: str, loadout: str = "", name: str = "") -> UUID:
    """One of the GM's ships, hidden until it is revealed."""
    ctx.begin("Make a ready-armed ship", secret=True)
    ship = ready_made(ctx, hull, loadout, name)
    ctx.begin(f"Make {ship.name}", ship.id, secret=True)
    ctx.put(ship)
    return ship.id


@action("shipyard.copy_ship", For.GM)
def copy_ship(ctx: ActionContext, ship_id: UUID, copies: int) -> None:
    """Undamaged sisters, which are the GM's and hidden, whoever owns the original."""
    ship = afloat(ctx, ship_id)
    sister = Ship(
        ship.id,
        ship.name,
        fit=ship.fit,
        date=ship.date,
        sight=Sight.HIDDEN,
        crew=ship.aboard,
        provisions=ship.provisions,
        shot=ship.shot,
        boats=ship.boats,
        cargo=at_cost(ship.cargo, ()),
        coin=ship.coin,
        lading=ship.lading,
    )
    names = [each.name for each in ShipRow.all(ctx.campaign, fate="")]
    ctx.begin(f"Copy {ship.name}", secret=True)
    made: list[Ship] = []
    for _ in range(copies):
        names.append(unused_name(ship.name, names))
        made.append(commissioned(ctx, sister, names[-1], made))
    ctx.put(*made)
    ctx.say(f"Made: {listing(names[-copies:])}.")
