"""A ship in port."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest

from campaigns.display.company import parties
from campaigns.models import CharacterRow
from campaigns.viewer import Viewer
from engine import history
from engine.actions.runner import Done
from engine.screens import Go, Screen, command, page, valid
from engine.viewer import For
from shipyard.actions import port as actions
from shipyard.actions.calendar import bring_to_date
from shipyard.display import chest as display
from shipyard.display import harbour, ships
from shipyard.display.market import market_card
from shipyard.display.port import dues, idle, tavern
from shipyard.display.sheets import sheet
from shipyard.forms import market as market_forms
from shipyard.forms import port as forms
from shipyard.forms.common import TermsForm
from shipyard.rules.calendar import caught_up
from shipyard.rules.port import USUAL_DAYS, wanting, with_berths_for
from shipyard.views.fleet import sheet_screen
from world.queries.markets import markets, tariff


@page(For.MEMBERS)
def port(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Screen:
    ship, options, campaign = ships.get_ship(viewer, ship_id), viewer.options, viewer.campaign
    if ship.fate or not (viewer.is_gm or (ship.party and options.trade_or_life)):
        return sheet_screen(request, viewer, ship)
    errand = forms.ErrandForm(request.GET) if request.GET else None
    asked = errand.cleaned_data if errand and errand.is_valid() else {}
    behind, everyone, characters = idle(viewer, ship), parties(viewer), CharacterRow.all(campaign)
    billed = caught_up(ship, behind.until) if behind else ship
    place, trading = harbour.port_of(viewer, ship), bool(options.markets and ship.party)
    known = markets(campaign) if place and trading else {}
    market = known.get(place.id) if place else None
    quay, card = harbour.quay_of(viewer, ship, place, market, billed.date), None
    if quay and ship.party:
        party, good = everyone[ship.party], asked.get("good", "")
        card = market_card(viewer, ship, party, quay, known, characters, good)
    yard = tariff(campaign).harbour(place) if place and trading else None
    days, counselled = asked.get("days") or USUAL_DAYS, ship.party and options.trade_or_life
    inn = tavern(viewer, billed, place, market)
    context = {
        "idle": behind,
        "sheet": sheet(viewer, ship, characters),
        "port": place and harbour.port_heading(viewer, ship, place, market),
        "market": card,
        "yard": yard,
        "tavern": inn,
        "recruits": with_berths_for(ship, wanting(ship), inn.hands if inn else None),
        "rights": harbour.rights(viewer, ship, characters),
        "dues": dues(viewer, ship, days, yard),
        "voyage": asked.get("voyage"),
        "parties": everyone,
        "recent": None if counselled else history.lately(history.about(viewer, ship_id), 4),
        "forms": forms,
        "market_forms": market_forms,
        "TermsForm": TermsForm,
    }
    return Screen("shipyard/port.html", context, ship_id)


@command(For.MEMBERS, priced=True)
def repair(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Done[Any]:
    return actions.repair(viewer, ship_id, **valid(forms.RepairForm(request.POST)).cleaned_data)


@command(For.MEMBERS)
def ready_for_sea(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Done[Any]:
    return actions.ready_for_sea(viewer, ship_id)


@command(For.GM)
def catch_up(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Done[Any]:
    return bring_to_date(viewer, ship_id, **valid(forms.CatchUpForm(request.POST)).cleaned_data)


@command(For.GM, priced=True)
def lie_in_port(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Done[Any]:
    form = valid(forms.LieInPortForm(request.POST))
    return actions.lie_in_port(viewer, ship_id, **form.cleaned_data)


@command(For.MEMBERS, priced=True)
def buy_stores(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Done[Any]:
    form = valid(forms.BuyStoresForm(request.POST))
    return actions.buy_stores(viewer, ship_id, **form.cleaned_data)


@command(For.MEMBERS)
def muster(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Done[Any]:
    form = valid(forms.MusterForm(request.POST))
    data = form.cleaned_data
    return actions.muster(viewer, ship_id, form.crew(), data["way"], data["override"])


@command(For.MEMBERS, priced=True)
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
