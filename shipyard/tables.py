"""The ship tables as rules see them. Retired rows are left out, unless they are asked for."""

from functools import cache, lru_cache
from typing import Any, TypeVar

import msgspec
from django.db.models import Q, QuerySet

from campaigns.models import Campaign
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
from tables.models import TableRow
from tables.rules.effects import read_effects
from world.gazetteer import gazetteer

L = TypeVar("L", bound=Listed)


def hulls() -> dict[str, Hull]:
    return _by_key(HullRow, Hull)


def cannon(*, retired: bool = False) -> dict[str, Cannon]:
    return _by_key(CannonRow, Cannon, retired)


def modifications() -> dict[str, Modification]:
    return _by_key(ModificationRow, Modification)


def loadouts() -> dict[str, Loadout]:
    return _by_key(LoadoutRow, Loadout)


def prices() -> Prices:
    return msgspec.convert(dict(PriceRow.objects.values_list("key", "amount")), Prices)


def kept_prices(campaign: Campaign) -> Prices:
    """For a page that cannot spare the query."""
    return gazetteer(campaign).keep("prices", prices)


def catalogue() -> Catalogue:
    return Catalogue(hulls(), cannon(), modifications(), prices())


def _by_key(model: type[TableRow], kind: type[L], retired: bool = False) -> dict[str, L]:
    listed: list[Any] = [_read(kind, tuple(row.items())) for row in _rows(model, retired).all()]
    return {each.key: each for each in listed}


@cache
def _rows(model: type[TableRow], retired: bool) -> QuerySet[Any, Any]:
    """Built once. Only copies of it are run, so it holds no results."""
    return model._default_manager.filter(Q() if retired else Q(retired=False)).values()


@lru_cache(maxsize=1024)
def _read(kind: type[Listed], row: tuple[tuple[str, Any], ...]) -> Listed:
    cells = dict(row)
    if "effects" in cells:
        cells["effects"] = msgspec.to_builtins(read_effects(cells["effects"], MODIFICATION_EFFECTS))
    return msgspec.convert(cells, kind)
