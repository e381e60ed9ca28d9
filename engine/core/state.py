"""What all game state is made of."""

from uuid import UUID

import msgspec


class State(msgspec.Struct, frozen=True):
    """Frozen and typed. A rule returns a changed copy, made with `msgspec.structs.replace`."""


class Entity(State, frozen=True):
    """State that is saved as a row of its own: a ship, a voyage, a battle, a character."""

    id: UUID
    name: str


class Refusal(Exception):
    """A no, worded for the player. With a `field`, it is shown beside that form field."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field
