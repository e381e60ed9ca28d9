"""The GM's page of prep, and the commands that choose an encounter."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest

from campaigns.viewer import Viewer
from engine.actions.runner import Done
from engine.core.state import NOBODY, Refusal
from engine.screens import Go, Screen, command, page, valid
from engine.viewer import For
from shipyard.display.ships import visible
from shipyard.queries import campaign_date, typed_date
from tables.forms import glossary
from voyages.actions import encounters, prep
from voyages.display import prep as display
from voyages.display.summaries import get_summary
from voyages.forms.encounters import PrepForm, RowChoiceForm
from voyages.forms.sailing import ShipForm
from voyages.queries.waters import lined_up
from voyages.rules.encounters import ENCOUNTER_EFFECTS
from voyages.rules.prep import Prep


@page(For.GM)
def lined(request: HttpRequest, viewer: Viewer, prep_id: UUID | None = None) -> Screen:
    """With an id, its form changes that one."""
    editing = lined_up(viewer.campaign).get(prep_id) if prep_id else None
    if prep_id and not editing:
        raise Http404
    fleet, today = visible(viewer, party__isnull=False, fate=""), campaign_date(viewer.campaign)
    context = {
        "coming": [
            (it, display.meanings(viewer, it.prep.row))
            for it in display.coming(viewer, fleet, today)
        ],
        "editing": editing,
        "typed": display.as_typed(editing.row) if editing else {},
        "fleet": [(ship.id, ship.name) for ship in fleet if not ship.battle],
        "makings": display.makings(viewer),
        "spots": display.place_choices(viewer),
        "today": today,
        "glossary": glossary(ENCOUNTER_EFFECTS),
        "PrepForm": PrepForm,
    }
    return Screen("voyages/prep.html", context)


@command(For.GM)
def line_up(request: HttpRequest, viewer: Viewer, prep_id: UUID | None = None) -> Done[Any] | Go:
    form = valid(PrepForm(request.POST))
    data, row = form.cleaned_data, form.chosen(viewer.tables)
    date = typed_date(viewer.campaign, data["date"], "date") if data["when"] == "date" else None
    place = data["at"] if data["when"] == "place" else None
    if data["when"] != "next" and not (date or place):
        raise Refusal(f"Give its {data['when']}.", "date" if data["when"] == "date" else "at")
    done = prep.line_up(viewer, Prep(NOBODY, row.title, row=row, date=date, place=place), prep_id)
    return Go(viewer.url("voyages:prep"), done) if prep_id else done


@command(For.GM)
def drop(request: HttpRequest, viewer: Viewer, prep_id: UUID) -> Go:
    return Go(viewer.url("voyages:prep"), prep.drop_prep(viewer, prep_id))


@command(For.GM)
def play(request: HttpRequest, viewer: Viewer, prep_id: UUID) -> Done[Any] | Go:
    """At sea it waits on the voyage's page, like any other. In port it is told at once."""
    ship_id = valid(ShipForm(request.POST)).cleaned_data["ship"]
    for ship in visible(viewer, uid=ship_id):
        if ship.voyage:
            row = prep.still_to_come(viewer.campaign, prep_id).row
            done = encounters.choose_encounter(viewer, ship.voyage, None, row, prep_id)
            return Go(viewer.url("voyages:voyage", ship.voyage), done)
    return prep.play_ashore(viewer, prep_id, ship_id)


@command(For.GM)
def choose(
    request: HttpRequest, viewer: Viewer, voyage_id: UUID, place: int | None = None
) -> Done[Any] | Go:
    row = valid(RowChoiceForm(request.POST)).chosen(viewer.tables)
    done = encounters.choose_encounter(viewer, voyage_id, place, row)
    return Go(viewer.url("voyages:voyage", voyage_id), done) if place is None else done


@page(For.GM)
def bring_on(request: HttpRequest, viewer: Viewer, voyage_id: UUID) -> Screen:
    context = {
        "voyage": get_summary(viewer, voyage_id),
        "makings": display.makings(viewer),
        "glossary": glossary(ENCOUNTER_EFFECTS),
        "RowChoiceForm": RowChoiceForm,
    }
    return Screen("voyages/bring_on.html", context, voyage_id)
