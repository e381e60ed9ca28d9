"""The rules in words. `{gun}` in a passage stands for the price or rate that has that key."""

from functools import cache
from pathlib import Path

import msgspec

from engine.core.state import State
from tables.rules.origin import Origin

CHAPTERS = ("dice", "ships", "world", "voyages", "trade", "chase", "battles", "blackpowder")


class PrintedTable(State, frozen=True, forbid_unknown_fields=True):
    """A table that is part of a rule, and that no admin edits."""

    title: str
    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class Extract(State, frozen=True, forbid_unknown_fields=True):
    """Some columns of an admin's table, by their headings here.

    With `having`, only rows with a figure in one of those columns. An `origin` replaces the rows'.
    Only a GM reads one that is `secret`.
    """

    key: str
    title: str
    columns: dict[str, str]
    having: tuple[str, ...] = ()
    notes: bool = True
    origin: Origin | None = None
    secret: bool = False


class Rule(State, frozen=True, forbid_unknown_fields=True):
    """`read_by` is what picks a row of the rule's roll table, where that is not its own dice."""

    number: str
    title: str
    text: tuple[tuple[Origin, str], ...]
    charts: tuple[PrintedTable, ...] = ()
    tables: tuple[Extract, ...] = ()
    read_by: str = ""


class Chapter(State, frozen=True, forbid_unknown_fields=True):
    title: str
    about: str
    rules: tuple[Rule, ...]


@cache
def chapters() -> tuple[Chapter, ...]:
    files = (Path(__file__).with_name(f"{name}.toml") for name in CHAPTERS)
    return tuple(msgspec.toml.decode(file.read_bytes(), type=Chapter) for file in files)
