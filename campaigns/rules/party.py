"""A party of characters, with its own chest and flagship (W3)."""

import datetime
from decimal import Decimal
from enum import StrEnum
from uuid import UUID

from engine.core.state import Entity, State
from engine.core.words import in_a_sentence

# Every campaign starts with this one, and keeps it.
FIRST_PARTY = UUID(int=1)
UNNAMED = "The party"
# The kind of event that is a line of a chest's ledger.
LEDGER = "ledger"


class Share(State, frozen=True):
    """So many `heads`, each of whom takes `weight` shares. Its `key` stays with its row."""

    name: str
    heads: int
    weight: Decimal
    key: str = ""


class Party(Entity, frozen=True):
    """`chest` is in whole dollars, and `articles` are the rows of its last share-out (T6).

    Among several parties, it has `reached` the date of the latest ship that it has lost.
    """

    chest: int = 0
    flagship: UUID | None = None
    articles: tuple[Share, ...] = ()
    reached: datetime.date | None = None

    @property
    def called(self) -> str:
        """Its name, in the middle of a sentence."""
        return in_a_sentence(self.name)

    @property
    def its_chest(self) -> str:
        return "the chest" if self.name == UNNAMED else f"the chest of {self.called}"

    def short_of(self, price: int) -> int:
        """How much more the chest would need. A debt stops nothing that is free."""
        return price - self.chest if price > max(self.chest, 0) else 0


class Spending(StrEnum):
    """Which way money goes, as a purse sees it."""

    SPEND = "spend"
    TO_CHEST = "to-chest"
    FROM_CHEST = "from-chest"
    GAIN = "gain"


class Posting(State, frozen=True):
    """A line of the ledger. Money paid out is below 0."""

    date: datetime.date
    dollars: int
    balance: int


def share_key(sharer: Entity) -> str:
    """That of a character's row in the articles, or of a ship's hands'."""
    return sharer.id.hex[:12]
