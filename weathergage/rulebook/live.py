"""The admin's tables as the reference shows them today."""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.urls import reverse
from markupsafe import Markup, escape

from engine.core.words import number
from tables.models import RollResultRow, RollTableRow
from tables.models.kinds import ROLL_KINDS, ROW_KINDS
from tables.rules.effects import Vocabulary, read_effects
from tables.spreadsheets.columns import as_words
from weathergage.rulebook.text import Extract, Rule


@dataclass(frozen=True)
class Row:
    name: str
    note: str
    cells: list[str]
    origin: str


@dataclass(frozen=True)
class Shown:
    """A table to draw. `lead` is the heading over the rows' names."""

    title: str
    note: str
    lead: str
    head: list[str]
    rows: list[Row]
    edit_url: str


class SiteTables:
    """Every table that is on offer, read with one query each and one for all the roll tables."""

    def __init__(self) -> None:
        self.rows: dict[str, list[Any]] = {
            key: list(kind.model._default_manager.all()) for key, kind in ROW_KINDS.items()
        }
        self.rolls: dict[RollTableRow, list[RollResultRow]] = defaultdict(list)
        offered = RollResultRow.objects.filter(table__retired=False, table__kind__in=ROLL_KINDS)
        for row in offered.select_related("table"):
            self.rolls[row.table].append(row)
        self.prices = {
            row.key: number(row.amount)
            for table in ("prices", "rates", "battle-figures")
            for row in self.rows[table]
        }
        self.cannon = {row.key: row.name for row in self.rows["cannon"]}
        self.nations = {row.key: row.name for row in self.rows["nations"]}

    def worded(self, passage: str) -> Markup:
        """With today's prices in it, and a link on each rule that it names."""
        text = str(escape(passage.format_map(self.prices)))
        return Markup(re.sub(r"\b[DSWVTCKBP]\d\d?\b", r'<a href="#\g<0>">\g<0></a>', text))

    def beside(self, rule: Rule) -> list[Shown]:
        rolled = [table for table in self.rolls if table.roll_kind.rule == rule.number]
        return [*map(self._extract, rule.tables), *(self._roll_table(t, rule) for t in rolled)]

    def _extract(self, extract: Extract) -> Shown:
        meta = ROW_KINDS[extract.key].model._meta
        rows = [
            Row(
                row.name,
                row.note if extract.notes else "",
                [self._cell(row, name) for name in extract.columns],
                extract.origin or row.origin,
            )
            for row in self.rows[extract.key]
            if not row.retired
            and (not extract.having or any(getattr(row, name) for name in extract.having))
        ]
        edit_url = reverse(f"admin:{meta.app_label}_{meta.model_name}_changelist")
        lead = str(meta.verbose_name).capitalize()
        return Shown(extract.title, "", lead, list(extract.columns.values()), rows, edit_url)

    def _cell(self, row: Any, name: str) -> str:
        value = getattr(row, name)
        if name == "effects":
            return _effects(value, row.vocabulary)
        if name.endswith("_gun"):
            return str(self.cannon.get(value, value))
        if name == "nation":
            return str(self.nations.get(value, value))
        return as_words(row._meta.get_field(name), value)

    def _roll_table(self, table: RollTableRow, rule: Rule) -> Shown:
        kind = table.roll_kind
        rows = [
            Row(
                row.title if rule.read_by else f"{_totals(row)}. {row.title}",
                row.text,
                [_effects(row.effects, kind.vocabulary)] if kind.vocabulary else [],
                row.origin,
            )
            for row in self.rolls[table]
        ]
        instead = "" if table.key == kind.key else f"A campaign may use this as its {kind.name}. "
        edit_url = reverse("admin:tables_rolltablerow_change", args=[table.pk])
        head = ["Effects"] if kind.vocabulary else []
        lead = rule.read_by or f"Roll {table.dice}"
        return Shown(table.name, instead + table.note, lead, head, rows, edit_url)


def _totals(row: RollResultRow) -> str:
    return f"{row.low}–{row.high}" if row.high > row.low else str(row.low)


def _effects(text: str, vocabulary: Vocabulary) -> str:
    return "; ".join(effect.meaning(vocabulary) for effect in read_effects(text, vocabulary))
