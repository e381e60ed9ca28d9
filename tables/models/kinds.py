"""Which tables exist, and where their default rows are kept. Each app declares its own."""

from dataclasses import dataclass
from pathlib import Path

from tables.models.rows import TableRow
from tables.rules.effects import Vocabulary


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
