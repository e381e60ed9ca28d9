"""The party: one to a campaign."""

from uuid import UUID

from campaigns.rules.state import Piece

PARTY = UUID(int=1)


class Party(Piece, frozen=True):
    """`chest` is in whole dollars."""

    chest: int = 0
    flagship: UUID | None = None
