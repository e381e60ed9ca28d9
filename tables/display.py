"""A campaign's tables as its GM edits them: each of its own rows beside the site's."""

from typing import Any, NamedTuple

from tables.in_play import Tables
from tables.models import RollResultRow, RollTableRow, TableRow
from tables.spreadsheets.changes import compare, differences
from tables.spreadsheets.columns import Column, as_words, columns_of, listed_columns


class Cell(NamedTuple):
    """`was` is the site's, where that differs."""

    now: str
    was: str = ""


class ListedRow(NamedTuple):
    """`more` are its changes to columns that the list leaves out."""

    key: str
    name: Cell
    cells: list[Cell]
    marks: list[str]
    more: list[tuple[str, str, str]]


def marks(tables: Tables, row: TableRow) -> list[str]:
    own = ["changed" if tables.original(row) else "added"] if tables.is_house(row) else []
    return own + ["retired"] * row.retired + ["secret"] * row.secret


def in_words(tables: Tables, row: TableRow, column: Column) -> str:
    """With the name of any row that the column names."""
    value, other = getattr(row, column.name), row.references.get(column.name)
    named = tables.rows[other].get(value) if other else None
    return named.name if named else as_words(column, value)


def originals(tables: Tables, row: TableRow) -> dict[str, str]:
    """The site's cell, by column, wherever this campaign's differs."""
    if not ((original := tables.original(row)) and tables.is_house(row)):
        return {}
    columns = columns_of(type(row))
    changed = {name for name, _, _ in compare(columns, original, row).cells}
    return {
        it.name: in_words(tables, original, it) or "nothing" for it in columns if it.name in changed
    }


def listed_rows(tables: Tables, model: type[TableRow]) -> list[ListedRow]:
    columns = listed_columns(model)
    shown = {"name", "retired", "secret", *(column.name for column in columns)}

    def listed(row: TableRow) -> ListedRow:
        was = originals(tables, row)
        cells = [Cell(in_words(tables, row, it), was.get(it.name, "")) for it in columns]
        changes = differences(tables.original(row), row).cells if was else ()
        more = [each for each in changes if each[0] not in shown]
        return ListedRow(
            row.key, Cell(row.name, was.get("name", "")), cells, marks(tables, row), more
        )

    return tables.cached((ListedRow, model), lambda: list(map(listed, tables.rows[model].values())))


def original_results(tables: Tables, table: RollTableRow) -> dict[str, str]:
    """For each line of its form that differs, what the site's table has for those totals."""
    if not ((original := tables.original(table)) and tables.is_house(table)):
        return {}
    found, columns = {}, columns_of(RollResultRow)
    for row in table.results:
        theirs = [it for it in original.results if it.low <= row.high and row.low <= it.high]
        if len(theirs) != 1 or compare(columns, theirs[0], row).cells:
            found[f"rows-{row.low}"] = f"The site's: {' '.join(map(_result, theirs)) or 'nothing'}"
    return found


def totals(row: Any) -> str:
    return f"{row.low}–{row.high}" if row.high > row.low else str(row.low)


def _result(row: RollResultRow) -> str:
    return f"{totals(row)}. {row.title}. {row.text} {row.effects and f'[{row.effects}]'}".strip()
