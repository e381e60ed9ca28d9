"""What an import changes, in words."""

from typing import Any

from engine.core.state import State
from engine.core.words import count, listing
from tables.spreadsheets.columns import as_words
from tables.spreadsheets.editable import EditableTable

ADDED, CHANGED, REMOVED = "added", "changed", "removed"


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

    def __str__(self) -> str:
        verbs = [change.verb for change in self.changes]
        tally = {verb: verbs.count(verb) for verb in (ADDED, CHANGED, REMOVED)}
        tally["unchanged"] = self.unchanged
        return listing(f"{count(rows, 'row')} {verb}" for verb, rows in tally.items() if rows)


def compare(table: EditableTable, saved: Any, row: Any) -> RowChange:
    """How `row` differs from `saved`, which is None for a new row."""
    cells = []
    for name, column in table.columns.items():
        if saved and getattr(saved, name) == getattr(row, name):
            continue
        was = as_words(column, getattr(saved, name)) if saved else ""
        if was != (now := as_words(column, getattr(row, name))):
            cells.append((name, was, now))
    return RowChange(CHANGED if saved else ADDED, label(row), tuple(cells))


def label(row: Any) -> str:
    return f"{row.low}: {row}" if hasattr(row, "low") else str(row)
