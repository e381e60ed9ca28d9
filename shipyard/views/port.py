"""A ship in port, and the party's chest."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest

from campaigns.display import parties
from campaigns.forms.parties import PartyForm
from campaigns.models import CharacterRow
from campaigns.viewer import Viewer
from engine import history
from engine.actions.context import STORY
from engine.actions.runner import Done
from engine.screens import Go, Screen, command, page, valid
from engine.viewer import For
from shipyard import tables
from shipyard.actions import chest as purse
from shipyard.actions import port as actions
from shipyard.actions.calendar import bring_to_date
from shipyard.display import chest as display
from shipyard.display import ships
from shipyard.display.port import USUAL_DAYS, dues, idle
from shipyard.display.sheets import sheet
from shipyard.forms import port as forms
from shipyard.forms.common import TermsForm
from shipyard.rules.calendar import caught_up
from shipyard.views.fleet import sheet_screen


@page(For.GM)
def port(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Screen:
    ship = ships.get_ship(viewer, ship_id)
    if ship.fate:
        return sheet_screen(request, viewer, ship)
    errand = forms.ErrandForm(request.GET)
    asked = errand.cleaned_data if errand.is_valid() else {}
    behind = idle(viewer, ship)
    billed = caught_up(ship, behind.until) if behind else ship
    context = {
        "idle": behind,
        "sheet": sheet(viewer, ship, CharacterRow.all(viewer.campaign, ship=ship_id)),
        "dues": dues(billed, tables.prices(), viewer.options, asked.get("days") or USUAL_DAYS),
        "voyage": asked.get("voyage"),
        "parties": parties(viewer),
        "recent": history.lately(history.about(viewer, ship_id), 4),
        "forms": forms,
        "TermsForm": TermsForm,
    }
    return Screen("shipyard/port.html", context, ship_id)


@command(For.GM, priced=True)
def repair(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Done[Any]:
    return actions.repair(viewer, ship_id, **valid(forms.RepairForm(request.POST)).cleaned_data)


@command(For.GM)
def catch_up(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Done[Any]:
    return bring_to_date(viewer, ship_id, **valid(forms.CatchUpForm(request.POST)).cleaned_data)


@command(For.GM)
def lie_in_port(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Done[Any]:
    form = valid(forms.LieInPortForm(request.POST))
    return actions.lie_in_port(viewer, ship_id, **form.cleaned_data)


@command(For.GM, priced=True)
def buy_stores(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Done[Any]:
    form = valid(forms.BuyStoresForm(request.POST))
    return actions.buy_stores(viewer, ship_id, **form.cleaned_data)


@command(For.GM)
def muster(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Done[Any]:
    form = valid(forms.MusterForm(request.POST))
    data = form.cleaned_data
    return actions.muster(viewer, ship_id, form.crew(), data["way"], data["override"])


@command(For.GM, priced=True)
def pay_wages(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Done[Any]:
    return actions.pay_wages(viewer, ship_id, **valid(TermsForm(request.POST)).cleaned_data)


@command(For.GM)
def trade(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Done[Any]:
    data = valid(forms.TradeForm(request.POST, viewer.options.currency)).cleaned_data
    return actions.trade(
        viewer, ship_id, buying=data.pop("way"), from_chest=data.pop("purse"), **data
    )


@command(For.GM, priced=True)
def sell(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Go:
    form = valid(forms.SaleForm(request.POST, viewer.options.currency))
    done = actions.sell_ship(viewer, ship_id, **form.cleaned_data)
    return Go(display.chest_url(viewer, ships.get_ship(viewer, ship_id).party), done)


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
    if viewer.is_gm:
        told = history.events(viewer, subject=party.id, kind=STORY)
        context |= {
            "sharers": display.sharers(viewer, party.id),
            "recent": history.lately(told, 1),
            "forms": forms,
        }
    return Screen("shipyard/chest.html", context)


@command(For.GM)
def adjust_chest(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    data = valid(forms.ChestForm(request.POST, viewer.options.currency)).cleaned_data
    dollars = data["dollars"] if data["way"] else -data["dollars"]
    return purse.adjust_chest(viewer, dollars, data["purpose"], data["override"], data["party"])


@command(For.GM, priced=True)
def divide_loot(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    form = valid(forms.LootForm(request.POST, viewer.options.currency))
    data = form.cleaned_data
    return purse.divide_loot(viewer, data["dollars"], form.shares(), data["party"])
