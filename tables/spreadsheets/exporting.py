"""Writing a table to a file."""

from typing import IO

from engine.core.state import Refusal
from tables.spreadsheets import files
from tables.spreadsheets.columns import as_cell
from tables.spreadsheets.editable import EditableTable


def export_table(table: EditableTable, file_format: str) -> bytes:
    saved = table.rows.values_list(*table.columns)
    rows = [list(map(as_cell, table.columns.values(), row)) for row in saved]
    return files.write(table.key, [list(table.columns), *rows], file_format)


def is_export(table: EditableTable, file_format: str, file: IO[bytes]) -> bool:
    """Whether a file is an export of this table, with no sheet, title or column added to it."""
    try:
        grids = files.grids(file, file_format)
        headers = [set(next(grid, ())) for grid in grids]
    except Refusal:
        return False
    if file_format == "xlsx" and len(grids) > 1:
        return False
    return any({*table.identity, "origin"} <= each <= set(table.columns) for each in headers)
