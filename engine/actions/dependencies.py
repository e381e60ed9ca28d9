"""Which steps depend on which. A step depends on each earlier one that changed what it touched."""

from collections.abc import Collection, Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, Q

from engine.models import BaseCampaign, Event, Step, Touch
from engine.models.history import StepState

# Within every database's limit on a query's parameters.
CHUNK = 5000

# Most actions ask these, so they are built once.
_UNDONE = Step.objects.filter(state=StepState.UNDONE)
_UNDONE_WITH_COUNTS = _UNDONE.values_list("id").annotate(Count("touches"))
_UNDONE_TOUCHES = Touch.objects.filter(state=StepState.UNDONE).values_list(
    "step_id", "entity", "changed"
)
_PLAY = Step.objects.filter(play=True).values_list("id", "touches__entity", "touches__changed")


def dependents(campaign: BaseCampaign, steps: Collection[int], state: StepState) -> list[int]:
    """These steps, and all in this state that depend on them, at any remove. Oldest first."""
    found, altered = set(steps), set[UUID]()
    for step, touched, changed in _walk(campaign, state, Q(pk__gte=min(steps)), "id"):
        if step in found or touched & altered:
            found.add(step)
            altered |= changed
    return sorted(found)


def prerequisites(campaign: BaseCampaign, steps: Collection[int]) -> list[int]:
    """These undone steps, and the other undone steps that they depend on. Oldest first."""
    found, needed = set(steps), set[UUID]()
    for step, touched, changed in _walk(campaign, StepState.UNDONE, Q(pk__lte=max(steps)), "-id"):
        if step in found or changed & needed:
            found.add(step)
            needed |= touched
    return sorted(found)


class Conflict(NamedTuple):
    """Undone steps that can never be redone, and whether any others still can."""

    steps: list[int]
    leaves_redo: bool


def in_conflict(campaign: BaseCampaign, touched: set[UUID], changed: set[UUID]) -> Conflict:
    """What becomes of the undone steps, once a new step has touched these entities."""
    if not campaign.has_redo:
        return Conflict([], leaves_redo=False)
    undone = dict(_UNDONE_WITH_COUNTS.filter(campaign_id=campaign.pk))
    touches = _UNDONE_TOUCHES.filter(campaign_id=campaign.pk, entity__in=touched)
    found = {step for step, entity, it_changed in touches if it_changed or entity in changed}
    if found and max(undone.keys() - found, default=0) > min(found):
        found.update(dependents(campaign, found, StepState.UNDONE))
    # Nothing else would ever end the Redo of a step that touched nothing, such as a note.
    found.update(step for step, count in undone.items() if not count)
    return Conflict(sorted(found), leaves_redo=len(undone) > len(found))


def supersede(campaign: BaseCampaign, conflict: Conflict) -> None:
    """Their events are hidden already."""
    if conflict.steps:
        _mark(campaign, conflict.steps, StepState.SUPERSEDED)
        campaign.change(has_redo=conflict.leaves_redo)


def set_state(campaign: BaseCampaign, steps: list[int], state: StepState) -> None:
    for chunk in chunks(steps):
        Event.objects.filter(step_id__in=chunk).update(undone=state != StepState.IN_FORCE)
    _mark(campaign, steps, state)
    redoable = state is StepState.UNDONE or _UNDONE.filter(campaign_id=campaign.pk).exists()
    campaign.change(has_redo=redoable)


def _mark(campaign: BaseCampaign, steps: list[int], state: StepState) -> None:
    for chunk in chunks(steps):
        Step.objects.filter(pk__in=chunk).update(state=state, undone_at=campaign.revision)
        Touch.objects.filter(step_id__in=chunk).update(state=state)
    campaign.restamp(Step)


def chunks(steps: list[int]) -> Iterator[list[int]]:
    return (steps[start : start + CHUNK] for start in range(0, len(steps), CHUNK))


def _walk(
    campaign: BaseCampaign, state: StepState, bound: Q, order: str
) -> Iterator[tuple[int, set[UUID], set[UUID]]]:
    """Each step of play, with the entities that it touched, and those of them that it changed."""
    rows = _PLAY.filter(bound, campaign_id=campaign.pk, state=state).order_by(order)
    for step, group in groupby(rows, itemgetter(0)):
        touches = list(group)
        yield step, {row[1] for row in touches}, {row[1] for row in touches if row[2]}
