"""A player's proposal of a deal, of stores or of a route, and the GM's answer."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest

from campaigns.viewer import Viewer
from engine.actions.runner import Done
from engine.screens import command, valid
from engine.viewer import For
from shipyard.actions import motions
from shipyard.forms import market as forms
from shipyard.forms.port import BuyStoresForm


@command(For.MEMBERS)
def propose_deal(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Done[Any]:
    form = valid(forms.DealForm(request.POST))
    return motions.propose_deal(viewer.unquoted(), ship_id, *form.deal())


@command(For.MEMBERS)
def propose_stores(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Done[Any]:
    data = valid(BuyStoresForm(request.POST)).cleaned_data
    return motions.propose_stores(viewer, ship_id, data["days"], data["broadsides"])


@command(For.MEMBERS)
def propose_route(request: HttpRequest, viewer: Viewer, ship_id: UUID) -> Done[Any]:
    place = valid(forms.AtPlaceForm(request.POST)).cleaned_data["place"]
    return motions.propose_route(viewer, ship_id, place)


@command(For.GM)
def carry_purchase(request: HttpRequest, viewer: Viewer, motion_id: UUID) -> Done[Any]:
    return motions.carry_purchase(viewer, motion_id)


@command(For.MEMBERS)
def drop_motion(request: HttpRequest, viewer: Viewer, motion_id: UUID) -> Done[Any]:
    return motions.drop_motion(viewer, motion_id)
