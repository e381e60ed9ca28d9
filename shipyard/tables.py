"""The ship tables as rules see them. Retired rows are left out."""

from typing import Any, TypeVar

import msgspec

from campaigns.models import TableRow
from campaigns.rules.effects import read_effects
from shipyard.models import CannonRow, HullRow, LoadoutRow, ModificationRow, PriceRow
from shipyard.rules.catalogue import (
    MODIFICATION_EFFECTS,
    Cannon,
    Catalogue,
    Hull,
    Listed,
    Loadout,
    Modification,
    Prices,
)

L = TypeVar("L", bound=Listed)


def hulls() -> dict[str, Hull]:
    return _by_key(_rows(HullRow), Hull)


def cannon() -> dict[str, Cannon]:
    return _by_key(_rows(CannonRow), Cannon)


def modifications() -> dict[str, Modification]:
    rows = [
        row | {"effects": msgspec.to_builtins(read_effects(row["effects"], MODIFICATION_EFFECTS))}
        for row in _rows(ModificationRow)
    ]
    return _by_key(rows, Modification)


def loadouts() -> dict[str, Loadout]:
    return _by_key(_rows(LoadoutRow), Loadout)


def prices() -> Prices:
    return msgspec.convert(dict(PriceRow.objects.values_list("key", "amount")), Prices)


def catalogue() -> Catalogue:
    return Catalogue(hulls(), cannon(), modifications(), prices())


def _rows(model: type[TableRow]) -> list[dict[str, Any]]:
    return [dict(row) for row in model._default_manager.filter(retired=False).values()]


def _by_key(rows: list[dict[str, Any]], kind: type[L]) -> dict[str, L]:
    return {row["key"]: msgspec.convert(row, kind) for row in rows}
