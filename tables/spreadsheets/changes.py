"""What an import changes, in words."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from engine.core.state import State
from engine.core.words import count, listing
from tables.models import RollTableRow, TableRow
from tables.models.house import cells_of
from tables.spreadsheets.columns import Column, as_words, columns_of

ADDED, CHANGED, REMOVED = "added", "changed", "removed"
MAX_SHOWN = 200


class RowChange(State, frozen=True):
    """`cells` holds a column's name, what it was and what it becomes."""

    verb: str
    row: str
    cells: tuple[tuple[str, str, str], ...] = ()

    @property
    def details(self) -> str:
        return "; ".join(
            f"{name} {f'{was} → ' if was else ''}{now}" for name, was, now in self.cells
        )

    def __str__(self) -> str:
        return f"{self.row} ({self.verb}) {self.details}".rstrip()


class ImportResult(State, frozen=True):
    changes: tuple[RowChange, ...]
    unchanged: int

    @property
    def shown(self) -> tuple[RowChange, ...]:
        return self.changes[:MAX_SHOWN]

    def __str__(self) -> str:
        verbs = [change.verb for change in self.changes]
        tally = {verb: verbs.count(verb) for verb in (ADDED, CHANGED, REMOVED)}
        tally["unchanged"] = self.unchanged
        return listing(f"{count(rows, 'row')} {verb}" for verb, rows in tally.items() if rows)


def compare(columns: Iterable[Column], saved: Any, row: Any) -> RowChange:
    """How `row` differs from `saved`, which is None for a new row."""
    cells = []
    for name, column in ((column.name, column) for column in columns):
        if saved and getattr(saved, name) == getattr(row, name):
            continue
        was = as_words(column, getattr(saved, name)) if saved else ""
        if was != (now := as_words(column, getattr(row, name))):
            cells.append((name, was, now))
    return RowChange(CHANGED if saved else ADDED, label(row), tuple(cells))


def differences(saved: Any, row: TableRow) -> RowChange:
    """As `compare`, for a campaign's own row. A roll table's results count as one column."""
    change = compare(columns_of(type(row), house=True), saved, row)
    if isinstance(row, RollTableRow):
        before = [cells_of(each) for each in saved.results] if saved else []
        if fresh := sum(cells_of(each) not in before for each in row.results):
            rows = f"{fresh:,} of {len(row.results):,} are new"
            change = replace(change, cells=(*change.cells, ("rows", "", rows)))
    return change


def label(row: Any) -> str:
    return f"{row.low}: {row}" if hasattr(row, "low") else str(row)
