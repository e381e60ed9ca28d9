"""Undo and Redo, the page that names what must go with a step, and the steps that were undone."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest

from campaigns.display import steps
from campaigns.viewer import Viewer
from engine.actions import undo
from engine.actions.runner import Done
from engine.actions.undo import NotAgreed, Verb
from engine.http import came_from, skipped
from engine.screens import Go, Screen, command, own_address, page
from engine.viewer import For


@command(For.GM)
def step_back(request: HttpRequest, viewer: Viewer) -> Done[Any] | Go:
    return _take(request, viewer, Verb.UNDO)


@command(For.GM)
def step_forward(request: HttpRequest, viewer: Viewer) -> Done[Any] | Go:
    return _take(request, viewer, Verb.REDO)


def _take(request: HttpRequest, viewer: Viewer, verb: Verb) -> Done[Any] | Go:
    key, agreed, back = (request.POST.get(name, "") for name in ("step", "agreed", "back"))
    everything = bool(request.POST.get("everything"))
    try:
        if verb is Verb.UNDO:
            done = undo.undo(viewer, key, agreed, everything=everything)
        else:
            done = undo.redo(viewer, key, agreed)
    except NotAgreed:
        origin = came_from(request)
        query = {"verb": verb, "step": key, "back": back or f"{origin.path}?{origin.query}"}
        query |= {"everything": "on"} if everything else {}
        moved_on = ["Play has moved on, so check these steps again."] if agreed else []
        return Go(f"{viewer.url('campaigns:undo_to')}?{urlencode(query)}", Done(notices=moved_on))
    return Go(_way_back(request, viewer, back), done) if back else done


def _way_back(request: HttpRequest, viewer: Viewer, back: str) -> str:
    path, _, query = back.partition("?")
    return own_address(request, viewer, path, query)


@page(For.GM)
def undo_to(request: HttpRequest, viewer: Viewer) -> Screen:
    verb = Verb.REDO if request.GET.get("verb") == Verb.REDO else Verb.UNDO
    everything = verb is Verb.UNDO and bool(request.GET.get("everything"))
    back = request.GET.get("back", "")
    context = {
        "plan": steps.plan(viewer, verb, request.GET.get("step", ""), everything),
        "verb": verb,
        "back": back if back.startswith(viewer.url("campaign")) else viewer.url("journal"),
    }
    return Screen("campaigns/undo_to.html", context)


@page(For.GM)
def undone(request: HttpRequest, viewer: Viewer) -> Screen:
    return Screen("campaigns/undone.html", {"page": steps.undone(viewer, skipped(request))})
