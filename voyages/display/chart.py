"""What the chart's script is given. The true position and track go to GMs alone."""

from typing import Any

import msgspec
from django.http import Http404
from django.templatetags.static import static

from campaigns.viewer import Viewer
from engine.core.state import State
from voyages.display.route import Route
from voyages.display.situation import Situation
from voyages.display.summaries import ending, visible
from voyages.rules.routes import coast_ahead
from voyages.rules.voyage import Stage
from world.models import ChartRow
from world.rules.charts import Chart, Sea, sea_of
from world.rules.geometry import Point


class Drawing(State, frozen=True):
    """The map is made afresh when `key` changes. `data` is JSON."""

    key: str
    name: str
    built_in: bool
    data: str


def voyage_drawing(now: Situation, route: Route) -> Drawing:
    voyage, viewer = now.voyage, now.viewer
    at_sea = voyage.stage is Stage.AT_SEA
    data = _base(viewer, voyage.chart, now.sea, now.chart) | {
        "stage": voyage.stage,
        "start": voyage.start and (*rounded(voyage.start.point), voyage.start.name),
        "route": [(*rounded(leg.point), leg.name, leg.crosses_land) for leg in route.legs],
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
    key = f"{voyage.id} {now.sea.surface.scale} {viewer.is_gm}"
    return Drawing(key, now.sea.name, now.sea.surface.globe, _json(data))


def chart_drawing(viewer: Viewer, chart: Chart) -> Drawing:
    data = _base(viewer, "", sea_of(chart), chart)
    return Drawing(f"{chart.id} {chart.scale}", chart.name, False, _json(data))


def get_chart(viewer: Viewer, chart_id: object) -> Chart:
    """A player knows a chart only once the party has a voyage on it."""
    found = ChartRow.all(viewer.campaign, uid=chart_id)
    if not found or not (viewer.is_gm or visible(viewer, chart=str(chart_id))):
        raise Http404
    return found[0]


def rounded(point: Point) -> Point:
    return round(point[0], 3), round(point[1], 3)


def _base(viewer: Viewer, key: str, sea: Sea, chart: Chart | None) -> dict[str, Any]:
    return {
        "bounds": sea.bounds,
        "scale": chart.scale if chart else 1,
        "atlas": static(f"charts/{key}.json") if sea.surface.globe else None,
        "picture": viewer.url("voyages:picture", chart.id) if chart else None,
        "ports": [(port.name, *port.point, 1) for port in chart.ports] if chart else [],
    }


def _json(data: object) -> str:
    return msgspec.json.encode(data).decode()
