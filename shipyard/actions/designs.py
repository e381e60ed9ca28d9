"""Saved designs. They are drafts, not play, so Undo passes them by."""

from uuid import UUID, uuid4

from django.utils import timezone

from campaigns.journal import Act, action
from campaigns.journal.act import missing
from campaigns.rules.state import Refusal
from campaigns.viewer import Viewer
from shipyard.models import DesignRow
from shipyard.rules.plans import Design, Plan

MOST_DESIGNS_EACH = 200


def may_edit(viewer: Viewer, design: Design) -> bool:
    return viewer.is_gm or (design.author == viewer.member.uid and not viewer.previewing)


@action(journalled=False)
def save_design(
    act: Act,
    name: str,
    plan: Plan,
    shared: bool,
    design_id: UUID | None = None,
    for_gm: bool = False,
) -> UUID:
    """Save over a design, or with no id save a new one."""
    if act.viewer.previewing:
        raise Refusal("Stop viewing as a player to save a design.")
    author: UUID | None = act.viewer.member.uid
    if design_id:
        author = _own(act, design_id).author
    elif sum(each.author == author for each in DesignRow.all(act.campaign)) >= MOST_DESIGNS_EACH:
        raise Refusal(f"You have {MOST_DESIGNS_EACH} designs, the most allowed. Delete one first.")
    # With no entry to hold the form's receipt, the receipt is the id: a repeat saves the same row.
    receipt = act.viewer.receipt
    design_id = design_id or (UUID(receipt) if receipt else uuid4())
    design = Design(design_id, name, plan, author, shared, for_gm, timezone.localdate())
    act.say(f"The design {name} is saved.")
    act.put(design)
    return design.id


@action(journalled=False)
def delete_design(act: Act, design_id: UUID) -> None:
    design = _own(act, design_id)
    act.say(f"The design {design.name} is deleted.")
    act.remove(design)


def _own(act: Act, design_id: UUID) -> Design:
    design = DesignRow.find(act.campaign, design_id)
    if design is None or not may_edit(act.viewer, design):
        raise missing(DesignRow)
    return act.get(DesignRow, design_id)
