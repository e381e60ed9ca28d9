"""The company's characters."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest

from campaigns.actions import characters as actions
from campaigns.display import company as display
from campaigns.display.members import members
from campaigns.forms.characters import CharacterForm, CharacterRollForm, PlayerForm
from campaigns.forms.money import PurseForm
from campaigns.forms.parties import PartyForm
from campaigns.viewer import Viewer
from engine import history
from engine.actions.runner import Done
from engine.screens import Go, Screen, command, page, valid
from engine.viewer import For

LATELY = 8


@page(For.MEMBERS)
def company(request: HttpRequest, viewer: Viewer) -> Screen:
    context = {
        "characters": display.characters(viewer),
        "parties": display.parties(viewer),
        "CharacterForm": CharacterForm,
        "PartyForm": PartyForm,
    }
    return Screen("campaigns/company.html", context)


@page(For.MEMBERS)
def character(request: HttpRequest, viewer: Viewer, character_id: UUID) -> Screen:
    cards = {card.sheet.id: card for card in display.characters(viewer)}
    if character_id not in cards:
        raise Http404
    context = {
        "card": cards[character_id],
        "members": members(viewer).members,
        "recent": history.lately(history.about(viewer, character_id), LATELY),
        "parties": display.parties(viewer),
        "PartyForm": PartyForm,
        "CharacterForm": CharacterForm,
        "RollForm": CharacterRollForm,
        "PlayerForm": PlayerForm,
        "PurseForm": PurseForm,
    }
    return Screen("campaigns/character.html", context)


@command(For.MEMBERS)
def make(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    figures, party = valid(CharacterForm(request.POST)).figures(), valid(PartyForm(request.POST))
    return actions.make_character(viewer, figures, party.cleaned_data["party"])


@command(For.MEMBERS)
def edit(request: HttpRequest, viewer: Viewer, character_id: UUID) -> Done[Any]:
    form = valid(CharacterForm(request.POST))
    change = actions.correct_character if viewer.is_gm else actions.edit_own_character
    return change(viewer, character_id, form.figures(), form.cleaned_data["note"])


@command(For.MEMBERS)
def give(request: HttpRequest, viewer: Viewer, character_id: UUID) -> Done[Any]:
    player = valid(PlayerForm(request.POST)).cleaned_data["player"]
    return actions.give_character(viewer, character_id, player)


@command(For.MEMBERS)
def roll(request: HttpRequest, viewer: Viewer, character_id: UUID) -> Done[Any]:
    form = valid(CharacterRollForm(request.POST))
    return actions.roll_for_character(viewer, character_id, **form.cleaned_data)


@command(For.GM)
def remove(request: HttpRequest, viewer: Viewer, character_id: UUID) -> Go:
    return Go(viewer.url("campaigns:company"), actions.remove_character(viewer, character_id))


@command(For.GM)
def bring_back(request: HttpRequest, viewer: Viewer, character_id: UUID) -> Done[Any]:
    return actions.bring_back_character(viewer, character_id)


@command(For.GM)
def refresh(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    return actions.refresh_pools(viewer)
