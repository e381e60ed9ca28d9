"""The short phrases in which a table row says what it does: `dead 1d4; mast`."""

from collections.abc import Mapping
from enum import StrEnum

from engine.core.dice import Dice, dice
from engine.core.state import Refusal, State
from engine.core.words import listing

MAX_EFFECTS = 12
LARGEST_NUMBER = 1000
MAX_EFFECT_DICE = 100


class Takes(StrEnum):
    DICE = "dice"
    NUMBER = "number"
    NAME = "name"


class Word(State, frozen=True):
    """What an effect's word means, and what follows it: dice, a number, any name or one of some.

    `least` is the lowest number that an admin may give it.
    """

    meaning: str
    takes: tuple[Takes | tuple[str, ...], ...] = ()
    least: int | None = None

    @property
    def in_general(self) -> str:
        """Its meaning, with a letter or words for each value."""
        values = (
            listing(it, "or") if isinstance(it, tuple) else "NAME" if it is Takes.NAME else "N"
            for it in self.takes
        )
        return self.meaning.format(*values)

    def pattern(self, word: str) -> str:
        parts = [part.upper() if isinstance(part, Takes) else "|".join(part) for part in self.takes]
        return " ".join([word, *parts])


Vocabulary = Mapping[str, Word]


class Effect(State, frozen=True, array_like=True):
    word: str
    values: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " ".join((self.word, *self.values))

    def meaning(self, vocabulary: Vocabulary) -> str:
        word = vocabulary[self.word]
        if "{}" not in word.meaning:
            return word.meaning + (f" ({' '.join(self.values)})" if self.values else "")
        signed = word.takes == (Takes.NUMBER,) and word.least is None
        return word.meaning.format(*([f"{self.number:+}"] if signed else self.values))

    @property
    def dice(self) -> Dice:
        """The last value, as dice."""
        return dice(self.values[-1])

    @property
    def number(self) -> int:
        """The last value, as a number."""
        return int(self.values[-1])


def read_effects(text: str, vocabulary: Vocabulary) -> tuple[Effect, ...]:
    """Read phrases divided by semicolons or commas, and refuse any outside the vocabulary."""
    phrases = [phrase.split() for phrase in text.replace(",", ";").split(";")]
    effects = tuple(_effect(phrase, vocabulary) for phrase in phrases if phrase)
    if len(effects) > MAX_EFFECTS:
        raise Refusal(f"A row has {MAX_EFFECTS} effects at most, not {len(effects)}.")
    return effects


def _effect(phrase: list[str], vocabulary: Vocabulary) -> Effect:
    word, *values = map(str.lower, phrase)
    if word not in vocabulary:
        known = f"Use {listing(vocabulary, 'or')}." if vocabulary else "This table takes none."
        raise Refusal(f"“{word[:40]}” is not an effect. {known}")
    takes = vocabulary[word].takes
    wrong = Refusal(f"Write “{' '.join(phrase)[:60]}” as “{vocabulary[word].pattern(word)}”.")
    if takes and len(values) > len(takes):
        # The last value may be typed with spaces, as in `2d8 - 1`.
        values[len(takes) - 1 :] = [" ".join(values[len(takes) - 1 :])]
    if len(values) != len(takes):
        raise wrong
    for place, (value, wanted) in enumerate(zip(values, takes, strict=True)):
        if wanted is Takes.NAME:
            values[place] = " ".join(phrase[1 + place :])
        elif isinstance(wanted, Takes):
            amount = dice(value)
            if wanted is Takes.NUMBER and amount.count:
                raise wrong
            if abs(amount.bonus) > LARGEST_NUMBER or amount.count > MAX_EFFECT_DICE:
                raise Refusal(
                    f"“{value}” is too large: an effect takes {MAX_EFFECT_DICE} dice and a "
                    f"number of {LARGEST_NUMBER:,} at most."
                )
            values[place] = str(amount)
        elif value not in wanted:
            raise wrong
    return Effect(word, tuple(values))
