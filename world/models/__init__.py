from world.models.entities import (
    BeltRow,
    ChartRow,
    FactionRow,
    ItineraryRow,
    MarketRow,
    NoteRow,
    NpcRow,
    Picture,
    PlaceRow,
)
from world.models.tables import NationRow, PortRow, RegionRow, WindRow
from world.models.trade import GoodRow, HarbourRow, RateRow

__all__ = [
    "BeltRow",
    "ChartRow",
    "FactionRow",
    "GoodRow",
    "HarbourRow",
    "ItineraryRow",
    "MarketRow",
    "NationRow",
    "NoteRow",
    "NpcRow",
    "Picture",
    "PlaceRow",
    "PortRow",
    "RateRow",
    "RegionRow",
    "WindRow",
]
