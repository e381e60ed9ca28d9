"""A battle as it is saved. Hits, Save, crew and shot are not here: each ship owns hers."""

from enum import IntEnum, StrEnum
from uuid import UUID

from msgspec.structs import replace

from battles.rules.chase.state import Chase
from battles.rules.figures import Figures
from campaigns.rules.options import Gunnery, Options
from engine.core.state import Entity, State
from shipyard.rules.crew import Crew
from shipyard.rules.ship import Ship
from shipyard.rules.transfers import Load

MAX_SHIPS = 50
QUIET_TURNS = 5
CLOSEST_RANGE = 20


class Side(StrEnum):
    PARTY = "party"
    ENEMY = "enemy"

    @property
    def other(self) -> "Side":
        return Side.ENEMY if self is Side.PARTY else Side.PARTY

    @property
    def label(self) -> str:
        return f"the {self}"


class Phase(IntEnum):
    CHASE = 0
    ACTIONS = 1
    POSITIONING = 2
    ARTILLERY = 3
    BOARDING = 4
    AFTERMATH = 5
    OVER = 6

    @property
    def label(self) -> str:
        return {Phase.CHASE: "the chase", Phase.ACTIONS: "PC actions"}.get(self, self.name.title())


class Out(StrEnum):
    """How a ship left the fight (B1)."""

    SUNK = "sunk"
    STRUCK = "struck"
    TAKEN = "taken"
    WITHDRAWN = "withdrawn"
    SILENCED = "silenced"


class Aim(StrEnum):
    HULL = "hull"
    RIGGING = "rigging"
    DECK = "deck"


class Temper(StrEnum):
    """What a ship is for, going by her guns (K4)."""

    TRADER = "trader"
    RAIDER = "raider"
    WARSHIP = "warship"


class Duty(StrEnum):
    """The ten PC actions, with a value for each way of doing one (B3)."""

    PILOT = "pilot"
    ASSIST = "assist"
    BOARD = "board"
    DEFEND = "defend"
    LOOKOUT = "lookout"
    PATCH = "patch"
    HEAL = "heal"
    RALLY = "rally"
    REPAIR = "repair"
    RIGGING = "rigging"
    RUDDER = "rudder"
    RESCUE = "rescue"
    AIM = "aim"
    COVER = "cover"


class Move(StrEnum):
    """What the victor of Positioning may choose."""

    BOARD = "board"
    RAM = "ram"
    WITHDRAW = "withdraw"
    STAND_OFF = "stand-off"
    HALVE = "halve"
    KEEP = "keep"
    DOUBLE = "double"
    THIRD_ATTACK = "third-attack"
    SUPPRESS = "suppress"
    INITIATIVE = "initiative"
    PREPARE_BOARD = "prepare-board"
    PREPARE_RAM = "prepare-ram"
    PREPARE_WITHDRAW = "prepare-withdraw"


class Decision(IntEnum):
    """The victor's decisions, in order."""

    CLOSING = 1
    RANGE = 2
    TACTIC = 3


class Declaration(State, frozen=True, array_like=True):
    duty: Duty
    place: str = ""


class Edge(State, frozen=True, array_like=True):
    """A modifier to a side's Positioning. With no `value` it is advantage.

    Players read the reason for one of the enemy's only if it is `public`.
    """

    side: Side
    reason: str
    value: int = 0
    lasting: bool = False
    public: bool = False


class Approach(State, frozen=True, array_like=True):
    """A ship's intent to board, ram or withdraw."""

    move: Move
    ship: UUID
    target: UUID | None = None


class Melee(State, frozen=True):
    """`boarders` gives the first round in which each PC can fight, in order of rotation.

    `sway` is what the Skirmish has added to crew against crew, and `upper_hand` who won that roll.
    `defending` is whether it was the enemy who came aboard.
    """

    ours: UUID
    theirs: UUID
    round: int = 1
    boarders: dict[UUID, int] = {}
    last: UUID | None = None
    sway: int = 0
    upper_hand: Side | None = None
    defending: bool = False


class Tally(State, frozen=True, array_like=True):
    """The figures that a battle can cost a ship."""

    hits: int
    save: int
    people: int
    guns: int
    masts: int
    shot: int

    @classmethod
    def of(cls, ship: Ship) -> "Tally":
        return cls(ship.hits, ship.save, ship.aboard.heads, ship.fit.rating, ship.masts, ship.shot)

    def hurt_since(self, then: "Tally") -> bool:
        return self.hits < then.hits or self.people < then.people or self.masts < then.masts


class Status(State, frozen=True, omit_defaults=True):
    """A ship's part in a battle.

    `sinks_on` is the turn at whose end she goes down. `steady` is the enemy's reroll for this turn.
    `handicap` modifies her next Positioning. `nerve` is her Hits lost at her last check to run.
    She is `defiant` from refusing a summons until she is next hurt, and has more or less `resolve`
    against one for a ruse. `worn` counts the turns that have worn her Save, as anyone could.
    A PC has `laid` her guns for her next attack.
    """

    ship: UUID
    side: Side
    before: Tally
    out: Out | None = None
    dead: Crew = Crew()
    holds_fire: bool = False
    captain_in_sight: bool = True
    on_fire: bool = False
    sinks_on: int = 0
    rerolls: int = 0
    steady: bool = False
    steady_next: bool = False
    handicap: int = 0
    nerve: int = 0
    running: bool = False
    free: int = 0
    attacks: int = 0
    target: UUID | None = None
    cast: bool = False
    saved: bool = False
    drilled: bool = False
    temper: Temper = Temper.RAIDER
    defiant: bool = False
    resolve: int = 0
    worn: int = 0
    laid: bool = False
    fired: bool = False

    def next_turn(self) -> "Status":
        """Without what lasts only for a turn."""
        return replace(
            self,
            steady=self.steady_next,
            steady_next=False,
            free=0,
            attacks=0,
            target=None,
            cast=False,
            saved=False,
            laid=False,
            fired=False,
        )


class Turn(State, frozen=True, omit_defaults=True):
    """All that is forgotten when the turn ends.

    `prepared` dates from last turn and `preparing` is for the next; likewise the Gambit. `warner`
    is a Lookout with a warning in hand. `alongside` is a rammer and her target, who may yet board.
    """

    gambit: bool = False
    gambit_next: bool = False
    prepared: Approach | None = None
    preparing: Approach | None = None
    orders: dict[UUID, Declaration] = {}
    warner: UUID | None = None
    victor: Side | None = None
    very: bool = False
    decision: Decision | None = None
    order: tuple[UUID, ...] = ()
    closing: Approach | None = None
    alongside: Approach | None = None
    melee: Melee | None = None
    blood: bool = False


class Quarter(StrEnum):
    """What becomes of a beaten ship's people. Those who `STAY` share her fate."""

    STAY = ""
    HELD = "held"
    RANSOMED = "ransomed"
    LANDED = "landed"


class Plunder(State, frozen=True, omit_defaults=True):
    """What a party takes out of a ship, into the `taker`. `signing` hands join it (T5)."""

    taker: UUID
    load: Load = Load()
    coin: bool = True
    signing: int = 0
    quarter: Quarter = Quarter.STAY


class Terms(State, frozen=True):
    """What the aftermath does with one ship. `to` is her captor, or whoever picks up her people."""

    fate: str = ""
    to: UUID | None = None
    prize_crew: int = 0
    recruit: bool = False
    advance: bool = False
    plunder: Plunder | None = None


class Battle(Entity, frozen=True, kw_only=True):
    """The first ship of a side that can lead, leads.

    `habits` are the PCs' last declarations, and `swimming` the PCs overboard. `quiet` counts turns
    running with no loss. `holder` holds the water. `range` and `opening` are yards, gun by gun.
    Its gunnery, `plunder`, `life_aboard` and `figures` are as they stood when it began. One from
    1.0.0 has no `figures`, and so no summons. `windward` is the side that last had the gage.
    """

    ships: tuple[Status, ...] = ()
    turn: int = 1
    phase: Phase = Phase.ACTIONS
    now: Turn = Turn()
    gun_by_gun: bool = False
    weight_of_metal: bool = False
    figures: Figures | None = None
    chase: Chase | None = None
    windward: Side | None = None
    plunder: bool = False
    life_aboard: bool = False
    opening: int = CLOSEST_RANGE
    range: int = CLOSEST_RANGE
    auto_enemy: bool = False
    edges: tuple[Edge, ...] = ()
    habits: dict[UUID, Declaration] = {}
    swimming: tuple[UUID, ...] = ()
    quiet: int = 0
    holder: Side | None = None
    verdict: str = ""
    terms: dict[UUID, Terms] = {}
    flagship: UUID | None = None
    voyage: UUID | None = None

    @classmethod
    def under(cls, options: Options, figures: Figures, uid: UUID, name: str) -> "Battle":
        return cls(
            uid,
            name,
            gun_by_gun=options.gun_by_gun,
            weight_of_metal=options.weight_of_metal,
            figures=figures,
            plunder=options.markets,
            life_aboard=options.life_aboard,
        )

    @property
    def gunnery(self) -> Gunnery:
        return Gunnery.of(self.gun_by_gun, self.weight_of_metal)

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def fighting(self) -> bool:
        return Phase.CHASE < self.phase < Phase.AFTERMATH

    @property
    def fought(self) -> bool:
        """Whether it came to blows, as a chase may not."""
        return self.chase is None or self.chase.joined

    @property
    def chasing(self) -> bool:
        return self.phase is Phase.CHASE

    @property
    def heading(self) -> str:
        if self.chase and self.chasing:
            return f"The chase · {self.chase.stage}"
        return f"Turn {self.turn} · {self.phase.label}" if self.fighting else "Aftermath"


class Broadside(State, frozen=True, array_like=True):
    """An attack as anyone could see it, saved with its event for the picture.

    `effect` is the title of the row that was rolled, and is empty if the attack did not tell.
    """

    ship: UUID
    target: UUID
    aim: Aim
    effect: str
