"""The world for tests: as plain state, or made by a GM's own commands."""

import datetime
import json
import uuid
from html import unescape
from re import search

from msgspec.structs import replace

from campaigns.rules.calendar import Calendar
from shipyard.models import ShipRow
from tests.support.factories import ShipFactory, default_world, place
from voyages.forecasts.pace import usual_pace
from voyages.models import VoyageRow
from voyages.rules.voyage import Posts
from world.queries.gazetteer import gazetteer
from world.rules.calls import read_calls
from world.rules.charts import EARTH
from world.rules.traffic import Itinerary, timed
from world.rules.usual import Sailer

MARCH = datetime.date(1715, 3, 1)


def winds():
    return default_world().winds(EARTH, Calendar())


def sailer(hull="small-brig"):
    ship = ShipFactory(id=uuid.UUID(int=9), hull=hull, guns={})
    return Sailer(usual_pace((ship,), (Posts(ship.id),), {}), winds())


def itinerary(calls, chart="caribbean", begins=MARCH, **fields):
    sea = default_world().sea(chart)
    wanted = tuple(read_calls(calls, sea, Calendar(), begins))
    blank = Itinerary(uuid.uuid4(), "Trader", chart=chart, calls=wanted, begins=begins, **fields)
    return timed(blank, sea, sailer())


def found(person, name, chart=EARTH):
    return gazetteer(person.campaign).place(str(chart), name)


def add_place(gm, name, latitude, longitude, **fields):
    gm.do("voyages:add_place", name=name, latitude=latitude, longitude=longitude, **fields)
    return found(gm, name)


def in_port(gm, port, **figures):
    figures = {"name": "Petrel", "provisions": 10**6} | figures
    ship = place(gm.campaign, ShipFactory(**figures))
    gm.do("voyages:put_ship", found(gm, port).id, ship=ship.id)
    return now(gm, ship)


def on_her_round(gm, calls, name="Santa Rosa", figures=None, **fields):
    """A hidden ship of the GM's, with an itinerary."""
    ship = ShipFactory(**{"name": name, "party": None, "hull": "small-brig"} | (figures or {}))
    place(gm.campaign, ship)
    gm.do("voyages:add_itinerary", ships=[ship.id], calls=calls, **fields)
    return now(gm, ship)


def now(person, ship):
    return ShipRow.find(person.campaign, ship.id)


def round_of(person, ship):
    return gazetteer(person.campaign).traffic[now(person, ship).itinerary]


def newest_voyage(person):
    return VoyageRow.all(person.campaign)[-1]


def sail_to(gm, ship, port):
    gm.do("voyages:sail_here", found(gm, port).id, ships=[ship.id])
    return newest_voyage(gm)


def until_stopped(gm, voyage):
    """Sail on until something is sighted or she can go no further, with the cards' own let pass."""
    while (voyage := VoyageRow.find(gm.campaign, voyage.id)).route and not voyage.encounters:
        if voyage.halt or gm.pending_action:
            break
        gm.do("voyages:sail_on", voyage.id, days=365, on_encounter="log")
    return voyage


def drawn(response):
    """What a page gives the chart's script."""
    return json.loads(unescape(search(r'data-chart="([^"]*)"', response.text)[1]))


def names_drawn(person, chart="caribbean"):
    found = person.get("voyages:features", chart=chart, secrets=1).json()
    return [each[0] for each in found["places"]]


def moved(gm, ship, **changes):
    return place(gm.campaign, replace(now(gm, ship), **changes))
