"""A row of a table, as one campaign has it."""

from uuid import UUID, uuid5

from engine.core.state import NOBODY, Entity

# Stands where a table's key would, for the table whose rows are the roll tables.
ROLLS = "rolls"

SavedCells = dict[str, str | int | bool]


class HouseEntry(Entity, frozen=True, kw_only=True):
    """It is a whole row, so that no later edit of the site's can leave it at odds with itself.

    It replaces the site's row of the same key, if there is one. A roll table has `results`.
    """

    table: str
    cells: SavedCells
    results: tuple[SavedCells, ...] = ()
    secret: bool = False

    @property
    def key(self) -> str:
        return str(self.cells["key"])


def entry_id(table: str, key: str) -> UUID:
    return uuid5(NOBODY, f"house {table} {key}")
