"""Saved designs. They are drafts, not play, so Undo passes them by."""

from uuid import UUID, uuid4

from django.utils import timezone

from campaigns.context import ActionContext
from campaigns.rules.party import FIRST_PARTY
from engine.actions.context import missing
from engine.actions.runner import action
from engine.core.state import Refusal
from engine.viewer import For
from shipyard.models import DesignRow
from shipyard.queries import may_edit
from shipyard.rules.plans import Design, Plan

MAX_DESIGNS_EACH = 200


@action("shipyard.save_design", For.MEMBERS, recorded=False)
def save_design(
    ctx: ActionContext,
    name: str,
    plan: Plan,
    shared: bool,
    design_id: UUID | None = None,
    party: UUID | None = FIRST_PARTY,
) -> UUID:
    """Save over a design, or with no id save a new one. With no `party` it is for the GM."""
    if ctx.viewer.previewing:
        raise Refusal("Stop viewing as a player to save a design.")
    author: UUID | None = ctx.viewer.member.uid
    if design_id:
        author = _own(ctx, design_id).author
    elif sum(each.author == author for each in DesignRow.all(ctx.campaign)) >= MAX_DESIGNS_EACH:
        raise Refusal(f"You have {MAX_DESIGNS_EACH} designs, the most allowed. Delete one first.")
    # With no step to hold the form's key, the key is the id: a repeat saves the same row.
    idempotency_key = ctx.viewer.idempotency_key
    design_id = design_id or (UUID(idempotency_key) if idempotency_key else uuid4())
    today = timezone.localdate()
    design = Design(design_id, name, plan, author, shared, not party, today, party or FIRST_PARTY)
    ctx.say(f"The design {name} is saved.")
    ctx.put(design)
    return design.id


@action("shipyard.delete_design", For.MEMBERS, recorded=False)
def delete_design(ctx: ActionContext, design_id: UUID) -> None:
    design = _own(ctx, design_id)
    ctx.say(f"The design {design.name} is deleted.")
    ctx.remove(design)


def _own(ctx: ActionContext, design_id: UUID) -> Design:
    design = DesignRow.find(ctx.campaign, design_id)
    if design is None or not may_edit(ctx.viewer, design):
        raise missing(DesignRow)
    return ctx.get(DesignRow, design_id)
