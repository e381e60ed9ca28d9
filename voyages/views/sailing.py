"""Commands for a voyage under way, and for its convoy."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django.http import HttpRequest

from campaigns.forms.play import NoteForm
from campaigns.viewer import Viewer
from engine.actions.runner import Done
from engine.screens import command, valid
from engine.viewer import For
from voyages.actions import convoy, corrections, encounters, sailing
from voyages.forms import sailing as forms


@command(For.GM)
def weigh_anchor(request: HttpRequest, viewer: Viewer, voyage_id: UUID) -> Done[Any]:
    return sailing.weigh_anchor(viewer, voyage_id)


@command(For.GM)
def sail(request: HttpRequest, viewer: Viewer, voyage_id: UUID) -> Done[Any]:
    return sailing.sail_day(viewer, voyage_id, **valid(forms.HoursForm(request.POST)).cleaned_data)


@command(For.GM)
def sail_on(request: HttpRequest, viewer: Viewer, voyage_id: UUID) -> Done[Any]:
    how = valid(forms.SailOnForm(request.POST)).cleaned_data
    done = sailing.sail_on(viewer, voyage_id, **how, remember=True)
    return replace(done, notices=[done.result, *done.notices]) if done.result else done


@command(For.GM)
def navigate(request: HttpRequest, viewer: Viewer, voyage_id: UUID) -> Done[Any]:
    return sailing.roll_navigation(viewer, voyage_id)


@command(For.GM)
def sight_land(request: HttpRequest, viewer: Viewer, voyage_id: UUID) -> Done[Any]:
    return sailing.sight_land(viewer, voyage_id, **valid(forms.LandForm(request.POST)).cleaned_data)


@command(For.GM)
def order(request: HttpRequest, viewer: Viewer, voyage_id: UUID) -> Done[Any]:
    return sailing.give_order(viewer, voyage_id, request.POST.get("order", ""))


@command(For.GM)
def rations(request: HttpRequest, viewer: Viewer, voyage_id: UUID) -> Done[Any]:
    return sailing.set_rations(viewer, voyage_id, bool(request.POST.get("half")))


@command(For.GM)
def encounter(request: HttpRequest, viewer: Viewer, voyage_id: UUID, place: int) -> Done[Any]:
    verb = valid(forms.EncounterForm(request.POST)).cleaned_data["verb"]
    return encounters.settle_encounter(viewer, voyage_id, place, verb)


@command(For.GM)
def note(request: HttpRequest, viewer: Viewer, voyage_id: UUID) -> Done[Any]:
    return sailing.note_in_log(viewer, voyage_id, **valid(NoteForm(request.POST)).cleaned_data)


@command(For.GM)
def correct(request: HttpRequest, viewer: Viewer, voyage_id: UUID) -> Done[Any]:
    form = valid(forms.CorrectionForm(request.POST))
    why = form.cleaned_data["note"]
    return corrections.correct_voyage(viewer, voyage_id, form.correction(), why)


@command(For.GM)
def end(request: HttpRequest, viewer: Viewer, voyage_id: UUID) -> Done[Any]:
    place = valid(forms.PlaceForm(request.POST)).cleaned_data["place"]
    return sailing.end_voyage(viewer, voyage_id, place)


@command(For.GM)
def join(request: HttpRequest, viewer: Viewer, voyage_id: UUID) -> Done[Any]:
    ship = valid(forms.ShipForm(request.POST)).cleaned_data["ship"]
    return convoy.join_convoy(viewer, voyage_id, ship)


@command(For.GM)
def leave(request: HttpRequest, viewer: Viewer, voyage_id: UUID, ship_id: UUID) -> Done[Any]:
    place = valid(forms.PlaceForm(request.POST)).cleaned_data["place"]
    return convoy.leave_convoy(viewer, voyage_id, ship_id, place)


@command(For.GM)
def posts(request: HttpRequest, viewer: Viewer, voyage_id: UUID, ship_id: UUID) -> Done[Any]:
    form = valid(forms.PostsForm(request.POST))
    return convoy.set_posts(viewer, voyage_id, form.posts(ship_id), form.cleaned_data["flagship"])


@command(For.GM)
def send_hands(request: HttpRequest, viewer: Viewer, voyage_id: UUID, ship_id: UUID) -> Done[Any]:
    return convoy.send_hands(viewer, voyage_id, ship_id)


@command(For.GM)
def abandon(request: HttpRequest, viewer: Viewer, voyage_id: UUID, ship_id: UUID) -> Done[Any]:
    data = valid(forms.AbandonForm(request.POST)).cleaned_data
    people = data["people"]
    rescuer = people if isinstance(people, UUID) else None
    return convoy.abandon_ship(viewer, voyage_id, ship_id, rescuer, people == "boats", data["note"])
