"""The tables that travel with a campaign. An import may add to a site's tables, never edit them."""

import re
from collections.abc import Iterator
from itertools import count
from typing import Any

from django.core.exceptions import ValidationError

from campaigns.models import Campaign
from campaigns.rules.options import Options
from engine.actions import snapshots
from engine.core.names import NAME_LENGTH, fold
from tables.house import check_entry
from tables.in_play import Tables, site_tables
from tables.models import HouseEntryRow, RollResultRow, RollTableRow, TableRow
from tables.models.house import cells_of, entry_of, filled, row_of
from tables.models.kinds import ROLL_KINDS, ROW_KINDS
from tables.models.rows import free_key
from tables.rules.house import HouseEntry
from weathergage.backup.archive import Newer, Part, RollTablePart, TableRowPart

IMPORTED = re.compile(r" \(imported(?: \d+)?\)$")


def keys_in(state: str) -> set[str]:
    """Whatever in a saved state could be the key or the name of a table's row."""
    texts = re.findall(r'"((?:[^"\\]|\\.)*)"', state)
    return {*texts, *(text.partition(".")[0] for text in texts)}


def needed(tables: Tables, options: Options, named: set[str]) -> Iterator[Part]:
    """The site's rows that the campaign's entities name, and its roll tables that it may roll on.

    House rows are entities, so they are in the file already.
    """
    for kind in ROW_KINDS.values():
        for row in tables.originals[kind.model].values():
            if row.saved_key in named or row.name in named:
                yield TableRowPart(kind.key, {**cells_of(row)})
    wanted = {*named, *options.roll_tables.values(), *options.own_tables}
    for table in tables.rows[RollTableRow].values():
        if (table.shipped or table.key in wanted) and not tables.is_house(table):
            rows: list[Any] = list(map(cells_of, table.results))
            yield RollTablePart(table.kind, table.name, table.dice, rows, table.key)


def checked_row(part: TableRowPart) -> TableRow:
    if part.table not in ROW_KINDS:
        raise Newer
    model = ROW_KINDS[part.table].model
    row: TableRow = filled(model, part.cells)
    row.clean_fields()
    return row


def checked_rolls(part: RollTablePart) -> HouseEntry:
    if part.kind not in ROLL_KINDS:
        raise Newer
    table = RollTableRow(key=part.key or part.kind, name=part.name, kind=part.kind, dice=part.dice)
    table.results = [filled(RollResultRow, row, table=table) for row in part.rows]
    check_entry(entry := entry_of(table))
    return entry


def add_row(part: TableRowPart, *, offered: bool) -> str:
    """Add a row that the site lacks. Return what the importer should be told, if anything."""
    row = checked_row(part)
    held = type(row)._default_manager.filter(key=row.key).first()
    called = f"{row._meta.verbose_name} “{row.name}”"
    if held is not None:
        same = _likeness(held) == _likeness(row)
        return "" if same else f"This site keeps its own {called}, which differs."
    if fold(row.name) in (taken := _names(type(row))):
        row.name = _marked(row.name, taken)
        called += f" as “{row.name}”"
    row.retired = row.retired or not offered
    try:
        row.full_clean()
    except ValidationError as error:
        return f"The {called} was not added. {error.messages[0]}"
    row.save()
    if row.retired:
        return f"Added the {called}, retired until the site's admin offers it."
    return f"Added the {called} to this site's tables."


def add_roll_table(campaign: Campaign, part: RollTablePart) -> tuple[str, str]:
    """The key of a table like this one, and what the importer should be told.

    One that the site does not offer becomes a house table, so no other campaign is offered it.
    """
    entry, site = checked_rolls(part), site_tables()
    for table in site.rows[RollTableRow].values():
        theirs = (table.kind, table.dice, entry_of(table).results)
        same = part.key in ("", table.key) and theirs == (part.kind, part.dice, entry.results)
        if same and not table.retired:
            return table.key, ""
    table, held = row_of(entry), site.with_house(HouseEntryRow.all(campaign)).rows[RollTableRow]
    # The site's default stays on offer beside it.
    if table.key == table.kind:
        table.key = free_key(f"{table.kind} imported", held)
    others = {fold(each.name) for each in held.values() if each.key != table.key}
    table.name = _marked(part.name, others) if fold(part.name) in others else part.name
    entry = entry_of(table)
    snapshots.save(campaign, [snapshots.Change(HouseEntryRow, entry.id, None, entry)])
    return table.key, f"The campaign keeps its own roll table, as the house table “{table.name}”."


def _names(model: type[TableRow]) -> set[str]:
    return set(map(fold, model._default_manager.values_list("name", flat=True)))


def _stem(name: str) -> str:
    """The name without an earlier import's mark, and with room for a new one."""
    return IMPORTED.sub("", name)[: NAME_LENGTH - 20].rstrip()


def _marked(name: str, taken: set[str]) -> str:
    """A name that says where the row came from, and that no other row has."""
    names = (f"{_stem(name)} (imported{f' {n}' if n > 1 else ''})" for n in count(1))
    return next(each for each in names if fold(each) not in taken)


def _likeness(row: TableRow) -> dict[str, Any]:
    """A row's cells, less what an import changes."""
    return cells_of(row) | {"name": fold(_stem(row.name)), "retired": False}
