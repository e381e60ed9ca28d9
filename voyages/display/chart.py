"""What the chart's script is given. The true position and track go to GMs alone."""

import math
from typing import Any, NamedTuple
from uuid import UUID

import msgspec
from django.http import Http404
from django.templatetags.static import static

from campaigns.viewer import Viewer
from engine.core.state import State
from shipyard.rules.ship import Ship
from voyages.display.features import pointers, rounded
from voyages.display.route import Route
from voyages.display.situation import Situation
from voyages.display.summaries import ending
from voyages.queries.known_charts import chart_is_known
from voyages.queries.waters import Sail, traffic_afloat
from voyages.rules.routes import coast_ahead
from voyages.rules.voyage import HOURS, Stage, Voyage, Waypoint
from world.queries.gazetteer import Gazetteer, gazetteer
from world.rules.charts import GRID, Chart, Sea, paper_of, sea_of
from world.rules.geometry import Point

MAX_TRAFFIC_NEAR = 20


class Marker(NamedTuple):
    """With no `heading` she is at rest. `kind` and `tint` are classes of the style sheet."""

    id: UUID
    name: str
    x: float
    y: float
    heading: int | None
    kind: str
    tint: str = ""


class Drawing(State, frozen=True):
    """The map is made afresh when `key` changes. `data` is JSON."""

    key: str
    name: str
    built_in: bool
    data: str
    winds: bool = False


def voyage_drawing(now: Situation, route: Route) -> Drawing:
    voyage, viewer = now.voyage, now.viewer
    at_sea = voyage.stage is Stage.AT_SEA
    data = paper(viewer, voyage.chart, now.sea) | {
        "stage": voyage.stage,
        "start": voyage.start and (*rounded(voyage.start.point), voyage.start.name),
        "route": [(*rounded(leg.point), leg.name, leg.crosses_land) for leg in route.legs],
        "other_way": [rounded(leg.point) for leg in _other_way(voyage)],
        "coasting": [rounded(point) for point in coast_ahead(voyage, now.sea)[1]],
        "ship": rounded(voyage.reckoned) if at_sea else None,
        "ending": ending(voyage),
        "heading": round(voyage.heading),
        "track": voyage.track,
        "fixes": [(rounded(f.reckoned), rounded(f.true), round(f.miles)) for f in voyage.fixes],
    }
    if viewer.is_gm and voyage.stage is not Stage.PLOTTING:
        data["truth"] = {
            "ship": rounded(voyage.true) if at_sea else None,
            "track": voyage.true_track,
        }
    if voyage.chart != GRID:
        data |= pointers(viewer, voyage.chart, now.date)
    if viewer.is_gm and voyage.public and at_sea:
        data["ships"] = _traffic_near(now)
    key = f"{voyage.id} {voyage.chart} {now.sea.surface.scale} {viewer.is_gm}"
    return Drawing(
        key, now.sea.name, now.sea.surface.globe, as_json(data), bool(data.get("blowing"))
    )


def _other_way(voyage: Voyage) -> tuple[Waypoint, ...]:
    return next((each.route for each in voyage.route_choices if each.route != voyage.route), ())


def _traffic_near(now: Situation) -> list[Marker]:
    """At sea, at the voyage's own hour."""
    voyage, world, surface = now.voyage, gazetteer(now.viewer.campaign), now.sea.surface
    time = now.date.toordinal() + (voyage.day.hour / HOURS if voyage.mid_day else 0)
    found = []
    for uid, (lead, *_) in traffic_afloat(now.viewer.campaign).items():
        it = world.traffic[uid]
        if paper_of(it.chart) == paper_of(voyage.chart) and not (at := it.at(time)).in_port:
            point = rounded(surface.beside(at.point, voyage.true))
            found.append(other_ship(world, lead, it.name, point, round(at.heading)))
    return sorted(found, key=lambda each: math.dist(each[2:4], voyage.true))[:MAX_TRAFFIC_NEAR]


def other_ship(
    world: Gazetteer, ship: Ship | Sail, name: str, point: Point, heading: int | None
) -> Marker:
    faction, kind = world.faction(ship.faction), "other" if ship.seen else "other hidden"
    return Marker(
        ship.id, name, *rounded(point), heading, kind, faction.flag.tint if faction else ""
    )


def map_drawing(viewer: Viewer, chart: Chart) -> Drawing:
    data = paper(viewer, str(chart.id), sea_of(chart))
    if chart.scale:
        data |= pointers(viewer, str(chart.id), viewer.options.first_day) | {"blowing": []}
    return Drawing(f"{chart.id} {chart.scale}", chart.name, False, as_json(data))


def get_chart(viewer: Viewer, chart_id: UUID) -> Chart:
    found = gazetteer(viewer.campaign).charts.get(str(chart_id))
    if not found or not (viewer.is_gm or chart_is_known(viewer.campaign, str(chart_id))):
        raise Http404
    return found


def paper(viewer: Viewer, key: str, sea: Sea) -> dict[str, Any]:
    own = gazetteer(viewer.campaign).charts.get(key)
    return {
        "bounds": sea.bounds,
        "scale": own.scale if own else 1,
        "atlas": static(f"charts/{key}.json") if sea.surface.globe else None,
        "picture": viewer.url("voyages:picture", own.id) if own else None,
    }


def as_json(data: object) -> str:
    return msgspec.json.encode(data).decode()
