"""Saving a campaign's steps and events, in batches, from a file or an older database."""

from array import array
from typing import Any

from django.apps.registry import Apps
from django.db import DEFAULT_DB_ALIAS, transaction

from engine.history import text_columns
from engine.models.history import StepState
from weathergage.backup.archive import MB, EventPart, StepPart

BATCH = 200
MAX_WAITING = 4 * MB


class HistoryWriter:
    """Takes every step in order, and then the events. Each batch is a transaction of its own.

    Models come from `apps`, so that a migration can use it.
    """

    def __init__(self, apps: Apps, campaign_id: int, alias: str = DEFAULT_DB_ALIAS) -> None:
        self._apps, self._campaign_id, self._alias = apps, campaign_id, alias
        self._step_ids = array("q")
        self._undone = bytearray()
        self._steps: list[StepPart] = []
        self._events: list[EventPart] = []
        self._bytes = 0

    def add(self, part: StepPart | EventPart) -> None:
        if isinstance(part, StepPart):
            self._steps.append(part)
            self._bytes += len(part.snapshots) + 50 * len(part.touches)
        else:
            self._events.append(part)
            self._bytes += len(part.data) + sum(100 + len(line.text) for line in part.lines)
        if len(self._steps) + len(self._events) >= BATCH or self._bytes >= MAX_WAITING:
            self.flush()

    def flush(self) -> None:
        self._save_steps()
        self._save_events()
        self._steps, self._events, self._bytes = [], [], 0

    def _save_steps(self) -> None:
        fields = [name for name in StepPart.__struct_fields__ if name != "touches"]
        steps = [
            self._new("Step", **{name: getattr(part, name) for name in fields})
            for part in self._steps
        ]
        touches = [
            self._new("Touch", step=step, state=step.state, entity=uid, changed=c, offered=o)
            for step, part in zip(steps, self._steps, strict=True)
            for uid, c, o in part.touches
        ]
        self._create(steps, touches)
        self._step_ids.extend(step.pk for step in steps)
        self._undone.extend(step.state != StepState.IN_FORCE for step in steps)

    def _save_events(self) -> None:
        events = [
            self._new(
                "Event",
                step_id=self._step_ids[part.step - 1],
                undone=bool(self._undone[part.step - 1]),
                **{name: getattr(part, name) for name in ("kind", "subject", "made", "data")},
                **text_columns(part.title, part.lines),
            )
            for part in self._events
        ]
        concerns = [
            self._new("Concern", event=event, entity=uid, public=public)
            for event, part in zip(events, self._events, strict=True)
            for uid, public in part.concerns.items()
        ]
        self._create(events, concerns)

    def _new(self, model: str, **fields: Any) -> Any:
        return self._apps.get_model("engine", model)(campaign_id=self._campaign_id, **fields)

    def _create(self, *batches: list[Any]) -> None:
        if batches[0]:
            with transaction.atomic(self._alias):
                for rows in filter(None, batches):
                    type(rows[0]).objects.using(self._alias).bulk_create(rows)
