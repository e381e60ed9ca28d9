"""What a viewer may see of a ship."""

import datetime
from fractions import Fraction
from typing import Any
from uuid import UUID

from django.http import Http404

from campaigns.models.pieces import Sheaf
from campaigns.rules.state import State
from campaigns.viewer import Viewer
from shipyard.models import ShipRow
from shipyard.rules.crew import Crew
from shipyard.rules.ship import Ship, Sight


class Figures(State, frozen=True, kw_only=True):
    """A ship at a glance. Food and shot are None when they are not tracked, or not needed."""

    hits: int
    full_hits: int
    save: int
    speed: int
    speed_class: str
    handling: int
    crew: Crew
    full_crew: int
    min_crew: int
    rating: int
    days_of_food: Fraction | None
    broadsides_of_shot: int | None
    damage: list[str]
    place: str
    date: datetime.date


class ShipCard(State, frozen=True, kw_only=True):
    """What anyone who has sighted a ship can tell. `figures` are for those who know her."""

    id: UUID
    name: str
    hull: str
    full_masts: int
    masts: int
    party: bool
    sight: Sight
    condition: str
    fate: str
    voyage: UUID | None
    battle: UUID | None
    figures: Figures | None


def visible(viewer: Viewer, **lookups: Any) -> list[Ship]:
    """The ships that the viewer knows to exist. Pass each through `card` before it is shown."""
    return ShipRow.all(viewer.campaign, **lookups, **known_to_exist(viewer))


def lost(viewer: Viewer, skip: int) -> Sheaf[Ship]:
    return ShipRow.newest(viewer.campaign, skip, fate__gt="", **known_to_exist(viewer))


def known_to_exist(viewer: Viewer) -> dict[str, bool]:
    return {} if viewer.is_gm else {"seen": True}


def get_ship(viewer: Viewer, ship_id: UUID) -> Ship:
    for ship in visible(viewer, uid=ship_id):
        return ship
    raise Http404


def get_known(viewer: Viewer, ship_id: UUID) -> Ship:
    ship = get_ship(viewer, ship_id)
    if not knows(viewer, ship):
        raise Http404
    return ship


def knows(viewer: Viewer, ship: Ship) -> bool:
    return viewer.is_gm or ship.known


def card(viewer: Viewer, ship: Ship) -> ShipCard:
    known = knows(viewer, ship)
    ours = viewer.is_gm or ship.party
    return ShipCard(
        id=ship.id,
        name=ship.name,
        hull=ship.fit.hull.name,
        full_masts=ship.fit.hull.masts,
        masts=ship.masts,
        party=ship.party,
        sight=ship.sight,
        condition=ship.condition,
        fate=ship.fate,
        voyage=ship.voyage if ours else None,
        battle=ship.battle if ours else None,
        figures=_figures(viewer, ship) if known else None,
    )


def damage(ship: Ship) -> list[str]:
    found = {
        f"{ship.masts_lost} of {ship.fit.hull.masts} masts lost": ship.masts_lost,
        "rigging cut": ship.rigging_cut,
        "rudder jammed": ship.rudder_jammed,
    }
    return [words for words, suffered in found.items() if suffered]


def _figures(viewer: Viewer, ship: Ship) -> Figures:
    fit, tracked = ship.fit, viewer.options.track_stores
    return Figures(
        hits=ship.hits,
        full_hits=fit.hits,
        save=ship.save,
        speed=fit.speed or fit.hull.rowed,
        speed_class=ship.speed_class.label,
        handling=fit.handling,
        crew=ship.crew,
        full_crew=fit.full_crew,
        min_crew=fit.min_crew,
        rating=fit.rating,
        days_of_food=ship.days_of_food if tracked else None,
        broadsides_of_shot=ship.broadsides_of_shot if tracked else None,
        damage=damage(ship),
        place=ship.place if viewer.is_gm or ship.party else "",
        date=ship.date,
    )
