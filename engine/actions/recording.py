"""Saving a finished action as a step, with what it touched and the events that tell of it."""

from uuid import UUID

import msgspec

from engine import history
from engine.actions import dependencies, snapshots
from engine.actions.context import BaseContext, EventDraft
from engine.actions.snapshots import Change
from engine.models import Concern, Event, Step, Touch
from engine.models.entities import entity_rows, matches


class NewStep:
    """Everything is worked out here, so that `save` has only to write."""

    def __init__(self, ctx: BaseContext, changes: list[Change], key: str, *, play: bool) -> None:
        self._campaign = campaign = ctx.campaign
        taken = [change.snapshot() for change in changes]
        self._step = Step(
            campaign_id=campaign.pk,
            play=play,
            label=ctx.label,
            author=ctx.viewer.member.name,
            idempotency_key=key,
            snapshots=snapshots.pack(taken),
        )
        self._events = [(_event(ctx, each), _concerns(ctx, each, changes)) for each in ctx.events]
        self._touches: list[Touch] = []
        self._conflict: dependencies.Conflict | None = None
        if play:
            saved = {change.uid for change in changes}
            # Undoing this would restore a reference, so what it refers to must not move on.
            changed = saved.union(*(each.released() for each in taken))
            changed |= {uid for uid, change in ctx.other_touches.items() if change}
            offered = saved | ({ctx.subject} if ctx.subject else set())
            touched = changed | offered | set(ctx.read) | set(ctx.other_touches)
            self._touches = [
                Touch(campaign_id=campaign.pk, entity=e, changed=e in changed, offered=e in offered)
                for e in touched
            ]
            self._conflict = dependencies.in_conflict(campaign, touched, changed)

    def save(self) -> Step:
        if self._conflict:
            dependencies.supersede(self._campaign, self._conflict)
        self._step.save()
        self._campaign.restamp(Step)
        for touch in self._touches:
            touch.step_id = self._step.pk
        Touch.objects.bulk_create(self._touches)
        for event, _ in self._events:
            event.step_id = self._step.pk
        Event.objects.bulk_create(event for event, _ in self._events)
        Concern.objects.bulk_create(
            Concern(campaign_id=event.campaign_id, event_id=event.pk, entity=entity, public=public)
            for event, concerns in self._events
            for entity, public in concerns.items()
        )
        return self._step


def _event(ctx: BaseContext, draft: EventDraft) -> Event:
    return Event(
        campaign_id=ctx.campaign.pk,
        kind=draft.kind,
        subject=draft.subject,
        data="" if draft.data is None else msgspec.json.encode(draft.data).decode(),
        **history.text_columns(draft.title, draft.lines),
    )


def _concerns(ctx: BaseContext, draft: EventDraft, changes: list[Change]) -> dict[UUID, bool]:
    """Whom an event concerns, and whether players may know that it does."""
    openly = [draft.subject, *(uid for line in draft.lines if line.public for uid in line.about)]
    secretly: list[UUID | None] = [uid for line in draft.lines for uid in line.about]
    for change in () if draft.aside else changes:
        states = [state for state in (change.before, change.after) if state]
        wholes = [state.part_of for state in states]
        (openly if _known(ctx, change.uid) else secretly).extend([change.uid, *wholes])
    found = dict.fromkeys(secretly, False) | {uid: _known(ctx, uid) for uid in openly if uid}
    return {uid: public for uid, public in found.items() if uid}


def _known(ctx: BaseContext, uid: UUID) -> bool:
    states = [state for state in (ctx.read.get(uid), ctx.latest(uid)) if state]
    return not states or any(
        matches(state, entity_rows()[type(state)].known_to_players) for state in states
    )
