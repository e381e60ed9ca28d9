"""Rows of the ship tables. A ship keeps its own copies, so a later edit cannot change it."""

from decimal import Decimal
from enum import IntEnum, StrEnum

from engine.core.state import State
from tables.rules.effects import Effect, Takes, Vocabulary, Word
from tables.rules.origin import Origin

_FORE_AND_AFT = ("boat", "sloop", "caravel", "cutter", "schooner", "lugger", "xebec", "dhow")


class SpeedClass(IntEnum):
    VERY_SLOW = 0
    SLOW = 1
    MODERATE = 2
    FAST = 3
    VERY_FAST = 4

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ")

    def shifted(self, steps: int) -> "SpeedClass":
        if not steps:
            return self
        return SpeedClass(min(max(self + steps, SpeedClass.VERY_SLOW), SpeedClass.VERY_FAST))


class Listed(State, frozen=True):
    key: str
    name: str
    origin: Origin
    note: str


class Hull(Listed, frozen=True):
    """Only a boat has `seats`, and a `weight` as another ship's cargo. Speeds are in mph."""

    family: str
    price: int
    cargo: Decimal
    full_crew: int
    max_guns: int
    speed: int
    rowed: int
    rowers: int
    seats: int
    weight: Decimal
    masts: int
    handling: int
    armor: int
    toughness: int
    wounds: int
    hits: int
    save_on: int
    min_crew: int
    speed_class: SpeedClass

    @property
    def is_boat(self) -> bool:
        return self.seats > 0

    @property
    def is_fort(self) -> bool:
        return not (self.speed or self.rowed) and self.family.casefold() == "fort"

    @property
    def fore_and_aft(self) -> bool:
        """Her rig, going by her family. Any other is square (K2)."""
        return self.family.casefold() in _FORE_AND_AFT


class Cannon(Listed, frozen=True):
    """`ge` is its size in gun equivalents, and `pounds` the weight of its shot. Ranges: yards."""

    ge: Decimal
    pounds: int
    ap: int
    damage: str
    short_range: int
    medium_range: int
    long_range: int


class ModificationKind(StrEnum):
    CUSTOMIZATION = "customization"
    FITTING = "fitting"
    EDGE = "edge"
    HINDRANCE = "hindrance"
    ADVANCEMENT = "advancement"


class Modification(Listed, frozen=True):
    """It costs `price_percent` of the hull's base price. A crew's advancement is one too."""

    kind: ModificationKind
    price_percent: int
    effects: tuple[Effect, ...]


_BY = (Takes.NUMBER,)
MODIFICATION_EFFECTS: Vocabulary = {
    "mph": Word("{} mph under sail", _BY),
    "speed-class": Word("{} speed class in battle", _BY),
    "handling": Word("{} Handling", _BY),
    "armor": Word("{} Armor", _BY),
    "toughness": Word("{} Toughness", _BY),
    "save": Word("{} to the Save", _BY),
    "hits": Word("{} Hits", _BY),
    "cargo": Word("{}% cargo", _BY, least=-90),
    "bunks": Word("{}% berths, taking no hold", _BY, least=0),
    "crew": Word("{}% Full Crew and minimum crew", _BY, least=-90),
    "boating": Word("{} to the captain's daily Boating roll", _BY),
    "navigation": Word("{} to navigation rolls", _BY),
    "storm": Word("{} to Boating in a storm", _BY),
    "positioning": Word("{} to Positioning", _BY),
    "shooting": Word("{} to Shooting, gun by gun", _BY),
    "morale": Word("{} to morale checks", _BY),
    "melee": Word("{} to crew against crew", _BY),
    "reroll": Word("{} reroll of an Effect on an enemy, each battle", _BY, least=0),
    "extended-range": Word("suffers no free attacks"),
    "ram": Word("rams for 1d6+1 Hits and takes half"),
}


def describe(effect: Effect) -> str:
    """A modification's effect, in words."""
    return effect.meaning(MODIFICATION_EFFECTS)


class Loadout(Listed, frozen=True):
    """A recipe for a ready-made ship, in shares of whatever hull it is given (S15)."""

    roll: int
    guns_percent: int
    main_gun: str
    heavy_gun: str
    heavy_percent: int
    chasers: int
    gunners_percent: int
    marines_percent: int
    days: int
    broadsides: int
    cargo_percent: int
    cargo_name: str


class Prices(State, frozen=True, rename="kebab"):
    """Dollars, or percentages where the name says so."""

    gun: Decimal
    gun_resale_percent: Decimal
    yard_work: Decimal
    provisions: Decimal
    shot: Decimal
    wages: Decimal
    hit_repair_percent: Decimal
    hit_repair_days: Decimal
    mast_repair_percent: Decimal
    ship_resale_percent: Decimal


class Catalogue(State, frozen=True):
    """What the tables offer today, by key."""

    hulls: dict[str, Hull]
    cannon: dict[str, Cannon]
    modifications: dict[str, Modification]
    prices: Prices
