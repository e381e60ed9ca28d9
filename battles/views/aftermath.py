"""The aftermath's sheet."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest

from battles.actions import aftermath
from battles.display import cards
from battles.display.aftermath import sheet
from battles.forms import rulings as forms
from battles.rules.terms import agree
from campaigns.viewer import Viewer
from engine.actions.runner import Done
from engine.screens import Screen, command, page, trial, valid
from engine.viewer import For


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
