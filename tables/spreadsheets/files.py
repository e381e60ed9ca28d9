"""CSV and XLSX files, to and from plain rows of cells."""

import csv
import io
import math
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import chain, islice, tee
from pathlib import PurePath
from typing import IO, Any, Self

from engine.core.state import Refusal
from tables.spreadsheets.cells import as_text, from_text

MAX_BYTES = 2 * 1024 * 1024
MAX_UNPACKED_BYTES = 12 * MAX_BYTES
MAX_COLUMNS = 200
CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

Cell = str | int | Decimal
Grid = Iterator[list[str]]


class Unreadable(str):
    """A cell with no value to give. It is empty, and a fault only where the table needs it."""

    fault: str

    @classmethod
    def because(cls, fault: str) -> Self:
        cell = cls()
        cell.fault = fault
        return cell


class OpenQuote(Unreadable):
    """Ends a row of text that may have swallowed others. It is a fault in any column."""

    fault = "A cell that begins with a double quote must end with one."


def format_of(file_name: str) -> str:
    ending = PurePath(file_name).suffix.lower().lstrip(".")
    if ending not in CONTENT_TYPES:
        raise Refusal(f"“{PurePath(file_name).name}” must end in .csv or .xlsx.")
    return ending


def grids(file: IO[bytes], file_format: str) -> list[Grid]:
    """Each way to read a file: a workbook's sheets, or text divided at each usual mark."""
    content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise Refusal(f"The file is over {MAX_BYTES >> 20} MB, the most that a table may be.")
    if file_format == "xlsx":
        return _worksheets(content)
    text = _text(content)
    return [divided(text, mark) for mark in ",;\t|"]


def _text(content: bytes) -> str:
    from charset_normalizer import from_bytes

    # With one character to judge by, it takes the first encoding that fits the whole file. Given
    # more, it finds "€5" or "™" unlikely, and reads sound UTF-8 as cp1252.
    match = from_bytes(
        content,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise Refusal("The file cannot be read as text. Save it as “CSV UTF-8”, or as XLSX.")
    return str(match)


def divided(text: str, mark: str) -> Grid:
    """The rows of CSV that has this mark between its cells."""
    # With a line to spare, a quote left open in the last row runs over a line's end like any other.
    lines, behind = tee(chain(io.StringIO(text, newline=""), [""]))
    reader, read = csv.reader(lines, delimiter=mark, skipinitialspace=True), 0
    try:
        for cells in reader:
            spanned, read = list(islice(behind, reader.line_num - read)), reader.line_num
            if spanned == [""]:
                return
            row = [from_text(cell) for cell in cells[:MAX_COLUMNS]]
            # The fault waits, as this may not be the mark that divides the file.
            yield row if len(spanned) == 1 or _closed(spanned, mark) else [*row, OpenQuote()]
    except csv.Error as error:
        raise Refusal(f"Line {reader.line_num} cannot be read as CSV: {error}.") from None


def _closed(lines: list[str], mark: str) -> bool:
    try:
        return any(csv.reader(lines, delimiter=mark, skipinitialspace=True, strict=True))
    except csv.Error:
        return False


def _damaged() -> Refusal:
    return Refusal("The file cannot be read as an XLSX workbook. Save it again, with no password.")


def _worksheets(content: bytes) -> list[Grid]:
    # Imported late: it takes longer to load than the rest of the admin.
    from openpyxl import load_workbook

    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
        if unpacked <= MAX_UNPACKED_BYTES:
            with warnings.catch_warnings(action="ignore"):
                # A workbook gives either its saved values or its formulas.
                saved, typed = (
                    load_workbook(io.BytesIO(content), read_only=True, data_only=values).worksheets
                    for values in (True, False)
                )
            sheets = zip(saved, typed, strict=True)
            return [_cells(*pair) for pair in sheets if pair[0].sheet_state == "visible"]
    except Exception as error:  # A damaged workbook can fail anywhere in zip, XML or openpyxl.
        raise _damaged() from error
    raise Refusal(f"The workbook unpacks to over {MAX_UNPACKED_BYTES >> 20} MB. Save one sheet.")


def _cells(saved: Any, typed: Any) -> Grid:
    # The size that a sheet claims is often wrong, and would cut it short.
    saved.reset_dimensions()
    typed.reset_dimensions()
    try:
        for values, formulas in zip(saved.iter_rows(), typed.iter_rows(), strict=True):
            yield list(map(_shown, values[:MAX_COLUMNS], formulas))
    except Exception as error:
        raise _damaged() from error


def _shown(cell: Any, typed: Any) -> str:
    """A cell as its author saw it: 50% is kept as 0.5, and 0.3 may be 0.30000000000000004."""
    # A formula that came to empty text has no value either, but is marked as text.
    if typed.data_type == "f" and cell.value is None and cell.data_type != "str":
        return Unreadable.because(
            f"Cell {typed.coordinate} is a formula with no saved value. Open the workbook in a "
            "spreadsheet program and save it again, or type the value."
        )
    if cell.data_type == "e":
        return Unreadable.because(f"Cell {cell.coordinate} holds the error “{cell.value}”.")
    if type(cell.value) not in (int, float):
        return "" if cell.value is None else str(cell.value)
    return f"{cell.value * 100:.15g}%" if "%" in cell.number_format else f"{cell.value:.15g}"


def write(title: str, rows: Iterable[Sequence[Cell]], file_format: str) -> bytes:
    """A file whose first row is its header. No cell in it is a formula."""
    if file_format == "xlsx":
        return _workbook(title, rows)
    text = io.StringIO()
    csv.writer(text).writerows([as_text(str(cell)) for cell in row] for row in rows)
    # The byte-order mark is what makes Excel read it as UTF-8.
    return text.getvalue().encode("utf-8-sig")


def _workbook(title: str, rows: Iterable[Sequence[Cell]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook()
    sheet = book.active
    sheet.title, sheet.freeze_panes = title[:31], "A2"
    for row in rows:
        sheet.append([None if cell == "" else cell for cell in row])
    for column in sheet.columns:
        column[0].font = Font(bold=True)
        widest = max(len(str(cell.value or "")) for cell in column)
        sheet.column_dimensions[column[0].column_letter].width = min(widest + 3, 60)
        for cell in column:
            if isinstance(cell.value, str):
                cell.data_type, cell.quotePrefix = "s", True
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
