"""Commands for factions and wind regions. Their screens are cards of the Chart."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest

from campaigns.viewer import Viewer
from engine.actions.context import missing
from engine.actions.runner import Done
from engine.screens import Go, command, valid
from engine.viewer import For
from world.actions import belts, factions
from world.forms import cards as forms
from world.models import BeltRow
from world.queries.charts import chosen_chart
from world.queries.gazetteer import gazetteer
from world.rules.charts import charts_of, paper_of


@command(For.GM)
def add_faction(request: HttpRequest, viewer: Viewer) -> Go:
    form = valid(forms.FactionForm(request.POST))
    data = form.cleaned_data
    done = factions.add_faction(viewer, data["name"], form.flag(), data["secret"])
    return Go(viewer.url("voyages:card", done.result), done)


@command(For.GM)
def change_faction(request: HttpRequest, viewer: Viewer, faction_id: UUID) -> Done[Any]:
    form = valid(forms.FactionForm(request.POST))
    return factions.change_faction(viewer, faction_id, form.cleaned_data["name"], form.flag())


@command(For.GM)
def show_faction(request: HttpRequest, viewer: Viewer, faction_id: UUID) -> Done[Any]:
    secret = valid(forms.SecretForm(request.POST)).cleaned_data["secret"]
    return factions.show_faction(viewer, faction_id, secret)


@command(For.GM)
def remove_faction(request: HttpRequest, viewer: Viewer, faction_id: UUID) -> Go:
    return Go(viewer.url("voyages:chart_people"), factions.remove_faction(viewer, faction_id))


@command(For.GM)
def set_standing(request: HttpRequest, viewer: Viewer, faction_id: UUID) -> Done[Any]:
    data = valid(forms.StandingForm(request.POST)).cleaned_data
    return factions.set_standing(viewer, faction_id, data["party"], data["standing"])


@command(For.GM)
def add_belt(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    return _save_belt(request, viewer, chosen_chart(viewer.campaign, request.POST), None)


@command(For.GM)
def change_belt(request: HttpRequest, viewer: Viewer, region_id: UUID) -> Done[Any]:
    belt = gazetteer(viewer.campaign).belts.get(region_id)
    if belt is None:
        raise missing(BeltRow)
    return _save_belt(request, viewer, charts_of(belt.chart)[-1], belt.id)


def _save_belt(request: HttpRequest, viewer: Viewer, chart: str, uid: UUID | None) -> Done[Any]:
    form, sea = valid(forms.BeltForm(request.POST)), gazetteer(viewer.campaign).sea(chart)
    return belts.save_belt(viewer, form.belt(paper_of(chart), sea, viewer.options.calendar), uid)


@command(For.GM)
def remove_belt(request: HttpRequest, viewer: Viewer, region_id: UUID) -> Go:
    belt = gazetteer(viewer.campaign).belts.get(region_id)
    done = belts.remove_belt(viewer, region_id)
    assert belt
    return Go(f"{viewer.url('voyages:chart_winds')}?chart={charts_of(belt.chart)[-1]}", done)
