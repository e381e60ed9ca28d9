"""Which tables exist, and where their default rows are kept. Each app declares its own."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tables.models.rows import TableRow
from tables.rules.effects import Vocabulary


@dataclass(frozen=True)
class RollKind:
    """A use for a roll table. The default table has the kind's own key.

    Its `defaults` file has the columns low, high, title, text, effects and origin. The app ships
    the `others` too, by key and name. Only a GM reads a table that is `secret`. One with
    `fixed_dice` is read by more than its own roll, so a campaign cannot give it others.
    """

    key: str
    name: str
    rule: str
    dice: str
    vocabulary: Vocabulary
    defaults: Path
    others: Mapping[str, str] = field(default_factory=dict)
    secret: bool = False
    fixed_dice: bool = False

    def defaults_of(self, key: str) -> Path:
        """A copy's defaults are those of the kind."""
        return self.defaults.with_stem(key) if key in self.others else self.defaults


@dataclass(frozen=True)
class RowKind:
    """A table of named rows, such as hulls. Its `defaults` file has a column for each field."""

    key: str
    model: type[TableRow]
    defaults: Path


ROLL_KINDS: dict[str, RollKind] = {}
ROW_KINDS: dict[str, RowKind] = {}


def roll_kind(
    key: str, name: str, rule: str, notation: str, vocabulary: Vocabulary, folder: Path, **more: Any
) -> RollKind:
    """Declare a kind of roll table, whose default rows are in `folder`, in KEY.csv."""
    ROLL_KINDS[key] = RollKind(key, name, rule, notation, vocabulary, folder / f"{key}.csv", **more)
    return ROLL_KINDS[key]


def row_kind(key: str, model: type[TableRow], folder: Path) -> RowKind:
    """Declare a table of named rows, whose defaults are in `folder`, in KEY.csv."""
    ROW_KINDS[key] = RowKind(key, model, folder / f"{key}.csv")
    return ROW_KINDS[key]
