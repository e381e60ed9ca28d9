"""A passage between built-in ports, tried many times on the site's tables and in no campaign."""

import datetime
from contextlib import suppress
from uuid import UUID

from msgspec.structs import replace

from campaigns.rules.calendar import Calendar
from campaigns.rules.options import Options
from engine.core.state import Refusal, State
from engine.forecasts import run_all, spread
from shipyard.queries import ship_from_keys
from tables.in_play import site_tables
from voyages.forecasts.pace import usual_pace
from voyages.forecasts.passages import Passage, play, wordless
from voyages.models import DEVIATION
from voyages.queries.waters import encounter_tables
from voyages.rules import routes, sea_room
from voyages.rules.voyage import Posts, Voyage
from world.models import PortRow
from world.queries.gazetteer import Gazetteer, site_gazetteer
from world.rules.belts import Winds
from world.rules.calls import no_such_place
from world.rules.charts import BUILT_IN, EARTH, WORLD
from world.rules.places import Place
from world.rules.traffic import NoWay
from world.rules.usual import Sailer


class PassageTrial(State, frozen=True):
    """`days` are the 10th, 50th and 90th percentiles of the runs that arrive."""

    name: str
    hull: str
    miles: int
    runs: int
    arrived: float
    days: tuple[int, int, int] | None


def try_passage(
    start: str, end: str, ship: str, date: datetime.date, *, fastest: bool, belts: bool, runs: int
) -> PassageTrial:
    world = site_gazetteer()
    ports = _port(world, start), _port(world, end)
    if ports[0] == ports[1]:
        raise Refusal(f"{ports[0].name} is both ends of that passage.")
    sailing = replace(ship_from_keys(ship), date=date)
    convoy, winds = (Posts(sailing.id),), world.winds(EARTH, Calendar()) if belts else Winds()
    sailer = Sailer(usual_pace((sailing,), convoy, {}), winds) if fastest else None
    voyage = _routed(world, ports, convoy, sailer, date)
    site = site_tables()
    encounters = wordless(encounter_tables(world, site, Options(by_region=belts), voyage.chart))
    [deviation] = site.roll_tables({}, DEVIATION)
    passage = Passage(voyage, (sailing,), (), None, encounters, deviation, False, winds)
    days = [each.days for each in run_all(play, passage, runs) if each.arrived]
    miles = sum(leg.miles for leg in routes.legs(voyage, world.sea(voyage.chart)))
    span = spread(days) if days else None
    return PassageTrial(
        voyage.name, sailing.fit.hull.name, round(miles), runs, len(days) / runs, span
    )


def _port(world: Gazetteer, name: str) -> Place:
    """By its name, or by its key."""
    if found := world.place(EARTH, name) or world.places.get(PortRow.id_for(name.lower())):
        return found
    raise Refusal(no_such_place(name, world.sea(WORLD)))


def _routed(
    world: Gazetteer,
    ports: tuple[Place, Place],
    convoy: tuple[Posts, ...],
    sailer: Sailer | None,
    date: datetime.date,
) -> Voyage:
    """On the most detailed chart that has a way."""
    name = " to ".join(port.name for port in ports)
    for key in BUILT_IN:
        sea = world.sea(key)
        if all(sea.holds(port.point) for port in ports):
            start, end = (routes.waypoint_at(sea.anchorage(port.port)) for port in ports)
            voyage = Voyage(UUID(int=3), name, chart=key, convoy=convoy, route=(end,))
            with suppress(NoWay):
                return sea_room.cleared(routes.with_start(voyage, start, sea), sea, sailer, date)
    raise Refusal(f"There is no way by sea from {name}.")
