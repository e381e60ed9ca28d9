"""The lists beside the Chart: ships, places, factions and people, traffic, and winds."""

import datetime
from collections.abc import Callable
from typing import Any, NamedTuple
from uuid import UUID

from campaigns.rules.calendar import Calendar, later
from campaigns.viewer import Viewer
from shipyard.rules.ship import Ship
from tables.models import RollTableRow
from voyages.display import prices, summaries
from voyages.display.directory import Entry
from voyages.display.regions import table_choices
from voyages.display.survey import Convoy, Survey, Traffic
from voyages.queries.waters import naming_tables
from voyages.rules.meetings import Meeting
from voyages.rules.voyage import Stage
from world.display.locations import where
from world.rules.belts import Belt
from world.rules.factions import Faction, Flag, Npc
from world.rules.places import Place
from world.rules.traffic import date_at
from world.rules.wind import Strength, quarter

MAX_PLACES_LISTED = 120
# More than these are left to their own list.
MAX_TRAFFIC_BESIDE_SHIPS = 6


class Row(NamedTuple):
    """A link to a card, with a few words after it."""

    id: UUID
    name: str
    words: str = ""
    secret: bool = False
    flag: Flag | None = None


class Foretelling(NamedTuple):
    """For the GM: what a voyage would meet, and when she would be at the end of her route."""

    voyage: UUID
    name: str
    meetings: list[Meeting]
    arrives: datetime.date


def flag_of(now: Survey, faction_id: UUID | None) -> Flag | None:
    faction = now.world.faction(faction_id)
    return faction.flag if faction else None


def faction_choices(now: Survey) -> list[tuple[object, str]]:
    return [("", "Nobody"), *((each.id, each.name) for each in _by_name(now))]


def _by_name(now: Survey) -> list[Faction]:
    return sorted(now.world.factions.values(), key=lambda each: each.name.removeprefix("The "))


def ship_row(now: Survey, ship: Ship) -> Row:
    voyage, place = now.under_way.get(ship.voyage) if ship.voyage else None, now.place_of(ship)
    if voyage:
        words = summaries.status(voyage)
    elif place:
        words = f"At {place.name}"
    else:
        words = (where(ship.location) or "Not on a chart") if now.viewer.is_gm or ship.party else ""
    if ship.battle and ship.party:
        words = f"In action. {words}"
    return Row(ship.id, ship.name, words, not ship.seen, flag_of(now, ship.faction))


def traffic_row(now: Survey, traffic: Traffic) -> Row:
    """For the GM."""
    lead = traffic.sails[0]
    words = doing(now.viewer, traffic)
    return Row(lead.id, traffic.itinerary.name, words, not lead.seen, flag_of(now, lead.faction))


def doing(viewer: Viewer, traffic: Traffic) -> str:
    at = traffic.now
    when, call = at.next_at and viewer.day(date_at(at.next_at)), at.call.name or "a waypoint"
    if not at.lying:
        return f"Bound for {call}, due {when}"
    return f"At {call}" + (f" until {when}" if when else ", her itinerary done")


def foretelling(now: Survey, convoy: Convoy) -> Foretelling | None:
    voyage, _, course = convoy
    if not (course and voyage.public):
        return None
    name = voyage.name + (", if she sails today" if voyage.stage is Stage.PLOTTING else "")
    arrives = later(course.begins, course.start % 1 + course.marks[-1][0])
    return Foretelling(voyage.id, name, now.meetings(convoy), arrives)


def _ships(now: Survey) -> dict[str, Any]:
    fleets = {
        party.name: [ship_row(now, ship) for ship in now.ships.values() if ship.party == party.id]
        for party in now.parties.values()
    }
    ahead = (foretelling(now, each) for each in now.convoys)
    few = now.viewer.is_gm and len(now.traffic) <= MAX_TRAFFIC_BESIDE_SHIPS
    return {
        "fleets": fleets,
        "traffic": [traffic_row(now, each) for each in now.traffic] if few else [],
        "ahead": [each for each in ahead if each and each.meetings],
    }


def place_row(now: Survey, place: Place) -> Row:
    words = place.size.label if place.kind == "port" else place.kind
    return Row(place.id, place.name, words, place.secret, flag_of(now, place.faction))


def _places(now: Survey) -> dict[str, Any]:
    places = now.world.places_on(now.view.key)
    return {
        "places": [place_row(now, each) for each in places[:MAX_PLACES_LISTED]],
        "more": max(len(places) - MAX_PLACES_LISTED, 0),
        "factions": faction_choices(now) if now.viewer.is_gm else [],
    }


def standings(now: Survey, faction: Faction) -> str:
    """Toward each party, unless it is neutral."""
    return ", ".join(
        f"{standing.label} toward {party.called}"
        for party in now.parties.values()
        if (standing := faction.toward(party.id))
    )


def faction_row(now: Survey, faction: Faction) -> Row:
    return Row(faction.id, faction.name, standings(now, faction), faction.secret, faction.flag)


def person_row(now: Survey, person: Npc) -> Row:
    return Row(person.id, person.name, person.role, person.secret, flag_of(now, person.faction))


def _people(now: Survey) -> dict[str, Any]:
    people = sorted(now.world.people.values(), key=lambda each: each.name)
    return {
        "flags": [faction_row(now, each) for each in _by_name(now)],
        "people": [person_row(now, each) for each in people],
        "factions": faction_choices(now) if now.viewer.is_gm else [],
    }


def free_ships(now: Survey) -> list[Entry]:
    """The GM's own that could be given an itinerary, newest first."""
    free = (ship for ship in reversed(now.ships.values()) if ship.in_port and not ship.party)
    return [Entry(ship.id, ship.name, ship.fit.hull.name) for ship in free]


def _traffic(now: Survey) -> dict[str, Any]:
    others = [ship for ship in reversed(now.ships.values()) if not ship.party]
    return {
        "traffic": sorted((traffic_row(now, each) for each in now.traffic), key=lambda r: r.name),
        "others": [ship_row(now, ship) for ship in others],
    }


class BeltLine(NamedTuple):
    id: UUID
    name: str
    months: str
    source: str
    strength: str
    blowing: bool
    table: str


def months_of(belt: Belt, calendar: Calendar) -> tuple[int, int]:
    """Its first and last, in this calendar."""
    months = len(calendar.names)
    return (belt.first - 1) * months // belt.months + 1, -(-belt.last * months // belt.months)


def belt_line(now: Survey, belt: Belt) -> BeltLine:
    calendar = now.viewer.options.calendar
    first, last = (calendar.names[month - 1] for month in months_of(belt, calendar))
    if all(belt.blows_in(month + 1) for month in range(belt.months)):
        months = "All year"
    else:
        months = first if first == last else f"{first} to {last}"
    limits = [f"at least {belt.least.label}"] if belt.least else []
    limits += [f"at most {belt.most.label}"] if belt.most < Strength.STRONG else []
    blowing = belt.blows_in(calendar.month_of(now.view.date, belt.months))
    table = now.viewer.tables.rows[RollTableRow].get(belt.encounters)
    wind = "" if belt.windless else quarter(belt.source)
    return BeltLine(
        belt.id, belt.name, months, wind, ", ".join(limits), blowing, table.name if table else ""
    )


def _winds(now: Survey) -> dict[str, Any]:
    sea = now.world.sea(now.view.key)
    belts = now.world.winds(now.view.key, now.viewer.options.calendar).belts
    lines = [belt_line(now, belt) for belt in belts if belt.touches(sea)]
    naming = naming_tables(now.world, now.viewer.options, now.view.key)
    return {
        "belts": sorted(lines, key=lambda line: (not line.blowing, line.name)),
        "regions": [belt_line(now, belt) for belt in naming if belt.touches(sea)],
        "tables": table_choices(now.viewer),
    }


SHELVES: dict[str, Callable[[Survey], dict[str, Any]]] = {
    "ships": _ships,
    "places": _places,
    "people": _people,
    "traffic": _traffic,
    "winds": _winds,
    "prices": prices.shelf,
}


def shelves(viewer: Viewer) -> list[str]:
    offered = {"traffic": viewer.is_gm, "prices": viewer.options.markets}
    return [name for name in SHELVES if offered.get(name, True)]
