"""Starting a battle, and bringing ships into one."""

from uuid import UUID

from django.http import HttpRequest

from battles.actions import setup
from battles.forms.setup import EngageForm, ReinforceForm, SetupForm
from campaigns.viewer import Viewer
from engine.screens import Go, command, valid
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
    data = valid(EngageForm(request.POST)).cleaned_data
    done = setup.engage(viewer, voyage_id, **data)
    return Go(done.url, done)


@command(For.GM)
def reinforce(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Go:
    form = valid(ReinforceForm(request.POST))
    side, hidden = form.cleaned_data["side"], form.cleaned_data["hidden"]
    done = setup.reinforce(viewer, battle_id, side, form.squadron(), hidden)
    return Go(viewer.url("battles:battle", battle_id), done)
