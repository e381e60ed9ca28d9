"""Commands for itineraries."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest

from campaigns.viewer import Viewer
from engine.actions.runner import Done
from engine.screens import command, valid
from engine.viewer import For
from shipyard.queries import typed_date
from voyages.actions import traffic as actions
from voyages.forms.plotting import ItineraryForm
from world.queries.charts import chosen_chart


@command(For.GM)
def save(request: HttpRequest, viewer: Viewer, itinerary_id: UUID | None = None) -> Done[Any]:
    data = valid(ItineraryForm(request.POST)).cleaned_data
    chart = chosen_chart(viewer.campaign, request.POST)
    begins = typed_date(viewer.campaign, data["begins"], "begins")
    return actions.set_itinerary(
        viewer,
        data["ships"],
        chart,
        data["calls"],
        begins,
        data["repeat"],
        data["name"],
        itinerary_id,
    )


@command(For.GM)
def end(request: HttpRequest, viewer: Viewer, itinerary_id: UUID) -> Done[Any]:
    return actions.end_itinerary(viewer, itinerary_id)
