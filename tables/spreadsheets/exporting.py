"""Writing a table to a file."""

from typing import IO

from django.http import Http404, HttpResponse

from engine.core.state import Refusal
from engine.http import attachment
from tables.spreadsheets import files
from tables.spreadsheets.columns import as_cell
from tables.spreadsheets.editable import EditableTable


def export_table(table: EditableTable, file_format: str) -> bytes:
    columns = table.columns.values()
    rows = [[as_cell(it, getattr(row, it.name)) for it in columns] for row in table.present()]
    return files.write(table.key, [list(table.columns), *rows], file_format)


def download(table: EditableTable, file_format: str) -> HttpResponse:
    if file_format not in files.CONTENT_TYPES:
        raise Http404
    content = export_table(table, file_format)
    return attachment(table.key, file_format, files.CONTENT_TYPES[file_format], content)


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
