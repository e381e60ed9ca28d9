"""A player's proposal of a refit, and the GM's answer."""

from collections.abc import Sequence
from uuid import UUID, uuid4

from campaigns.context import ActionContext
from campaigns.models import CharacterRow
from engine.actions.runner import action
from engine.core.state import Refusal
from engine.core.words import changes, listing
from engine.viewer import For
from shipyard import tables
from shipyard.actions.common import (
    MAX_PROPOSALS,
    afloat,
    out_of_battle,
    withdraw,
)
from shipyard.actions.yard import carry_out_refit
from shipyard.models import ProposalRow
from shipyard.rules.deals import unbought
from shipyard.rules.inventory import inventory
from shipyard.rules.plans import Plan, Proposal, build, plan_of, rebased


@action("shipyard.propose", For.MEMBERS)
def propose(ctx: ActionContext, ship_id: UUID, plan: Plan, note: str = "") -> None:
    ship = afloat(ctx, ship_id)
    if not ship.party:
        raise Refusal(f"{ship.name} is not the party's to refit.")
    theirs = {each.party for each in ctx.peek(CharacterRow) if ctx.viewer.plays(each)}
    if theirs and ship.party not in theirs and not ctx.viewer.is_gm:
        raise Refusal(f"{ship.name} is another party's to refit.")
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
    carry_out_refit(ctx, ship, rebased(proposal, plan_of(ship)), waived, override)
    ctx.remove(proposal)
    ctx.notify(proposal.author, f"The GM approves your refit of {ship.name}, and it is done.")
    return ship.id


@action("shipyard.decline", For.MEMBERS)
def decline(ctx: ActionContext, proposal_id: UUID, note: str = "") -> None:
    """The GM declines a proposal, or its author withdraws it."""
    withdraw(ctx, proposal := ctx.get(ProposalRow, proposal_id))
    ctx.say(f"{ctx.label}. {note}".strip())
    ctx.notify(proposal.author, f"The GM declines your proposal. {note}".strip())
