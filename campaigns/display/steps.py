"""Steps as the GM reads them: those that an Undo would take, and those that have been undone."""

from collections import defaultdict
from datetime import datetime

from django.db.models import OuterRef, QuerySet, Subquery
from msgspec.structs import replace

from campaigns.rules.party import LEDGER
from campaigns.viewer import Viewer
from engine import history
from engine.actions import undo
from engine.actions.undo import Verb
from engine.core.state import Stale, State
from engine.history import Paragraph
from engine.models import Event, Step
from engine.models.history import StepState

MAX_NAMED = 2000
PAGE_SIZE = 12


class StepCard(State, frozen=True):
    """`title` is that of its first event, which often says where and when it was."""

    id: int
    label: str
    author: str
    made: datetime
    may_redo: bool
    title: str
    paragraphs: list[Paragraph] = []


class StepPlan(State, frozen=True):
    """The step that was asked for, and the `others` that must go with it, oldest first.

    `unlisted` counts any beyond those, and `unrelated` the later steps that would stay.
    """

    step: StepCard
    others: list[StepCard]
    unlisted: int
    unrelated: int
    everything: bool
    digest: str

    @property
    def size(self) -> int:
        return 1 + len(self.others) + self.unlisted


class UndonePage(State, frozen=True):
    steps: list[StepCard]
    older: int


def plan(viewer: Viewer, verb: Verb, key: str, everything: bool) -> StepPlan | None:
    """None if the step cannot be undone or redone now."""
    try:
        selection = undo.select(viewer.campaign, verb, key, everything=everything)
    except Stale:
        return None
    others = [pk for pk in selection.steps if pk != selection.named]
    steps = Step.objects.filter(campaign=viewer.campaign)
    listed = steps.filter(pk__in=[selection.named, *others[:MAX_NAMED]]).order_by("id")
    cards = {card.id: card for card in _cards(listed)}
    later = steps.filter(state=StepState.IN_FORCE, play=True, pk__gt=selection.named)
    return StepPlan(
        cards.pop(selection.named),
        list(cards.values()),
        len(others) - len(cards),
        later.count() - len(others) if verb is Verb.UNDO else 0,
        everything,
        selection.digest,
    )


def undone(viewer: Viewer, skip: int) -> UndonePage:
    """With what each had said. The last to be undone come first."""
    steps = Step.objects.filter(campaign=viewer.campaign, state__gt=StepState.IN_FORCE)
    cards = _cards(steps.order_by("-undone_at", "id")[skip : skip + PAGE_SIZE + 1])
    said = defaultdict(list)
    for each in history.paragraphs(history.undone(viewer, [card.id for card in cards])):
        said[each.step].append(each)
    return UndonePage(
        [replace(card, paragraphs=said[card.id]) for card in cards[:PAGE_SIZE]],
        skip + PAGE_SIZE if len(cards) > PAGE_SIZE else 0,
    )


def _cards(steps: QuerySet[Step]) -> list[StepCard]:
    first = Event.objects.filter(step=OuterRef("pk")).exclude(kind=LEDGER).order_by("id")
    rows = steps.values_list(
        "id", "label", "author", "made", "state", Subquery(first.values("title")[:1])
    )
    return [
        StepCard(pk, label, author, made, state == StepState.UNDONE, title or "")
        for pk, label, author, made, state, title in rows
    ]
