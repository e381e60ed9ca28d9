"""Commands that plan a voyage and plot its route."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest

from campaigns.viewer import Viewer
from engine.actions.runner import Done
from engine.screens import Go, command, valid
from engine.viewer import For
from shipyard.queries import typed_date
from voyages.actions import corrections, courses, plotting
from voyages.forms import plotting as forms


@command(For.GM)
def plan(request: HttpRequest, viewer: Viewer) -> Go:
    form = valid(forms.VoyageForm(request.POST))
    data = form.cleaned_data
    done = plotting.plan_voyage(viewer, data["ships"], data["chart"], form.wind(), data["name"])
    return Go(viewer.url("voyages:voyage", done.result), done)


@command(For.GM)
def add_point(request: HttpRequest, viewer: Viewer, voyage_id: UUID) -> Done[Any]:
    return plotting.add_waypoint(viewer, voyage_id, valid(forms.PointForm(request.POST)).point())


@command(For.GM)
def add_port(request: HttpRequest, viewer: Viewer, voyage_id: UUID) -> Done[Any]:
    port = valid(forms.PortForm(request.POST)).cleaned_data["port"]
    return plotting.add_waypoint(viewer, voyage_id, port=port)


@command(For.GM)
def add_legs(request: HttpRequest, viewer: Viewer, voyage_id: UUID) -> Done[Any]:
    return plotting.add_legs(viewer, voyage_id, **valid(forms.LegsForm(request.POST)).cleaned_data)


@command(For.GM)
def steer(request: HttpRequest, viewer: Viewer, voyage_id: UUID) -> Done[Any]:
    return plotting.steer(viewer, voyage_id, **valid(forms.SteerForm(request.POST)).cleaned_data)


@command(For.GM)
def move_point(request: HttpRequest, viewer: Viewer, voyage_id: UUID) -> Done[Any]:
    form = valid(forms.MoveForm(request.POST))
    return plotting.move_waypoint(viewer, voyage_id, form.cleaned_data["place"], form.point())


@command(For.GM)
def mark_leg(request: HttpRequest, viewer: Viewer, voyage_id: UUID, place: int) -> Done[Any]:
    marks = valid(forms.MarkForm(request.POST)).cleaned_data
    marks["until"] = typed_date(viewer.campaign, marks["until"], "until")
    return plotting.mark_waypoint(viewer, voyage_id, place, **marks)


@command(For.GM)
def drop_point(request: HttpRequest, viewer: Viewer, voyage_id: UUID, place: int) -> Done[Any]:
    return plotting.drop_waypoint(viewer, voyage_id, place)


@command(For.GM)
def way_round(request: HttpRequest, viewer: Viewer, voyage_id: UUID) -> Done[Any]:
    return courses.find_way_round(viewer, voyage_id)


@command(For.GM)
def choose_route(request: HttpRequest, viewer: Viewer, voyage_id: UUID) -> Done[Any]:
    return courses.choose_route(viewer, voyage_id, request.POST.get("route", ""))


@command(For.GM)
def sail_here(request: HttpRequest, viewer: Viewer, place_id: UUID) -> Go:
    ships = valid(forms.ShipsForm(request.POST)).cleaned_data["ships"]
    return _to_voyage(viewer, courses.sail_here(viewer, ships, place_id))


@command(For.GM)
def intercept(request: HttpRequest, viewer: Viewer, itinerary_id: UUID) -> Go:
    ships = valid(forms.ShipsForm(request.POST)).cleaned_data["ships"]
    return _to_voyage(viewer, courses.intercept(viewer, ships, itinerary_id))


def _to_voyage(viewer: Viewer, done: Done[UUID]) -> Go:
    """While it waits on a question its voyage has no id, and the answer finds its own way there."""
    return Go(viewer.url("voyages:voyage", done.result) if done.result else "", done)


@command(For.GM)
def clear_route(request: HttpRequest, viewer: Viewer, voyage_id: UUID) -> Done[Any]:
    return plotting.clear_route(viewer, voyage_id)


@command(For.GM)
def set_wind(request: HttpRequest, viewer: Viewer, voyage_id: UUID) -> Done[Any]:
    form = valid(forms.WindForm(request.POST))
    return corrections.set_wind(viewer, voyage_id, form.wind(), form.cleaned_data["note"])


@command(For.GM)
def rename(request: HttpRequest, viewer: Viewer, voyage_id: UUID) -> Done[Any]:
    name = valid(forms.NameForm(request.POST)).cleaned_data["name"]
    return corrections.rename_voyage(viewer, voyage_id, name)
