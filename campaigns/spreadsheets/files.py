"""CSV and XLSX files, to and from plain rows of cells."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from pathlib import PurePath
from typing import IO, Any

from campaigns.rules.state import Refusal
from campaigns.spreadsheets.cells import as_text, from_text

MOST_BYTES = 2 * 1024 * 1024
MOST_UNPACKED_BYTES = 12 * MOST_BYTES
MOST_COLUMNS = 200
CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

Cell = str | int | Decimal
Grid = Iterator[list[str]]


def format_of(file_name: str) -> str:
    ending = PurePath(file_name).suffix.lower().lstrip(".")
    if ending not in CONTENT_TYPES:
        raise Refusal(f"“{PurePath(file_name).name}” must end in .csv or .xlsx.")
    return ending


def grids(file: IO[bytes], file_format: str) -> list[Grid]:
    """Each way to read a file: a workbook's sheets, or text divided at each usual mark."""
    content = file.read(MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        raise Refusal(f"The file is over {MOST_BYTES >> 20} MB, the most that a table may be.")
    if file_format == "xlsx":
        return _worksheets(content)
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Refusal(
            f"Line {line} is not UTF-8 text. Save the file as “CSV UTF-8”, or as XLSX."
        ) from None
    return [_divided(text, mark) for mark in ",;\t|"]


def _divided(text: str, mark: str) -> Grid:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=mark, skipinitialspace=True)
    try:
        for row in reader:
            yield [from_text(cell) for cell in row[:MOST_COLUMNS]]
    except csv.Error as error:
        raise Refusal(f"Line {reader.line_num} cannot be read as CSV: {error}.") from None


def _damaged() -> Refusal:
    return Refusal("The file cannot be read as an XLSX workbook. Save it again, with no password.")


def _worksheets(content: bytes) -> list[Grid]:
    # Imported late: it takes longer to load than the rest of the admin.
    from openpyxl import load_workbook

    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
        if unpacked <= MOST_UNPACKED_BYTES:
            with warnings.catch_warnings(action="ignore"):
                book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            return [_cells(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"]
    except Exception as error:  # A damaged workbook can fail anywhere in zip, XML or openpyxl.
        raise _damaged() from error
    raise Refusal(f"The workbook unpacks to over {MOST_UNPACKED_BYTES >> 20} MB. Save one sheet.")


def _cells(sheet: Any) -> Grid:
    # The size that a sheet claims is often wrong, and would cut it short.
    sheet.reset_dimensions()
    try:
        for row in sheet.iter_rows():
            yield [_shown(cell) for cell in row[:MOST_COLUMNS]]
    except Exception as error:
        raise _damaged() from error


def _shown(cell: Any) -> str:
    """A cell as its author saw it: 50% is kept as 0.5, and 0.3 may be 0.30000000000000004."""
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
