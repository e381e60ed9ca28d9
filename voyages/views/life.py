"""Life aboard: duties, stores and mutiny, and where to go next."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest
from django.middleware.csrf import get_token

from campaigns.viewer import Viewer
from engine.actions.runner import Done
from engine.screens import Go, Screen, command, page, valid
from engine.viewer import For
from shipyard.display.ships import get_ship
from voyages.actions import courses, life
from voyages.display.counsel import counsel as counsel_for
from voyages.forms import sailing as forms


@page(For.MEMBERS)
def counsel(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Screen:
    """Part of her Port page, which asks for it by itself."""
    ship = get_ship(viewer, ship_id)
    if not (viewer.is_gm or ship.party):
        raise Http404
    context = {"counsel": counsel_for(viewer, ship), "form_token": get_token(request)}
    return Screen("voyages/counsel.html", context, fragment=True)


@command(For.GM)
def carry_route(request: HttpRequest, viewer: Viewer, motion_id: UUID) -> Go:
    done = courses.carry_route(viewer, motion_id)
    return Go(viewer.url("voyages:voyage", done.result) if done.result else "", done)


@command(For.MEMBERS)
def take_duty(request: HttpRequest, viewer: Viewer, character_id: UUID) -> Done[Any]:
    return life.take_duty(viewer, character_id, **valid(forms.DutyForm(request.POST)).cleaned_data)


@command(For.MEMBERS)
def take_post(request: HttpRequest, viewer: Viewer, voyage_id: UUID) -> Done[Any]:
    data = valid(forms.TakePostForm(request.POST)).cleaned_data
    return life.take_post(viewer, voyage_id, data["character"], data["post"])


@command(For.GM)
def common_stores(request: HttpRequest, viewer: Viewer, voyage_id: UUID) -> Done[Any]:
    return life.set_common_stores(viewer, voyage_id, bool(request.POST.get("common")))


@command(For.GM)
def mutiny(request: HttpRequest, viewer: Viewer, voyage_id: UUID) -> Done[Any]:
    data = valid(forms.MutinyForm(request.POST)).cleaned_data
    return life.settle_mutiny(viewer, voyage_id, data["ship"], data["outcome"])
