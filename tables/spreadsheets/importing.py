"""Importing a sheet into a table: first a plan, which takes no lock, and then one short write."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db import connection, models, transaction

from engine.core.state import Refusal
from tables.loading import default_rows
from tables.models.house import cells_of
from tables.spreadsheets.changes import (
    ADDED,
    CHANGED,
    REMOVED,
    ImportResult,
    RowChange,
    compare,
    label,
)
from tables.spreadsheets.editable import EditableTable, RollRows
from tables.spreadsheets.history import Author
from tables.spreadsheets.matching import matcher_for
from tables.spreadsheets.sheets import Spreadsheet, refuse_faults


@dataclass(frozen=True)
class ImportPlan:
    """The rows to write, each with what it changes. It holds while the table is as `before`."""

    table: EditableTable
    before: list[Any]
    edits: list[tuple[Any, RowChange]]
    unchanged: int

    @property
    def result(self) -> ImportResult:
        return ImportResult(tuple(change for _, change in self.edits), self.unchanged)

    def rows(self, verb: str) -> list[Any]:
        return [row for row, change in self.edits if change.verb == verb]

    def results(self) -> list[Any]:
        """Every row that a roll table would have, lowest first."""
        rows = {row.low: row for row in (*self.before, *self.rows(ADDED), *self.rows(CHANGED))}
        return [rows[low] for low in sorted(rows.keys() - {row.low for row in self.rows(REMOVED)})]


def default_sheet(table: EditableTable, keys: Collection[str] | None = None) -> Spreadsheet:
    """The table's default rows, or those with these keys. Importing it restores them."""
    rows = [row for row in default_rows(table.defaults) if keys is None or row["key"] in keys]
    return Spreadsheet(
        tuple(table.columns),
        {n: tuple(row.get(name, "") for name in table.columns) for n, row in enumerate(rows, 2)},
    )


def plan_import(table: EditableTable, sheet: Spreadsheet) -> ImportPlan:
    """Check every row and work out what would change, or refuse. It writes nothing."""
    matcher = matcher_for(table, sheet)
    refuse_faults(list(_doubtful_commas(table, sheet)))
    edits: list[tuple[Any, RowChange]] = []
    faults: list[str] = []
    said: list[list[str]] = []
    for number, cells in sheet.cells().items():
        try:
            saved, row = matcher.read(cells)
        except ValidationError as error:
            # What is wrong with a whole row is likely wrong with the file, so it is said once.
            if (whole := error.message_dict.get(NON_FIELD_ERRORS)) is None or whole not in said:
                faults += _faults(number, error)
                said += [whole] if whole else []
            continue
        if (change := compare(table.columns.values(), saved, row)).cells:
            edits.append((row, change))
    refuse_faults(faults)
    removals = [(row, RowChange(REMOVED, label(row))) for row in matcher.finish()]
    return ImportPlan(table, matcher.present, edits + removals, len(sheet.rows) - len(edits))


def apply_import(plan: ImportPlan, author: Author | None = None) -> None:
    """Save every row to the site's table, or none if it has changed since the plan was made."""
    if not plan.edits:
        return
    table, rows = plan.table, plan.table.stored
    columns = {name for _, each in plan.edits if each.verb == CHANGED for name, _, _ in each.cells}
    with transaction.atomic():
        _lock(rows.model)
        if list(map(cells_of, table.stored)) != list(map(cells_of, plan.before)):
            raise Refusal("The table changed during the import, so nothing was saved. Try again.")
        rows.filter(pk__in=[row.pk for row in plan.rows(REMOVED)]).delete()
        rows.bulk_create(plan.rows(ADDED))
        # An upsert, since `bulk_update` takes many times as long.
        rows.bulk_create(
            plan.rows(CHANGED), update_conflicts=True, unique_fields=["pk"], update_fields=columns
        )
        if author and isinstance(table, RollRows):
            author.record([(table.roll_table, False, ". ".join(map(str, plan.result.changes)))])
        elif author:
            author.record((row, each.verb == ADDED, each.details) for row, each in plan.edits)


def _lock(model: type[models.Model]) -> None:
    """Keep other writers out. On SQLite, the transaction has already done so."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f'LOCK TABLE "{model._meta.db_table}" IN SHARE ROW EXCLUSIVE MODE')


def _faults(number: int, error: ValidationError) -> Iterator[str]:
    for column, messages in error.message_dict.items():
        where = "" if column == NON_FIELD_ERRORS else f", {column}"
        yield from (f"Row {number}{where}: {message}" for message in messages)


def _doubtful_commas(table: EditableTable, sheet: Spreadsheet) -> Iterator[str]:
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
