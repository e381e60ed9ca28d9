"""An editable table as files see it: its name, its columns and its saved rows."""

from functools import cached_property
from typing import Any, ClassVar

from django.db import models

from engine.core.state import Refusal
from engine.core.words import listing
from tables.models import RollTableRow
from tables.models.kinds import ROLL_KINDS, ROW_KINDS, RollKind, RowKind
from tables.spreadsheets.columns import Column, columns_of


class EditableTable:
    # A file must have one of these columns, by which its rows are told apart.
    identity: ClassVar[tuple[str, ...]]

    key: str
    name: str
    kind: RowKind | RollKind
    rows: "models.QuerySet[Any]"

    @cached_property
    def columns(self) -> dict[str, Column]:
        return {column.name: column for column in columns_of(self.rows.model)}

    def contents(self) -> list[tuple[Any, ...]]:
        """Every saved cell, read afresh, to tell whether the table has changed."""
        return list(self.rows.order_by("pk").values_list())


class NamedRows(EditableTable):
    """A table of named rows, such as hulls."""

    identity = ("key", "name")

    def __init__(self, kind: RowKind) -> None:
        self.key, self.name = kind.key, str(kind.model._meta.verbose_name_plural)
        self.kind, self.rows = kind, kind.model._default_manager.all()


class RollRows(EditableTable):
    """The rows of one roll table."""

    identity = ("low",)

    def __init__(self, roll_table: RollTableRow) -> None:
        self.key, self.name = roll_table.key, roll_table.name
        self.kind, self.rows = roll_table.roll_kind, roll_table.rows.all()
        self.roll_table = roll_table


def find_table(key: str) -> EditableTable:
    """The table that the `tables` command knows by this key."""
    if key in ROW_KINDS:
        return NamedRows(ROW_KINDS[key])
    tables = {table.key: table for table in RollTableRow.objects.filter(kind__in=ROLL_KINDS)}
    if key not in tables:
        raise Refusal(f"No table is named {key}. Use {listing([*ROW_KINDS, *tables], 'or')}.")
    return RollRows(tables[key])
