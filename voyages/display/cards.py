"""The card of a place, a ship, a faction, a person or a wind region, as the viewer may see it."""

from collections import defaultdict
from typing import Any, NamedTuple
from uuid import UUID

from django.http import Http404
from markupsafe import Markup
from msgspec.structs import replace

from campaigns.models import CharacterRow
from campaigns.rules.party import LEDGER
from engine import history
from engine.core.names import same_name
from engine.core.state import State
from engine.history import EventPage, Events
from shipyard.display import ships
from shipyard.models import ShipRow
from shipyard.rules.ship import Ship
from voyages.display import lists, prices
from voyages.display.directory import Entry
from voyages.display.lists import Row
from voyages.display.regions import table_choices
from voyages.display.survey import Survey, Traffic
from voyages.rules.voyage import Stage
from world.models import NoteRow
from world.queries.charts import harbour_at, place_at
from world.rules.belts import Belt, corners_as_typed
from world.rules.calls import calls_as_typed
from world.rules.charts import EARTH, paper_of
from world.rules.factions import Faction, Flag, Npc
from world.rules.goods import has_market
from world.rules.notes import note_id
from world.rules.places import Place
from world.rules.positions import as_typed
from world.rules.traffic import Repeat, date_at, noon_of

EVENTS_SHOWN = 4
MAX_ROWS = 40


class Notes(NamedTuple):
    """The GM's part, and both parts as they were `typed`, are for GMs alone."""

    players: Markup
    gm: Markup
    typed: tuple[str, str]
    mentions: list[Entry]


class Card(State, frozen=True, kw_only=True):
    """`kind` names its template, which `own` is for. `groups` are lists of links, by heading."""

    kind: str
    id: UUID
    name: str
    what: str
    secret: bool = False
    flag: Flag | None = None
    groups: dict[str, list[Row]] = {}
    own: dict[str, Any] = {}
    notes: Notes | None = None
    events: EventPage | None = None


class Squadron(NamedTuple):
    """Ships of a party's that would sail as one: a voyage at sea, or those in one harbour."""

    ships: list[tuple[UUID, str]]
    at_sea: bool
    words: str


def card(now: Survey, uid: UUID, before: str) -> Card:
    world, viewer, events = now.world, now.viewer, history.about(now.viewer, uid)
    charted = {EARTH, *now.directory.charts}
    if (belt := world.belts.get(uid)) and belt.chart in charted:
        return _belt(now, belt)
    if (place := world.places.get(uid)) and place.chart in charted:
        found, events = _place(now, place), history.about(viewer, *place.histories)
    elif faction := world.factions.get(uid):
        found = _faction(now, faction)
    elif person := world.people.get(uid):
        found = _person(now, person)
    elif ship := now.ships.get(uid) or next(iter(ships.visible(viewer, uid=uid)), None):
        found = _ship(now, ship)
    elif character := CharacterRow.find(viewer.campaign, uid):
        found = Card(kind="character", id=uid, name=character.name, what="A character")
    else:
        raise Http404
    groups = {heading: rows[:MAX_ROWS] for heading, rows in found.groups.items() if rows}
    return replace(found, groups=groups, notes=_notes(now, found), events=_page(events, before))


def _page(events: Events, before: str) -> EventPage:
    return history.page(events.exclude(kind=LEDGER), before, EVENTS_SHOWN)


def _notes(now: Survey, subject: Card) -> Notes:
    note, is_gm = NoteRow.find(now.viewer.campaign, note_id(subject.id)), now.viewer.is_gm
    players, gm = (note.players, note.gm if is_gm else "") if note else ("", "")
    html, mentions = now.directory.html, now.directory.mentions(subject.name, subject.id)
    return Notes(html(players), html(gm), (players, gm) if is_gm else ("", ""), mentions)


def _faction_row(now: Survey, faction_id: UUID | None) -> Row | None:
    it = now.world.faction(faction_id)
    return lists.faction_row(now, it) if it else None


def _place(now: Survey, place: Place) -> Card:
    is_gm, sea = now.viewer.is_gm, now.world.sea(now.view.key)
    lying = [ship for ship in now.ships.values() if now.place_of(ship) == place]
    calling = [each for each in now.traffic if same_name(each.now.call.name, place.name)]
    forts, here = (
        [
            Row(s.id, s.name, s.fit.hull.name, not s.seen, lists.flag_of(now, s.faction))
            for s in lying
            if s.fit.hull.is_fort is ashore
        ]
        for ashore in (True, False)
    )
    here += [row for each in calling if each.now.lying for row in _sails(now, each)]
    people = [
        it for it in now.world.people.values() if now.world.home_of(it, [place.chart]) is place
    ]
    due = sorted((e for e in calling if not e.now.lying), key=lambda each: each.now.next_at or 0)
    own: dict[str, Any] = {
        "position": sea.surface.describe(place.point),
        "about": place.about,
        "faction": _faction_row(now, place.faction),
        "trade": {"Exports": place.exports, "Wants": place.wants},
        "prices": prices.of_the_port(now, place),
        "proposable": [] if is_gm else _proposable(now, place),
    }
    if is_gm:
        movable = [ship for ship in now.ships.values() if ship.in_port and ship not in lying]
        movable.sort(key=lambda ship: not ship.party)
        own |= {
            "place": place,
            "stockable": now.viewer.options.markets and (place.harbour or has_market(place)),
            "typed": as_typed(place.point, sea.surface),
            "factions": lists.faction_choices(now),
            "squadrons": squadrons(now, place),
            "movable": [(ship.id, ship.name) for ship in movable],
            "unplaced": [(s.id, s.name) for s in movable if s.party and not now.resting_place(s)][
                :3
            ],
        }
    return Card(
        kind="place",
        id=place.id,
        name=place.name,
        what=f"Port, a {place.size.label}" if place.kind == "port" else place.kind.capitalize(),
        secret=place.secret,
        flag=lists.flag_of(now, place.faction),
        groups={
            "Guarded by": forts,
            "Lying here": here,
            "Bound here": [lists.traffic_row(now, each) for each in due if is_gm],
            "People": [lists.person_row(now, each) for each in people],
        },
        own=own,
    )


def _proposable(now: Survey, place: Place) -> list[tuple[UUID, str]]:
    """The ships of a player's own characters, if they could be sailed there (C3)."""
    characters = CharacterRow.all(now.viewer.campaign) if now.viewer.options.life_aboard else []
    aboard = {it.ship for it in characters if now.viewer.plays(it)}
    return [
        (ship.id, ship.name)
        for ship in now.ships.values()
        if ship.party and ship.id in aboard and paper_of(ship.location.chart) == place.chart
        if harbour_at(now.world, ship.location) != place
    ]


def _sails(now: Survey, traffic: Traffic) -> list[Row]:
    words = lists.doing(now.viewer, traffic) if now.viewer.is_gm else ""
    return [
        Row(each.id, each.name, words, not each.seen, lists.flag_of(now, each.faction))
        for each in traffic.sails
    ]


def squadrons(now: Survey, but: Place | None = None) -> list[Squadron]:
    """For the GM: those on this chart that could be given a course, `but` for any at that place."""
    found, paper = [], paper_of(now.view.key)
    for voyage, convoy, _ in now.convoys:
        if voyage.stage is Stage.AT_SEA and voyage.public and not any(s.battle for s in convoy):
            found.append(Squadron([(s.id, s.name) for s in convoy], True, "at sea"))
    together = defaultdict(list)
    for ship in now.ships.values():
        place, spot = place_at(now.world, ship.location), now.resting_place(ship)
        if ship.party and ship.in_port and spot and spot[0] == paper and not (but and place == but):
            together[ship.party, spot, f"at {place.name}" if place else "at anchor"].append(ship)
    for (party, _, words), lying in together.items():
        lying.sort(key=lambda ship: ship.id != now.parties[party].flagship)
        found.append(Squadron([(ship.id, ship.name) for ship in lying], False, words))
    return found


def _ship(now: Survey, ship: Ship) -> Card:
    viewer, captain = now.viewer, now.world.people.get(ship.captain.id) if ship.captain else None
    traffic = next((e for e in now.traffic if e.itinerary.id == ship.itinerary), None)
    if ship.fate or not (viewer.is_gm or ship.party):
        place = now.place_of(ship)
        at = traffic.now.call.name if traffic else place.name if place else ""
        words = ship.fate.capitalize() or (f"At {at}" if at else "")
    else:
        words = lists.doing(viewer, traffic) if traffic else lists.ship_row(now, ship).words
    own: dict[str, Any] = {
        "ship": ships.card(viewer, ship),
        "doing": words,
        "faction": _faction_row(now, ship.faction),
        "captain": captain and lists.person_row(now, captain),
        "ahead": None,
        "itinerary": None,
    }
    if viewer.is_gm:
        convoy = next((each for each in now.convoys if ship in each.ships), None)
        people = sorted(now.world.people.values(), key=lambda each: each.name)
        own |= {
            "ahead": convoy and lists.foretelling(now, convoy),
            "itinerary": traffic and _itinerary(now, traffic),
            "factions": lists.faction_choices(now),
            "captains": [("", "Nobody of note"), *((each.id, each.name) for each in people)],
            "free": lists.free_ships(now),
            "starts": (place := now.place_of(ship)) and place.name,
        }
    mates = [row for row in _sails(now, traffic) if row.id != ship.id] if traffic else []
    return Card(
        kind="ship",
        id=ship.id,
        name=ship.name,
        what=ship.fit.hull.name,
        secret=not ship.seen,
        flag=lists.flag_of(now, ship.faction),
        groups={"In company": [row._replace(words="") for row in mates if viewer.is_gm]},
        own=own,
    )


def _itinerary(now: Survey, traffic: Traffic) -> dict[str, Any]:
    """For the GM. The dates are those of the round that she is on."""
    it, calendar = traffic.itinerary, now.viewer.options.calendar
    noon = noon_of(now.view.date)
    sea, again = now.world.sea(it.chart), it.repeat is not Repeat.NEVER
    calls = [
        (
            call.name or sea.surface.describe(call.point),
            date_at(arrives),
            date_at(leaves) if leaves > arrives else None,
        )
        for call, (arrives, leaves) in zip(it.calls, it.timetable(noon), strict=True)
    ]
    closing = again and not (it.calls[-1].stay or it.calls[-1].until)
    return {
        "id": it.id,
        "name": it.name,
        "calls": calls,
        "again": date_at(it.round_began(noon) + it.period) if again else None,
        "typed": calls_as_typed(it.calls[:-1] if closing else it.calls, sea, calendar),
        "begins": it.begins,
        "repeat": it.repeat,
        "sails": traffic.sails,
        "squadrons": squadrons(now),
    }


def _faction(now: Survey, faction: Faction) -> Card:
    world, viewer, charted = now.world, now.viewer, {EARTH, *now.directory.charts}
    places = [p for p in world.places.values() if p.faction == faction.id and p.chart in charted]
    lookups = {"faction": faction.id, "fate": "", **ShipRow.known_to(viewer)}
    sailing = ShipRow.listed(viewer.campaign, "uid", "name", "seen", **lookups)[::-1][:MAX_ROWS]
    people = [each for each in world.people.values() if each.faction == faction.id]
    places.sort(key=lambda place: (-place.size, place.name))
    return Card(
        kind="faction",
        id=faction.id,
        name=faction.name,
        what="A faction",
        secret=faction.secret,
        flag=faction.flag,
        groups={
            "People": [Row(each.id, each.name, each.role, each.secret) for each in people],
            "Ships": [Row(uid, name, secret=not seen) for uid, name, seen in sailing],
            "Places": [lists.place_row(now, each)._replace(flag=None) for each in places],
        },
        own={"standings": [(p.id, p.called, faction.toward(p.id)) for p in now.parties.values()]},
    )


def _person(now: Survey, person: Npc) -> Card:
    viewer = now.viewer
    commands = ships.visible(viewer, captain_id=person.id, fate="")
    home = now.world.home_of(person, (*now.directory.charts, EARTH))
    own: dict[str, Any] = {"faction": _faction_row(now, person.faction)}
    if viewer.is_gm:
        own |= {"person": person, "factions": lists.faction_choices(now)}
    return Card(
        kind="person",
        id=person.id,
        name=person.name,
        what=person.role or "A person",
        secret=person.secret,
        flag=lists.flag_of(now, person.faction),
        groups={
            "Captain of": [Row(s.id, s.name, s.fit.hull.name, not s.seen) for s in commands],
            "Found at": [lists.place_row(now, home)] if home else [],
        },
        own=own,
    )


def _belt(now: Survey, belt: Belt) -> Card:
    own = {
        "line": lists.belt_line(now, belt),
        "belt": belt,
        "tables": table_choices(now.viewer, belt.encounters),
        "corners": corners_as_typed(belt),
        "months": lists.months_of(belt, now.viewer.options.calendar),
    }
    return Card(
        kind="belt",
        id=belt.id,
        name=belt.name,
        what="A region" if belt.windless else "A wind region",
        own=own,
    )
