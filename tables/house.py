"""Working out a change to a campaign's house tables, and checking it. Nothing here writes."""

from collections import Counter
from collections.abc import Iterable, Iterator
from copy import copy
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError

from engine.core.dice import dice
from engine.core.names import fold
from engine.core.state import Refusal, Stale, State
from tables.forms import fingerprint
from tables.in_play import Tables
from tables.loading import default_keys
from tables.models import RollTableRow, TableRow
from tables.models.house import entry_of, house_models, row_of
from tables.models.kinds import ROLL_KINDS, ROW_KINDS
from tables.rules.house import HouseEntry
from tables.rules.roll_tables import check_coverage, check_dice
from tables.spreadsheets.editable import RollRows
from tables.spreadsheets.importing import ImportPlan
from tables.spreadsheets.sheets import refuse_faults

MAX_ENTRIES = 1000
MAX_RESULTS = 5000


class Change(State, frozen=True):
    """Rows to `put` and to `drop`. It holds while the house tables have its `base_digest`."""

    base_digest: str
    put: tuple[HouseEntry, ...] = ()
    drop: tuple[UUID, ...] = ()


def plan_change(tables: Tables, put: Iterable[TableRow] = (), drop: Iterable[Any] = ()) -> Change:
    """A row that is put just as the site has it is no longer the campaign's own."""
    entries = [(entry_of(row), tables.original(row)) for row in put]
    same = {entry.id for entry, original in entries if original and entry_of(original) == entry}
    return Change(
        _digest(tables),
        tuple(entry for entry, _ in entries if entry.id not in same),
        (*same, *(entry_of(row).id for row in drop)),
    )


def draft(tables: Tables, row: TableRow) -> Any:
    """A copy to edit, which is checked against this campaign's tables."""
    row = copy(row)
    row.among = tables.rows
    return row


def imported(tables: Tables, plan: ImportPlan) -> Change:
    if not isinstance(plan.table, RollRows):
        return plan_change(tables, (row for row, _ in plan.edits))
    table = draft(tables, plan.table.roll_table)
    table.results = plan.results()
    return plan_change(tables, [table])


def tables_after(tables: Tables, change: Change) -> Tables:
    """The tables after a change, if they would hold together no worse than before it."""
    if change.base_digest != _digest(tables):
        raise Stale("The house tables changed meanwhile, so nothing was saved. Try again.")
    entries = {uid: each for uid, each in tables.house.items() if uid not in change.drop}
    entries |= {each.id: each for each in change.put}
    results = sum(len(each.results) for each in entries.values())
    for held, most, what in (len(entries), MAX_ENTRIES, "rows"), (results, MAX_RESULTS, "results"):
        if held > most:
            raise Refusal(f"House tables hold {most:,} {what} at most, and that makes {held:,}.")
    after, before = tables.with_house(entries.values()), set(_faults(tables))
    refuse_faults([fault for fault in dict.fromkeys(_faults(after)) if fault not in before])
    return after


def check_entry(entry: HouseEntry) -> bool:
    """Hold a row from a file to all that its form would have. Raises a ValidationError."""
    if entry.table not in house_models():
        raise ValidationError(f"This version has no table named “{entry.table[:40]}”.")
    row = row_of(entry)
    row.clean_fields()
    if row.fixed and (
        row.retired or row.secret or row.key not in default_keys(ROW_KINDS[entry.table])
    ):
        raise ValidationError(f"The rules fix the rows of {entry.table}.")
    if isinstance(row, RollTableRow):
        _check_rolls(row)
    row.vet()
    return entry_of(row).id == entry.id


def _check_rolls(table: RollTableRow) -> None:
    kind = ROLL_KINDS.get(table.kind)
    if not kind or ROLL_KINDS.get(table.key, kind) is not kind:
        raise ValidationError(f"No rule of this version rolls on “{table.name}”.")
    if kind.fixed_dice and table.dice != kind.dice:
        raise ValidationError(f"“{table.name}” must be rolled with {kind.dice}.")
    for result in table.results:
        result.clean_fields(exclude={"table"})
        result.clean()
    try:
        check_coverage(check_dice(dice(table.dice)), [(it.low, it.high) for it in table.results])
    except Refusal as refusal:
        raise ValidationError(f"{table.name}: {refusal}") from None


def _digest(tables: Tables) -> str:
    return tables.cached("digest", lambda: fingerprint(sorted(map(repr, tables.house.values()))))


def _faults(tables: Tables) -> Iterator[str]:
    for model in house_models().values():
        rows, what = tables.rows[model].values(), model._meta.verbose_name
        names = Counter(fold(row.name) for row in rows)
        for row in rows:
            if names[fold(row.name)] > 1:
                yield f"More than one {what} would be named “{row.name}”. Rename one first."
            for column, other in () if row.retired else model.references.items():
                key = getattr(row, column)
                if (needed := tables.rows[other].get(key)) is None or needed.retired:
                    yield (
                        f"The {what} “{row.name}” needs the {other._meta.verbose_name} with the "
                        f"key {key}. Give it another, or retire it, first."
                    )
                elif needed.secret and not row.secret:
                    yield (
                        f"The {what} “{row.name}” would show players the secret "
                        f"{other._meta.verbose_name} “{needed.name}”. Make both secret, or neither."
                    )
