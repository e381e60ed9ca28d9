"""Commands in a port's market and its tavern."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django.http import HttpRequest

from campaigns.viewer import Viewer
from engine.actions.runner import Done
from engine.screens import Screen, command, page, trial, valid
from engine.viewer import For
from shipyard.actions import company, market
from shipyard.display import ships
from shipyard.display.chest import get_party
from shipyard.display.market import offers
from shipyard.display.outlets import as_seen, open_to
from shipyard.forms import market as forms
from shipyard.queries import quay_at, trading_date
from world.queries.markets import markets, neighbours
from world.rules.markets import untouched


@command(For.MEMBERS)
def deal(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Done[Any]:
    form = valid(forms.DealForm(request.POST))
    if (quote := form.quote()) is not None:
        viewer = replace(viewer, quote=quote)
    return market.deal(viewer, ship_id, *form.deal())


@page(For.MEMBERS)
def deal_quote(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Screen:
    """What the typed tons would cost, and what they would fetch."""
    ship, found = ships.get_ship(viewer, ship_id), {}
    with trial() as tried:
        data = valid(forms.LotForm(request.GET)).cleaned_data
        place = market.market_town(viewer.campaign, ship, data["place"])
        if data["tons"] and ship.party:
            near = open_to(viewer.campaign, ship.party, neighbours(viewer.campaign, place))
            known = markets(viewer.campaign, place.id, *(each.id for each in near))
            held, outlets = known.get(place.id) or untouched(place), as_seen(near, known)
            date, party = trading_date(viewer.campaign, ship), get_party(viewer, ship.party)
            quay = quay_at(viewer.campaign, place, held, ship.party, date)
            found = offers(viewer, ship, party, quay, data["good"], data["tons"], outlets)
    return Screen("shipyard/port/offers.html", {"offers": found, "why": tried.why}, fragment=True)


@command(For.MEMBERS)
def haggle(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Done[Any]:
    data = valid(forms.HaggleForm(request.POST)).cleaned_data
    return market.haggle(viewer, ship_id, data["place"], data["character"])


@command(For.GM)
def allow_trade(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Done[Any]:
    return market.allow_trade(viewer, ship_id)


@command(For.GM)
def rule_price(request: HttpRequest, viewer: Viewer, place_id: UUID) -> Done[Any]:
    data = valid(forms.RulingForm(request.POST, viewer.options.currency)).cleaned_data
    return market.rule_price(viewer, place_id, data.pop("good"), **data)


@command(For.GM)
def load_for_route(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Done[Any]:
    return market.load_for_route(viewer, ship_id)


@command(For.MEMBERS, priced=True)
def give_leave(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Done[Any]:
    return company.give_leave(viewer, ship_id)


@command(For.GM)
def set_mood(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Done[Any]:
    data = valid(forms.MoodForm(request.POST)).cleaned_data
    return company.set_mood(viewer, ship_id, data["mood"], data["reason"])


@command(For.MEMBERS, priced=True)
def release_prisoners(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Done[Any]:
    data = valid(forms.PrisonersForm(request.POST)).cleaned_data
    return company.release_prisoners(viewer, ship_id, **data)
