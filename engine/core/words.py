"""Figures as people read them. Rounding happens here and nowhere earlier."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from decimal import Decimal
from fractions import Fraction

Quantity = int | float | Decimal | Fraction


def number(figure: Quantity, places: int = 2) -> str:
    """`1,190`, `0.5`, `4.67`."""
    if isinstance(figure, int):
        return f"{figure:,}"
    text = f"{float(figure):,.{places}f}"
    if places:
        text = text.rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


def signed(figure: Quantity) -> str:
    return f"+{number(figure)}" if figure > 0 else number(figure)


def count(figure: Quantity, one: str, many: str = "") -> str:
    """`1 gun`, `3 guns`; `many` is for plurals that are not `one` + s."""
    text = number(figure)
    return f"{text} {one if text == '1' else many or one + 's'}"


def listing(things: Iterable[str], joint: str = "and") -> str:
    """`a, b and c`."""
    *rest, last = list(things) or [""]
    return f"{', '.join(rest)} {joint} {last}" if rest else last


def some_of(things: Sequence[str], most: int = 5) -> str:
    """`a, b and 3 more`."""
    more = len(things) - most
    return listing([*things[:most], *([f"{more:,} more"] if more > 0 else [])])


def in_a_sentence(name: str) -> str:
    return f"the {name[4:]}" if name.startswith("The ") else name


def sentence(text: str) -> str:
    """With a full stop, unless it has an ending of its own."""
    return text if text.rstrip("”\"'’)").endswith(tuple(".!?…")) else f"{text}."


def printable(text: str) -> str:
    """For a terminal: a name cannot start a new line, or steer it."""
    return "".join(each if each.isprintable() else " " for each in text)


def day(when: date) -> str:
    return f"{when.day} {when:%B} {when.year}"


def changes(before: Mapping[str, object], after: Mapping[str, object]) -> list[str]:
    """What a correction altered, a phrase for each figure."""
    return [
        f"{name.replace('_', ' ')} from {shown(before.get(name))} to {shown(after.get(name))}"
        for name in {**before, **after}
        if before.get(name) != after.get(name)
    ]


def shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Quantity):
        return number(value)
    return str(value or "none")


def whole_number(text: str) -> int | None:
    """From a query or a hidden field, if it is plain digits and few enough for a database."""
    return int(text) if text.isdecimal() and len(text) < 19 else None
