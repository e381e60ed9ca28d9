"""What the GM chooses from, to start a battle or reinforce it."""

from uuid import UUID

from campaigns.display.company import party_choices
from campaigns.models import CharacterRow
from campaigns.viewer import Viewer
from engine.core.state import State
from engine.core.words import count
from shipyard.display.ships import visible, whereabouts
from shipyard.models import HullRow, LoadoutRow
from shipyard.rules.ship import Ship

Choices = list[tuple[str, str]]


class Berth(State, frozen=True):
    id: UUID
    label: str
    hull: str


class SetupChoices(State, frozen=True):
    """The ships that are free to fight, and the makings of new ones.

    `left_behind` are the characters aboard no ship of the party's, and whether each is ashore.
    """

    ours: list[Berth]
    others: list[Berth]
    hulls: Choices
    loadouts: Choices
    left_behind: list[tuple[UUID, str, bool]]
    parties: list[tuple[UUID, str]]


def setup_choices(viewer: Viewer) -> SetupChoices:
    afloat = visible(viewer, fate="")
    ships = [ship for ship in afloat if not ship.battle]
    hulls, loadouts = (
        [(row.key, row.name) for row in viewer.tables.offered(model)]
        for model in (HullRow, LoadoutRow)
    )
    return SetupChoices(
        [_berth(ship) for ship in ships if ship.party],
        [_berth(ship) for ship in ships if not ship.party],
        [("", "None"), *hulls],
        [("", "Roll 1d6"), *loadouts],
        _left_behind(viewer, {ship.id for ship in afloat if ship.party or ship.battle}),
        party_choices(viewer),
    )


def _left_behind(viewer: Viewer, manned: set[UUID]) -> list[tuple[UUID, str, bool]]:
    everyone = CharacterRow.all(viewer.campaign)
    left = [each for each in everyone if each.ship not in manned and not each.lost]
    aboard = whereabouts(viewer, {each.ship for each in left if each.ship})
    return [
        (each.id, f"{each.name}. {aboard[each.ship] if each.ship else 'Ashore'}", not each.ship)
        for each in left
    ]


def _berth(ship: Ship) -> Berth:
    notes = [ship.fit.hull.name, count(ship.fit.rating, "gun")]
    notes += ["at sea"] * bool(ship.voyage) + ["not yet revealed"] * (not ship.seen)
    return Berth(ship.id, f"{ship.name} ({', '.join(notes)})", ship.fit.hull.key)
