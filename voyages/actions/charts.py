"""A GM's own maps: the picture, its scale and its ports."""

import math
from uuid import UUID, uuid4

from django.db import transaction
from msgspec.structs import replace

from campaigns.journal import Act, action
from campaigns.journal.door import Done
from campaigns.models import Picture
from campaigns.rules.names import same_name
from campaigns.rules.state import Refusal
from campaigns.rules.words import listing
from campaigns.viewer import Viewer
from voyages.actions.common import save, with_ships
from voyages.models import ChartRow, VoyageRow
from voyages.pictures import CONTENT_TYPE, Map
from voyages.rules.charts import Chart, Port, sea_of
from voyages.rules.geometry import Point
from voyages.rules.routes import check_water, with_route, with_start
from voyages.rules.voyage import Stage, Voyage, Waypoint
from voyages.spare_pictures import free_orphans

MOST_CHARTS = 50
MOST_PORTS = 500
LEAST_PIXELS_APART = 5


@transaction.atomic
def upload_chart(viewer: Viewer, name: str, picture: Map) -> Done[UUID]:
    """The picture outlives an Undo, so that Redo has it."""
    saved = Picture.objects.create(
        campaign=viewer.campaign, uid=uuid4(), content_type=CONTENT_TYPE, content=picture.content
    )
    done = add_chart(viewer, Chart(uuid4(), name, saved.uid, picture.width, picture.height))
    free_orphans(viewer.campaign)
    return done


@action(concurrent=True)
def add_chart(act: Act, chart: Chart) -> UUID:
    if len(act.all(ChartRow)) >= MOST_CHARTS:
        raise Refusal(f"A campaign holds {MOST_CHARTS} charts at most.", "picture")
    act.begin(f"Add the chart {chart.name}", chart.id, secret=True)
    act.put(chart)
    return chart.id


def _open_chart(act: Act, chart_id: UUID, label: str) -> Chart:
    act.begin(label, chart_id, secret=True)
    return act.get(ChartRow, chart_id)


@action()
def set_scale(act: Act, chart_id: UUID, one: Point, other: Point, miles: float) -> None:
    chart = _open_chart(act, chart_id, "Set a chart's scale")
    check_water(one, sea_of(chart), "x")
    check_water(other, sea_of(chart), "x2")
    if math.dist(one, other) < LEAST_PIXELS_APART:
        raise Refusal(f"The points must be at least {LEAST_PIXELS_APART} pixels apart.", "x2")
    act.put(replace(chart, scale=miles / math.dist(one, other)))


@action()
def place_port(act: Act, chart_id: UUID, port: Port) -> None:
    """A name that is on the chart already moves that port, and the routes to it follow."""
    chart = _open_chart(act, chart_id, f"Place {port.name}")
    check_water(port.point, sea_of(chart), "x")
    ports = _others(chart, port.name)
    if len(ports) >= MOST_PORTS:
        raise Refusal(f"A chart holds {MOST_PORTS} ports at most.", "name")
    chart = replace(chart, ports=tuple(sorted([*ports, port], key=lambda each: each.name)))
    act.put(chart)
    for voyage in _bound_for(act, chart, port.name):
        act.say(f"The route of {voyage.name} follows {port.name} to its new place.")
        _reroute(act, voyage, chart, port.name, point=port.point, name=port.name)


@action()
def remove_port(act: Act, chart_id: UUID, name: str) -> None:
    chart = _open_chart(act, chart_id, f"Remove {name}")
    if voyages := _bound_for(act, chart, name):
        act.confirm(
            f"{name} is on the route of {listing(each.name for each in voyages)}. Remove it, and "
            "leave a plain waypoint there?",
            f"Remove {name}",
        )
    chart = replace(chart, ports=tuple(_others(chart, name)))
    act.put(chart)
    for voyage in voyages:
        _reroute(act, voyage, chart, name, name="")


def _others(chart: Chart, name: str) -> list[Port]:
    """Less the port of that name: the very spelling, if an earlier version let in two."""
    others = [each for each in chart.ports if each.name != name]
    if len(others) < len(chart.ports):
        return others
    return [each for each in others if not same_name(each.name, name)]


def _stops(voyage: Voyage) -> list[Waypoint]:
    """The points that she has yet to leave."""
    start = [voyage.start] if voyage.start and voyage.stage is Stage.PLOTTING else []
    return [*start, *voyage.route]


def _bound_for(act: Act, chart: Chart, name: str) -> list[Voyage]:
    return [
        act.get(VoyageRow, voyage.id)
        for voyage in act.peek(VoyageRow, chart=str(chart.id))
        if any(same_name(stop.name, name) for stop in _stops(voyage))
    ]


def _reroute(act: Act, voyage: Voyage, chart: Chart, port: str, /, **changes: object) -> None:
    if act.table.lines:
        act.record(act.label)
    sea = sea_of(chart)
    stops = [replace(s, **changes) if same_name(s.name, port) else s for s in _stops(voyage)]
    if voyage.stage is Stage.PLOTTING:
        voyage = with_start(replace(voyage, route=tuple(stops[1:])), stops[0], sea)
    else:
        voyage = with_route(voyage, [stop for stop in stops if not stop.search], sea)
    save(act, *with_ships(act, voyage))


@action()
def remove_chart(act: Act, chart_id: UUID) -> None:
    chart = _open_chart(act, chart_id, "Remove a chart")
    for voyage in act.all(VoyageRow, chart=str(chart.id)):
        raise Refusal(f"{voyage.name} is drawn on this chart, so it stays.")
    act.remove(chart)
