"""What a player can put to the GM, besides a refit (C3)."""

from decimal import Decimal
from enum import StrEnum
from uuid import UUID

from engine.core.state import Entity


class Business(StrEnum):
    BUY = "buy"
    SELL = "sell"
    STORES = "stores"
    ROUTE = "route"


class Motion(Entity, frozen=True, kw_only=True):
    """It bears the player's name, and `words` complete "… proposes to".

    `place` is where the deal would be made, or where the route ends. `goods` are tons by key.
    """

    author: UUID
    ship: UUID
    business: Business
    words: str
    place: UUID | None = None
    goods: dict[str, Decimal] = {}
    days: int = 0
    broadsides: int = 0
