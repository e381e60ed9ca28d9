"""A GM's own maps: the picture, its scale and its ports."""

import math
from uuid import UUID, uuid4

from django.db import transaction
from msgspec.structs import replace

from campaigns.journal import Act, action
from campaigns.journal.door import Done
from campaigns.models import Picture
from campaigns.rules.state import Refusal
from campaigns.viewer import Viewer
from voyages.models import ChartRow, VoyageRow
from voyages.pictures import CONTENT_TYPE, Map
from voyages.rules.charts import Chart, Port, sea_of
from voyages.rules.geometry import Point
from voyages.rules.routes import check_water

MOST_CHARTS = 50
MOST_PORTS = 500
LEAST_PIXELS_APART = 5


@transaction.atomic
def upload_chart(viewer: Viewer, name: str, picture: Map) -> Done[UUID]:
    """The picture outlives an Undo, so that Redo has it."""
    saved = Picture.objects.create(
        campaign=viewer.campaign, uid=uuid4(), content_type=CONTENT_TYPE, content=picture.content
    )
    return add_chart(viewer, Chart(uuid4(), name, saved.uid, picture.width, picture.height))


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
    """A name that is on the chart already moves that port."""
    chart = _open_chart(act, chart_id, f"Place {port.name}")
    check_water(port.point, sea_of(chart), "x")
    ports = [each for each in chart.ports if each.name != port.name]
    if len(ports) >= MOST_PORTS:
        raise Refusal(f"A chart holds {MOST_PORTS} ports at most.", "name")
    act.put(replace(chart, ports=tuple(sorted([*ports, port], key=lambda each: each.name))))


@action()
def remove_port(act: Act, chart_id: UUID, name: str) -> None:
    chart = _open_chart(act, chart_id, f"Remove {name}")
    act.put(replace(chart, ports=tuple(each for each in chart.ports if each.name != name)))


@action()
def remove_chart(act: Act, chart_id: UUID) -> None:
    chart = _open_chart(act, chart_id, "Remove a chart")
    for voyage in act.all(VoyageRow, chart=str(chart.id)):
        raise Refusal(f"{voyage.name} is drawn on this chart, so it stays.")
    act.remove(chart)
