"""A voyage as it stands. Its ships keep their own Hits, people, stores and dates."""

import datetime
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from uuid import UUID

from campaigns.rules.characters import Character
from engine.core.state import Entity, State
from shipyard.rules.ship import Ship
from tables.rules.roll_tables import RollResult, RollTable
from voyages.rules.prep import Prep
from world.rules.belts import Winds
from world.rules.charts import GRID, Sea
from world.rules.geometry import Point
from world.rules.goods import Rates, Tariff
from world.rules.locations import SIGHT, Location, Where
from world.rules.lookout import Lookout
from world.rules.wind import Strength, Wind

HOURS = 24
NO_BELTS = Winds()
Ships = tuple[Ship, ...]
"""A convoy's ships, the flagship first."""

Characters = Mapping[UUID, Character]


class Stage(StrEnum):
    PLOTTING = "plotting"
    AT_SEA = "at sea"
    ENDED = "ended"


UNDER_WAY = (Stage.PLOTTING, Stage.AT_SEA)


class Halt(StrEnum):
    """Why she waits for a new course (V13)."""

    NONE = ""
    NO_ROUTE = "no route"
    NO_LAND = "no land"
    OTHER_LAND = "other land"
    UNCHARTED = "uncharted"


class Loss(StrEnum):
    """How a voyage lost its last ship."""

    NONE = ""
    AT_SEA = "at sea"
    IN_BATTLE = "in battle"
    TO_MUTINY = "to mutiny"


class OnEncounter(StrEnum):
    STOP = "stop"
    LOG = "log"
    APPLY = "apply"
    SAILS = "sails"


class CourseChange(StrEnum):
    """Whether a change of course calls for a navigation roll (V10)."""

    BY_ANGLE = ""
    FORCED = "force"
    WAIVED = "waive"


class Waypoint(State, frozen=True, omit_defaults=True):
    """The end of a leg. It is a port if it has a name.

    `coastal` says that the leg follows a coast, and `uncharted` that any coast on it is not
    charted. A `search` leg looks for land where the reckoning ran out. A `bend` was placed by the
    app, to clear the land, so reaching it is no news. An `offshore` port is on no coast.
    `prevailing` overrules the wind belts on this leg, and she lies to at its end `until` a date.
    """

    point: Point
    name: str = ""
    coastal: bool = False
    uncharted: bool = False
    turn: CourseChange = CourseChange.BY_ANGLE
    search: bool = False
    bend: bool = False
    offshore: bool = False
    prevailing: int | None = None
    until: datetime.date | None = None

    @property
    def safe(self) -> bool:
        """No ship gets lost along a charted coast (V12)."""
        return self.coastal and not self.uncharted


class RouteChoice(State, frozen=True):
    """A route that the app has found, with its days at her usual speed."""

    name: str
    route: tuple[Waypoint, ...]
    miles: int
    days: float

    @property
    def about(self) -> int:
        """The day of arrival counts as a whole one."""
        return math.ceil(self.days) or 1


class Mage(State, frozen=True):
    who: UUID | None = None
    hours: int = 8
    strength: Strength = Strength.STRONG
    mph: int = 0


class Posts(State, frozen=True):
    """One ship of a convoy. A generic hand holds any post that no character aboard her does."""

    ship: UUID
    captain: UUID | None = None
    helmsman: UUID | None = None
    navigator: UUID | None = None
    mage: Mage | None = None
    jury_rigged: bool = False
    hungry_days: int = 0


class Day(State, frozen=True):
    """`raises` holds each ship's Boating roll, with -1 for a failure. `news` is worth a stop.

    `longest` is the miles and heading of the day's longest stretch, which the log goes by.
    `unlogged` is the hour and the miles at which a run began that a sighting has cut short.
    """

    number: int
    date: datetime.date
    card: str
    hour: float = 0.0
    miles: float = 0.0
    longest: tuple[float, float] = (0.0, 0.0)
    raises: dict[UUID, int] = {}
    boating: int = 0
    fair: int = 0
    storm: bool = False
    tried_fix: bool = False
    news: str = ""
    unlogged: tuple[float, float] | None = None

    @property
    def over(self) -> bool:
        return self.hour >= HOURS


class Landfall(State, frozen=True):
    """She is on a coast and does not know where. She works along it to the right (1) or left."""

    heading: float
    charted: bool = True
    destination: bool = True
    side: int = 1
    worked: float = 0.0


class Search(State, frozen=True):
    """She has missed her port, which she came to on this `heading`, and has sailed `legs` since."""

    heading: float
    legs: int = 0


class SailOn(State, frozen=True):
    """How the GM last had her sail on."""

    days: int = 30
    on_encounter: OnEncounter = OnEncounter.STOP


class Sighting(State, frozen=True):
    """A secret place, or the ships of an itinerary. Its `name` is for the GM."""

    id: UUID
    name: str
    is_place: bool
    bearing: float | None = None


class Encounter(State, frozen=True):
    """`mutiny` is the ship whose crew has risen. `source` tells the GM where its row came from."""

    row: RollResult
    revealed: bool = False
    sighting: Sighting | None = None
    mutiny: UUID | None = None
    prep: UUID | None = None
    source: str = ""


class EncounterTables(State, frozen=True):
    """The `usual` table, and the regions that name one of the `others` (W6)."""

    usual: RollTable
    regions: Winds = NO_BELTS
    others: dict[str, RollTable] = {}

    def at(self, point: Point, date: datetime.date) -> RollTable:
        region = self.regions.at(point, date) if self.others else None
        return self.others[region.encounters] if region else self.usual


class Mark(IntEnum):
    TURN = 0
    DAY = 1
    JUMP = 2


Track = tuple[tuple[float, float, Mark], ...]


class Fix(State, frozen=True, array_like=True):
    """Where she was thought to be, and where she was."""

    reckoned: Point
    true: Point
    miles: float


class Voyage(Entity, frozen=True, kw_only=True):
    """`true`, `true_track`, `error`, `sighted` and unrevealed `encounters` are the GM's secrets.

    `chart` is a built-in chart's key, `grid`, or the id of a GM's own. `route` is what remains.
    `since_roll` and `since_fix` count miles of open sea. `blind` marks a start from an uncharted
    coast. `coasting` is where a run along a built-in coast ends. `calm` counts days of dead calm.
    It is `public` if players know of it. `ending` names the place where it ended, if it has a name.
    `region` is where her prevailing wind last came from, and `own_wind` what it was before any did.
    `sighted` has the last day on which each secret place or itinerary was in sight. She is
    `calling` at a port of her route from when she makes it until she next makes way.
    `overrun` is the hours of tomorrow that a chase has used up.
    """

    chart: str
    convoy: tuple[Posts, ...]
    public: bool = True
    named: bool = False
    stage: Stage = Stage.PLOTTING
    start: Waypoint | None = None
    route: tuple[Waypoint, ...] = ()
    wind: Wind = Wind()
    drawn: tuple[str, ...] = ()
    calm: int = 0
    half_rations: bool = False
    today: Day | None = None
    miles: float = 0.0
    reckoned: Point = (0.0, 0.0)
    true: Point = (0.0, 0.0)
    heading: float = 0.0
    turn: CourseChange = CourseChange.BY_ANGLE
    since_roll: float = 0.0
    since_fix: float = 0.0
    error: int = 0
    banked: bool = False
    blind: bool = False
    owed_roll: str = ""
    landfall: Landfall | None = None
    coasting: Point | None = None
    halt: Halt = Halt.NONE
    search: Search | None = None
    sail_on: SailOn = SailOn()
    encounters: tuple[Encounter, ...] = ()
    track: Track = ()
    true_track: Track = ()
    fixes: tuple[Fix, ...] = ()
    ending: str = ""
    loss: Loss = Loss.NONE
    region: str = ""
    own_wind: int | None = None
    sighted: dict[UUID, int] = {}
    choices: tuple[RouteChoice, ...] = ()
    calling: str = ""
    common_stores: bool = False
    overrun: float = 0.0

    @property
    def day(self) -> Day:
        """Today, for rules that apply only once the first card is drawn."""
        assert self.today is not None
        return self.today

    @property
    def mid_day(self) -> bool:
        return self.today is not None and not self.today.over

    @property
    def blowing(self) -> Wind:
        """The wind, unless a dead calm has stilled it."""
        wind = self.wind
        return Wind(wind.prevailing, wind.shift, Strength.BECALMED) if self.calm else wind

    @property
    def sure(self) -> bool:
        """She is still within sight of where her position was last known."""
        return self.since_fix <= SIGHT and not self.blind

    def location(self, kind: Where, name: str = "") -> Location:
        """Where she truly is. Each voyage has a grid of its own, so a point on one says nothing."""
        return (
            Location(kind, name)
            if self.chart == GRID
            else Location(kind, name, self.chart, self.true)
        )

    @property
    def usual_wind(self) -> int:
        """The prevailing wind wherever no belt or leg has its own."""
        return self.wind.prevailing if self.own_wind is None else self.own_wind

    @property
    def route_choices(self) -> tuple[RouteChoice, ...]:
        """They stand until she sails, or the GM plots another."""
        return self.choices if any(each.route == self.route for each in self.choices) else ()

    @property
    def lying_to(self) -> datetime.date | None:
        """The last day of her wait, if she is at a waypoint that has one."""
        return self.route[0].until if self.route and self.route[0].point == self.reckoned else None

    @property
    def next_port(self) -> Waypoint | None:
        return next((waypoint for waypoint in self.route if waypoint.name), None)

    @property
    def destination(self) -> str:
        return self.route[-1].name if self.route else ""


@dataclass(frozen=True)
class World:
    """What a day's sailing reads and does not change. `traffic` is the itineraries with ships.

    Where ports have business, she `lies_over` at each call. `life` is the rates of life aboard,
    and `tariff` is there with Markets. `prep` is what is lined up, and `prep_lookout` has a place
    for each of those that waits at one.
    """

    sea: Sea
    characters: Characters
    encounters: EncounterTables
    deviation: RollTable
    track_stores: bool = True
    winds: Winds = NO_BELTS
    lookout: Lookout | None = None
    traffic: frozenset[UUID] = frozenset()
    lies_over: bool = False
    life: Rates | None = None
    tariff: Tariff | None = None
    prep: Mapping[UUID, Prep] = field(default_factory=dict)
    prep_lookout: Lookout | None = None


Offset = tuple[float, float]
"""A heading and miles."""


class Correction(State, frozen=True, kw_only=True):
    """None leaves a figure as it is."""

    miles: float | None = None
    since_roll: float | None = None
    hour: float | None = None
    calm: int | None = None
    error: int | None = None
    banked: bool = False
    blind: bool = False
    shuffle: bool = False
    reckoned: Offset | None = None
    true: Offset | None = None
