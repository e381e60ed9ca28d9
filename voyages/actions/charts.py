"""A GM's own maps: the picture and its scale."""

import math
from uuid import UUID, uuid4

from django.db import transaction
from msgspec.structs import replace

from campaigns.context import ActionContext
from campaigns.viewer import Viewer
from engine.actions.runner import Done, action
from engine.core.state import Refusal
from engine.viewer import For
from shipyard.models import ShipRow
from voyages.actions.traffic import laid
from voyages.models import VoyageRow
from voyages.queries.waters import traffic_afloat
from voyages.rules.routes import check_water
from world.models import ChartRow, ItineraryRow, Picture
from world.pictures import CONTENT_TYPE, Map
from world.queries.gazetteer import gazetteer
from world.rules.charts import Chart, sea_of
from world.rules.geometry import Point
from world.rules.traffic import Itinerary

MAX_CHARTS = 50
LEAST_PIXELS_APART = 5


@transaction.atomic
def upload_chart(viewer: Viewer, name: str, picture: Map) -> Done[UUID]:
    """The picture outlives an Undo, so that Redo has it."""
    saved = Picture.objects.create(
        campaign=viewer.campaign, uid=uuid4(), content_type=CONTENT_TYPE, content=picture.content
    )
    return add_chart(viewer, Chart(uuid4(), name, saved.uid, picture.width, picture.height))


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
    ctx.put(chart := replace(chart, scale=miles / math.dist(one, other)))
    for itinerary in _traffic_on(ctx, chart):
        ships = tuple(ctx.peek(ShipRow, itinerary=itinerary.id))
        ctx.put(laid(ctx, ctx.rely_on(ItineraryRow, itinerary.id), ships, chart))


def _traffic_on(ctx: ActionContext, chart: Chart) -> list[Itinerary]:
    afloat = (gazetteer(ctx.campaign).traffic[uid] for uid in traffic_afloat(ctx.campaign))
    return [itinerary for itinerary in afloat if itinerary.chart == str(chart.id)]


@action("voyages.remove_chart", For.GM)
def remove_chart(ctx: ActionContext, chart_id: UUID) -> None:
    chart = _open_chart(ctx, chart_id, "Remove a chart")
    for voyage in ctx.all(VoyageRow, chart=str(chart.id)):
        raise Refusal(f"{voyage.name} is drawn on this chart, so it stays.")
    for itinerary in _traffic_on(ctx, chart):
        raise Refusal(f"{itinerary.name} sails on this chart, so it stays.")
    ctx.remove(chart)
