"""The GM's rulings on a battle."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest

from battles.actions import rulings
from battles.forms import rulings as forms
from campaigns.viewer import Viewer
from engine.actions.runner import Done
from engine.screens import command, valid
from engine.viewer import For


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
