"""The commands of a battle in progress."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest

from battles.actions import boarding, play
from battles.forms import play as forms
from campaigns.viewer import Viewer
from engine.actions.runner import Done
from engine.screens import command, valid
from engine.viewer import For


@command(For.MEMBERS)
def declare(request: HttpRequest, viewer: Viewer, battle_id: UUID, character_id: UUID) -> Done[Any]:
    form = valid(forms.DeclareForm(request.POST))
    return play.declare(viewer, battle_id, character_id, **form.cleaned_data)


@command(For.GM)
def next_phase(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Done[Any]:
    return play.next_phase(viewer, battle_id)


@command(For.GM)
def play_out(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Done[Any]:
    return play.play_out_turn(viewer, battle_id)


@command(For.GM)
def position(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Done[Any]:
    return play.roll_positioning(viewer, battle_id)


@command(For.MEMBERS)
def manoeuvre(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Done[Any]:
    form = valid(forms.ManoeuvreForm(request.POST))
    return play.manoeuvre(viewer, battle_id, **form.cleaned_data)


@command(For.MEMBERS)
def fire(request: HttpRequest, viewer: Viewer, battle_id: UUID, ship_id: UUID) -> Done[Any]:
    data = valid(forms.FireForm(request.POST)).cleaned_data
    if data.pop("summons"):
        return play.summon(viewer, battle_id, ship_id, data["target"])
    return play.fire(viewer, battle_id, ship_id, **data)


@command(For.MEMBERS)
def cast(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Done[Any]:
    return play.cast_spell(viewer, battle_id, **valid(forms.SpellForm(request.POST)).cleaned_data)


@command(For.GM)
def lay_alongside(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Done[Any]:
    form = valid(forms.AlongsideForm(request.POST))
    return boarding.lay_alongside(viewer, battle_id, **form.cleaned_data)


@command(For.GM)
def ram(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Done[Any]:
    return boarding.ram(viewer, battle_id)


@command(For.GM)
def board(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Done[Any]:
    return boarding.board(viewer, battle_id, **valid(forms.BoardForm(request.POST)).cleaned_data)


@command(For.MEMBERS)
def join(request: HttpRequest, viewer: Viewer, battle_id: UUID, character_id: UUID) -> Done[Any]:
    return boarding.join_melee(viewer, battle_id, character_id)


@command(For.MEMBERS)
def skirmish(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Done[Any]:
    form = valid(forms.SkirmishForm(request.POST))
    return boarding.skirmish(viewer, battle_id, **form.cleaned_data)


@command(For.GM)
def crews(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Done[Any]:
    form = valid(forms.CrewsForm(request.POST))
    return boarding.crew_against_crew(viewer, battle_id, **form.cleaned_data)


@command(For.GM)
def victor(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Done[Any]:
    form = valid(forms.VictorForm(request.POST))
    return boarding.name_victor(viewer, battle_id, **form.cleaned_data)
