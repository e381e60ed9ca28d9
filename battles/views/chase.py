"""The commands of a chase."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest

from battles.actions import chase
from battles.forms import chase as forms
from campaigns.viewer import Viewer
from engine.actions.runner import Done
from engine.screens import command, valid
from engine.viewer import For


@command(For.MEMBERS)
def give_orders(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Done[Any]:
    form = valid(forms.OrdersForm(request.POST))
    data = form.cleaned_data
    return chase.give_orders(viewer, battle_id, data["side"], data["on_round"], form.changes())


@command(For.MEMBERS)
def jettison(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Done[Any]:
    return chase.jettison(viewer, battle_id, **valid(forms.JettisonForm(request.POST)).cleaned_data)


@command(For.MEMBERS)
def colours(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Done[Any]:
    form = valid(forms.SideForm(request.POST))
    return chase.change_colours(viewer, battle_id, **form.cleaned_data)


@command(For.MEMBERS)
def hail(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Done[Any]:
    return chase.summon(viewer, battle_id, **valid(forms.SideForm(request.POST)).cleaned_data)


@command(For.GM)
def run_round(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Done[Any]:
    return chase.run_round(viewer, battle_id)


@command(For.GM)
def join_battle(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Done[Any]:
    return chase.join_battle(viewer, battle_id)


@command(For.GM)
def part_company(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Done[Any]:
    return chase.part_company(viewer, battle_id)


@command(For.GM)
def correct(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Done[Any]:
    form = valid(forms.PositionForm(request.POST))
    return chase.correct_chase(viewer, battle_id, **form.cleaned_data)
