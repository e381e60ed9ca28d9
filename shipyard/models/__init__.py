from shipyard.models.entities import DesignRow, ProposalRow, ShipRow
from shipyard.models.tables import CannonRow, HullRow, LoadoutRow, ModificationRow, PriceRow

__all__ = [
    "CannonRow",
    "DesignRow",
    "HullRow",
    "LoadoutRow",
    "ModificationRow",
    "PriceRow",
    "ProposalRow",
    "ShipRow",
]
