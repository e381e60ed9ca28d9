"""A campaign's own rows, and turning them to and from the models that check them."""

from decimal import Decimal
from typing import Any

from django.db import models

from engine.models import EntityRow
from tables.models.kinds import ROW_KINDS
from tables.models.roll_tables import RollResultRow, RollTableRow
from tables.models.rows import TableRow
from tables.rules.house import ROLLS, HouseEntry, SavedCells, entry_id


class HouseEntryRow(EntityRow[HouseEntry]):
    holds = HouseEntry
    saved_as = "house row"
    undoable = False

    class Meta(EntityRow.Meta):
        verbose_name = "house row"


def house_models() -> dict[str, type[TableRow]]:
    """The tables that a campaign can have its own rows of, by key."""
    named = {key: kind.model for key, kind in ROW_KINDS.items() if not kind.model.charted}
    return named | {ROLLS: RollTableRow}


def table_of(row: TableRow) -> str:
    return next(key for key, model in house_models().items() if model is type(row))


def cells_of(row: models.Model) -> SavedCells:
    cells = {field.name: getattr(row, field.name) for field in cell_fields(type(row))}
    return {n: f"{it.normalize():f}" if isinstance(it, Decimal) else it for n, it in cells.items()}


def entry_of(row: TableRow) -> HouseEntry:
    table, results = table_of(row), row.results if isinstance(row, RollTableRow) else ()
    return HouseEntry(
        entry_id(table, row.key),
        row.name,
        table=table,
        cells=cells_of(row),
        results=tuple(map(cells_of, results)),
        secret=row.secret,
    )


def row_of(entry: HouseEntry) -> Any:
    row = filled(house_models()[entry.table], entry.cells)
    row.secret = entry.secret
    if entry.table == ROLLS:
        results = (filled(RollResultRow, cells, table=row) for cells in entry.results)
        row.results = sorted(results, key=lambda result: result.low or 0)
    return row


def filled(model: type[models.Model], cells: dict[str, Any], **more: Any) -> Any:
    """A column that the cells lack has its default."""
    held = (field for field in cell_fields(model) if field.name in cells)
    return model(**{field.name: field.to_python(cells[field.name]) for field in held}, **more)


def cell_fields(model: type[models.Model]) -> list[Any]:
    return [field for field in model._meta.fields if not (field.primary_key or field.is_relation)]
