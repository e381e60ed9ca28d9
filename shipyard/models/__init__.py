from shipyard.models.entities import DesignRow, MotionRow, ProposalRow, ShipRow
from shipyard.models.tables import CannonRow, HullRow, LoadoutRow, ModificationRow, PriceRow

__all__ = [
    "CannonRow",
    "DesignRow",
    "HullRow",
    "LoadoutRow",
    "ModificationRow",
    "MotionRow",
    "PriceRow",
    "ProposalRow",
    "ShipRow",
]
