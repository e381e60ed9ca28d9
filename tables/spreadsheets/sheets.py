"""Finding a table in a file as people really save one. It runs in a worker, without Django."""

import difflib
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import IO

from engine.core.names import fold
from engine.core.state import Refusal, State
from engine.core.words import listing
from tables.spreadsheets import files
from tables.spreadsheets.files import OpenQuote, Unreadable

MAX_ROWS = 5000
MAX_ROWS_ABOVE_HEADER = 30
MAX_FAULTS_SHOWN = 20

Numbered = tuple[int, list[str]]


class Spreadsheet(State, frozen=True):
    """Rows of text, by their numbers in the file. `ignored` headings are not the table's."""

    columns: tuple[str, ...]
    rows: dict[int, tuple[str, ...]]
    ignored: tuple[str, ...] = ()

    def cells(self) -> dict[int, dict[str, str]]:
        """Each row as its cells by column."""
        return {n: dict(zip(self.columns, row, strict=True)) for n, row in self.rows.items()}


def refuse_faults(faults: Sequence[str]) -> None:
    """If a file has any faults, refuse it with a line for each."""
    if faults:
        more = len(faults) - MAX_FAULTS_SHOWN
        rest = [f"And {more:,} more."] if more > 0 else []
        raise Refusal("\n".join([*faults[:MAX_FAULTS_SHOWN], *rest]))


def read_sheet(file: IO[bytes], file_name: str, columns: Sequence[str]) -> Spreadsheet:
    """The one reader of table files. The header is the row that names the most columns."""
    known = {_plain(column): column for column in columns}
    most, header, rest = 1, None, iter(list[Numbered]())
    for grid in files.grids(file, files.format_of(file_name)):
        rows = _filled(grid)
        top = list(islice(rows, MAX_ROWS_ABOVE_HEADER))
        for place, (_, cells) in enumerate(top):
            if (named := len(known.keys() & map(_plain, cells))) > most:
                most, header, rest = named, top[place], chain(top[place + 1 :], rows)
        if most == len(columns):
            break
    if header is None:
        raise Refusal(f"No header row was found. The columns are {listing(columns)}.")
    body = list(islice(rest, MAX_ROWS + 1))
    if len(body) > MAX_ROWS:
        raise Refusal(f"The file has over {MAX_ROWS:,} rows, the most that a table may have.")
    return _sheet(header, body, known)


def _plain(heading: str) -> str:
    """`Full Crew`, `full_crew` and `Full crew (hands)` are one heading."""
    return re.sub(r"[\W_]", "", fold(heading).partition("(")[0])


def _filled(grid: files.Grid) -> Iterator[Numbered]:
    for number, row in enumerate(grid, 1):
        cells = [cell and cell.replace("\u200b", "").strip() for cell in row]
        if any(cell or isinstance(cell, Unreadable) for cell in cells):
            yield number, cells


def _sheet(header: Numbered, body: list[Numbered], known: dict[str, str]) -> Spreadsheet:
    number, headings = header
    refuse_faults(
        [f"Row {number}: {each.fault}" for each in headings if isinstance(each, Unreadable)]
    )
    places: dict[str, int] = {}
    for place, heading in enumerate(headings):
        if (column := known.get(_plain(heading))) and places.setdefault(column, place) != place:
            raise Refusal(f"Row {number}: two columns are headed {column}.")
    ignored = tuple(each[:40] for each in headings if each and _plain(each) not in known)
    absent = [plain for plain, column in known.items() if column not in places]
    for heading in ignored:
        for meant in difflib.get_close_matches(_plain(heading), absent, 1, 0.75):
            raise Refusal(f"Row {number}: “{heading}” is not a column. Is it {known[meant]}?")
    rows, faults = {}, []
    last = max(place for place, heading in enumerate(headings) if heading)
    for number, cells in body:
        padded = cells + [""] * len(headings)
        faults += [
            f"Row {number}, {column}: {cell.fault}"
            for column, place in places.items()
            if isinstance(cell := padded[place], Unreadable)
        ]
        if isinstance(cells[-1], OpenQuote):
            raise Refusal(f"Row {number}: {OpenQuote.fault}")
        if stray := next(filter(None, cells[last + 1 :]), ""):
            faults.append(
                f"Row {number}: “{stray[:40]}” lies beyond the last column. A cell that holds "
                "a comma or a semicolon needs double quotes round it."
            )
        elif any(cells) and cells != headings:
            rows[number] = tuple(padded[place] for place in places.values())
    refuse_faults(faults)
    if not rows:
        raise Refusal("The file has a header, but no rows under it.")
    return Spreadsheet(tuple(places), rows, ignored)
