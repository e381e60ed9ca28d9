"""Who is looking at a campaign, or acting in it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from django.urls import reverse

from campaigns.models import Campaign, Member
from campaigns.rules.characters import Character
from campaigns.rules.options import Options


@dataclass(frozen=True)
class Viewer:
    """A member at one moment. A GM who is `previewing` is treated as a player in every way.

    `seen` is the revision that their form was drawn at, `receipt` a digest of that form, and
    `quote` what it said that the chest would gain. One who is `quoting` only asks for that figure.
    """

    campaign: Campaign
    member: Member
    previewing: bool = False
    base_revision: int | None = None
    idempotency_key: str = ""
    quote: int = 0
    quoting: bool = False

    @property
    def is_gm(self) -> bool:
        return self.member.is_gm and not self.previewing

    @property
    def options(self) -> Options:
        return self.campaign.options

    def as_player(self) -> "Viewer":
        return replace(self, previewing=True)

    def unquoted(self) -> "Viewer":
        """For a button that only saves what a priced form holds, whatever its total."""
        return replace(self, quote=0)

    def plays(self, character: Character) -> bool:
        return character.player == self.member.uid

    def may_act_for(self, character: Character) -> bool:
        return self.is_gm or self.plays(character)

    def commands(self, aboard: Iterable[Character]) -> bool:
        """A player may give orders for a ship that a character of theirs is aboard."""
        return self.is_gm or any(map(self.plays, aboard))

    def money(self, dollars: int) -> str:
        return self.options.currency.show(dollars)

    def url(self, name: str, *arguments: object) -> str:
        """The address of one of this campaign's pages or actions."""
        return address(name, self.campaign.pk, *arguments)


@lru_cache(maxsize=32768)
def address(name: str, *arguments: object) -> str:
    """`reverse`, remembered: a battle page needs dozens, and each costs as much as a query."""
    return reverse(name, args=arguments)
