"""Dice notation, and faces whether rolled or typed."""

import re
from collections.abc import Callable
from functools import lru_cache

from engine.core.state import Refusal, State
from engine.core.words import count

MAX_DICE = 1000
MAX_SIDES = 1000
MAX_BONUS = 10_000

Chance = Callable[[], float]
"""A source of uniform numbers from 0 up to, but not including, 1."""

Faces = tuple[int, ...]

MAX_TERMS = 20

_TERM = re.compile(
    r"(?P<sign>[+-]|^)(?:(?P<many>[0-9]{0,9})d(?P<sides>[0-9]{1,9}|%)(?P<acing>!?)"
    r"(?:(?P<keep>kh|kl|k)(?P<kept>[0-9]{0,9}))?|(?P<flat>[0-9]{1,9}))"
)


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
        """Add the faces that someone typed: `6 6 3`, `6, 6, 3` or, on a small die, `663`."""
        words = re.findall(r"[^\s,;+]+", typed)
        if self.sides < 10:
            words = [face for word in words for face in self._split(word, alone=len(words) == 1)]
        for word in words:
            if not (word.isdecimal() and len(word) < 9):
                raise Refusal(f"“{word[:20]}” is not a die's face. Type numbers, such as 3 5.")
            if not 1 <= int(word) <= self.sides:
                raise Refusal(f"A d{self.sides} has no {int(word)}. Type each die's own face.")
        every = faces + tuple(map(int, words))
        if (extra := -self.owed(every)) > 0:
            raise Refusal(f"That is {count(extra, 'face')} too many for {self}.")
        return every

    def _split(self, word: str, alone: bool) -> list[str]:
        """A phone's keypad has no space, so digits run together are a face each."""
        if not 1 < len(word) <= MAX_DICE or not word.isdecimal():
            return [word]
        if any(not 1 <= int(digit) <= self.sides for digit in word):
            return [word]
        one_acing = self.acing and self.count == 1
        if one_acing and word[:-1].strip(str(self.sides)):
            return [word]
        largest_total = 99 if self.acing and not one_acing else self.count * self.sides
        if alone and int(word) <= largest_total:
            raise Refusal(
                f"{word} could be a total, or the faces {' and '.join(word)}. Type each face, "
                "with a space or + between them."
            )
        return list(word)


class Term(State, frozen=True):
    """Dice that are added (`sign` 1) or taken away (-1). `keep` is kh or kl, for `kept` of them."""

    sign: int
    dice: Dice
    keep: str = ""
    kept: int = 0

    def __str__(self) -> str:
        return f"{self.dice}{self.keep}{self.kept or ''}"

    def value(self, faces: Faces) -> int:
        counted = sorted(faces, reverse=self.keep == "kh")[: self.kept] if self.keep else faces
        return self.sign * sum(counted)


class Formula(State, frozen=True):
    """Any number of kinds of dice, and a flat `bonus`."""

    terms: tuple[Term, ...]
    bonus: int = 0

    def __str__(self) -> str:
        signed = "".join(f"{'+' if term.sign > 0 else '-'}{term}" for term in self.terms)
        return (signed + (f"{self.bonus:+}" if self.bonus or not signed else "")).removeprefix("+")


def formula(notation: str) -> Formula:
    """The one reader of notation: `2d8-1`, `d%`, `3d6!` (acing), `1d8+1d6`, `4d6kh3` or `2`."""
    # Spaces may stand around a sign, but `1 2d6` must not become twelve dice.
    tidy = " ".join(re.sub("[−–]", "-", notation.lower()).split())
    tidy = re.sub(r" ?([-+d!%]|k[hl]?) ?", r"\1", tidy)
    parts = list(_TERM.finditer(tidy))
    if not parts or "".join(part[0] for part in parts) != tidy:
        raise Refusal(f"“{notation[:40]}” is not dice notation. Write it like 2d8-1 or d6.")
    if len(parts) > MAX_TERMS:
        raise Refusal(f"A roll has {MAX_TERMS} parts at most, not {len(parts):,}.")
    bonus = sum(int(part[0]) for part in parts if part["flat"])
    if abs(bonus) > MAX_BONUS:
        raise Refusal(f"A flat number in dice notation is {MAX_BONUS:,} at most.")
    terms = tuple(_term(part) for part in parts if not part["flat"])
    counts = [term.dice.count for term in terms]
    if (many := 0 if 0 in counts else sum(counts)) not in range(1, MAX_DICE + 1) and terms:
        raise Refusal(f"Roll from 1 to {MAX_DICE:,} dice, not {many:,}.")
    return Formula(terms, bonus)


def _term(part: re.Match[str]) -> Term:
    sides = 100 if part["sides"] == "%" else int(part["sides"])
    found = Dice(int(part["many"] or 1), sides, acing=bool(part["acing"]))
    if not 1 <= sides <= MAX_SIDES:
        raise Refusal(f"A die has from 1 to {MAX_SIDES:,} sides, not {sides:,}.")
    if found.acing and sides == 1:
        raise Refusal("A one-sided die would ace for ever.")
    sign = -1 if part["sign"] == "-" else 1
    if not part["keep"]:
        return Term(sign, found)
    if found.acing:
        raise Refusal("Dice either ace or are kept, not both.")
    if not 1 <= (kept := int(part["kept"] or 1)) <= found.count:
        raise Refusal(f"{found} has no {kept:,} dice to keep.")
    return Term(sign, found, "kl" if part["keep"] == "kl" else "kh", kept)


@lru_cache(maxsize=1024)
def dice(notation: str) -> Dice:
    """Notation for one kind of die and a flat number, which is all that a table's cell takes."""
    read = formula(notation)
    if not read.terms:
        return Dice(0, 1, read.bonus)
    first, *others = read.terms
    if others or first.keep or first.sign < 0:
        raise Refusal(f"Give one kind of die here, such as 2d8-1, not “{notation[:40]}”.")
    return Dice(first.dice.count, first.dice.sides, read.bonus, first.dice.acing)
