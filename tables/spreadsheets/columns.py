"""Reading and showing a table's columns, the same in the admin's forms, in files and in print."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Any, TypeAlias

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.text import capfirst

from engine.core.names import same_name
from engine.core.words import listing, number
from engine.fields import Name, Number
from tables.models import TableRow
from tables.models.house import cell_fields
from tables.spreadsheets.files import Cell

Column: TypeAlias = "models.Field[Any, Any]"

YES_OR_NO = {
    **dict.fromkeys(("yes", "y", "true", "1", "x"), True),
    **dict.fromkeys(("no", "n", "false", "0"), False),
}
# How a spreadsheet writes a number from a column in scientific format.
SCIENTIFIC = re.compile(r"-?[0-9](\.[0-9]{1,20})?[eE][+-]?[0-9]{1,2}")
# Only a campaign's own tables have this column.
SECRET: Column = models.BooleanField(
    default=False, help_text="Players do not read of it, and are not offered it."
)
SECRET.set_attributes_from_name("secret")


def columns_of(model: type[models.Model], *, house: bool = False) -> list[Column]:
    """The columns that people fill in: names first, then figures, then remarks."""
    last = ["origin", "note", "retired", "secret"]
    own = [
        f for f in cell_fields(model) if f.name != "retired" or not getattr(model, "fixed", False)
    ]
    own += [SECRET] if house and any(f.name == "retired" for f in own) else []
    return sorted(own, key=lambda f: last.index(f.name) if f.name in last else -1)


def listed_columns(model: type[TableRow]) -> list[Column]:
    """The figures that a list of its rows shows."""
    left_out = ("key", "name", "origin", "note", "retired")
    return [
        column
        for column in columns_of(model)
        if (column.name in model.shown if model.shown else column.name not in left_out)
    ]


class CellNumber(Number):
    """A number that may carry its unit, as in `$8,000` or `50%`."""

    def __init__(self, column: Column, **kwargs: Any) -> None:
        limits = [
            [each.limit_value for each in column.validators if isinstance(each, bound)]
            for bound in (MinValueValidator, MaxValueValidator)
        ]
        places = getattr(column, "decimal_places", 0)
        super().__init__(max(limits[0]), min(*limits[1], 10**9), places=places, **kwargs)
        self.unit = {"price": r"^\$|\$$", "amount": r"^\$|[$%]$", "save_on": r"\+$"}.get(
            column.name, "%$" if column.name.endswith("percent") else "^"
        )

    def prepare_value(self, value: object) -> object:
        return _exactly(value) if isinstance(value, Decimal) else value

    def to_python(self, value: object) -> int | Decimal | None:
        return super().to_python(value and re.sub(self.unit, "", str(value).strip(), count=1))


def form_field(column: Column) -> forms.Field:
    """What reads a value typed for this column."""
    name = str(column.verbose_name)
    common: dict[str, Any] = {"label": capfirst(name), "help_text": column.help_text}
    if column.choices or isinstance(column, models.BooleanField):
        field = column.formfield()
        assert field
        return field
    if isinstance(column, models.CharField) and column.max_length:
        return Name(column.max_length, required=not column.blank, **common)
    return CellNumber(column, initial=column.get_default(), **common)


def read_cell(column: Column, field: forms.Field, text: str) -> object:
    """A file's cell as the column's value. An empty one is the column's default, if it has one."""
    if not text:
        if column.has_default() or column.blank:
            return column.get_default()
        raise ValidationError("The cell is empty.")
    if isinstance(column, models.BooleanField):
        return chosen(text, YES_OR_NO, ("yes", "no"))
    if column.choices:
        labels = {str(label): value for value, label in column.choices}
        return chosen(text, labels | {str(value): value for value in labels.values()}, labels)
    if isinstance(field, CellNumber) and SCIENTIFIC.fullmatch(text):
        text = f"{Decimal(text).normalize():f}"
    return field.clean(text.lower() if isinstance(column, models.SlugField) else text)


def chosen(text: str, meanings: dict[str, Any], offered: Iterable[str]) -> object:
    for word, meaning in meanings.items():
        if same_name(word, text):
            return meaning
    raise ValidationError(f"“{text[:40]}” is not {listing(offered, 'or')}.")


def as_cell(column: Column, value: Any) -> Cell:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if column.choices:
        return str(dict(column.choices).get(value, ""))
    cell: Cell = _exactly(value) if isinstance(value, Decimal) else value
    return cell


def as_words(column: Column, value: Any) -> str:
    cell = as_cell(column, value)
    return cell if isinstance(cell, str) else number(cell)


def _exactly(figure: Decimal) -> Decimal:
    """Without the zeros that the database pads it with."""
    return Decimal(f"{figure.normalize():f}")
