"""The blackpowder page: an attack roller, the grenade trap, and the stat blocks."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest

from battles.actions import blackpowder as actions
from battles.display.blackpowder import armoury
from battles.display.summaries import in_progress
from battles.forms import blackpowder as forms
from battles.rules.blackpowder import trap
from battles.rules.stat_blocks import SCORES, STAT_BLOCKS
from campaigns.viewer import Viewer
from engine import history
from engine.actions.runner import Done
from engine.screens import Screen, command, page, valid
from engine.viewer import For


@page(For.MEMBERS)
def blackpowder(request: HttpRequest, viewer: Viewer) -> Screen:
    context = {
        "armoury": armoury(viewer),
        "recent": history.page(history.events(viewer, kind=actions.POWDER), size=8),
        "fighting": in_progress(viewer),
        "blast": trap(1),
        "stat_blocks": STAT_BLOCKS,
        "scores": SCORES,
        "forms": forms,
    }
    return Screen("battles/blackpowder.html", context)


@page(For.MEMBERS)
def blast(request: HttpRequest, viewer: Viewer) -> Screen:
    form = forms.TrapForm(request.GET)
    found = trap(form.cleaned_data["grenades"]) if form.is_valid() else None
    context = {"blast": found, "why": " ".join(map(str, form["grenades"].errors))}
    return Screen("battles/blast.html", context, fragment=True)


@command(For.MEMBERS)
def shoot(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    return actions.shoot(viewer, **valid(forms.ShotForm(request.POST)).cleaned_data)


@command(For.MEMBERS)
def tend(request: HttpRequest, viewer: Viewer, gun_id: UUID) -> Done[Any]:
    return actions.tend_gun(viewer, gun_id, **valid(forms.TendForm(request.POST)).cleaned_data)


@command(For.MEMBERS)
def explode(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    return actions.explode(viewer, **valid(forms.BlastForm(request.POST)).cleaned_data)


@command(For.GM)
def cannonade(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    return actions.cannonade(viewer, **valid(forms.CannonadeForm(request.POST)).cleaned_data)
