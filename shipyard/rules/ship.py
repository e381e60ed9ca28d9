"""A ship as it stands. It alone owns its Hits, crew and stores, at sea and in battle too."""

import datetime
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from typing import Self
from uuid import UUID

from msgspec.structs import replace

from campaigns.rules.characters import CAPTAIN, Character
from engine.core.state import Entity, State
from shipyard.rules.catalogue import Hull, SpeedClass
from shipyard.rules.company import Company
from shipyard.rules.crew import Crew
from shipyard.rules.fit import WORST_SAVE, Fit
from world.rules.charts import EARTH, paper_of
from world.rules.factions import Npc
from world.rules.locations import Location, Where
from world.rules.places import history_of

LAST_DAY = datetime.date(9990, 1, 1)
LOW_FOOD_DAYS = 5
_HALF = Decimal("0.5")


class Sight(StrEnum):
    """How much players know of a ship that is not the party's."""

    HIDDEN = "hidden"
    SEEN = "seen"
    KNOWN = "known"


class Fate(StrEnum):
    """What became of a ship that is out of play."""

    AFLOAT = ""
    SUNK = "sunk"
    ABANDONED = "abandoned"
    SOLD = "sold"
    STRUCK_OFF = "struck off"


class Lot(State, frozen=True, omit_defaults=True):
    """`cost` is what was paid for all of it, in dollars."""

    name: str
    tons: Decimal
    cost: int = 0


class Lading(State, frozen=True):
    """A ready-made ship takes on so many tons. She last did on that date, for that passage."""

    tons: int
    date: datetime.date
    origin: UUID
    bound_for: UUID | None


class Condition(StrEnum):
    """Her Hits in words, which is all that players get of a ship whose figures are secret."""

    SOUND = "sound"
    SCARRED = "scarred"
    HOLED = "holed"
    BADLY_HOLED = "badly holed"
    FOUNDERING = "foundering"
    SILENCED = "silenced"


class Ship(Entity, frozen=True, kw_only=True):
    """`crew` are those who are fit; the three other crews are empty outside a battle.

    `provisions` are man-days and `shot` is pounds. `unpaid` counts man-days of wages owed.
    `party` is the one that owns her; with none she is the GM's. `voyage` and `battle` are written
    by the apps above, and a ship with neither is in port. `reached` is a later date that she once
    had as a party's, and `excused` one that the GM let her stay behind.
    `override` is the GM's note on going over a budget. Her voyage also writes `half_rations`, and
    `hungry_days` so that the count goes on into her next one.
    Only a ship of the GM's has a `faction`, an `itinerary`, or a `captain`, which is a copy;
    or `coin`, or a `lading`, which she keeps until the GM chooses her cargo. `prisoners` are
    counted among her passengers.
    """

    fit: Fit
    date: datetime.date
    reached: datetime.date | None = None
    excused: datetime.date | None = None
    party: UUID | None = None
    sight: Sight = Sight.HIDDEN
    crew: Crew = Crew()
    broken: Crew = Crew()
    overboard: Crew = Crew()
    incapacitated: Crew = Crew()
    provisions: Decimal = Decimal(0)
    shot: int = 0
    boats: tuple[Hull, ...] = ()
    cargo: tuple[Lot, ...] = ()
    hits_lost: int = 0
    save_lost: int = 0
    masts_lost: int = 0
    rigging_cut: bool = False
    rudder_jammed: bool = False
    unpaid: int = 0
    location: Location = Location()
    voyage: UUID | None = None
    battle: UUID | None = None
    fate: Fate = Fate.AFLOAT
    override: str = ""
    half_rations: bool = False
    hungry_days: int = 0
    faction: UUID | None = None
    itinerary: UUID | None = None
    captain: Npc | None = None
    coin: int = 0
    lading: Lading | None = None
    prisoners: int = 0
    company: Company = Company()

    def replacing(self, before: Self) -> Self:
        """Whatever becomes of her, the campaign's date must not run backward (W2), and she keeps
        no allegiance or itinerary that she has been taken from.
        """
        ship, latest = self, before.party_date
        if ship.party and (ship.faction or ship.captain or ship.lading):
            ship = replace(ship, faction=None, captain=None, lading=None)
        if before.party and not ship.party:
            ship = replace(ship, company=Company())
        if ship.prisoners > ship.crew.passengers:
            ship = replace(ship, prisoners=ship.crew.passengers)
        if ship.itinerary and (ship.party or ship.voyage or ship.fate):
            adrift = ship.location.kind is Where.ITINERARY
            ship = replace(ship, itinerary=None, location=Location() if adrift else ship.location)
        if latest and latest > (ship.party_date or datetime.date.min):
            return replace(ship, reached=latest)
        return ship

    @property
    def captain_id(self) -> UUID | None:
        return self.captain.id if self.captain else None

    @property
    def skipper(self) -> Character:
        """Who commands her, when no PC does."""
        return self.captain.as_captain if self.captain else CAPTAIN

    @property
    def party_date(self) -> datetime.date | None:
        """The latest date that she has had as a party's ship."""
        return max(self.reached or self.date, self.date) if self.party else self.reached

    @property
    def part_of(self) -> UUID | None:
        """A battle has its own log, so her voyage's takes only its beginning and its end.

        A place's history is that of the parties' ships there. Where others lie is the GM's secret.
        """
        if self.battle or self.voyage:
            return None if self.battle else self.voyage
        at = self.location
        return (
            history_of(paper_of(at.chart or EARTH), at.place) if self.party and at.place else None
        )

    @property
    def seen(self) -> bool:
        """Whether players know that she exists."""
        return bool(self.party) or self.sight is not Sight.HIDDEN

    @property
    def known(self) -> bool:
        """Whether players know her figures."""
        return bool(self.party) or self.sight is Sight.KNOWN

    @property
    def in_port(self) -> bool:
        return not (self.voyage or self.battle or self.fate)

    @property
    def in_harbour(self) -> bool:
        """At a place, and not merely at rest. One that is on no chart may be anywhere."""
        return bool(self.location.harbour) or (self.in_port and not self.location.kind)

    @property
    def hits(self) -> int:
        return max(self.fit.hits - self.hits_lost, 0)

    @property
    def save(self) -> int:
        return min(self.fit.save + self.save_lost, WORST_SAVE)

    @property
    def masts(self) -> int:
        return max(self.fit.hull.masts - self.masts_lost, 0)

    @property
    def busy_reason(self) -> str:
        """If she is in a battle, the reason to refuse her any other business."""
        return f"{self.name} is in a battle. Finish it first." if self.battle else ""

    @property
    def speed_class(self) -> SpeedClass:
        """One class less for cut rigging, and for each lost mast (B12). With none, the least."""
        if self.masts_lost and not self.masts:
            return SpeedClass.VERY_SLOW
        return self.fit.speed_class.shifted(-self.rigging_cut - self.masts_lost)

    @property
    def stranded(self) -> bool:
        return not self.masts and not self.fit.hull.rowed

    @property
    def aboard(self) -> Crew:
        """Everyone who needs a berth and a ration."""
        return self.crew + self.broken + self.incapacitated

    def short_crew(self, characters: int) -> int:
        """The penalty to every Boating roll aboard. Characters count as sailors (S8)."""
        sailors, full = self.crew.sailors + characters, self.fit.full_crew
        return 0 if sailors >= full else -1 if 2 * sailors >= full else -2

    def ration(self, half: bool) -> Decimal:
        """The man-days that she eats in a day."""
        return self.aboard.heads * _HALF if half else Decimal(self.aboard.heads)

    def days_of_food(self, half: bool) -> Decimal | None:
        """None when there is no one to feed."""
        eaten = self.ration(half)
        return self.provisions / eaten if eaten else None

    @property
    def broadsides_of_shot(self) -> int | None:
        return self.shot // self.fit.salvo_pounds if self.fit.salvo_pounds else None

    @property
    def condition(self) -> Condition:
        if not self.hits_lost:
            return Condition.SOUND
        if not self.hits:
            return Condition.SILENCED if self.fit.hull.is_fort else Condition.FOUNDERING
        if (left := Fraction(self.hits, self.fit.hits)) >= 0.75:
            return Condition.SCARRED
        return Condition.HOLED if left > 0.5 else Condition.BADLY_HOLED

    def damaged(self, hits: int) -> "Ship":
        """With so many more Hits lost; a negative number mends them."""
        return replace(self, hits_lost=min(max(self.hits_lost + hits, 0), self.fit.hits))

    def parted(self, location: Location) -> "Ship":
        """No longer of any voyage."""
        return replace(self, voyage=None, location=location, half_rations=False)

    def after(self, days: int) -> "Ship":
        """Move her calendar on (W2). Her hands earn wages as it moves."""
        date = self.date + datetime.timedelta(min(days, (LAST_DAY - self.date).days))
        return replace(self, date=date, unpaid=self.unpaid + days * self.aboard.hands)
