"""The ship tables as rules see them. Retired rows are left out."""

from typing import TypeVar

import msgspec

from shipyard.models import CannonRow, HullRow, LoadoutRow, ModificationRow, PriceRow
from shipyard.rules.catalogue import Cannon, Catalogue, Hull, Listed, Loadout, Modification, Prices
from tables.in_play import Tables
from tables.models import TableRow
from tables.rules.effects import read_effects

L = TypeVar("L", bound=Listed)


def hulls(tables: Tables) -> dict[str, Hull]:
    return _by_key(tables, HullRow, Hull)


def cannon(tables: Tables) -> dict[str, Cannon]:
    return _by_key(tables, CannonRow, Cannon)


def modifications(tables: Tables) -> dict[str, Modification]:
    return _by_key(tables, ModificationRow, Modification)


def loadouts(tables: Tables) -> dict[str, Loadout]:
    return _by_key(tables, LoadoutRow, Loadout)


def prices(tables: Tables) -> Prices:
    return tables.amounts(PriceRow, Prices)


def catalogue(tables: Tables) -> Catalogue:
    return Catalogue(hulls(tables), cannon(tables), modifications(tables), prices(tables))


def listed(row: TableRow, kind: type[L]) -> L:
    cells = dict(vars(row))
    if "effects" in cells:
        cells["effects"] = msgspec.to_builtins(read_effects(cells["effects"], row.vocabulary))
    return msgspec.convert(cells, kind)


def _by_key(tables: Tables, model: type[TableRow], kind: type[L]) -> dict[str, L]:
    return tables.cached(kind, lambda: {it.key: listed(it, kind) for it in tables.offered(model)})
