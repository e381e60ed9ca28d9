"""Figures and bars, worked out for the macros in `templates/engine/parts/figures.html`."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.core.words import Quantity, number


class Figure(NamedTuple):
    """One number on a screen. It opens to show its `working`, and the rule to `see`."""

    label: str
    value: object
    working: Sequence[str] = ()
    see: str = ""
    alarm: bool = False


class Segment(NamedTuple):
    """Part of a bar that is 100 wide."""

    css: str
    x: float
    width: float


def segments(parts: Sequence[tuple[str, Quantity]], whole: Quantity) -> list[Segment]:
    """One for each part that has an amount, and one over whatever passes `whole`."""
    amounts, room = [float(amount) for _, amount in parts], float(whole)
    scale, x, found = 100 / (max(sum(amounts), room) or 1), 0.0, []
    for place, amount in enumerate(amounts, 1):
        if amount:
            found.append(Segment(f"part-{place}", round(x, 2), round(amount * scale, 2)))
            x += amount * scale
    # Rounded, since parts that fill it exactly may add up to a hair more.
    if round(sum(amounts) - room, 9) > 0:
        found.append(Segment("over", round(room * scale, 2), 100))
    return found


def percent(share: float) -> str:
    return f"{number(100 * share, 0)}%"
