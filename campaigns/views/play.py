"""Commands that any screen offers: answers, Bennies, notes and loose rolls."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest

from campaigns.actions import play
from campaigns.forms.play import AnswerForm, NoteForm, RollForm
from campaigns.viewer import Viewer
from engine.actions import rerolls, runner
from engine.actions.runner import Done
from engine.screens import Go, Screen, command, page, quote_for, trial, valid
from engine.viewer import For


@command(For.MEMBERS)
def answer(request: HttpRequest, viewer: Viewer, asked: int) -> Done[Any] | Go:
    data = valid(AnswerForm(request.POST)).cleaned_data
    done = runner.answer(
        viewer,
        asked,
        (data["typed0"], data["typed1"]),
        modifier=data["modifier"],
        again=data["how"] == "again",
        app_rolls=data["how"] == "app",
        the_rest=data["how"] == "rest",
    )
    return Go(done.url, done) if viewer.is_gm and done.url else done


@command(For.MEMBERS)
def spend_benny(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    done, rolls = rerolls.reroll(viewer, request.POST.get("roll", ""))
    kept = [f"{each.prompt}: {each.outcome}." for each in rolls]
    return replace(done, notices=[" ".join(["A Benny is spent.", *kept])])


@page(For.MEMBERS)
def quote(request: HttpRequest, viewer: Viewer) -> Screen:
    """What a priced command would do to the chest, with its form's fields as they now are."""
    found = None
    with trial() as tried:
        if path := request.GET.get("command"):
            found = quote_for(request, viewer, path)
    return Screen("campaigns/quote.html", {"quote": found, "why": tried.why}, fragment=True)


@command(For.GM)
def note(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    return play.write_note(viewer, **valid(NoteForm(request.POST)).cleaned_data)


@command(For.MEMBERS)
def roll(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    return play.roll_dice(viewer, **valid(RollForm(request.POST)).cleaned_data)
