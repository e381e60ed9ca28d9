"""Which tables exist, where their defaults are kept, and reading roll tables for play."""

import csv
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from statistics import mode

from django.db import transaction
from django.db.models import Q

from campaigns.models import RollRow, RollTable, TableRow
from campaigns.models.prepared import select
from campaigns.rules.dice import dice
from campaigns.rules.effects import Vocabulary, read_effects
from campaigns.rules.options import Options
from campaigns.rules.roll_tables import Result, Results
from campaigns.rules.state import Origin


@dataclass(frozen=True)
class RollKind:
    """A use for a roll table. The default table has the kind's own key.

    Its `defaults` file has the columns low, high, title, text, effects and origin.
    """

    key: str
    name: str
    rule: str
    dice: str
    vocabulary: Vocabulary
    defaults: Path


@dataclass(frozen=True)
class RowKind:
    """A table of named rows, such as hulls. Its `defaults` file has a column for each field."""

    key: str
    model: type[TableRow]
    defaults: Path


ROLL_KINDS: dict[str, RollKind] = {}
ROW_KINDS: dict[str, RowKind] = {}
_ROLL_COLUMNS = (
    *("table__key", "table__kind", "table__name", "table__dice"),
    *("low", "high", "title", "text", "effects", "origin"),
)


def roll_kind(
    key: str, name: str, rule: str, notation: str, vocabulary: Vocabulary, folder: Path
) -> RollKind:
    """Declare a kind of roll table, whose default rows are in `folder`, in KEY.csv."""
    ROLL_KINDS[key] = RollKind(key, name, rule, notation, vocabulary, folder / f"{key}.csv")
    return ROLL_KINDS[key]


def row_kind(key: str, model: type[TableRow], folder: Path) -> RowKind:
    """Declare a table of named rows, whose defaults are in `folder`, in KEY.csv."""
    ROW_KINDS[key] = RowKind(key, model, folder / f"{key}.csv")
    return ROW_KINDS[key]


def default_rows(kind: RollKind | RowKind) -> list[dict[str, str]]:
    """A defaults file's rows, less their empty cells."""
    with kind.defaults.open(encoding="utf-8", newline="") as file:
        return [{name: cell for name, cell in row.items() if cell} for row in csv.DictReader(file)]


@cache
def default_keys(kind: RowKind) -> frozenset[str]:
    return frozenset(row["key"] for row in default_rows(kind))


@transaction.atomic
def load_defaults(**_: object) -> None:
    """Add the default rows and roll tables that are missing. An edit is never overwritten."""
    for kind in ROW_KINDS.values():
        rows = kind.model._default_manager
        held = set(rows.values_list("key", flat=True))
        rows.bulk_create(kind.model(**row) for row in default_rows(kind) if row["key"] not in held)
    held = set(RollTable.objects.values_list("key", flat=True))
    for roll in ROLL_KINDS.values():
        if roll.key not in held:
            defaults = default_rows(roll)
            origin = mode(row.get("origin", Origin.HOUSE) for row in defaults)
            table = RollTable.objects.create(
                key=roll.key, name=roll.name, kind=roll.key, dice=roll.dice, origin=origin
            )
            RollRow.objects.bulk_create(RollRow(table=table, **row) for row in defaults)


def roll_tables(options: Options, *kinds: RollKind) -> list[Results]:
    """The campaign's table of each kind, in one query."""
    chosen = [options.roll_tables.get(kind.key, kind.key) for kind in kinds]
    wanted = Q(table__key__in=chosen + [kind.key for kind in kinds])
    tables = defaultdict(list)
    for key, kind_key, *row in select(RollRow, _ROLL_COLUMNS, wanted, ("low",)):
        tables[kind_key, key].append(tuple(row))
    return [
        _results(kind.key, tuple(tables[kind.key, key] or tables[kind.key, kind.key]))
        for kind, key in zip(kinds, chosen, strict=True)
    ]


@lru_cache(maxsize=64)
def _results(kind: str, rows: tuple[tuple[str, str, int, int, str, str, str, str], ...]) -> Results:
    vocabulary = ROLL_KINDS[kind].vocabulary
    name, notation = rows[0][:2]
    return Results(
        name,
        dice(notation),
        tuple(
            Result(low, high, title, text, read_effects(effects, vocabulary), Origin(origin))
            for _, _, low, high, title, text, effects, origin in rows
        ),
    )
