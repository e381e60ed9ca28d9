"""The file in which a campaign's house tables go to another campaign, by themselves."""

from typing import IO, Annotated, Literal

import msgspec
from django.core.exceptions import ValidationError

from engine.core.state import Refusal, State
from engine.fields import Name
from tables.house import MAX_ENTRIES, Change, check_entry, plan_change, tables_after
from tables.in_play import Tables
from tables.models import RollTableRow, TableRow
from tables.models.house import row_of
from tables.rules.house import HouseEntry, SavedCells
from tables.spreadsheets.changes import ImportResult, RowChange, differences

MAX_BYTES = 8 * 1024 * 1024


class HouseFile(State, frozen=True, kw_only=True):
    """`roll_tables` are those of them that the campaign rolled on, by kind."""

    kind: Literal["Weather Gage house tables"]
    version: int
    rows: Annotated[tuple[HouseEntry, ...], msgspec.Meta(max_length=MAX_ENTRIES)]
    roll_tables: dict[str, str] = {}


def write(tables: Tables, chosen_keys: dict[str, str]) -> bytes:
    rolls = tables.rows[RollTableRow]
    own = {kind: k for kind, k in chosen_keys.items() if k in rolls and tables.is_house(rolls[k])}
    saved = HouseFile(
        kind="Weather Gage house tables",
        version=1,
        rows=tuple(tables.house.values()),
        roll_tables=own,
    )
    return msgspec.json.encode(saved)


def read(file: IO[bytes]) -> HouseFile:
    content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise Refusal(f"The file is over {MAX_BYTES >> 20} MB, the most that house tables may be.")
    try:
        # An editor on Windows may have saved it again, with a byte-order mark.
        saved = msgspec.json.decode(content.decode("utf-8-sig"), type=HouseFile)
        if saved.version > 1:
            raise Refusal("That file is from a newer Weather Gage. Upgrade this site to load it.")
        saved = msgspec.structs.replace(saved, rows=tuple(map(_as_if_typed, saved.rows)))
        if not all(map(check_entry, saved.rows)):
            raise ValueError("a row's id does not go with its key")
    except ValidationError as error:
        raise Refusal(f"A row of that file is wrong. {error.messages[0][:300]}") from None
    except UnicodeDecodeError:
        raise Refusal(
            "That is not a file of house tables. A whole campaign's file is imported on the site's "
            "first page, and an XLSX file on its own table's."
        ) from None
    except (ValueError, RecursionError) as error:
        raise Refusal(
            f"That is not a file of house tables, or it is damaged: {str(error)[:120]}. "
            "A CSV or XLSX file is imported on its own table's page."
        ) from None
    return saved


def _as_if_typed(entry: HouseEntry) -> HouseEntry:
    def tidied(cells: SavedCells) -> SavedCells:
        return {n: Name().to_python(it) if isinstance(it, str) else it for n, it in cells.items()}

    results = tuple(map(tidied, entry.results))
    return msgspec.structs.replace(entry, cells=tidied(entry.cells), results=results)


def loading(tables: Tables, saved: HouseFile) -> tuple[Change, ImportResult]:
    """The campaign keeps any house rows that the file lacks."""
    rows = [row_of(entry) for entry in saved.rows]
    change = plan_change(tables, rows)
    tables_after(tables, change)
    changes = [it for row in rows if (it := _change(tables, row)).cells]
    return change, ImportResult(tuple(changes), len(rows) - len(changes))


def _change(tables: Tables, row: TableRow) -> RowChange:
    change = differences(tables.rows[type(row)].get(row.key), row)
    return msgspec.structs.replace(change, row=f"{row} ({row._meta.verbose_name})")
