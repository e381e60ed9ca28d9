"""Importing a sheet into a table, all or nothing, and exporting a table."""

import re
from collections.abc import Collection, Iterator
from typing import IO, Any

from django.core.exceptions import NON_FIELD_ERRORS
from django.db import models, transaction
from tablib import Dataset

from engine.core.state import Refusal, State
from engine.core.words import count, listing
from tables.loading import default_rows
from tables.spreadsheets import files
from tables.spreadsheets.columns import as_words
from tables.spreadsheets.history import Author
from tables.spreadsheets.resources import RollRows, TableResource
from tables.spreadsheets.sheets import Faults, Spreadsheet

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


def export_table(table: TableResource, file_format: str) -> bytes:
    dataset = table.export()
    return files.write(table.key, [dataset.headers, *dataset], file_format)


def is_export(table: TableResource, file_format: str, file: IO[bytes]) -> bool:
    """Whether a file is an export of this table, with no sheet, title or column added to it."""
    try:
        grids = files.grids(file, file_format)
        headers = [set(next(grid, ())) for grid in grids]
    except Refusal:
        return False
    if file_format == "xlsx" and len(grids) > 1:
        return False
    return any({*table.identity, "origin"} <= each <= set(table.columns) for each in headers)


def default_sheet(table: TableResource, keys: Collection[str] | None = None) -> Spreadsheet:
    """The table's default rows, or those with these keys. Importing it restores them."""
    rows = [row for row in default_rows(table.kind) if keys is None or row["key"] in keys]
    return Spreadsheet(
        tuple(table.columns),
        {n: tuple(row.get(name, "") for name in table.columns) for n, row in enumerate(rows, 2)},
    )


@transaction.atomic
def import_sheet(
    table: TableResource, sheet: Spreadsheet, *, preview: bool = False, author: Author | None = None
) -> ImportResult:
    """Save every row, or refuse and save none. A preview does the same, and then takes it back."""
    if not set(table.identity) & set(sheet.columns):
        raise Refusal(f"The file needs a column for {listing(table.identity, 'or')}.")
    if isinstance(table, RollRows) and "title" not in sheet.columns:
        raise Refusal("The file needs a column for title.")
    if doubts := list(_doubtful_commas(table, sheet)):
        raise Faults(doubts)
    result = table.import_data(Dataset(*sheet.rows.values(), headers=sheet.columns))
    for failed in (*result.base_errors, *(e for row in result.error_rows for e in row.errors)):
        raise failed.error
    numbers = list(sheet.rows)
    if faults := [
        f"Row {numbers[row.number - 1]}{'' if column == NON_FIELD_ERRORS else f', {column}'}: {why}"
        for row in result.invalid_rows
        for column, messages in row.error_dict.items()
        for why in messages
    ]:
        raise Faults(faults)
    saved = [(row.instance, _change(table, row)) for row in result.rows if not row.is_skip()]
    saved = [(row, change) for row, change in saved if change.cells]
    removed = [RowChange(REMOVED, _label(row)) for row in table.finish()]
    changes = (*(change for _, change in saved), *removed)
    if preview:
        transaction.set_rollback(True)
    elif author and changes and isinstance(table, RollRows):
        author.record([(table.table, False, ". ".join(map(str, changes)))])
    elif author:
        author.record((row, change.verb == ADDED, change.details) for row, change in saved)
    return ImportResult(changes, len(sheet.rows) - len(saved))


def _doubtful_commas(table: TableResource, sheet: Spreadsheet) -> Iterator[str]:
    """Where `1,5` is one and a half, `1,500` may be that too, or else fifteen hundred."""
    cells = [
        (number, name, cell)
        for number, row in sheet.rows.items()
        for name, cell in zip(sheet.columns, row, strict=True)
        if isinstance(table.columns[name], models.DecimalField)
    ]
    if any(re.fullmatch(r"\d+,\d\d?|0,\d+", cell) for _, _, cell in cells):
        for number, name, cell in cells:
            if re.fullmatch(r"[1-9]\d{0,2},\d\d0", cell):
                yield (
                    f"Row {number}, {name}: this file has decimal commas, so “{cell}” is unclear. "
                    f"Write {cell.replace(',', '')} or {cell.rstrip('0').rstrip(',')}."
                )


def _change(table: TableResource, row: Any) -> RowChange:
    cells = []
    for name, column in table.columns.items():
        was = "" if row.is_new() else as_words(column, getattr(row.original, name))
        if was != (now := as_words(column, getattr(row.instance, name))):
            cells.append((name, was, now))
    return RowChange(ADDED if row.is_new() else CHANGED, _label(row.instance), tuple(cells))


def _label(row: Any) -> str:
    return f"{row.low}: {row}" if hasattr(row, "low") else str(row)
