"""Loading the default rows."""

import csv
from functools import cache
from pathlib import Path
from statistics import mode

from django.db import transaction

from tables.models import RollResultRow, RollTableRow
from tables.models.kinds import ROLL_KINDS, ROW_KINDS, RollKind, RowKind
from tables.rules.origin import Origin


def default_rows(file: Path) -> list[dict[str, str]]:
    """A defaults file's rows, less their empty cells."""
    with file.open(encoding="utf-8", newline="") as text:
        return [{name: cell for name, cell in row.items() if cell} for row in csv.DictReader(text)]


@cache
def default_keys(kind: RowKind) -> frozenset[str]:
    return frozenset(row["key"] for row in default_rows(kind.defaults))


@transaction.atomic
def load_defaults(**_: object) -> None:
    """Add the default rows and roll tables that are missing. An edit is never overwritten."""
    for kind in ROW_KINDS.values():
        rows, defaults = kind.model._default_manager, default_rows(kind.defaults)
        held = set(rows.values_list("key", flat=True))
        if missing := [kind.model(**row) for row in defaults if row["key"] not in held]:
            rows.bulk_create(missing)
    held = set(RollTableRow.objects.values_list("key", flat=True))
    for roll in ROLL_KINDS.values():
        for key, name in {roll.key: roll.name, **roll.others}.items():
            if key not in held:
                _add_roll_table(roll, key, name)


def _add_roll_table(kind: RollKind, key: str, name: str) -> None:
    defaults = default_rows(kind.defaults_of(key))
    origin = mode(row.get("origin", Origin.HOUSE) for row in defaults)
    table = RollTableRow.objects.create(
        key=key, name=name, kind=kind.key, dice=kind.dice, origin=origin
    )
    RollResultRow.objects.bulk_create(RollResultRow(table=table, **row) for row in defaults)
