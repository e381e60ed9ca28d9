"""The tables as the reference shows them today: the site's, or one campaign's."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from django.urls import reverse
from markupsafe import Markup, escape

from campaigns.viewer import Viewer
from engine.core.words import number
from tables.display import in_words, marks, totals
from tables.in_play import Tables
from tables.models import RollTableRow, TableRow
from tables.models.kinds import ROLL_KINDS, ROW_KINDS, RollKind
from tables.rules.effects import Vocabulary, read_effects
from tables.rules.origin import Origin
from voyages.display.regions import where_rolled
from weathergage.rulebook.text import Extract, Rule


@dataclass(frozen=True)
class Row:
    name: str
    note: str
    cells: list[str]
    origin: str
    marks: list[str]


@dataclass(frozen=True)
class Shown:
    """A table to draw. `lead` is the heading over the rows' names.

    Its `rows` are worked out only when they are drawn. With none, it is left on its own page.
    """

    key: str
    title: str
    note: str
    lead: str
    head: list[str]
    rows: Callable[[], list[Row]] | None
    edit_url: str


class Reference:
    """With a `viewer`, it has their campaign's tables. Encounters are for a reader who `is_gm`."""

    def __init__(
        self, tables: Tables, viewer: Viewer | None, *, is_gm: bool, is_admin: bool
    ) -> None:
        self.tables, self.viewer, self.is_gm, self.is_admin = tables, viewer, is_gm, is_admin
        self.where_rolled = where_rolled(viewer) if viewer and is_gm else {}

    @cached_property
    def prices(self) -> dict[str, str]:
        return {
            row.key: number(row.amount)
            for table in ("prices", "rates", "battle-figures")
            for row in self.tables.rows[ROW_KINDS[table].model].values()
        }

    def kept(self, *key: object, caller: Callable[[], str]) -> str:
        """`{% call tables.kept(key) %}` draws its body once for these tables, whoever reads it."""
        return self.tables.cached((Reference, *key), caller)

    def worded(self, passage: str) -> Markup:
        """With today's prices in it, and a link on each rule that it names."""
        text = str(escape(passage.format_map(self.prices)))
        return Markup(re.sub(r"\b[DSWVTCKBP]\d\d?\b", r'<a href="#\g<0>">\g<0></a>', text))

    def beside(self, rule: Rule) -> list[Shown]:
        extracts = [each for each in rule.tables if self.is_gm or not each.secret]
        if self.viewer and self.viewer.options.own_world:
            extracts = [each for each in extracts if not ROW_KINDS[each.key].model.charted]
        kinds = (kind for kind in ROLL_KINDS.values() if kind.rule == rule.number)
        rolled = (self._roll_table(table, rule) for kind in kinds for table in self._readable(kind))
        return [*map(self._extract, extracts), *rolled]

    def _readable(self, kind: RollKind) -> list[RollTableRow]:
        if kind.secret and not self.is_gm:
            return []
        held = self.tables.of_kind(kind)
        if self.viewer is None:
            return (
                [it for it in held.values() if not it.retired] if self.is_gm else [held[kind.key]]
            )
        if kind.secret:
            return [held[key] for key in self.where_rolled if key in held]
        in_use = self.tables.in_use(kind, self.viewer.options.roll_tables)
        return [in_use] if self.is_gm or not in_use.secret else []

    def _extracted(self, extract: Extract) -> list[Row]:
        return [
            Row(
                row.name,
                row.note if extract.notes else "",
                [self._cell(row, name) for name in extract.columns],
                Origin.HOUSE if self.tables.is_house(row) else extract.origin or row.origin,
                marks(self.tables, row),
            )
            for row in self.tables.offered(ROW_KINDS[extract.key].model)
            if not extract.having or any(getattr(row, name) for name in extract.having)
        ]

    def _extract(self, extract: Extract) -> Shown:
        model = ROW_KINDS[extract.key].model
        meta, edit_url = model._meta, ""
        if self.viewer and self.is_gm and not model.charted:
            edit_url = self.viewer.url("house_table", extract.key)
        elif self.is_admin:
            edit_url = reverse(f"admin:{meta.app_label}_{meta.model_name}_changelist")
        lead = str(meta.verbose_name).capitalize()
        head, rows = list(extract.columns.values()), partial(self._extracted, extract)
        return Shown(f"rows of {extract.title}", extract.title, "", lead, head, rows, edit_url)

    def _cell(self, row: TableRow, name: str) -> str:
        column: Any = row._meta.get_field(name)
        if name == "effects":
            return _effects(getattr(row, name), row.vocabulary)
        return in_words(self.tables, row, column)

    def _roll_table(self, table: RollTableRow, rule: Rule) -> Shown:
        kind = table.roll_kind
        rows: Callable[[], list[Row]] | None = partial(_results, table, rule)
        note, edit_url = table.note, ""
        if self.viewer:
            note = f"This campaign's own. {note}" if self.tables.is_house(table) else note
            edit_url = self.viewer.url("roll_table", table.key) if self.is_gm else ""
            # Regions can have any number of tables, so each is left on its own page.
            if table is not self.tables.in_use(kind, self.viewer.options.roll_tables):
                rows, note = None, f"Rolled {self.where_rolled[table.key]}. {note}"
        else:
            if table.key != kind.key:
                note = f"A campaign may use this as its {kind.name}. {note}"
            edit_url = reverse("admin:tables_rolltablerow_change", args=[table.pk]) * self.is_admin
        head = ["Effects"] if kind.vocabulary else []
        lead = rule.read_by or f"Roll {table.dice}"
        return Shown(f"rolls of {table.key}", table.name, note, lead, head, rows, edit_url)


def _results(table: RollTableRow, rule: Rule) -> list[Row]:
    words = table.roll_kind.vocabulary
    return [
        Row(
            row.title if rule.read_by else f"{totals(row)}. {row.title}",
            row.text,
            [_effects(row.effects, words)] if words else [],
            row.origin,
            [],
        )
        for row in table.results
    ]


def _effects(text: str, vocabulary: Vocabulary) -> str:
    return "; ".join(effect.meaning(vocabulary) for effect in read_effects(text, vocabulary))
