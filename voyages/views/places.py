"""Commands for places, one at a time or from a file."""

import io
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.viewer import Viewer
from engine import workers
from engine.actions.context import missing
from engine.actions.runner import Done
from engine.core.state import Refusal
from engine.core.words import some_of
from engine.http import attachment
from engine.screens import Go, command, page, valid
from engine.viewer import For
from tables.spreadsheets import files
from tables.spreadsheets.sheets import read_sheet
from voyages.actions import places as actions
from voyages.forms.sailing import ShipForm
from voyages.queries.known_charts import charts_for
from world.forms import place_files
from world.forms.cards import PlaceFileForm, PlaceForm, SecretForm
from world.models import NoteRow, PlaceRow
from world.queries.charts import chosen_chart
from world.queries.gazetteer import gazetteer
from world.rules.charts import charts_of, paper_of
from world.rules.places import Place


def _typed(request: HttpRequest, viewer: Viewer, chart: str) -> Place:
    sea = gazetteer(viewer.campaign).sea(chart)
    return valid(PlaceForm(request.POST)).place(paper_of(chart), sea)


def _charts(viewer: Viewer, place_id: UUID) -> list[str]:
    place = gazetteer(viewer.campaign).places.get(place_id)
    if place is None:
        raise missing(PlaceRow)
    return charts_of(place.chart)


@command(For.GM)
def add(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    chart = chosen_chart(viewer.campaign, request.POST)
    return actions.add_place(viewer, _typed(request, viewer, chart))


@command(For.GM)
def change(request: HttpRequest, viewer: Viewer, place_id: UUID) -> Done[Any]:
    chart = _charts(viewer, place_id)[-1]
    return actions.change_place(viewer, place_id, _typed(request, viewer, chart))


@command(For.GM)
def stock_market(request: HttpRequest, viewer: Viewer, place_id: UUID) -> Done[Any]:
    return actions.stock_market(viewer, place_id)


@command(For.GM)
def show(request: HttpRequest, viewer: Viewer, place_id: UUID) -> Done[Any]:
    return actions.show_place(viewer, place_id, **valid(SecretForm(request.POST)).cleaned_data)


@command(For.GM)
def remove(request: HttpRequest, viewer: Viewer, place_id: UUID) -> Go:
    chart = _charts(viewer, place_id)[0]
    done = actions.remove_place(viewer, place_id)
    return Go(f"{viewer.url('voyages:chart_places')}?chart={chart}", done)


@command(For.GM)
def put_ship(request: HttpRequest, viewer: Viewer, place_id: UUID) -> Done[Any]:
    return actions.put_ship(viewer, place_id, valid(ShipForm(request.POST)).cleaned_data["ship"])


@command(For.GM)
def import_file(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    paper = paper_of(chosen_chart(viewer.campaign, request.POST))
    data = valid(PlaceFileForm(request.POST, request.FILES)).cleaned_data
    content, headings = data["file"].read(files.MAX_BYTES + 1), list(place_files.headings(paper))
    try:
        sheet = workers.run_disposable(read_sheet, io.BytesIO(content), data["file"].name, headings)
        if len(sheet.rows) > 2 * actions.MAX_PLACES:
            raise Refusal(f"A campaign holds {actions.MAX_PLACES:,} places of its own at most.")
        drafts = place_files.read_places(sheet, gazetteer(viewer.campaign), paper, data["secret"])
    except Refusal as refusal:
        raise Refusal(f"Nothing was imported. {refusal}", "file") from None
    done = actions.import_places(viewer, drafts)
    if not sheet.ignored:
        return done
    ignored = f"Not a column of places, and so ignored: {some_of(sheet.ignored)}."
    return replace(done, notices=[*done.gist, ignored, *done.notices])


@page(For.GM)
def export(request: HttpRequest, viewer: Viewer, file_format: str) -> HttpResponse:
    charts = charts_for(viewer)
    if (chart := request.GET.get("chart", next(iter(charts), ""))) not in charts:
        raise Http404
    notes = {note.subject: note for note in NoteRow.all(viewer.campaign)}
    content = place_files.write_places(gazetteer(viewer.campaign), chart, notes, file_format)
    return attachment(
        f"places {charts[chart]}", file_format, files.CONTENT_TYPES[file_format], content
    )


@command(For.GM)
def fortify(request: HttpRequest, viewer: Viewer, place_id: UUID) -> Done[Any]:
    return actions.fortify(viewer, place_id, request.POST.get("hull", ""))
