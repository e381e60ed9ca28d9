"""A GM's own maps."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.journal.door import Done
from campaigns.models import Picture
from campaigns.screens import For, Go, Screen, command, page, valid
from campaigns.viewer import Viewer
from voyages.actions import charts as actions
from voyages.display.chart import chart_drawing, get_chart
from voyages.forms.charts import NewPortForm, ScaleForm, UploadForm
from voyages.forms.plotting import NameForm
from voyages.pictures import CONTENT_TYPE
from voyages.rules.charts import Port


@page(For.GM)
def chart(request: HttpRequest, viewer: Viewer, chart_id: UUID) -> Screen:
    found = get_chart(viewer, chart_id)
    context = {
        "chart": found,
        "drawing": chart_drawing(viewer, found),
        "ScaleForm": ScaleForm,
        "NewPortForm": NewPortForm,
    }
    return Screen("voyages/own_chart.html", context)


@page(For.MEMBERS)
def picture(request: HttpRequest, viewer: Viewer, chart_id: UUID) -> HttpResponse:
    uid = get_chart(viewer, chart_id).picture
    found = get_object_or_404(Picture, campaign=viewer.campaign, uid=uid)
    return HttpResponse(bytes(found.content), content_type=CONTENT_TYPE)


@command(For.GM)
def upload(request: HttpRequest, viewer: Viewer) -> Go:
    form = valid(UploadForm(request.POST, request.FILES))
    return Go(viewer.url("voyages:chart", actions.upload_chart(viewer, **form.cleaned_data).result))


@command(For.GM)
def set_scale(request: HttpRequest, viewer: Viewer, chart_id: UUID) -> Done[Any]:
    form = valid(ScaleForm(request.POST))
    data = form.cleaned_data
    return actions.set_scale(
        viewer, chart_id, form.point(), (data["x2"], data["y2"]), data["miles"]
    )


@command(For.GM)
def place_port(request: HttpRequest, viewer: Viewer, chart_id: UUID) -> Done[Any]:
    form = valid(NewPortForm(request.POST))
    return actions.place_port(viewer, chart_id, Port(form.cleaned_data["name"], form.point()))


@command(For.GM)
def remove_port(request: HttpRequest, viewer: Viewer, chart_id: UUID) -> Done[Any]:
    return actions.remove_port(viewer, chart_id, valid(NameForm(request.POST)).cleaned_data["name"])


@command(For.GM)
def remove(request: HttpRequest, viewer: Viewer, chart_id: UUID) -> Go:
    actions.remove_chart(viewer, chart_id)
    return Go(viewer.url("voyages:list"))
