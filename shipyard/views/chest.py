"""A party's chest, and its characters' purses."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest

from campaigns.display.company import parties
from campaigns.forms.money import PurseForm
from campaigns.forms.parties import PartyForm
from campaigns.viewer import Viewer
from engine import history
from engine.actions.context import STORY
from engine.actions.runner import Done
from engine.screens import Screen, command, page, valid
from engine.viewer import For
from shipyard.actions import chest as chest_actions
from shipyard.actions import purses
from shipyard.display import chest as display
from shipyard.forms import port as forms


@page(For.MEMBERS)
def chest(request: HttpRequest, viewer: Viewer) -> Screen:
    everyone, form = parties(viewer), PartyForm(request.GET)
    party = everyone.get(form.cleaned_data["party"]) if form.is_valid() else None
    if party is None:
        raise Http404
    context: dict[str, Any] = {
        "party": party,
        "parties": everyone,
        "ledger": display.ledger(viewer, party.id, request.GET.get("before", "")),
    }
    if viewer.is_gm or viewer.options.trade_or_life:
        context["sharers"] = display.sharers(viewer, party)
    if viewer.is_gm:
        told = history.events(viewer, subject=party.id, kind=STORY)
        context |= {"recent": history.lately(told, 1), "forms": forms}
    return Screen("shipyard/chest.html", context, party.id if len(everyone) > 1 else None)


@command(For.GM)
def adjust_chest(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    data = valid(forms.ChestForm(request.POST, viewer.options.currency)).cleaned_data
    dollars = data["dollars"] if data["way"] else -data["dollars"]
    return chest_actions.adjust_chest(
        viewer, dollars, data["purpose"], data["override"], data["party"]
    )


@command(For.GM, priced=True)
def divide_loot(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    form = valid(forms.LootForm(request.POST, viewer.options.currency))
    data = form.cleaned_data
    return purses.divide_loot(viewer, data["dollars"], form.shares(), data["party"])


@command(For.MEMBERS)
def use_purse(request: HttpRequest, viewer: Viewer, character_id: UUID) -> Done[Any]:
    data = valid(PurseForm(request.POST, viewer.options.currency)).cleaned_data
    return purses.use_purse(viewer, character_id, **data)
