"""Encounters that the GM has lined up (W6)."""

import datetime
from uuid import UUID, uuid5

from engine.core.state import Entity
from tables.rules.roll_tables import RollResult


class Prep(Entity, frozen=True, kw_only=True):
    """It is for a `date`, or for a `place`, or with neither it is the next one."""

    row: RollResult
    date: datetime.date | None = None
    place: UUID | None = None

    @property
    def is_next(self) -> bool:
        return not (self.date or self.place)

    def is_due(self, today: datetime.date) -> bool:
        return self.date is not None and self.date <= today


class Played(Entity, frozen=True, kw_only=True):
    """Undo passes prep by, but not its playing: a day that is undone leaves it lined up again."""

    prep: UUID


def played_id(prep: UUID) -> UUID:
    return uuid5(prep, "played")
