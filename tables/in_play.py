"""The tables that a campaign plays by: the site's, with its house rows laid over them.

They seldom change and most pages need them, so they are kept until they do.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, TypeVar
from uuid import UUID

import msgspec

from engine.core.dice import dice
from engine.models import BaseCampaign
from engine.models.stamps import Shared, by_stamp
from tables.models import HouseEntryRow, RollResultRow, RollTableRow, TableRow
from tables.models.house import row_of
from tables.models.kinds import ROLL_KINDS, ROW_KINDS, RollKind
from tables.rules.effects import read_effects
from tables.rules.house import HouseEntry
from tables.rules.origin import Origin
from tables.rules.roll_tables import RollResult, RollTable

R = TypeVar("R", bound=TableRow)
T = TypeVar("T")
Rows = dict[type[TableRow], dict[str, Any]]


@dataclass(frozen=True, eq=False)
class Tables(Shared):
    """`rows` are by model and key, retired ones too. `originals` are the site's."""

    rows: Rows
    originals: Rows
    house: dict[UUID, HouseEntry] = field(default_factory=dict)

    def with_house(self, entries: Iterable[HouseEntry]) -> "Tables":
        """The site's tables with these rows, and no others, laid over them."""
        house = {entry.id: entry for entry in entries}
        rows = {model: dict(held) for model, held in self.originals.items()}
        for row in map(row_of, house.values()):
            row.pk = getattr(self.original(row), "pk", None)
            rows[type(row)][row.key] = row
        return Tables(rows, self.originals, house)

    @cached_property
    def known(self) -> "Tables":
        """Less the secret rows. A secret roll table stays, since a player's action rolls on it."""
        if not any(entry.secret for entry in self.house.values()):
            return self
        rows = {
            model: {
                key: row for key, row in held.items() if model is RollTableRow or not row.secret
            }
            for model, held in self.rows.items()
        }
        return Tables(rows, self.originals, self.house)

    def offered(self, model: type[R]) -> list[R]:
        return [row for row in self.rows[model].values() if not row.retired]

    def amounts(self, model: type[TableRow], kind: type[T]) -> T:
        """A fixed table of single figures, as the struct that has a field for each."""

        def read() -> T:
            amounts = {key: f"{row.amount.normalize():f}" for key, row in self.rows[model].items()}
            return msgspec.convert(amounts, kind, strict=False)

        return self.cached(kind, read)

    def original(self, row: R) -> R | None:
        return self.originals[type(row)].get(row.key)

    def is_house(self, row: TableRow) -> bool:
        return row is not self.original(row)

    def of_kind(self, kind: RollKind) -> dict[str, RollTableRow]:
        held = self.rows[RollTableRow].items()
        return self.cached(kind.key, lambda: {key: it for key, it in held if it.kind == kind.key})

    def in_use(self, kind: RollKind, chosen_keys: Mapping[str, str]) -> RollTableRow:
        """`chosen_keys` names, by kind, any table that is used in place of the default."""
        tables = self.of_kind(kind)
        return tables.get(chosen_keys.get(kind.key, "")) or tables[kind.key]

    def roll_tables(self, chosen_keys: Mapping[str, str], *kinds: RollKind) -> list[RollTable]:
        return [self.for_rules(self.in_use(kind, chosen_keys)) for kind in kinds]

    def for_rules(self, table: RollTableRow) -> RollTable:
        return self.cached((RollTable, table.key), lambda: _for_rules(table))


def _for_rules(table: RollTableRow) -> RollTable:
    words = table.roll_kind.vocabulary
    rows = (
        RollResult(
            it.low, it.high, it.title, it.text, read_effects(it.effects, words), Origin(it.origin)
        )
        for it in table.results
    )
    return RollTable(table.name, dice(table.dice), tuple(rows))


def site_tables() -> Tables:
    named = (kind.model._default_manager.all() for kind in ROW_KINDS.values())
    rolls = RollTableRow.objects.filter(kind__in=ROLL_KINDS)
    found = (*named, rolls, RollResultRow.objects.all())
    return _site(tuple((rows.model, tuple(rows.values_list())) for rows in found))


@lru_cache(maxsize=4)
def _site(saved: tuple[tuple[Any, tuple[tuple[Any, ...], ...]], ...]) -> Tables:
    """Campaigns with no house rows share one, and all that is worked out from it."""
    *named, (result_model, results) = saved
    rows = {model: {it.key: it for it in (model(*row) for row in held)} for model, held in named}
    rolls = {table.pk: table for table in rows[RollTableRow].values()}
    for table in rolls.values():
        table.results = []
    for result in (result_model(*row) for row in results):
        if result.table_id in rolls:
            result.table = rolls[result.table_id]
            result.table.results.append(result)
    return Tables(rows, rows)


@by_stamp()
def site_tables_cached(campaign: BaseCampaign) -> Tables:
    """The site has no stamp of its own, but every campaign's changes with its tables."""
    return site_tables()


@by_stamp(HouseEntryRow)
def tables_of(campaign: BaseCampaign) -> Tables:
    """Secrets and all."""
    site, entries = site_tables_cached(campaign), HouseEntryRow.all(campaign)
    return site.with_house(entries) if entries else site


def tables_for(campaign: BaseCampaign, *, is_gm: bool) -> Tables:
    """A player's are less the secret rows."""
    tables = tables_of(campaign)
    return tables if is_gm else tables.known
