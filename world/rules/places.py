"""Places (W1)."""

from enum import IntEnum, StrEnum
from uuid import UUID, uuid5

from engine.core.names import fold
from engine.core.state import NOBODY, Entity, Refusal, State
from engine.core.words import count
from world.rules.charts import EARTH, INSHORE, Port, Sea
from world.rules.geometry import Point


class Kind(StrEnum):
    PORT = "port"
    ANCHORAGE = "anchorage"
    ISLAND = "island"
    WRECK = "wreck"
    HAZARD = "hazard"


class Size(IntEnum):
    VILLAGE = 1
    TOWN = 2
    CITY = 3
    CAPITAL = 4

    @property
    def label(self) -> str:
        return self.name.lower()


class Place(Entity, frozen=True, kw_only=True, omit_defaults=True):
    """`chart` is `EARTH` or a map's id. `about` is the site's own sentence on a built-in port.

    A built-in port that the GM has taken away is `removed`.
    """

    chart: str = EARTH
    point: Point
    kind: Kind = Kind.PORT
    faction: UUID | None = None
    size: Size = Size.TOWN
    exports: tuple[str, ...] = ()
    wants: tuple[str, ...] = ()
    about: str = ""
    secret: bool = False
    removed: bool = False
    former_names: tuple[str, ...] = ()

    @property
    def part_of(self) -> UUID:
        return history_of(self.chart, self.name)

    @property
    def histories(self) -> set[UUID]:
        return {history_of(self.chart, name) for name in (self.name, *self.former_names)}

    @property
    def harbour(self) -> bool:
        return self.kind in (Kind.PORT, Kind.ANCHORAGE)

    @property
    def port(self) -> Port:
        return Port(self.name, self.point, offshore=self.kind in (Kind.WRECK, Kind.HAZARD))


class ImportedPlace(State, frozen=True):
    """A row of a file of places, with the two parts of its note."""

    place: Place
    players: str = ""
    gm: str = ""


def history_of(paper: str, name: str) -> UUID:
    """What the events at a place concern.

    Ships and routes know a place by name. If they held its id, then to leave a port would count as
    changing it, and no ship's sailing could be undone without that of every ship since.
    """
    return uuid5(NOBODY, f"at {paper} {fold(name)}")


def check_position(name: str, point: Point, sea: Sea) -> None:
    """A place may stand a little way inland, and ships then lie off the nearest shore."""
    if not sea.holds(point):
        raise Refusal(f"{name} would be off the edge of the chart.", "latitude")
    if sea.coasts and sea.coasts.inland(point):
        miles = sea.surface.miles(point, sea.coasts.nearest(point).point)
        if miles > 2 * INSHORE:
            raise Refusal(
                f"{name} would be {count(round(miles), 'mile')} inland, at "
                f"{sea.surface.describe(point)}. Put it on the coast, or at sea.",
                "latitude",
            )


def read_goods(typed: str) -> tuple[str, ...]:
    """Divided by commas or semicolons, without repeats."""
    names = (name.strip() for name in typed.replace(";", ",").split(","))
    return tuple({fold(name): name for name in names if name}.values())
