"""A chase as it is saved, within its battle."""

from enum import IntEnum, StrEnum
from uuid import UUID

from engine.core.state import State
from voyages.rules.voyage import Posts
from world.rules.factions import Flag
from world.rules.wind import Wind

MAX_ROUNDS = 4
HEADINGS = range(0, 360, 45)


class Intent(StrEnum):
    CLOSE = "close"
    HOLD = "hold"
    FLEE = "flee"


class Colours(StrEnum):
    """`FALSE` ones have not been seen through."""

    TRUE = "true"
    FALSE = "false"
    UNMASKED = "unmasked"


class Jettison(StrEnum):
    HALF = "half her cargo"
    CARGO = "her cargo"
    GUNS = "her guns"


class Glimpse(IntEnum):
    """How much of a stranger has been made out (K1)."""

    RIG = 1
    SIZE = 2
    COLOURS = 3
    GUNS = 4
    NAME = 5


class Orders(State, frozen=True, omit_defaults=True):
    """A side's orders for a round. Only one that flees has a `heading`.

    To `scatter` is to part company. `mark` is which ship of the other side to follow, if that does.
    A party that flees to the `haven` takes whichever heading brings her there soonest.
    """

    intent: Intent
    heading: int | None = None
    crowd: bool = False
    scatter: bool = False
    mark: UUID | None = None
    haven: bool = False


class Ensign(State, frozen=True):
    """A faction's flag, and its name in the middle of a sentence."""

    called: str
    flag: Flag


class Haven(State, frozen=True):
    """A place, as it lay by the party's reckoning when the chase began, and any `fort` there.

    If she is `astray`, which is a secret, it is not where she looks for it.
    """

    name: str
    bearing: float
    miles: float
    fort: str = ""
    astray: bool = False
    reached: bool = False


class Runner(State, frozen=True, omit_defaults=True):
    """One side. It has `orders` once someone gives them for this round, and sailed by its `last`.

    It has its `own` ensign, and a `false` one in the locker. The orders are `by` that member.
    """

    orders: Orders | None = None
    last: Orders | None = None
    colours: Colours = Colours.TRUE
    own: Ensign | None = None
    false: Ensign | None = None
    lightened: bool = False
    by: str = ""


class Chase(State, frozen=True, kw_only=True):
    """The stranger is so many `miles` from the party, on that `bearing`.

    Night falls after so many `rounds`. `posts` are those of the party's voyage, and `legs` the
    heading, miles and hours of each round that it has sailed out of its way. Unless the GM has
    `named` the battle, it takes the ships' names once they are known.
    """

    wind: Wind
    bearing: int
    miles: float
    fair: int = 0
    named: bool = False
    joined: bool = False
    round: int = 1
    rounds: int = MAX_ROUNDS
    glimpse: Glimpse = Glimpse.RIG
    ours: Runner = Runner()
    theirs: Runner = Runner()
    posts: tuple[Posts, ...] = ()
    legs: tuple[tuple[int, float, float], ...] = ()
    haven: Haven | None = None

    @property
    def within_hail(self) -> bool:
        return not self.miles

    @property
    def stage(self) -> str:
        return "Within hail" if self.within_hail else f"Round {self.round}"
