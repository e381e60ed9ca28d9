from tables.models.house import HouseEntryRow
from tables.models.roll_tables import RollResultRow, RollTableRow
from tables.models.rows import TableRow

__all__ = ["HouseEntryRow", "RollResultRow", "RollTableRow", "TableRow"]
