"""The finished lines that history is made of."""

from collections.abc import Iterable, Sequence

from engine.core.dice import Faces
from engine.core.state import State

LONGEST_GIST = 140

Modifier = tuple[str, int]
"""A reason and what it adds: `("Handling", 1)`."""


class Throw(State, frozen=True, array_like=True):
    """The faces that one kind of die showed."""

    sides: int
    faces: Faces
    wild: bool = False


class Line(State, frozen=True, array_like=True):
    """A sentence, or a roll with its faces and working.

    Players never get a `secret` line; they get its `cover` in its place, if it has one.
    """

    text: str
    throws: tuple[Throw, ...] = ()
    working: str = ""
    card: str = ""
    secret: bool = False
    player_text: str = ""

    def __str__(self) -> str:
        faces = " ".join(f"d{throw.sides} {list(throw.faces)}" for throw in self.throws)
        return f"{self.text}: {faces} {self.working}" if self.throws else self.text


def told(lines: Iterable[Line]) -> list[Line]:
    """The lines as players get them."""
    return [
        Line(line.player_text) if line.secret else line
        for line in lines
        if line.player_text or not line.secret
    ]


def gist(lines: Sequence[Line]) -> list[str]:
    """What came of an action, in three short lines at most: how it began, and how it ended."""
    said = [line for line in lines if not line.throws]
    if len(said) < 2:
        said = list(lines)
    kept = said if len(said) <= 3 else [said[0], said[-1]]
    words = [f"{line.text}: {line.working}" if line.throws else line.text for line in kept]
    return [each if len(each) <= LONGEST_GIST else f"{each[:LONGEST_GIST]}…" for each in words]


def working(base: int, modifiers: Sequence[Modifier], total: int) -> str:
    """`5, +1 Handling, +1 crew = 7`, or just `5` when nothing modifies it."""
    terms = [f"{value:+} {reason}".rstrip() for reason, value in modifiers if value]
    return f"{base}, {', '.join(terms)} = {total}" if terms else str(total)
