"""Dice notation, and faces whether rolled or typed."""

import re
from collections.abc import Callable
from functools import lru_cache

from campaigns.rules.state import Refusal, State
from campaigns.rules.words import count

MOST_DICE = 1000
MOST_SIDES = 1000
MOST_BONUS = 10_000

Chance = Callable[[], float]
"""A source of uniform numbers from 0 up to, but not including, 1."""

Faces = tuple[int, ...]

_NOTATION = re.compile(r"([0-9]{0,9})d([0-9]{1,9})(!?)([+-][0-9]{1,9})?|([+-]?[0-9]{1,9})")


class Dice(State, frozen=True, array_like=True):
    """`count` dice of `sides`, plus `bonus`. With no dice it is a flat number."""

    count: int
    sides: int
    bonus: int = 0
    acing: bool = False

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        bonus = f"{self.bonus:+}" if self.bonus else ""
        return f"{self.count}d{self.sides}{'!' if self.acing else ''}{bonus}"

    @property
    def span(self) -> range:
        """Every total that the dice can give without acing."""
        return range(self.count + self.bonus, self.count * self.sides + self.bonus + 1)

    def owed(self, faces: Faces) -> int:
        """How many dice are still to be rolled after these faces."""
        return self.count - len(faces) + (faces.count(self.sides) if self.acing else 0)

    def roll(self, chance: Chance, faces: Faces = ()) -> Faces:
        """Roll whatever is still owed after `faces`."""
        owed = self.owed(faces) if faces else self.count
        sides = self.sides
        ace = sides if self.acing else 0
        rolled = list(faces)
        while owed:
            face = int(chance() * sides) + 1
            rolled.append(face)
            if face != ace:
                owed -= 1
        return tuple(rolled)

    def read(self, typed: str, faces: Faces = ()) -> Faces:
        """Add the faces that someone typed, such as `6 6 3` or `6, 6, 3`."""
        words = re.findall(r"[^\s,;+]+", typed)
        for word in words:
            if not (word.isdecimal() and len(word) < 9):
                raise Refusal(f"“{word[:20]}” is not a die's face. Type numbers, such as 3 5.")
            if not 1 <= int(word) <= self.sides:
                raise Refusal(f"A d{self.sides} has no {int(word)}. Type each die's own face.")
        every = faces + tuple(map(int, words))
        if (extra := -self.owed(every)) > 0:
            raise Refusal(f"That is {count(extra, 'face')} too many for {self}.")
        return every


@lru_cache(maxsize=1024)
def dice(notation: str) -> Dice:
    """Read `2d8-1`, `d6`, `3d6!` (acing) or a flat `2`."""
    # Spaces may stand around a sign, but `1 2d6` must not become twelve dice.
    tidy = re.sub(r" ?([-+d!]) ?", r"\1", " ".join(notation.lower().split()).replace("−", "-"))
    match = _NOTATION.fullmatch(tidy)
    if not match:
        raise Refusal(f"“{notation[:40]}” is not dice notation. Write it like 2d8-1 or d6.")
    many, sides, acing, bonus, flat = match.groups()
    if abs(int(bonus or flat or 0)) > MOST_BONUS:
        raise Refusal(f"A flat number in dice notation is {MOST_BONUS:,} at most.")
    if flat:
        return Dice(0, 1, int(flat))
    found = Dice(int(many or 1), int(sides), int(bonus or 0), bool(acing))
    if not 1 <= found.count <= MOST_DICE:
        raise Refusal(f"Roll from 1 to {MOST_DICE:,} dice, not {found.count:,}.")
    if not 1 <= found.sides <= MOST_SIDES:
        raise Refusal(f"A die has from 1 to {MOST_SIDES:,} sides, not {found.sides:,}.")
    if found.acing and found.sides == 1:
        raise Refusal("A one-sided die would ace for ever.")
    return found
