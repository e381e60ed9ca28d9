"""Actions that have stopped at a question, kept on the server so that a refresh never rerolls."""

from collections.abc import Collection
from typing import Any
from uuid import UUID

import msgspec
from msgspec.structs import replace

from engine.actions.snapshots import Snapshot
from engine.core.lines import Line
from engine.core.questions import Answer, Question
from engine.core.state import Actor, State
from engine.models import BaseCampaign, PendingActionRow
from engine.models.entities import entity_rows
from engine.viewer import BaseViewer


class PendingAction(State, frozen=True, kw_only=True):
    """All that is needed to run an action again from the top, and to show where it stands.

    It runs with the rights of the member that it was `begun_by`. `asked` is the revision at which
    the question was put, and an answer must name it. `read` holds the entities that the answers
    depend on, and `actors` what they have spent so far. `quote` is the total that its form showed,
    if that was checked before the GM was asked.
    `next_url` is where its command would have taken the browser.
    """

    action: str
    arguments: dict[str, Any]
    begun_by: UUID
    answers: tuple[Answer, ...] = ()
    app_rolls: bool = False
    idempotency_key: str = ""
    quote: int | None = None
    next_url: str = ""
    label: str = ""
    subject: UUID | None = None
    secret: bool = False
    asked: int = 0
    question: Question = Question("")
    lines: tuple[Line, ...] = ()
    read: frozenset[UUID] = frozenset()
    actors: tuple[Snapshot, ...] = ()


DECODER = msgspec.json.Decoder(PendingAction)
_STATES = PendingActionRow.objects.values_list("id", "state")


def pending_actions(campaign: BaseCampaign) -> dict[int, PendingAction]:
    """By row id, oldest first."""
    if not campaign.has_pending:
        return {}
    rows = _STATES.filter(campaign_id=campaign.pk)
    return {pk: DECODER.decode(state) for pk, state in sorted(rows)}


def save(campaign: BaseCampaign, action: PendingAction) -> None:
    state = msgspec.json.encode(action).decode()
    PendingActionRow.objects.create(campaign_id=campaign.pk, state=state)
    campaign.change(has_pending=True)


def set_next_url(campaign: BaseCampaign, asked: int, url: str) -> None:
    for row in PendingActionRow.objects.filter(campaign_id=campaign.pk):
        if (action := DECODER.decode(row.state)).asked == asked:
            state = msgspec.json.encode(replace(action, next_url=url)).decode()
            PendingActionRow.objects.filter(pk=row.pk).update(state=state)


def close(campaign: BaseCampaign, pks: Collection[int]) -> None:
    if pks:
        rows = PendingActionRow.objects.filter(campaign_id=campaign.pk)
        rows.filter(pk__in=pks).delete()
        campaign.change(has_pending=rows.exists())


def cancel(campaign: BaseCampaign, actions: dict[int, PendingAction]) -> list[str]:
    """Close these unfinished, and return a sentence for each."""
    close(campaign, list(actions))
    return [f"“{each.label}” was unfinished, and has been cancelled." for each in actions.values()]


def relying_on(actions: dict[int, PendingAction], changed: set[UUID]) -> dict[int, PendingAction]:
    return {pk: action for pk, action in actions.items() if action.read & changed}


def may_answer(viewer: BaseViewer, action: PendingAction) -> bool:
    question = action.question
    if viewer.is_gm:
        return True
    if question.by is None or question.secret or action.secret:
        return False
    rows = (row for kind, row in entity_rows().items() if issubclass(kind, Actor))
    return any(
        viewer.plays(each) for row in rows for each in row.all(viewer.campaign, uid=question.by)
    )
