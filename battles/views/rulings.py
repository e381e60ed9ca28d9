"""The GM's commands around the phases: starting, ruling on and finishing a battle."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest

from battles.actions import aftermath, rulings, setup
from battles.display import cards
from battles.display.aftermath import sheet
from battles.forms import rulings as forms
from battles.forms.setup import ReinforceForm, SetupForm
from battles.rules.terms import agree
from campaigns.viewer import Viewer
from engine.actions.runner import Done
from engine.screens import Go, Screen, command, page, trial, valid
from engine.viewer import For


@command(For.GM)
def start(request: HttpRequest, viewer: Viewer) -> Go:
    form = valid(SetupForm(request.POST))
    chosen = {
        name: form.cleaned_data[name] for name in ("name", "auto_enemy", "bring", "party", "chase")
    }
    done = setup.start_battle(viewer, form.our_side(), form.squadron(), **chosen)
    return Go(done.url, done)


@command(For.GM)
def engage(request: HttpRequest, viewer: Viewer, voyage_id: UUID) -> Go:
    place = request.POST.get("place", "")
    met = int(place[:3]) if place.isdecimal() else None
    done = setup.engage(viewer, voyage_id, met, chase=bool(request.POST.get("chase")))
    return Go(viewer.url("battles:battle", done.result), done)


@command(For.GM)
def reinforce(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Go:
    form = valid(ReinforceForm(request.POST))
    side, hidden = form.cleaned_data["side"], form.cleaned_data["hidden"]
    done = setup.reinforce(viewer, battle_id, side, form.squadron(), hidden)
    return Go(viewer.url("battles:battle", battle_id), done)


@command(For.GM)
def skip(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Done[Any]:
    return rulings.skip_phase(viewer, battle_id)


@command(For.GM)
def end(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Done[Any]:
    return rulings.end_battle(viewer, battle_id, **valid(forms.EndForm(request.POST)).cleaned_data)


@command(For.GM)
def play_enemy(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Done[Any]:
    form = valid(forms.SwitchForm(request.POST))
    return rulings.play_the_enemy(viewer, battle_id, **form.cleaned_data)


@command(For.GM)
def add_modifier(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Done[Any]:
    return rulings.add_modifier(viewer, battle_id, valid(forms.EdgeForm(request.POST)).edge())


@command(For.GM)
def drop_modifier(request: HttpRequest, viewer: Viewer, battle_id: UUID, place: int) -> Done[Any]:
    return rulings.drop_modifier(viewer, battle_id, place)


@command(For.GM)
def signal(request: HttpRequest, viewer: Viewer, battle_id: UUID, ship_id: UUID) -> Done[Any]:
    form = valid(forms.SignalForm(request.POST))
    return rulings.signal_ship(viewer, battle_id, ship_id, **form.cleaned_data)


@command(For.GM)
def correct(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Done[Any]:
    figures = valid(forms.BattleForm(request.POST)).cleaned_data
    return rulings.correct_battle(viewer, battle_id, figures, figures["note"])


@command(For.GM)
def correct_ship(request: HttpRequest, viewer: Viewer, battle_id: UUID, ship_id: UUID) -> Done[Any]:
    figures = valid(forms.StatusForm(request.POST)).cleaned_data
    return rulings.correct_status(viewer, battle_id, ship_id, figures, figures["note"])


@page(For.GM)
def preview_terms(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Screen:
    """The sheet's figures as its fields now stand. Nothing is saved."""
    scene, found = cards.scene_of(viewer, cards.get_battle(viewer, battle_id)), None
    with trial() as tried:
        form = valid(forms.AftermathForm(request.GET))
        agree(scene, form.terms(), form.cleaned_data["flagship"], viewer.options)
        found = sheet(viewer, scene)
    return Screen("battles/phases/terms.html", {"sheet": found, "why": tried.why}, fragment=True)


@command(For.GM)
def settle(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Done[Any]:
    form = valid(forms.AftermathForm(request.POST))
    terms = form.terms(), form.cleaned_data["flagship"]
    if form.cleaned_data["draft"]:
        return aftermath.draft_terms(viewer.unquoted(), battle_id, *terms)
    return aftermath.confirm_aftermath(viewer, battle_id, *terms)
