"""The editor of a table's rows, for the admin's tables and a campaign's alike."""

import hashlib
import io
from typing import Any, NamedTuple

from django import forms
from django.core.exceptions import ValidationError

from engine import workers
from engine.core.dice import dice
from engine.core.state import Refusal, refusals_at
from engine.fields import Name
from tables.models import RollResultRow, RollTableRow, TableRow
from tables.models.house import cells_of
from tables.models.rows import beside
from tables.rules.effects import Vocabulary
from tables.rules.roll_tables import check_dice
from tables.spreadsheets.columns import (
    SECRET,
    Column,
    as_cell,
    columns_of,
    form_field,
)
from tables.spreadsheets.editable import EditableTable, RollRows
from tables.spreadsheets.files import MAX_BYTES
from tables.spreadsheets.importing import ImportPlan, plan_import
from tables.spreadsheets.pasted import read_list
from tables.spreadsheets.sheets import MAX_ROWS, Spreadsheet, read_sheet

LONG_TEXT = 200
SPARE_ROWS = 3
# With six boxes each, a longer table would pass Django's limit on a form's fields.
MAX_ROWS_TYPED = 150


def fingerprint(saved: object) -> str:
    return hashlib.sha256(repr(saved).encode()).hexdigest()


def glossary(vocabulary: Vocabulary) -> list[tuple[str, str]]:
    """How each effect is written, and what it means."""
    return [(word.pattern(name), word.in_general) for name, word in vocabulary.items()]


class RowForm(forms.ModelForm):  # type: ignore[type-arg]
    """Reads each column as a spreadsheet's cell is read, and never saves over an unseen change."""

    fingerprint = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        row = self.instance
        for column in columns_of(type(row), house=row.among is not None):
            if column.name in self.fields or column is SECRET:
                self.fields[column.name] = self.field_for(column)
        self.initial["secret"] = row.secret
        if row.key:
            results = map(cells_of, row.results if isinstance(row, RollTableRow) else ())
            self.initial["fingerprint"] = fingerprint((cells_of(row), row.secret, *results))

    def field_for(self, column: Column) -> forms.Field:
        if column.name in self.instance.references:
            rows = [(row.key, row.name) for row in self.instance.may_name(column.name)]
            return forms.ChoiceField(
                choices=[("", "None")] * column.blank + rows,
                required=not column.blank,
                help_text=str(column.help_text).replace("key of the ", ""),
            )
        field = form_field(column)
        if (getattr(column, "max_length", None) or 0) >= LONG_TEXT:
            field.widget = forms.Textarea({"rows": 2})
        return field

    def clean(self) -> None:
        super().clean()
        self.instance.secret = self.cleaned_data.get("secret", False)
        sent = self.cleaned_data.get("fingerprint")
        if self.instance.key and sent not in ("", self.initial["fingerprint"]):
            raise ValidationError(
                "Someone changed this after you opened it, so nothing was saved. Open it again "
                "in a new tab, and make your change there."
            )


class GridRow(NamedTuple):
    """A line of a roll table's form. Its boxes' names start with `key`, which never slides."""

    key: str
    label: str
    cells: dict[str, str]
    deleted: bool


class RollTableForm(RowForm):
    """Its rows are typed in a grid, and checked as a file of them would be. That gives a `plan`."""

    plan: ImportPlan | None = None

    @property
    def too_long(self) -> bool:
        return len(self.instance.results) > MAX_ROWS_TYPED

    def grid(self) -> list[GridRow]:
        """As typed, or else as saved."""
        results, columns = self.instance.results, columns_of(RollResultRow)
        rows = [(f"rows-{it.low}", f"row {n}", it) for n, it in enumerate(results, 1)]
        rows += [(f"new-{n}", f"new row {n}", None) for n in range(1, SPARE_ROWS + 1)]
        grid = []
        for key, label, row in rows:
            saved = {
                it.name: str(as_cell(it, getattr(row, it.name))) if row else "" for it in columns
            }
            cells = {name: self.data.get(f"{key}-{name}", cell) for name, cell in saved.items()}
            grid.append(GridRow(key, label, cells, f"{key}-delete" in self.data))
        return grid

    def clean(self) -> None:
        super().clean()
        table = self.instance
        if notation := self.cleaned_data.get("dice"):
            with beside("dice"):
                table.dice = self.cleaned_data["dice"] = str(check_dice(dice(notation)))
        typed = {
            number: tuple(cell.strip() for cell in row.cells.values())
            for number, row in enumerate(self.grid(), 1)
            if not row.deleted and any(v.strip() for n, v in row.cells.items() if n != "origin")
        }
        if not self.errors:
            rows = RollRows(table)
            try:
                self.plan = plan_import(rows, Spreadsheet(tuple(rows.columns), typed))
            except Refusal as refusal:
                raise ValidationError(str(refusal).splitlines()) from None


class SpreadsheetForm(forms.Form):
    file = forms.FileField(
        widget=forms.FileInput({"accept": ".csv,.xlsx"}),
        help_text=f"CSV or XLSX, of {MAX_BYTES >> 20} MB and {MAX_ROWS:,} rows at most.",
    )

    def sheet(self, table: EditableTable) -> Spreadsheet:
        file = self.cleaned_data["file"]
        content = io.BytesIO(file.read(MAX_BYTES + 1))
        return workers.run_disposable(read_sheet, content, file.name, list(table.columns))


class PastedList(forms.CharField):
    """Its tabs and lines have meaning, so they stay."""

    LONGEST = 100_000
    widget = forms.Textarea

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=self.LONGEST, label="The list, a row to a line", **kwargs)


class PasteForm(forms.Form):
    pasted = PastedList(
        help_text="With or without its numbers. A title ends at a colon or a full stop. "
        "Effects go last, in square brackets."
    )
    dice = Name(20, required=False, help_text="Leave it empty to go by the list.")

    def sheet(self, table: RollTableRow) -> Spreadsheet:
        """The list's rows. The table takes the dice that go with them, where its rule allows."""
        kind = table.roll_kind
        with refusals_at("dice"):
            typed = kind.dice if kind.fixed_dice else self.cleaned_data["dice"]
            given = check_dice(dice(typed)) if typed else None
        sheet, die = read_list(self.cleaned_data["pasted"], kind.vocabulary, given)
        table.dice = str(die)
        return sheet


def row_form(row: TableRow, data: Any = None, form: type[RowForm] = RowForm, *left_out: str) -> Any:
    names = [it.name for it in columns_of(type(row)) if it.name not in ("key", *left_out)]
    return forms.modelform_factory(type(row), form, names)(data, instance=row)


class HouseFileForm(forms.Form):
    file = forms.FileField(
        label="A file of house tables", widget=forms.FileInput({"accept": ".json"})
    )
