"""Actions that have stopped at a question, kept on the server so that a refresh never rerolls."""

from typing import Any
from uuid import UUID

import msgspec
from django.db.models import Q

from campaigns.models import Campaign, OpenAction
from campaigns.rules.characters import Character
from engine.core.lines import Line
from engine.core.questions import Answer, Question
from engine.core.state import State
from engine.prepared import select


class PendingAction(State, frozen=True, kw_only=True):
    """All that is needed to run an action again from the top, and to show where it stands.

    `asked` is the revision at which the question was put; an answer must name it. `read` holds the
    pieces that the answers depend on. It runs with the rights of the member that it was `begun_by`.
    `characters` are as it has left them so far, with whatever they have spent.
    """

    action: str
    arguments: dict[str, Any]
    begun_by: UUID
    answers: tuple[Answer, ...] = ()
    app_rolls: bool = False
    idempotency_key: str = msgspec.field(default="", name="receipt")
    label: str = ""
    subject: UUID | None = None
    secret: bool = False
    asked: int = 0
    question: Question = Question("")
    lines: tuple[Line, ...] = ()
    read: frozenset[UUID] = frozenset()
    characters: tuple[Character, ...] = ()


_DECODER = msgspec.json.Decoder(PendingAction)


def pending_actions(campaign: Campaign) -> dict[int, PendingAction]:
    """By row id, oldest first."""
    rows = select(OpenAction, ("pk", "progress"), Q(campaign_id=campaign.pk))
    return {pk: _DECODER.decode(progress) for pk, progress in sorted(rows)}


def keep_open(campaign: Campaign, progress: PendingAction) -> None:
    OpenAction.objects.create(
        campaign_id=campaign.pk, progress=msgspec.json.encode(progress).decode()
    )


def close(*pks: int) -> None:
    OpenAction.objects.filter(pk__in=pks).delete()


def cancel_dependent(opened: dict[int, PendingAction], changed: set[UUID]) -> list[str]:
    """Cancel the open actions that read a changed piece, and return a sentence for each."""
    cancelled = {pk: progress for pk, progress in opened.items() if progress.read & changed}
    if cancelled:
        close(*cancelled)
    return [cancellation(progress) for progress in cancelled.values()]


def cancellation(progress: PendingAction) -> str:
    return f"“{progress.label}” was unfinished, and has been cancelled."
