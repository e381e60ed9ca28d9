"""Launching and refitting. Every change that has a price or a budget goes through `settle`."""

from collections.abc import Sequence
from uuid import UUID, uuid4

from msgspec.structs import replace

from campaigns.journal import Act, action
from campaigns.models import PartyRow
from campaigns.rules.party import PARTY
from campaigns.rules.state import Refusal
from campaigns.rules.words import changes, count, day, listing
from shipyard import tables
from shipyard.actions.chest import pay
from shipyard.actions.common import afloat, christened, hoist_flag, out_of_battle, ready_made
from shipyard.models import ProposalRow, ShipRow
from shipyard.rules.bills import Bill, quote
from shipyard.rules.budgets import enforce, overloads, worsened
from shipyard.rules.inventory import inventory
from shipyard.rules.loadouts import unused_name
from shipyard.rules.plans import Plan, Proposal, build, plan_of, rebased
from shipyard.rules.ship import Ship, Sight

REFIT = "refit"
MOST_PROPOSALS = 50


def within_budget(
    act: Act, before: Ship | None, after: Ship, override: str, field: str = ""
) -> Ship:
    """Refuse a broken budget, unless the GM overrides it with a note for the sheet (S11)."""
    if override and worsened(before, after, act.options):
        act.say(f"The GM allows {after.name} over budget: {override}", secret=not after.known)
        return replace(after, override=override)
    enforce(before, after, act.options, field)
    return after if overloads(after, act.options) else replace(after, override="")


def settle(
    act: Act, before: Ship | None, after: Ship, bill: Bill, override: str = "", field: str = ""
) -> None:
    """Save a changed ship, and charge the chest if she is the party's."""
    after = within_budget(act, before, after, override, field)
    if after.party:
        for charge in bill.charges:
            waived = " (waived)" if charge.waived else ""
            way = " to the party" if charge.dollars < 0 else ""
            act.say(f"{charge.label}: {act.viewer.money(abs(charge.dollars))}{way}{waived}.")
        pay(act, bill.total, act.label, override, field)
    act.put(after)


@action(concurrent=True)
def launch(
    act: Act, plan: Plan, name: str, party: bool, waived: Sequence[str] = (), override: str = ""
) -> UUID:
    catalogue = tables.catalogue()
    ship = replace(christened(act, build(plan, catalogue), name), party=party)
    act.begin(f"Launch {ship.name}", ship.id, secret=not party)
    guns = count(ship.fit.rating, "gun")
    act.say(f"{ship.name}, a {ship.fit.hull.name} of {guns}, is launched.")
    settle(act, None, ship, quote(None, ship, catalogue.prices, act.options, waived), override)
    if party and act.get(PartyRow, PARTY).flagship is None:
        hoist_flag(act, ship)
    return ship.id


@action()
def refit(
    act: Act, ship_id: UUID, plan: Plan, waived: Sequence[str] = (), override: str = ""
) -> None:
    _refit(act, out_of_battle(act, ship_id), plan, waived, override)


def _refit(act: Act, before: Ship, plan: Plan, waived: Sequence[str], override: str) -> None:
    catalogue = tables.catalogue()
    after = build(plan, catalogue, before)
    changed = changes(inventory(before), inventory(after))
    if not changed:
        raise Refusal(f"That is {before.name} as she is now: there is nothing to refit.")
    act.begin(f"Refit {before.name}", before.id, secret=not before.known)
    act.say(f"Changed: {listing(changed)}.")
    settle(
        act, before, after, quote(before, after, catalogue.prices, act.options, waived), override
    )
    act.record(f"{act.label}, {day(after.date)}", kind=REFIT)


@action()
def propose(act: Act, ship_id: UUID, plan: Plan, note: str = "") -> None:
    ship = afloat(act, ship_id)
    if not ship.party:
        raise Refusal(f"{ship.name} is not the party's to refit.")
    if len(ProposalRow.all(act.campaign)) >= MOST_PROPOSALS:
        raise Refusal(f"{MOST_PROPOSALS} proposals already await the GM.")
    after = build(plan, tables.catalogue(), ship)
    changed = changes(inventory(ship), inventory(after))
    if not changed:
        raise Refusal(f"That is {ship.name} as she is now: change something first.")
    member = act.viewer.member
    act.begin(f"{member.name} proposes a refit of {ship.name}", ship.id)
    act.say(f"Proposed: {listing(changed)}. {note}".strip())
    act.put(Proposal(uuid4(), member.name, ship.id, plan_of(ship), plan, member.uid, note))


@action()
def approve(act: Act, proposal_id: UUID, waived: Sequence[str] = (), override: str = "") -> UUID:
    proposal = act.get(ProposalRow, proposal_id)
    ship = out_of_battle(act, proposal.ship)
    act.say(f"The GM approves {proposal.name}'s proposal.")
    _refit(act, ship, rebased(proposal, plan_of(ship)), waived, override)
    act.remove(proposal)
    act.notify(proposal.author, f"The GM approves your refit of {ship.name}, and it is done.")
    return ship.id


@action()
def decline(act: Act, proposal_id: UUID, note: str = "") -> None:
    """The GM declines a proposal, or its author withdraws it."""
    proposal = act.get(ProposalRow, proposal_id)
    if not act.viewer.is_gm and proposal.author != act.viewer.member.uid:
        raise Refusal("That proposal is not yours to withdraw.")
    verb = "declined" if act.viewer.is_gm else "withdrawn"
    act.begin(f"{proposal.name}'s proposal is {verb}", proposal.ship)
    act.say(f"{act.label}. {note}".strip())
    act.notify(proposal.author, f"The GM declines your proposal. {note}".strip())
    act.remove(proposal)


@action(concurrent=True)
def make_ready(act: Act, hull: str, loadout: str = "", name: str = "") -> UUID:
    """One of the GM's ships, hidden until it is revealed."""
    act.begin("Make a ready-armed ship", secret=True)
    ship = ready_made(act, hull, loadout, name)
    act.begin(f"Make {ship.name}", ship.id, secret=True)
    act.put(ship)
    return ship.id


@action()
def copy_ship(act: Act, ship_id: UUID, copies: int) -> None:
    """Undamaged sisters, which are the GM's and hidden, whoever owns the original."""
    ship = afloat(act, ship_id)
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
        cargo=ship.cargo,
    )
    names = [each.name for each in ShipRow.all(act.campaign, fate="")]
    act.begin(f"Copy {ship.name}", secret=True)
    made: list[Ship] = []
    for _ in range(copies):
        names.append(unused_name(ship.name, names))
        made.append(christened(act, sister, names[-1], made))
    act.put(*made)
    act.say(f"Made: {listing(names[-copies:])}.")
