"""The Chart: the whole campaign on one map, with a list or a card beside it."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.viewer import Viewer
from engine.actions.runner import Done
from engine.core.state import NOBODY, Refusal
from engine.screens import Screen, command, page, valid
from engine.viewer import For
from shipyard.forms.market import RulingForm
from shipyard.forms.ships import AllegianceForm
from shipyard.models import ShipRow
from voyages.display import cards, features, lists
from voyages.display.directory import Directory
from voyages.display.fleets import chart_drawing
from voyages.display.survey import survey
from voyages.forms import plotting, sailing
from voyages.queries.known_charts import charts_for, uncharted
from world.actions import notes
from world.forms import cards as forms
from world.queries.gazetteer import gazetteer

FORMS = {
    "forms": forms,
    "ItineraryForm": plotting.ItineraryForm,
    "ShipForm": sailing.ShipForm,
    "AllegianceForm": AllegianceForm,
    "RulingForm": RulingForm,
}


def context_for(
    request: HttpRequest,
    viewer: Viewer,
    subject_id: UUID | None,
    shelf: str = "ships",
    searching: bool = True,
) -> dict[str, Any]:
    if viewer.is_gm and subject_id in gazetteer(viewer.campaign).traffic:
        # An itinerary's card is that of its first ship.
        leads = ShipRow.rows(viewer.campaign, itinerary=subject_id).order_by("id")
        subject_id = leads.values_list("uid", flat=True).first() or subject_id
    now = survey(viewer, request.GET, subject_id)
    card = cards.card(now, subject_id, request.GET.get("before", "")) if subject_id else None
    sought = request.GET.get("find", "").strip()[:200] if searching else ""
    return FORMS | {
        "chart": now.view,
        "card": card,
        "shelf": shelf,
        "shelves": lists.shelves(viewer),
        "any_card": NOBODY,
        "sought": sought,
        "found": now.directory.search(sought) if sought and not card else None,
        "listed": None if card or sought else lists.SHELVES[shelf](now),
        "drawing": chart_drawing(now, subject_id, winds=shelf == "winds"),
    }


@page(For.MEMBERS)
def chart(
    request: HttpRequest, viewer: Viewer, subject_id: UUID | None = None, shelf: str = "ships"
) -> Screen:
    shelf = shelf if shelf in lists.shelves(viewer) else "ships"
    return _screen(request, viewer, subject_id, shelf)


@page(For.GM)
def traffic(request: HttpRequest, viewer: Viewer) -> Screen:
    return _screen(request, viewer, None, "traffic")


def _screen(request: HttpRequest, viewer: Viewer, subject_id: UUID | None, shelf: str) -> Screen:
    if uncharted(viewer):
        return Screen("voyages/chart_tab/no_chart.html")
    return Screen("voyages/chart_tab/chart.html", context_for(request, viewer, subject_id, shelf))


@page(For.MEMBERS)
def places_and_winds(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """What a chart's script draws, and asks for again only when it has changed."""
    viewer = viewer if "secrets" in request.GET else viewer.as_player()
    if (key := request.GET.get("chart", "caribbean")) not in charts_for(viewer):
        raise Http404
    return HttpResponse(features.features(viewer, key).json, "application/json")


@command(For.GM)
def write_note(request: HttpRequest, viewer: Viewer, subject_id: UUID) -> Done[Any]:
    subject = Directory(viewer).entries.get(subject_id)
    if subject is None:
        raise Refusal("That is not in this campaign, or not any more.")
    texts = valid(forms.NotesForm(request.POST)).cleaned_data
    return notes.write_note(viewer, subject.id, subject.name, **texts)
