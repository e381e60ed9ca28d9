"""A GM's own maps: the picture, its scale and its ports."""

import math
from uuid import UUID, uuid4

from django.db import transaction
from msgspec.structs import replace

from campaigns.context import ActionContext
from campaigns.viewer import Viewer
from engine.actions.runner import Done, action
from engine.core.names import same_name
from engine.core.state import Refusal
from engine.core.words import listing
from engine.viewer import For
from voyages.actions.common import save, with_ships
from voyages.models import VoyageRow
from voyages.rules.routes import check_water, with_route, with_start
from voyages.rules.voyage import Stage, Voyage, Waypoint
from world.models import ChartRow, Picture
from world.pictures import CONTENT_TYPE, Map
from world.rules.charts import Chart, Port, sea_of
from world.rules.geometry import Point
from world.spare_pictures import free_orphans

MAX_CHARTS = 50
MAX_PORTS = 500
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


@action("voyages.add_chart", For.GM, concurrent=True)
def add_chart(ctx: ActionContext, chart: Chart) -> UUID:
    if ChartRow.rows(ctx.campaign).count() >= MAX_CHARTS:
        raise Refusal(f"A campaign holds {MAX_CHARTS} charts at most.", "picture")
    ctx.begin(f"Add the chart {chart.name}", chart.id, secret=True)
    ctx.put(chart)
    return chart.id


def _open_chart(ctx: ActionContext, chart_id: UUID, label: str) -> Chart:
    ctx.begin(label, chart_id, secret=True)
    return ctx.get(ChartRow, chart_id)


@action("voyages.set_scale", For.GM)
def set_scale(ctx: ActionContext, chart_id: UUID, one: Point, other: Point, miles: float) -> None:
    chart = _open_chart(ctx, chart_id, "Set a chart's scale")
    check_water(one, sea_of(chart), "x")
    check_water(other, sea_of(chart), "x2")
    if math.dist(one, other) < LEAST_PIXELS_APART:
        raise Refusal(f"The points must be at least {LEAST_PIXELS_APART} pixels apart.", "x2")
    ctx.put(replace(chart, scale=miles / math.dist(one, other)))


@action("voyages.place_port", For.GM)
def place_port(ctx: ActionContext, chart_id: UUID, port: Port) -> None:
    """A name that is on the chart already moves that port, and the routes to it follow."""
    chart = _open_chart(ctx, chart_id, f"Place {port.name}")
    check_water(port.point, sea_of(chart), "x")
    ports = _others(chart, port.name)
    if len(ports) >= MAX_PORTS:
        raise Refusal(f"A chart holds {MAX_PORTS} ports at most.", "name")
    chart = replace(chart, ports=tuple(sorted([*ports, port], key=lambda each: each.name)))
    ctx.put(chart)
    for voyage in _bound_for(ctx, chart, port.name):
        ctx.say(f"The route of {voyage.name} follows {port.name} to its new place.")
        _reroute(ctx, voyage, chart, port.name, point=port.point, name=port.name)


@action("voyages.remove_port", For.GM)
def remove_port(ctx: ActionContext, chart_id: UUID, name: str) -> None:
    chart = _open_chart(ctx, chart_id, f"Remove {name}")
    if voyages := _bound_for(ctx, chart, name):
        ctx.confirm(
            f"{name} is on the route of {listing(each.name for each in voyages)}. Remove it, and "
            "leave a plain waypoint there?",
            f"Remove {name}",
        )
    chart = replace(chart, ports=tuple(_others(chart, name)))
    ctx.put(chart)
    for voyage in voyages:
        _reroute(ctx, voyage, chart, name, name="")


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


def _bound_for(ctx: ActionContext, chart: Chart, name: str) -> list[Voyage]:
    return [
        ctx.get(VoyageRow, voyage.id)
        for voyage in ctx.peek(VoyageRow, chart=str(chart.id))
        if any(same_name(stop.name, name) for stop in _stops(voyage))
    ]


def _reroute(
    ctx: ActionContext, voyage: Voyage, chart: Chart, port: str, /, **changes: object
) -> None:
    ctx.record(ctx.label)
    sea = sea_of(chart)
    stops = [replace(s, **changes) if same_name(s.name, port) else s for s in _stops(voyage)]
    if voyage.stage is Stage.PLOTTING:
        voyage = with_start(replace(voyage, route=tuple(stops[1:])), stops[0], sea)
    else:
        voyage = with_route(voyage, [stop for stop in stops if not stop.search], sea)
    save(ctx, *with_ships(ctx, voyage))


@action("voyages.remove_chart", For.GM)
def remove_chart(ctx: ActionContext, chart_id: UUID) -> None:
    chart = _open_chart(ctx, chart_id, "Remove a chart")
    for voyage in ctx.all(VoyageRow, chart=str(chart.id)):
        raise Refusal(f"{voyage.name} is drawn on this chart, so it stays.")
    ctx.remove(chart)
