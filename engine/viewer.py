"""Who is looking at a campaign, or acting in it."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from typing import Self

from django.urls import reverse

from engine.core.state import Actor
from engine.models import BaseCampaign, BaseMember


class For(StrEnum):
    """Who may open a page, send a command or take an action."""

    GM = "GM"
    MEMBERS = "members"


@dataclass(frozen=True)
class BaseViewer:
    """A member at one moment. A GM who is `previewing` is treated as a player in every way.

    The other fields come from the form that they sent: the revision that it was drawn at, a digest
    of it, and the sum of money that it showed. One who is `quoting` only asks for that sum.
    """

    campaign: BaseCampaign
    member: BaseMember
    previewing: bool = False
    base_revision: int | None = None
    idempotency_key: str = ""
    quote: int = 0
    quoting: bool = False

    @property
    def is_gm(self) -> bool:
        return self.member.is_gm and not self.previewing

    def may(self, who: For) -> bool:
        return self.is_gm or who is For.MEMBERS

    def as_player(self) -> Self:
        return replace(self, previewing=True)

    def unquoted(self) -> Self:
        """For a button that only saves what a priced form holds, whatever its total."""
        return replace(self, quote=0)

    def plays(self, actor: Actor) -> bool:
        return actor.player == self.member.uid

    def may_act_for(self, actor: Actor) -> bool:
        return self.is_gm or self.plays(actor)

    def money(self, amount: int) -> str:
        raise NotImplementedError

    def describe_quote(self, total: int) -> str:
        """In the game's words, a sum that would be received or, below 0, paid."""
        raise NotImplementedError

    def url(self, name: str, *arguments: object) -> str:
        """The address of one of this campaign's pages or commands."""
        return address(name, self.campaign.pk, *arguments)


@lru_cache(maxsize=32768)
def address(name: str, *arguments: object) -> str:
    """`reverse`, remembered, since one page may need dozens."""
    return reverse(name, args=arguments)
