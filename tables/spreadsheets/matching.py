"""Matching each row of a file to a saved row, and checking it. Nothing here writes."""

from abc import ABC, abstractmethod
from copy import copy
from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError

from engine.core.dice import dice
from engine.core.names import fold, same_name
from engine.core.state import Refusal
from engine.core.words import listing
from tables.models import RollResultRow, TableRow
from tables.models.rows import free_key
from tables.rules.roll_tables import check_coverage
from tables.spreadsheets.columns import form_field, read_cell
from tables.spreadsheets.editable import EditableTable, NamedRows, RollRows
from tables.spreadsheets.sheets import Spreadsheet

Cells = dict[str, str]


class Matcher(ABC):
    """Reads one file's rows in order, and remembers them so as to refuse a repeat."""

    def __init__(self, table: EditableTable) -> None:
        self.table, self.present = table, table.present()
        self.fields = {name: form_field(column) for name, column in table.columns.items()}
        self.identities: set[object] = set()

    @abstractmethod
    def read(self, cells: Cells) -> tuple[Any, Any]:
        """The saved row, if there is one, and the row as the file has it. Or a ValidationError."""

    @abstractmethod
    def finish(self) -> list[Any]:
        """Refuse a table that does not hold together as a whole. Returns the rows to remove."""

    def claim(self, identity: object, column: str, text: str) -> None:
        if identity in self.identities:
            raise ValidationError({column: f"An earlier row has “{text[:80]}” too."})
        self.identities.add(identity)

    def values(self, cells: Cells) -> dict[str, Any]:
        values, faults = {}, {}
        for name, text in cells.items():
            try:
                values[name] = read_cell(self.table.columns[name], self.fields[name], text)
            except ValidationError as error:
                faults[name] = error.messages
        if faults:
            raise ValidationError(faults)
        return values

    def fill(self, row: Any, cells: Cells, *, new: bool) -> None:
        """Put the cells in the row, and check it unless it stays as it was saved."""
        values = self.values(cells)
        if not new and all(getattr(row, name) == value for name, value in values.items()):
            return
        for name, value in values.items():
            setattr(row, name, value)
        needed = [name for name, column in self.table.columns.items() if not column.blank]
        if lacking := [n for n in needed if n != "key" and getattr(row, n) in (None, "")]:
            row.clean()
            fault = f"A new row needs a column for {listing(lacking)}."
            raise ValidationError({NON_FIELD_ERRORS: fault})
        # Keys and names are judged against the whole file, and not against the database.
        row.full_clean(exclude={"table", "key"}, validate_unique=False)


class NameMatcher(Matcher):
    """Rows are matched by key or, without one, by name. Those not in the file are left alone."""

    def __init__(self, table: NamedRows, sheet: Spreadsheet) -> None:
        super().__init__(table)
        self.among = table.among
        self.by_key: dict[str, TableRow] = {row.key: row for row in self.present}
        self.keys = set(self.by_key)
        self.by_name: dict[str, list[TableRow]] = {}
        given = {row.get("key", "").lower(): row.get("name") for row in sheet.cells().values()}
        # The rows that keep their names. The others give theirs up, so that two may swap.
        self.same_named: set[str] = set()
        self.name_holders: dict[str, TableRow] = {}
        for row in self.by_key.values():
            self.by_name.setdefault(fold(row.name), []).append(row)
            if same_name(given.get(row.key) or row.name, row.name):
                self.same_named.add(row.key)
                self.name_holders.setdefault(fold(row.name), row)

    def read(self, cells: Cells) -> tuple[TableRow | None, TableRow]:
        saved = self.find(cells)
        row = copy(saved) if saved else self.table.model()
        row.among = self.among
        # A saved key never changes, and a new row without one is given one.
        if saved or not cells.get("key"):
            cells = {name: text for name, text in cells.items() if name != "key"}
        self.fill(row, cells, new=not saved)
        if not saved:
            self.claim_key(row)
        if row.key not in self.same_named:
            row.refuse_twin(self.name_holders.get(fold(row.name)))
            self.name_holders[fold(row.name)] = row
        return saved, row

    def finish(self) -> list[Any]:
        return []

    def find(self, cells: Cells) -> TableRow | None:
        if key := cells.get("key", "").lower():
            self.claim(key, "key", key)
            return self.by_key.get(key)
        name = fold(cells.get("name", ""))
        found = self.by_name.get(name, [])
        # Older rows may differ only by an accent or a quote mark.
        found = [each for each in found if each.name == cells.get("name")] or found
        if len(found) > 1:
            raise ValidationError({"key": f"{len(found)} rows have this name, so give its key."})
        if name:
            self.claim(found[0].key if found else (name,), "name", cells["name"])
        return found[0] if found else None

    def claim_key(self, row: TableRow) -> None:
        row.key = row.key or free_key(row.name, self.keys)
        row.clean_fields(exclude=self.table.columns.keys() - {"key"})
        if row.key in self.keys:
            kind = str(row._meta.verbose_name).capitalize()
            raise ValidationError({"key": f"{kind} with this Key already exists."})
        self.keys.add(row.key)


class RollMatcher(Matcher):
    """The file is the whole table, since its rows must cover the dice between them."""

    def __init__(self, table: RollRows, sheet: Spreadsheet) -> None:
        if "title" not in sheet.columns:
            raise Refusal("The file needs a column for title.")
        super().__init__(table)
        self.roll_table = table.roll_table
        self.unmatched: dict[int, RollResultRow] = {row.low: row for row in self.present}
        self.spans: list[tuple[int, int]] = []

    def read(self, cells: Cells) -> tuple[RollResultRow | None, RollResultRow]:
        low = self.values({"low": cells["low"]})["low"]
        self.claim(low, "low", cells["low"])
        saved = self.unmatched.pop(low, None)
        row = copy(saved) if saved else RollResultRow(table=self.roll_table)
        # Nothing of the row that it replaces is left: a new title must not keep old effects.
        whole = dict.fromkeys(self.table.columns, "") | cells
        self.fill(row, whole | {"high": whole["high"] or whole["low"]}, new=not saved)
        self.spans.append((row.low, row.high))
        return saved, row

    def finish(self) -> list[RollResultRow]:
        check_coverage(dice(self.roll_table.dice), self.spans)
        return list(self.unmatched.values())


def matcher_for(table: EditableTable, sheet: Spreadsheet) -> Matcher:
    if not set(table.identity) & set(sheet.columns):
        raise Refusal(f"The file needs a column for {listing(table.identity, 'or')}.")
    if isinstance(table, RollRows):
        return RollMatcher(table, sheet)
    assert isinstance(table, NamedRows)
    return NameMatcher(table, sheet)
