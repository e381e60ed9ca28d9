"""Roll tables as rules see them."""

from collections.abc import Iterable

from engine.core.dice import Dice
from engine.core.state import Refusal, State
from tables.rules.effects import Effect
from tables.rules.origin import Origin


class RollResult(State, frozen=True):
    """The row for totals from `low` to `high`."""

    low: int
    high: int
    title: str
    text: str = ""
    effects: tuple[Effect, ...] = ()
    origin: Origin = Origin.HOUSE


class RollTable(State, frozen=True):
    """A whole roll table, lowest row first."""

    name: str
    dice: Dice
    rows: tuple[RollResult, ...]

    def at(self, total: int) -> RollResult:
        """A total off either end of the table reads the row at that end."""
        for row in self.rows:
            if total <= row.high:
                return row
        return self.rows[-1]


def check_dice(die: Dice) -> Dice:
    if not die.count or die.sides < 2 or die.acing or not 0 < die.span[0] <= die.span[-1] <= 1000:
        raise Refusal(f"Give plain dice that roll from 1 to 1,000, such as 1d20 or 2d6, not {die}.")
    return die


def check_coverage(die: Dice, spans: Iterable[tuple[int, int]]) -> None:
    """Refuse rows that leave a gap in the die's totals, overlap, or lie outside them."""
    first, last = die.span[0], die.span[-1]
    expected = first
    for low, high in sorted(spans):
        if low > high:
            raise Refusal(f"A row runs backwards, from {low} to {high}.")
        if low < first or high > last:
            raise Refusal(f"{die} rolls {first} to {last}, so {_span(low, high)} is off the table.")
        if low < expected:
            raise Refusal(f"Two rows overlap on {_span(low, min(high, expected - 1))}.")
        if low > expected:
            raise Refusal(f"No row covers {_span(expected, low - 1)}.")
        expected = high + 1
    if expected <= last:
        raise Refusal(f"No row covers {_span(expected, last)}.")


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}"
