"""A ship in port, and the party's chest."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest

from campaigns.models import CharacterRow
from campaigns.rules.party import PARTY
from campaigns.viewer import Viewer
from engine import history
from engine.actions.runner import Done
from engine.screens import For, Go, Screen, command, page, valid
from shipyard import tables
from shipyard.actions import chest as purse
from shipyard.actions import port as actions
from shipyard.display import chest as display
from shipyard.display import ships
from shipyard.display.port import USUAL_DAYS, dues
from shipyard.display.sheets import sheet
from shipyard.forms import port as forms
from shipyard.forms.common import TermsForm
from shipyard.views.fleet import sheet_screen


@page(For.GM)
def port(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Screen:
    ship = ships.get_ship(viewer, ship_id)
    if ship.fate:
        return sheet_screen(request, viewer, ship)
    errand = forms.ErrandForm(request.GET)
    asked = errand.cleaned_data if errand.is_valid() else {}
    context = {
        "sheet": sheet(viewer, ship, CharacterRow.all(viewer.campaign, ship=ship_id)),
        "dues": dues(ship, tables.prices(), viewer.options, asked.get("days") or USUAL_DAYS),
        "voyage": asked.get("voyage"),
        "party": display.party(viewer),
        "recent": history.leaf(viewer, history.records(viewer, subject=ship_id), size=4),
        "forms": forms,
        "TermsForm": TermsForm,
    }
    return Screen("shipyard/port.html", context)


@command(For.GM, priced=True)
def repair(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Done[Any]:
    return actions.repair(viewer, ship_id, **valid(forms.RepairForm(request.POST)).cleaned_data)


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
    return Go(viewer.url("shipyard:chest"), actions.sell_ship(viewer, ship_id, **form.cleaned_data))


@page(For.MEMBERS)
def chest(request: HttpRequest, viewer: Viewer) -> Screen:
    context: dict[str, Any] = {
        "party": display.party(viewer),
        "ledger": display.ledger(viewer, request.GET.get("before", "")),
    }
    if viewer.is_gm:
        context |= {
            "sharers": display.sharers(viewer),
            "recent": history.leaf(
                viewer, display.without_ledger(history.records(viewer, subject=PARTY)), size=1
            ),
            "forms": forms,
        }
    return Screen("shipyard/chest.html", context)


@command(For.GM)
def adjust_chest(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    data = valid(forms.ChestForm(request.POST, viewer.options.currency)).cleaned_data
    dollars = data["dollars"] if data["way"] else -data["dollars"]
    return purse.adjust_chest(viewer, dollars, data["purpose"], data["override"])


@command(For.GM, priced=True)
def divide_loot(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    form = valid(forms.LootForm(request.POST, viewer.options.currency))
    return purse.divide_loot(viewer, form.cleaned_data["dollars"], form.shares())
