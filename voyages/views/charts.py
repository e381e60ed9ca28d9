"""A GM's own maps."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.shortcuts import redirect
from django.templatetags.static import static
from django.utils.cache import get_conditional_response

from campaigns.models import Campaign
from campaigns.viewer import Viewer
from engine.actions.runner import Done
from engine.core.words import count
from engine.screens import Go, Screen, command, page, valid
from engine.viewer import For
from voyages.actions import charts as actions
from voyages.display.chart import get_chart, map_drawing
from voyages.forms.charts import ScaleForm, UploadForm
from world.models import Picture
from world.pictures import CONTENT_TYPE
from world.rules.charts import Chart
from world.spare_pictures import free_spare


@page(For.GM)
def chart(request: HttpRequest, viewer: Viewer, chart_id: UUID) -> Screen:
    found = get_chart(viewer, chart_id)
    context = {
        "chart": found,
        "drawing": map_drawing(viewer, found),
        "ScaleForm": ScaleForm,
    }
    return Screen("voyages/own_chart.html", context)


@page(For.MEMBERS)
def picture(request: HttpRequest, viewer: Viewer, chart_id: UUID) -> HttpResponse:
    return picture_of(request, viewer.campaign, get_chart(viewer, chart_id))


def picture_of(request: HttpRequest, campaign: Campaign, chart: Chart) -> HttpResponse:
    """A picture never changes. A browser keeps its copy, and asks only whether it may show it."""
    uid = chart.picture
    headers = {"ETag": f'"{uid}"', "Cache-Control": "private, no-cache"}
    found = Picture.objects.filter(campaign=campaign, uid=uid)
    if not found.exists():
        # Undo has brought back a map whose picture the GM had freed.
        return redirect(static("blank-map.svg"))
    if get_conditional_response(request, headers["ETag"]):
        return HttpResponseNotModified(headers=headers)
    return HttpResponse(bytes(found.get().content), CONTENT_TYPE, headers=headers)


@command(For.GM)
def upload(request: HttpRequest, viewer: Viewer) -> Go:
    form = valid(UploadForm(request.POST, request.FILES))
    done = actions.upload_chart(viewer, **form.cleaned_data)
    return Go(viewer.url("voyages:own_chart", done.result), done)


@command(For.GM)
def free_pictures(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    return Done(notices=[f"{count(free_spare(viewer.campaign), 'picture')} freed."])


@command(For.GM)
def set_scale(request: HttpRequest, viewer: Viewer, chart_id: UUID) -> Done[Any]:
    form = valid(ScaleForm(request.POST))
    data = form.cleaned_data
    return actions.set_scale(
        viewer, chart_id, form.point(), (data["x2"], data["y2"]), data["miles"]
    )


@command(For.GM)
def remove(request: HttpRequest, viewer: Viewer, chart_id: UUID) -> Go:
    return Go(viewer.url("voyages:list"), actions.remove_chart(viewer, chart_id))
