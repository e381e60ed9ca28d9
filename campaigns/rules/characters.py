"""Characters (D7), and the generic hands who fill any post that no character holds."""

from enum import StrEnum
from uuid import UUID

from msgspec.structs import replace

from campaigns.rules.party import FIRST_PARTY
from engine.core.state import NOBODY, Actor

TRAITS = ("boating", "navigation")
UNSKILLED = 0
LARGEST_DIE = 12
# Past the largest die, each step is +1: 13 is d12+1.
TRAIT_DICE = (4, 6, 8, 10, 12, 13, 14, 15, 16)


class Rank(StrEnum):
    WILD_CARD = "Wild Card"
    EXTRA = "Extra"
    GROUP = "group"


class Attribute(StrEnum):
    """Each value is the name of a `Character` field."""

    STR = "strength"
    DEX = "dexterity"
    CON = "constitution"
    INT = "intelligence"
    PERC = "perception"
    WILL = "will"
    CHA = "charisma"

    @property
    def short(self) -> str:
        return self.name.title()


class Skill(StrEnum):
    SAILING = "Sailing"
    DETECTION = "Detection"
    APOTHECARY = "Apothecary"
    LEADERSHIP = "Leadership"
    ATHLETICS = "Athletics"


class SeaDuty(StrEnum):
    """What a PC with no post does at sea (C2)."""

    NONE = ""
    LOOKOUT = "lookout"
    FISH = "fish"
    CARPENTER = "carpenter"
    SURGEON = "surgeon"
    DRILL = "drill"
    SPIRITS = "spirits"


class Calling(StrEnum):
    """What a character started as (B22)."""

    NONE = ""
    CAPTAIN = "captain"
    NAVIGATOR = "navigator"
    GUNNER = "gunner"
    SURGEON = "surgeon"
    BOSUN = "bosun"
    LOOKOUT = "lookout"


class Character(Actor, frozen=True):
    """`lost` says how a character was lost, such as "drowned", until the GM brings them back.

    `purse` is in whole dollars. With no `full_hit_points`, the player keeps them on paper.
    """

    party: UUID = FIRST_PARTY
    ship: UUID | None = None
    rank: Rank = Rank.WILD_CARD
    boating: int = 6
    navigation: int = 6
    strength: int = 10
    dexterity: int = 10
    constitution: int = 10
    intelligence: int = 10
    perception: int = 10
    will: int = 10
    charisma: int = 10
    skills: tuple[Skill, ...] = ()
    luck: int = 10
    full_luck: int = 10
    bennies: int = 3
    full_bennies: int = 3
    rerolls: int = 1
    full_rerolls: int = 1
    kit_uses: int = 0
    lost: str = ""
    purse: int = 0
    duty: SeaDuty = SeaDuty.NONE
    calling: Calling = Calling.NONE
    hit_points: int = 0
    full_hit_points: int = 0

    @property
    def down(self) -> bool:
        return self.full_hit_points > 0 >= self.hit_points

    def harmed(self, damage: int) -> "Character":
        """A negative amount heals."""
        left = max(self.hit_points - damage, 0)
        return replace(self, hit_points=min(left, max(self.full_hit_points, self.hit_points)))

    def score(self, attribute: Attribute) -> int:
        score: int = getattr(self, attribute)
        return score

    def refreshed(self) -> "Character":
        return replace(
            self, luck=self.full_luck, bennies=self.full_bennies, rerolls=self.full_rerolls
        )


def trait_name(die: int) -> str:
    if die == UNSKILLED:
        return "d4-2"
    return f"d{die}" if die <= LARGEST_DIE else f"d{LARGEST_DIE}+{die - LARGEST_DIE}"


def intelligence_for(boating: int) -> int:
    """Int for a character who has only a Boating die. Unskilled rolls a d4."""
    return (boating or TRAIT_DICE[0]) + 4


def boating_for(intelligence: int) -> int:
    """The largest Boating die that an Int stands for."""
    fitting = (die for die in TRAIT_DICE if intelligence_for(die) <= intelligence)
    return min(max(fitting, default=TRAIT_DICE[0]), LARGEST_DIE)


_HAND = Character(NOBODY, "", rank=Rank.GROUP, bennies=0, full_bennies=0, rerolls=0, full_rerolls=0)
CREW = replace(_HAND, name="Crew", strength=12, dexterity=13, constitution=11, luck=4)
CAPTAIN = replace(
    _HAND,
    name="Captain",
    strength=15,
    dexterity=15,
    constitution=12,
    intelligence=14,
    perception=12,
    will=16,
    charisma=15,
)
