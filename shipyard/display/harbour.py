"""The place where a ship lies, and what the viewer may do there."""

import datetime
from typing import NamedTuple
from uuid import UUID

from markupsafe import Markup

from campaigns.rules.characters import Character
from campaigns.viewer import Viewer
from shipyard.queries import hostile, may_act, of_the_party, quay_at
from shipyard.rules.deals import Quay
from shipyard.rules.ship import Ship
from world.display.markdown import as_html
from world.models import NoteRow
from world.queries.charts import harbour_at
from world.queries.gazetteer import seen_by
from world.rules.factions import Flag
from world.rules.goods import has_market
from world.rules.markets import Market, untouched
from world.rules.notes import note_id
from world.rules.places import Kind, Place


class PortHeading(NamedTuple):
    """`closed` is a hostile port that the GM has not opened. A `bare` one has no trade yet."""

    id: UUID
    name: str
    what: str
    flag: Flag | None
    about: str
    note: Markup
    closed: bool
    bare: bool


class Rights(NamedTuple):
    acts: bool
    proposes: bool


def rights(viewer: Viewer, ship: Ship, characters: list[Character]) -> Rights:
    acts = may_act(viewer, ship.party, characters)
    acts = acts and (viewer.is_gm or ship.in_harbour)
    ours = of_the_party(viewer, ship.party, characters)
    return Rights(acts, ours and viewer.options.life_aboard and not viewer.is_gm)


def port_of(viewer: Viewer, ship: Ship) -> Place | None:
    return harbour_at(seen_by(viewer), ship.location)


def quay_of(
    viewer: Viewer, ship: Ship, place: Place | None, market: Market | None, date: datetime.date
) -> Quay | None:
    """Only a party's ship has a market, so only ports where one lies show players their prices."""
    if not (viewer.options.markets and ship.party and place and has_market(place)):
        return None
    return quay_at(viewer.campaign, place, market or untouched(place), ship.party, date)


def port_heading(viewer: Viewer, ship: Ship, place: Place, market: Market | None) -> PortHeading:
    world, note = seen_by(viewer), NoteRow.find(viewer.campaign, note_id(place.id))
    faction, allowed = world.faction(place.faction), market and market.visit(ship.party).allowed
    what = f"A {place.size.label}" if place.kind is Kind.PORT else place.kind.capitalize()
    if faction:
        standing = faction.toward(ship.party) if ship.party else None
        what += f" · {faction.name}{f', {standing.label}' if standing else ''}"
    return PortHeading(
        place.id,
        place.name,
        what,
        faction.flag if faction else None,
        place.about,
        as_html(note.players if note else "", lambda _: None),
        viewer.options.markets and bool(hostile(world, place, ship.party)) and not allowed,
        viewer.options.markets and place.harbour and not (place.exports or place.wants),
    )
