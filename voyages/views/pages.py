"""The list of voyages, a voyage's own screen, and its forecast."""

from uuid import UUID

from django.http import HttpRequest

from campaigns.forms.play import NoteForm
from campaigns.viewer import Viewer
from engine.http import skipped
from engine.screens import Screen, page
from engine.viewer import For
from voyages.display import log, planning, summaries
from voyages.display.forecast import larder, passage_forecast
from voyages.display.situation import situation
from voyages.display.voyage import voyage_card
from voyages.forms import plotting, sailing
from voyages.forms.charts import UploadForm
from voyages.forms.encounters import RowChoiceForm

RECENT_EVENTS = 10

NO_FORECAST = Screen("voyages/forecast.html", {"found": None}, fragment=True)


@page(For.MEMBERS)
def voyages(request: HttpRequest, viewer: Viewer) -> Screen:
    ended, older = summaries.finished(viewer, skipped(request))
    context = {
        "voyages": summaries.under_way(viewer)[::-1],
        "ended": ended,
        "older": older,
        "choices": planning.choices(viewer, request.GET.get("ship", "")) if viewer.is_gm else None,
        "PlanForm": plotting.VoyageForm,
        "UploadForm": UploadForm,
        "for_maps": "maps" in request.GET,
    }
    return Screen("voyages/list.html", context)


@page(For.MEMBERS)
def voyage(request: HttpRequest, viewer: Viewer, voyage_id: UUID) -> Screen:
    context = {
        "voyage": voyage_card(situation(viewer, voyage_id)),
        "recent": log.page(viewer, voyage_id, "", RECENT_EVENTS),
        "plotting": plotting,
        "sailing": sailing,
        "NoteForm": NoteForm,
        "RowChoiceForm": RowChoiceForm,
    }
    return Screen("voyages/voyage.html", context, voyage_id)


@page(For.MEMBERS)
def forecast(request: HttpRequest, viewer: Viewer, voyage_id: UUID) -> Screen:
    now = situation(viewer, voyage_id)
    if not now.has_passage:
        return NO_FORECAST
    found, odds = passage_forecast(now)
    context = {"found": found, "odds": odds, "address": request.path}
    return Screen("voyages/forecast.html", context, fragment=True)


@page(For.GM)
def food(request: HttpRequest, viewer: Viewer, voyage_id: UUID) -> Screen:
    now = situation(viewer, voyage_id)
    if not now.has_passage:
        return NO_FORECAST
    found, figures = larder(now)
    context = {"found": found, "larder": figures, "address": request.path, "voyage_id": voyage_id}
    return Screen("voyages/food.html", context, fragment=True)
