"""Factions, their flags and standings, and the GM's own people (W3)."""

from enum import IntEnum, StrEnum
from uuid import UUID

from msgspec.structs import replace

from campaigns.rules.characters import CAPTAIN, Character
from engine.core.lines import LineKind, Weight
from engine.core.state import Entity, State
from engine.core.words import in_a_sentence


class Pattern(StrEnum):
    PLAIN = "plain"
    BANDS = "bands"
    PALES = "pales"
    CROSS = "cross"
    SALTIRE = "saltire"
    CANTON = "canton"
    DISC = "disc"
    CRESCENT = "crescent"
    LILIES = "lilies"
    SKULL = "skull"


class Colour(StrEnum):
    WHITE = "white"
    BLACK = "black"
    RED = "red"
    ORANGE = "orange"
    GOLD = "gold"
    GREEN = "green"
    BLUE = "blue"
    PURPLE = "purple"


class Flag(State, frozen=True):
    """Only bands, pales and a canton use the `third` colour."""

    pattern: Pattern = Pattern.PLAIN
    ground: Colour = Colour.RED
    device: Colour = Colour.WHITE
    third: Colour = Colour.BLUE

    @property
    def tint(self) -> Colour:
        """The colour of her dots and ships on the chart."""
        return self.device if self.ground is Colour.WHITE else self.ground


class Standing(IntEnum):
    HOSTILE = -2
    WARY = -1
    NEUTRAL = 0
    FRIENDLY = 1

    @property
    def label(self) -> str:
        return self.name.lower()


class Faction(Entity, frozen=True, kw_only=True, omit_defaults=True):
    """`standings` are by party. A built-in nation that the GM has taken away is `removed`."""

    flag: Flag = Flag()
    standings: dict[UUID, Standing] = {}
    secret: bool = False
    removed: bool = False

    @property
    def called(self) -> str:
        """In the middle of a sentence."""
        return in_a_sentence(self.name)

    def toward(self, party: UUID) -> Standing:
        return self.standings.get(party, Standing.NEUTRAL)

    def with_standing(self, party: UUID, standing: Standing) -> "Faction":
        return replace(self, standings=self.standings | {party: standing})


class Npc(Entity, frozen=True, kw_only=True, omit_defaults=True):
    """A character of the GM's. `home` names a place. The figures count when they captain a ship."""

    role: str = ""
    faction: UUID | None = None
    home: str = ""
    boating: int = CAPTAIN.boating
    navigation: int = CAPTAIN.navigation
    intelligence: int = CAPTAIN.intelligence
    secret: bool = True

    @property
    def as_captain(self) -> Character:
        """Players read a captain's rolls, so a hidden one rolls without a name."""
        return replace(
            CAPTAIN,
            name=CAPTAIN.name if self.secret else self.name,
            boating=self.boating,
            navigation=self.navigation,
            intelligence=self.intelligence,
        )


STANDING = LineKind("standing", Weight.NOTABLE)
