"""A party of characters, with its own chest and flagship (W3)."""

from uuid import UUID

from engine.core.state import Entity

# Every campaign starts with this one, and keeps it.
FIRST_PARTY = UUID(int=1)
UNNAMED = "The party"
# The kind of event that is a line of a chest's ledger.
LEDGER = "ledger"


class Party(Entity, frozen=True):
    """`chest` is in whole dollars."""

    chest: int = 0
    flagship: UUID | None = None

    @property
    def called(self) -> str:
        """Its name, in the middle of a sentence."""
        return f"the {self.name[4:]}" if self.name.startswith("The ") else self.name

    @property
    def its_chest(self) -> str:
        return "the chest" if self.name == UNNAMED else f"the chest of {self.called}"

    def short_of(self, price: int) -> int:
        """How much more the chest would need. A debt stops nothing that is free."""
        return price - self.chest if price > max(self.chest, 0) else 0
