"""Undo and redo. Each names the step that it means, so that it cannot happen twice."""

from django.db.models import Q

from campaigns.models import Campaign, Entry, Member
from campaigns.viewer import Viewer
from engine.actions import snapshots
from engine.actions.context import Stale
from engine.actions.pending import (
    PendingAction,
    cancel_dependent,
    cancellation,
    close,
    pending_actions,
)
from engine.actions.runner import Done
from engine.core.state import State
from engine.prepared import select, update
from engine.transactions import locked


class Step(State, frozen=True):
    key: str
    label: str


class Steps(State, frozen=True):
    """What Undo and Redo would do now."""

    back: Step | None = None
    forward: Step | None = None


def steps(campaign: Campaign, opened: dict[int, PendingAction]) -> Steps:
    """An open action is newer than any entry that it depends on, so Undo cancels it first."""
    head = campaign.head
    entries = Q(campaign_id=campaign.pk, number__in=(head, head + 1))
    near = {
        number: Step(f"entry-{pk}", label)
        for pk, number, label in select(Entry, ("pk", "number", "label"), entries)
    }
    if opened:
        newest = opened[max(opened)]
        near[head] = Step(f"open-{newest.asked}", f"{newest.label} (unfinished)")
    return Steps(near.get(head), near.get(head + 1))


def undo(viewer: Viewer, key: str) -> Done[None]:
    with locked(viewer.campaign) as campaign:
        opened = pending_actions(campaign)
        step = _named(steps(campaign, opened).back, key, "undo")
        if opened:
            close(max(opened))
            return Done(notices=[cancellation(opened[max(opened)])])
        # Whoever has yet to hear of this step must not now be told that it was done.
        [(made,)] = select(Entry, ("made",), Q(campaign_id=campaign.pk, number=campaign.head))
        update(Member, Q(campaign_id=campaign.pk, noticed__gte=made), noticed=None)
        take_back(campaign)
        return Done(notices=[f"Undone: {step.label}."])


def take_back(campaign: Campaign) -> None:
    """Undo the newest entry. The caller holds the lock."""
    snapshots.write(campaign, [change.reversed() for change in _changes(campaign, campaign.head)])
    campaign.head -= 1
    update(Campaign, Q(pk=campaign.pk), head=campaign.head, last_rolls="")


def redo(viewer: Viewer, key: str) -> Done[None]:
    with locked(viewer.campaign) as campaign:
        opened = pending_actions(campaign)
        step = _named(steps(campaign, opened).forward, key, "redo")
        changes = _changes(campaign, campaign.head + 1)
        snapshots.write(campaign, changes)
        update(Campaign, Q(pk=campaign.pk), head=campaign.head + 1)
        cancelled = cancel_dependent(opened, {change.uid for change in changes})
        return Done(notices=[f"Redone: {step.label}.", *cancelled])


def _named(step: Step | None, key: str, verb: str) -> Step:
    if step is None or step.key != key:
        raise Stale(f"That is no longer the step to {verb}, so nothing was changed.")
    return step


def _changes(campaign: Campaign, number: int) -> list[snapshots.Change]:
    [(packed,)] = select(Entry, ("images",), Q(campaign_id=campaign.pk, number=number))
    return snapshots.unpack(packed)
