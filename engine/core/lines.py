"""The finished lines that history is made of."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from uuid import UUID

from engine.core.dice import Faces
from engine.core.state import NOBODY, Entity, State

LONGEST_GIST = 140

Modifier = tuple[str, int]
"""A reason and what it adds: `("skill", 1)`."""


class Weight(IntEnum):
    """How much a line matters to the story."""

    ROUTINE = 0
    NOTABLE = 1
    MAJOR = 2


class LineKind(State, frozen=True):
    """A sort of thing that happens. Its `name` is saved, so that no code has to read sentences."""

    name: str
    weight: Weight = Weight.ROUTINE


class Throw(State, frozen=True, array_like=True):
    """The faces that one kind of die showed."""

    sides: int
    faces: Faces
    wild: bool = False


class Line(State, frozen=True, array_like=True, omit_defaults=True):
    """A sentence, or a roll with its faces and working, and the entities that it is `about`.

    Players never get a `secret` line; they get its `player_text` in its place, if it has one.
    Its `tale` is how a recap tells it, where the text would not stand by itself.
    """

    text: str
    throws: tuple[Throw, ...] = ()
    working: str = ""
    card: str = ""
    secret: bool = False
    player_text: str = ""
    about: tuple[UUID, ...] = ()
    kind: str = ""
    weight: Weight = Weight.ROUTINE
    tale: str = ""

    def __str__(self) -> str:
        faces = " ".join(f"d{throw.sides} {list(throw.faces)}" for throw in self.throws)
        return f"{self.text}: {faces} {self.working}" if self.throws else self.text

    @property
    def beside_dice(self) -> str:
        """The working, less its first term if a lone die already shows that."""
        first, _, rest = self.working.partition(" ")
        faces = [face for throw in self.throws for face in throw.faces]
        return rest if len(faces) == 1 and first == str(faces[0]) else self.working

    @property
    def public(self) -> bool:
        """Whether players get it, in some words."""
        return bool(self.player_text) or not self.secret


def ids(*entities: Entity | None) -> tuple[UUID, ...]:
    """For a line's `about`."""
    return tuple([each.id for each in entities if each and each.id != NOBODY])


def for_players(lines: Iterable[Line]) -> list[Line]:
    """The lines as players get them."""
    return [
        Line(it.player_text, about=it.about, kind=it.kind, weight=it.weight) if it.secret else it
        for it in lines
        if it.public
    ]


def highlights(lines: Sequence[Line], most: int) -> list[Line]:
    """The first and last sentences, and between them the weightiest, in order."""
    if len(lines) <= most:
        return list(lines)
    middle = sorted(range(1, len(lines) - 1), key=lambda at: (-lines[at].weight, -at))[: most - 2]
    return [lines[at] for at in (0, *sorted(middle), -1)]


def in_brief(lines: Sequence[Line]) -> list[Line]:
    """For a list of events: the sentences that matter most, or the last rolls if there are none."""
    return highlights([line for line in lines if not line.throws], 5) or list(lines[-2:])


def gist(lines: Sequence[Line]) -> list[str]:
    """What came of an action, in three short lines at most."""
    said = [line for line in lines if not line.throws]
    if len(said) < 2:
        said = list(lines)
    kept = highlights(said, 3)
    if len(said) > 3 and not kept[1].weight:
        del kept[1]
    words = [f"{line.text}: {line.working}." if line.throws else line.text for line in kept]
    return [each if len(each) <= LONGEST_GIST else f"{each[:LONGEST_GIST]}…" for each in words]


def working(base: int, modifiers: Sequence[Modifier], total: int) -> str:
    """`5, +1 skill, +1 help = 7`, or just `5` when nothing modifies it."""
    terms = [f"{value:+} {reason}".rstrip() for reason, value in modifiers if value]
    return f"{base}, {', '.join(terms)} = {total}" if terms else str(total)
