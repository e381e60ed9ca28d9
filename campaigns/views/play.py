"""Commands that any screen offers: answers, Undo and Redo, notes and loose rolls."""

from typing import Any

from django.http import HttpRequest

from campaigns.actions import play
from campaigns.forms.play import AnswerForm, NoteForm, RollForm
from campaigns.viewer import Viewer
from engine.actions import rerolls, runner, undo
from engine.actions.runner import Done
from engine.core.state import Refusal
from engine.screens import For, Invalid, Screen, command, page, quote_for, valid


@command(For.MEMBERS)
def answer(request: HttpRequest, viewer: Viewer, asked: int) -> Done[Any]:
    data = valid(AnswerForm(request.POST)).cleaned_data
    return runner.answer(
        viewer,
        asked,
        (data["typed0"], data["typed1"]),
        modifier=data["modifier"],
        again=data["how"] == "again",
        app_rolls=data["how"] == "app",
        the_rest=data["how"] == "rest",
    )


@command(For.MEMBERS)
def spend_benny(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    return rerolls.spend_benny(viewer, request.POST.get("roll", ""))


@page(For.MEMBERS)
def quote(request: HttpRequest, viewer: Viewer) -> Screen:
    """What a priced command would do to the chest, with its form's fields as they now are."""
    found, why = None, ""
    try:
        if path := request.GET.get("command"):
            found = quote_for(request, viewer, path)
    except Invalid as invalid:
        why = invalid.notices[0].text
    except Refusal as refusal:
        why = str(refusal)
    return Screen("campaigns/quote.html", {"quote": found, "why": why}, fragment=True)


@command(For.GM)
def step_back(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    return undo.undo(viewer, request.POST.get("step", ""))


@command(For.GM)
def step_forward(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    return undo.redo(viewer, request.POST.get("step", ""))


@command(For.GM)
def note(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    return play.write_note(viewer, **valid(NoteForm(request.POST)).cleaned_data)


@command(For.MEMBERS)
def roll(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    return play.roll_dice(viewer, **valid(RollForm(request.POST)).cleaned_data)
