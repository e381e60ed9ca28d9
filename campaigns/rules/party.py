"""The party: one to a campaign."""

from uuid import UUID

from engine.core.state import Entity

PARTY = UUID(int=1)


class Party(Entity, frozen=True):
    """`chest` is in whole dollars."""

    chest: int = 0
    flagship: UUID | None = None

    def short_of(self, price: int) -> int:
        """How much more the chest would need. A debt stops nothing that is free."""
        return price - self.chest if price > max(self.chest, 0) else 0
