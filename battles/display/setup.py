"""What the GM chooses from, to start a battle or reinforce it."""

from uuid import UUID

from django.db.models import Q

from campaigns.display import characters
from campaigns.models import TableRow
from campaigns.models.prepared import select
from campaigns.rules.state import State
from campaigns.rules.words import count
from campaigns.viewer import Viewer
from shipyard.display.ships import visible
from shipyard.models import HullRow, LoadoutRow
from shipyard.rules.ship import Ship

Choices = list[tuple[str, str]]


class Berth(State, frozen=True):
    id: UUID
    label: str
    hull: str


class Roadstead(State, frozen=True):
    """The ships that are free to fight, and the makings of new ones."""

    ours: list[Berth]
    others: list[Berth]
    hulls: Choices
    loadouts: Choices


def roadstead(viewer: Viewer) -> Roadstead:
    ships = visible(viewer, fate="", battle=None)
    return Roadstead(
        [_berth(ship) for ship in ships if ship.party],
        [_berth(ship) for ship in ships if not ship.party],
        [("", "None"), *_offered(HullRow)],
        [("", "Roll 1d6"), *_offered(LoadoutRow)],
    )


def left_behind(viewer: Viewer) -> list[tuple[UUID, str, bool]]:
    """The characters who are aboard no ship of the party's, and whether each is merely ashore."""
    busy = {ship.id for ship in visible(viewer, fate="") if ship.party or ship.battle}
    return [
        (card.sheet.id, f"{card.sheet.name} ({card.where[0].lower()}{card.where[1:]})", not ship)
        for card in characters(viewer)
        if (ship := card.sheet.ship) not in busy and not card.sheet.lost
    ]


def _offered(table: type[TableRow]) -> Choices:
    return select(table, ("key", "name"), Q(retired=False), ("pk",))


def _berth(ship: Ship) -> Berth:
    notes = [ship.fit.hull.name, count(ship.fit.rating, "gun")]
    notes += ["at sea"] * bool(ship.voyage) + ["not yet revealed"] * (not ship.seen)
    return Berth(ship.id, f"{ship.name} ({', '.join(notes)})", ship.fit.hull.key)
