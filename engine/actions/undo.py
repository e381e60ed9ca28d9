"""Undo and Redo. A step is undone with all that depends on it, and redone with all it needs."""

import hashlib
from collections.abc import Callable
from enum import StrEnum
from uuid import UUID

from django.db.models import QuerySet
from msgspec.structs import replace

from engine.actions import dependencies, pending, snapshots
from engine.actions.pending import PendingAction, pending_actions
from engine.actions.runner import Done, Save
from engine.core.state import Stale, State
from engine.core.words import count, whole_number
from engine.models import BaseCampaign, Step, Touch
from engine.models.history import StepState
from engine.models.stamps import cached_if_current
from engine.transactions import write
from engine.viewer import BaseViewer

PENDING = "pending-"

# Every page asks for one of these, so they are built once.
_LATEST_OFFERED = (
    Touch.objects.filter(state=StepState.IN_FORCE, offered=True)
    .order_by("-step_id")
    .values_list("step_id", "step__label")
)
_LATEST_PLAY = (
    Step.objects.filter(state=StepState.IN_FORCE, play=True)
    .order_by("-id")
    .values_list("id", "label")
)
_LABELLED = ("id", "label", "undone_at")
_NEXT_OFFERED = (
    Touch.objects.filter(state=StepState.UNDONE, offered=True)
    .order_by("-step__undone_at", "step_id")
    .values_list(*(f"step__{column}" for column in _LABELLED))
)
_NEXT_UNDONE = (
    Step.objects.filter(state=StepState.UNDONE).order_by("-undone_at", "id").values_list(*_LABELLED)
)


class Verb(StrEnum):
    UNDO = "undo"
    REDO = "redo"


class Offer(State, frozen=True):
    """What a button would undo or redo. Its form sends the `key`, so it cannot happen twice."""

    key: str
    label: str


class Offers(State, frozen=True):
    back: Offer | None = None
    forward: Offer | None = None


class Selection(State, frozen=True):
    """The `steps` that go with the one named, oldest first. It is `plain` if none is a surprise."""

    named: int
    label: str
    steps: list[int]
    plain: bool

    @property
    def digest(self) -> str:
        """Sent back by the form that showed these steps."""
        return hashlib.sha256(repr(self.steps).encode()).hexdigest()[:16]


class NotAgreed(Exception):
    """Other steps must go with the one named, and the user has not been shown them."""


def offers(
    campaign: BaseCampaign, waiting: dict[int, PendingAction], about: UUID | None = None
) -> Offers:
    """What Undo and Redo would do on the page that is `about` an entity, or on any other."""
    saved = cached_if_current(
        campaign,
        Step,
        ("offers", about),
        lambda: Offers(_back(campaign, about), _forward(campaign, about)),
    )
    # A pending action is newer than any step that it depends on, so it is cancelled first.
    for each in reversed(waiting.values()):
        if about is None or about == each.subject or about in each.read:
            return replace(
                saved, back=Offer(f"{PENDING}{each.asked}", f"{each.label} (unfinished)")
            )
    return saved


def _back(campaign: BaseCampaign, about: UUID | None) -> Offer | None:
    if about:
        found = _LATEST_OFFERED.filter(campaign_id=campaign.pk, entity=about).first()
    else:
        found = _LATEST_PLAY.filter(campaign_id=campaign.pk).first()
    return Offer(str(found[0]), found[1]) if found else None


def _forward(campaign: BaseCampaign, about: UUID | None) -> Offer | None:
    """Steps that were undone together are redone together."""
    if not campaign.has_redo:
        return None
    steps = _NEXT_OFFERED.filter(entity=about) if about else _NEXT_UNDONE
    found = list(steps.filter(campaign_id=campaign.pk)[:2])
    if not found:
        return None
    (pk, label, when), *others = found
    # Most steps are undone alone, which the next in line shows without a count.
    if about or any(when == other[-1] for other in others):
        together = _steps(campaign, StepState.UNDONE).filter(undone_at=when)
        label = _with_others(label, together.count())
    return Offer(str(pk), label)


def select(campaign: BaseCampaign, verb: Verb, key: str, *, everything: bool = False) -> Selection:
    """What undoing or redoing a step takes. `everything` undoes all play since, related or not."""
    steps = _steps(campaign, StepState.IN_FORCE if verb is Verb.UNDO else StepState.UNDONE)
    pk = whole_number(key) or 0
    named = steps.filter(pk=pk).values_list(*_LABELLED).first()
    if named is None:
        raise _too_late(verb)
    _, label, when = named
    if verb is Verb.REDO:
        together = list(steps.filter(undone_at=when).values_list("id", flat=True))
        needed = dependencies.prerequisites(campaign, together)
        return Selection(pk, label, needed, len(needed) == len(together))
    if everything:
        later = steps.filter(pk__gt=pk, play=True).order_by("id").values_list("id", flat=True)
        taken = [pk, *later]
    else:
        taken = dependencies.dependents(campaign, [pk], StepState.IN_FORCE)
    return Selection(pk, label, taken, len(taken) == 1)


def undo(viewer: BaseViewer, key: str, agreed: str = "", *, everything: bool = False) -> Done[None]:
    """`agreed` is the digest of the steps that the user was shown, if they were shown any."""

    def prepare(campaign: BaseCampaign) -> Save:
        if not key.startswith(PENDING):
            selection = select(campaign, Verb.UNDO, key, everything=everything)
            return _prepare(campaign, selection, agreed, StepState.UNDONE)
        waiting = pending_actions(campaign).items()
        named = {pk: each for pk, each in waiting if key == f"{PENDING}{each.asked}"}
        if not named:
            raise _too_late(Verb.UNDO)
        return lambda: Done(notices=pending.cancel(campaign, named))

    return write(viewer.campaign, prepare)


def redo(viewer: BaseViewer, key: str, agreed: str = "") -> Done[None]:
    def prepare(campaign: BaseCampaign) -> Save:
        return _prepare(campaign, select(campaign, Verb.REDO, key), agreed, StepState.IN_FORCE)

    return write(viewer.campaign, prepare)


def restore(campaign: BaseCampaign, steps: list[int], state: StepState) -> Callable[[], list[str]]:
    """Work out the undoing or redoing of these steps, which leaves them in this state.

    Returns the function that saves it, which returns a sentence for each action that it cancels.
    """
    undoing = state is not StepState.IN_FORCE
    restorer, adjusted = snapshots.Restorer(campaign, undoing=undoing), {}
    for chunk in dependencies.chunks(steps[::-1] if undoing else steps):
        rows = Step.objects.filter(pk__in=chunk).order_by("-id" if undoing else "id")
        for pk, packed in rows.values_list("id", "snapshots"):
            if repacked := restorer.apply(packed):
                adjusted[pk] = repacked
    changes = restorer.changes()
    cancelled = pending.relying_on(pending_actions(campaign), {each.uid for each in changes})

    def save() -> list[str]:
        snapshots.save(campaign, changes)
        for pk, repacked in adjusted.items():
            Step.objects.filter(pk=pk).update(snapshots=repacked)
        dependencies.set_state(campaign, steps, state)
        campaign.change(last_rolls="")
        return pending.cancel(campaign, cancelled)

    return save


def _prepare(campaign: BaseCampaign, selection: Selection, agreed: str, state: StepState) -> Save:
    if agreed != selection.digest and (agreed or not selection.plain):
        raise NotAgreed
    save_states = restore(campaign, selection.steps, state)
    undoing = state is StepState.UNDONE
    label = _with_others(selection.label, len(selection.steps))
    said = f"{'Undone' if undoing else 'Redone'}: {label}."

    def save() -> Done[None]:
        if undoing:
            # Whoever has yet to hear of these steps must not now be told that they were done.
            made = Step.objects.filter(pk=selection.named).values("made")
            campaign.members.filter(noticed__gte=made).update(noticed=None)
        return Done(notices=[said, *save_states()])

    return save


def _steps(campaign: BaseCampaign, state: StepState) -> QuerySet[Step]:
    return Step.objects.filter(campaign_id=campaign.pk, state=state)


def _with_others(label: str, steps: int) -> str:
    return label if steps == 1 else f"{label}, and {count(steps - 1, 'other step')}"


def _too_late(verb: Verb) -> Stale:
    return Stale(f"That is no longer the step to {verb}, so nothing was changed.")
