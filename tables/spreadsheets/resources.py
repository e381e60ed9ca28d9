"""Each table as a resource of django-import-export, which matches, compares and saves its rows."""

from typing import Any, ClassVar

from django.core.exceptions import ValidationError
from django.db import models
from import_export.fields import Field
from import_export.instance_loaders import BaseInstanceLoader
from import_export.resources import Resource
from import_export.widgets import Widget

from engine.core.dice import dice
from engine.core.names import fold, same_name
from engine.core.state import Refusal
from engine.core.words import listing
from tables.models import RollResultRow, RollTableRow, TableRow
from tables.models.kinds import ROLL_KINDS, ROW_KINDS, RollKind, RowKind
from tables.rules.roll_tables import check_coverage
from tables.spreadsheets.columns import Column, as_cell, columns_of, form_field, read_cell
from tables.spreadsheets.files import Cell


class CellWidget(Widget):  # type: ignore[misc]
    def __init__(self, column: Column) -> None:
        super().__init__()
        self.column, self.field = column, form_field(column)

    def clean(self, value: str, *_: object, **__: object) -> object:
        return read_cell(self.column, self.field, value)

    def render(self, value: object, *_: object, **__: object) -> Cell:
        return as_cell(self.column, value)


class TableResource(Resource):  # type: ignore[misc]
    """A table that files are read into. It serves one import or export."""

    # A file must have one of these columns, by which its rows are told apart.
    identity: ClassVar[tuple[str, ...]]

    class Meta:
        instance_loader_class = BaseInstanceLoader
        import_id_fields = ()
        skip_unchanged = True
        skip_html_diff = True
        store_instance = True
        use_transactions = False

    def __init__(self, key: str, name: str, kind: RowKind | RollKind, rows: "models.QuerySet[Any]"):
        super().__init__()
        self.key, self.name, self.kind, self.rows = key, name, kind, rows
        self.columns = {column.name: column for column in columns_of(rows.model)}
        self.fields = {
            name: Field(name, name, CellWidget(column)) for name, column in self.columns.items()
        }
        self.met: set[object] = set()

    def get_queryset(self) -> "models.QuerySet[Any]":
        return self.rows.all()

    def import_instance(self, instance: Any, row: dict[str, str], **_: object) -> None:
        faults = {}
        for name in row:
            try:
                # A key is for good, and a new row without one makes its own.
                if name != "key" or (row[name] and instance.pk is None):
                    setattr(instance, name, self.fields[name].clean(row))
            except ValidationError as error:
                faults[name] = error.error_list
        if faults:
            raise ValidationError(faults)

    def validate_instance(self, instance: Any, faults: dict[str, Any], **_: object) -> None:
        if faults:
            raise ValidationError(faults)
        needed = [name for name, column in self.columns.items() if not column.blank]
        if lacking := [n for n in needed if n != "key" and getattr(instance, n) in (None, "")]:
            instance.clean()
            raise ValidationError(f"A new row needs a column for {listing(lacking)}.")
        exclude = {"table"} if getattr(instance, "key", 1) else {"key"}
        instance.full_clean(exclude=exclude, validate_unique=False)
        # Names are judged as the whole file would leave them.
        instance.validate_unique(exclude=exclude | {"name"})

    def meet(self, identity: object, column: str, text: str) -> None:
        if identity in self.met:
            raise ValidationError({column: f"An earlier row has “{text[:80]}” too."})
        self.met.add(identity)

    def finish(self) -> list[Any]:
        """Refuse a table that does not hold together as a whole. Returns any rows removed."""
        return []


class NamedRows(TableResource):
    """Rows are matched by key or, without one, by name. Those not in the file are left alone."""

    identity = ("key", "name")

    def __init__(self, kind: RowKind) -> None:
        name = str(kind.model._meta.verbose_name_plural)
        super().__init__(kind.key, name, kind, kind.model._default_manager.all())

    def before_import(self, dataset: Any, **_: object) -> None:
        self.by_key: dict[str, TableRow] = {row.key: row for row in self.rows.all()}
        self.by_name: dict[str, list[TableRow]] = {}
        given = {row.get("key", "").lower(): row.get("name") for row in dataset.dict}
        # The rows that keep their names. The others give theirs up, so that two may swap.
        self.settled: set[str] = set()
        self.holders: dict[str, TableRow] = {}
        for row in self.by_key.values():
            self.by_name.setdefault(fold(row.name), []).append(row)
            if same_name(given.get(row.key) or row.name, row.name):
                self.settled.add(row.key)
                self.holders.setdefault(fold(row.name), row)

    def validate_instance(self, instance: Any, faults: dict[str, Any], **_: object) -> None:
        super().validate_instance(instance, faults)
        if instance.key not in self.settled:
            instance.refuse_twin(self.holders.get(fold(instance.name)))
            self.holders[fold(instance.name)] = instance

    def get_instance(self, _: object, row: dict[str, str]) -> TableRow | None:
        if key := row.get("key", "").lower():
            self.meet(key, "key", key)
            return self.by_key.get(key)
        name = fold(row.get("name", ""))
        found = self.by_name.get(name, [])
        # Older rows may differ only by an accent or a quote mark.
        found = [each for each in found if each.name == row.get("name")] or found
        if len(found) > 1:
            raise ValidationError({"key": f"{len(found)} rows have this name, so give its key."})
        if name:
            self.meet(found[0].key if found else (name,), "name", row["name"])
        return found[0] if found else None

    def init_instance(self, _: object = None) -> Any:
        return self.rows.model()


class RollRows(TableResource):
    """The file is the whole table, since its rows must cover the dice between them."""

    identity = ("low",)

    def __init__(self, table: RollTableRow) -> None:
        super().__init__(table.key, table.name, table.roll_kind, table.rows.all())
        self.table = table
        self.kept: list[RollResultRow] = []

    def get_instance(self, _: object, row: dict[str, str]) -> RollResultRow | None:
        try:
            low = self.fields["low"].clean(row)
        except ValidationError as error:
            raise ValidationError({"low": error.error_list}) from None
        self.meet(low, "low", row["low"])
        if found := self.table.rows.filter(low=low).first():
            self.kept.append(found)
        return found

    def import_instance(self, instance: Any, row: dict[str, str], **_: object) -> None:
        """Nothing of the row that it replaces is left: a new title must not keep old effects."""
        whole = dict.fromkeys(self.columns, "") | row
        super().import_instance(instance, whole | {"high": whole["high"] or whole["low"]})

    def init_instance(self, _: object = None) -> RollResultRow:
        self.kept.append(RollResultRow(table=self.table))
        return self.kept[-1]

    def finish(self) -> list[Any]:
        check_coverage(dice(self.table.dice), [(row.low, row.high) for row in self.kept])
        others = self.table.rows.exclude(pk__in=[row.pk for row in self.kept])
        removed = list(others)
        others.delete()
        return removed


def find_table(key: str) -> TableResource:
    """The table that the `tables` command knows by this key."""
    if key in ROW_KINDS:
        return NamedRows(ROW_KINDS[key])
    tables = {table.key: table for table in RollTableRow.objects.filter(kind__in=ROLL_KINDS)}
    if key not in tables:
        raise Refusal(f"No table is named {key}. Use {listing([*ROW_KINDS, *tables], 'or')}.")
    return RollRows(tables[key])
