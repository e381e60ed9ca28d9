"""Commands that any screen offers: answers, Undo and Redo, notes and loose rolls."""

from typing import Any

from django.http import HttpRequest

from campaigns.actions import play
from campaigns.forms.play import AnswerForm, NoteForm, RollForm
from campaigns.journal import door, undo
from campaigns.journal.door import Done
from campaigns.screens import For, command, valid
from campaigns.viewer import Viewer


@command(For.MEMBERS)
def answer(request: HttpRequest, viewer: Viewer, asked: int) -> Done[Any]:
    data = valid(AnswerForm(request.POST)).cleaned_data
    return door.answer(
        viewer,
        asked,
        (data["typed0"], data["typed1"]),
        modifier=data["modifier"],
        again=data["how"] == "again",
        app_rolls=data["how"] == "app",
        the_rest=data["how"] == "rest",
    )


@command(For.GM)
def step_back(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    return undo.undo(viewer, request.POST.get("step", ""))


@command(For.GM)
def step_forward(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    return undo.redo(viewer, request.POST.get("step", ""))


@command(For.GM)
def note(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    return play.write_note(viewer, **valid(NoteForm(request.POST)).cleaned_data)


@command(For.GM)
def roll(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    return play.roll_dice(viewer, **valid(RollForm(request.POST)).cleaned_data)
