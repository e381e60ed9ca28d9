"""An editable table as files and forms see it: its name, its columns and its present rows."""

from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from django.db import models

from engine.core.state import Refusal
from engine.core.words import listing
from tables.in_play import Tables
from tables.models import RollResultRow, RollTableRow
from tables.models.kinds import ROLL_KINDS, ROW_KINDS, RowKind
from tables.spreadsheets.columns import Column, columns_of


class EditableTable:
    # A file must have one of these columns, by which its rows are told apart.
    identity: ClassVar[tuple[str, ...]]

    key: str
    name: str
    model: Any
    defaults: Path
    house = False

    @cached_property
    def columns(self) -> dict[str, Column]:
        return {column.name: column for column in columns_of(self.model, house=self.house)}

    @property
    def stored(self) -> "models.QuerySet[Any]":
        """The site's own rows."""
        raise NotImplementedError

    def present(self) -> list[Any]:
        raise NotImplementedError


class NamedRows(EditableTable):
    """A table of named rows, such as hulls: the site's, or the one `within` a campaign's tables."""

    identity = ("key", "name")

    def __init__(self, kind: RowKind, within: Tables | None = None) -> None:
        self.key, self.name = kind.key, str(kind.model._meta.verbose_name_plural)
        self.model, self.defaults, self.house = kind.model, kind.defaults, within is not None
        self.among = within.rows if within else None

    @property
    def stored(self) -> "models.QuerySet[Any]":
        rows: models.QuerySet[Any] = self.model._default_manager.all()
        return rows

    def present(self) -> list[Any]:
        return list(self.among[self.model].values() if self.among else self.stored)


class RollRows(EditableTable):
    """The rows of one roll table, whoever's it is."""

    identity = ("low",)

    def __init__(self, roll_table: RollTableRow) -> None:
        self.key, self.name, self.model = roll_table.key, roll_table.name, RollResultRow
        self.defaults = roll_table.roll_kind.defaults_of(roll_table.key)
        self.roll_table = roll_table

    @property
    def stored(self) -> "models.QuerySet[Any]":
        return self.roll_table.rows.all()

    def present(self) -> list[Any]:
        return self.roll_table.results


def find_table(key: str) -> EditableTable:
    """The table that the `tables` command knows by this key."""
    if key in ROW_KINDS:
        return NamedRows(ROW_KINDS[key])
    tables = {table.key: table for table in RollTableRow.objects.filter(kind__in=ROLL_KINDS)}
    if key not in tables:
        raise Refusal(f"No table is named {key}. Use {listing([*ROW_KINDS, *tables], 'or')}.")
    return RollRows(tables[key])
