"""Launching and refitting. Every change that has a price or a budget goes through `settle`."""

from collections.abc import Sequence
from uuid import UUID, uuid4

from msgspec.structs import replace

from campaigns.context import ActionContext
from campaigns.models import PartyRow
from engine.actions.context import missing
from engine.actions.runner import action
from engine.core.state import Refusal
from engine.core.words import changes, count, listing
from engine.viewer import For
from shipyard import tables
from shipyard.actions.calendar import catch_up
from shipyard.actions.chest import pay
from shipyard.actions.common import afloat, commissioned, hoist_flag, out_of_battle, ready_made
from shipyard.actions.harbour import check_welcome, hire, overruled
from shipyard.models import ProposalRow, ShipRow
from shipyard.rules.bills import Bill, quote
from shipyard.rules.budgets import enforce, overloads, worsened
from shipyard.rules.cargo import at_cost
from shipyard.rules.deals import unbought
from shipyard.rules.harbours import cannot_build
from shipyard.rules.inventory import inventory
from shipyard.rules.loadouts import unused_name
from shipyard.rules.news import LAUNCH, REFITTING
from shipyard.rules.plans import Plan, Proposal, build, plan_of, rebased
from shipyard.rules.ship import Ship, Sight
from world.charts import lying_at
from world.gazetteer import gazetteer
from world.markets import tariff
from world.models import PlaceRow

REFIT = "refit"
MAX_PROPOSALS = 50


def within_budget(
    ctx: ActionContext, before: Ship | None, after: Ship, override: str, field: str = ""
) -> Ship:
    """Refuse a broken budget, unless the GM overrides it with a note for the sheet (S11)."""
    if override and ctx.viewer.is_gm and worsened(before, after, ctx.options):
        ctx.say(f"The GM allows {after.name} over budget: {override}", secret=not after.known)
        return replace(after, override=override)
    enforce(before, after, ctx.options, field)
    return after if overloads(after, ctx.options) else replace(after, override="")


def settle(
    ctx: ActionContext,
    before: Ship | None,
    after: Ship,
    bill: Bill,
    override: str = "",
    field: str = "",
) -> None:
    """Save a changed ship, and charge the chest if she is the party's."""
    after = within_budget(ctx, before, after, override, field)
    if after.party:
        for charge in bill.charges:
            waived = " (waived)" if charge.waived else ""
            way = " to the party" if charge.dollars < 0 else ""
            ctx.say(f"{charge.label}: {ctx.viewer.money(abs(charge.dollars))}{way}{waived}.")
        pay(ctx, after.party, bill.total, ctx.label, override, field)
    ctx.put(after)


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
    _refit(ctx, out_of_battle(ctx, ship_id), plan, waived, override)


def _refit(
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


@action("shipyard.propose", For.MEMBERS)
def propose(ctx: ActionContext, ship_id: UUID, plan: Plan, note: str = "") -> None:
    ship = afloat(ctx, ship_id)
    if not ship.party:
        raise Refusal(f"{ship.name} is not the party's to refit.")
    if len(ProposalRow.all(ctx.campaign)) >= MAX_PROPOSALS:
        raise Refusal(f"{MAX_PROPOSALS} proposals already await the GM.")
    after = build(plan, tables.catalogue(ctx.tables), ship)
    changed = changes(inventory(ship), inventory(after))
    if not changed:
        raise Refusal(f"That is {ship.name} as she is now: change something first.")
    if unbought(ship, after, ctx.options):
        raise Refusal("A refit brings no cargo. Propose a purchase on her Port page.")
    member = ctx.viewer.member
    ctx.begin(f"{member.name} proposes a refit of {ship.name}", ship.id)
    ctx.say(f"Proposed: {listing(changed)}. {note}".strip())
    ctx.put(Proposal(uuid4(), member.name, ship.id, plan_of(ship), plan, member.uid, note))


@action("shipyard.approve", For.GM)
def approve(
    ctx: ActionContext, proposal_id: UUID, waived: Sequence[str] = (), override: str = ""
) -> UUID:
    proposal = ctx.get(ProposalRow, proposal_id)
    ship = out_of_battle(ctx, proposal.ship)
    ctx.say(f"The GM approves {proposal.name}'s proposal.")
    _refit(ctx, ship, rebased(proposal, plan_of(ship)), waived, override)
    ctx.remove(proposal)
    ctx.notify(proposal.author, f"The GM approves your refit of {ship.name}, and it is done.")
    return ship.id


@action("shipyard.decline", For.MEMBERS)
def decline(ctx: ActionContext, proposal_id: UUID, note: str = "") -> None:
    """The GM declines a proposal, or its author withdraws it."""
    proposal = ctx.get(ProposalRow, proposal_id)
    if not ctx.viewer.is_gm and proposal.author != ctx.viewer.member.uid:
        raise Refusal("That proposal is not yours to withdraw.")
    verb = "declined" if ctx.viewer.is_gm else "withdrawn"
    ctx.begin(f"{proposal.name}'s proposal is {verb}", proposal.ship)
    ctx.say(f"{ctx.label}. {note}".strip())
    ctx.notify(proposal.author, f"The GM declines your proposal. {note}".strip())
    ctx.remove(proposal)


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
