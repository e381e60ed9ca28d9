"""A player's proposal to refit a ship, and the GM's answer."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest

from campaigns.viewer import Viewer
from engine.core.state import Refusal
from engine.screens import Go, Screen, command, page, valid
from engine.viewer import For
from shipyard import tables
from shipyard.actions import refit_proposals
from shipyard.display import ships
from shipyard.display import yard as display
from shipyard.forms.common import TermsForm
from shipyard.forms.ships import DeclineForm
from shipyard.models import ProposalRow
from shipyard.rules import plans
from shipyard.rules.plans import build, plan_of


@page(For.MEMBERS)
def proposal(request: HttpRequest, viewer: Viewer, proposal_id: UUID) -> Screen:
    forms = {"TermsForm": TermsForm, "DeclineForm": DeclineForm}
    return Screen("shipyard/proposal.html", _drafted(viewer, proposal_id, []) | forms)


@page(For.GM)
def bill(request: HttpRequest, viewer: Viewer, proposal_id: UUID) -> Screen:
    """The proposal again, less the lines that are ticked to be waived."""
    context = _drafted(viewer, proposal_id, request.GET.getlist("waived")) | {"values": None}
    return Screen("shipyard/draft_reply.html", context, fragment=True)


def _drafted(viewer: Viewer, proposal_id: UUID, waived: list[str]) -> dict[str, Any]:
    found = next(iter(display.proposals(viewer, uid=proposal_id)), None)
    if found is None:
        raise Http404
    ship, catalogue = ships.get_known(viewer, found.ship), tables.catalogue(viewer.tables)
    context: dict[str, Any] = {
        "proposal": found,
        "ship": ships.card(viewer, ship),
        "draft": None,
        "cause": "",
    }
    try:
        after = build(plans.rebased(found, plan_of(ship)), catalogue, ship)
        context["draft"] = display.draft(viewer, ship, after, catalogue.prices, waived)
    except Refusal as refusal:
        context["cause"] = str(refusal)
    return context


@command(For.GM)
def approve(request: HttpRequest, viewer: Viewer, proposal_id: UUID) -> Go:
    found = ProposalRow.find(viewer.campaign, proposal_id)
    done = refit_proposals.approve(viewer, proposal_id, **valid(TermsForm(request.POST)).terms())
    return Go(viewer.url("shipyard:ship", found.ship if found else proposal_id), done)


@command(For.MEMBERS)
def decline(request: HttpRequest, viewer: Viewer, proposal_id: UUID) -> Go:
    done = refit_proposals.decline(
        viewer, proposal_id, valid(DeclineForm(request.POST)).cleaned_data["note"]
    )
    return Go(viewer.url("shipyard:fleet"), done)
