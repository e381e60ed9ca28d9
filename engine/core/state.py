"""What all saved state is made of."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self
from uuid import UUID

import msgspec

# The id of an actor who is never saved, such as a member of a crowd.
NOBODY = UUID(int=0)


class State(msgspec.Struct, frozen=True):
    """Frozen and typed. A rule returns a changed copy, made with `msgspec.structs.replace`."""


class Entity(State, frozen=True):
    """State that is saved as a row of its own. Entities refer to each other by `id`."""

    id: UUID
    name: str

    def replacing(self, before: Self) -> Self:
        """What to save in place of `before`. Override it to carry something across every change."""
        return self

    @property
    def part_of(self) -> UUID | None:
        """Another entity, whose history includes whatever happens to this one."""
        return None


class Actor(Entity, frozen=True):
    """An entity that rolls dice, and may spend its own counters in doing so.

    `player` is the member who may answer for it.
    """

    player: UUID | None = None


class Refusal(Exception):
    """A no, worded for the user. With a `field`, it is shown beside that form field."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field


@contextmanager
def refusals_at(field: str) -> Iterator[None]:
    """Show any refusal beside this form field."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(str(refusal), field) from None


class Stale(Refusal):
    """The form was drawn before something that it depends on changed."""

    def __init__(self, message: str = "") -> None:
        super().__init__(
            message
            or "Someone changed this first, so nothing was saved. Check it and send it again."
        )


LAST_YEAR = 9000
