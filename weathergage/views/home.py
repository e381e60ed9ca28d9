"""The pages outside any campaign."""

from http import HTTPStatus

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.db import Error, connection, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from msgspec.structs import replace

from campaigns import access
from campaigns.actions.people import create_campaign
from campaigns.models import Campaign
from campaigns.rules.options import AS_PRINTED, FULL_CAMPAIGN
from engine.core.state import Refusal
from engine.http import error_page, render, to_signin
from engine.screens import flashed
from shipyard.actions.chest import adjust_chest
from weathergage.demo import make_sample
from weathergage.forms import CampaignForm

_RULES = {"printed": AS_PRINTED, "own": replace(FULL_CAMPAIGN, own_world=True)}


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if not access.is_signed_in(request):
        return to_signin(request)
    return _home(request, CampaignForm())


def _home(request: HttpRequest, form: CampaignForm) -> HttpResponse:
    seats = {each.campaign_id: each for each in access.memberships(request).order_by("-campaign")}
    context = {
        "seats": [each for each in seats.values() if not each.campaign.deleted],
        "deleted": [
            each.campaign for each in seats.values() if each.campaign.deleted and each.is_gm
        ],
        "form": form,
        "notices": flashed(request),
    }
    return render(request, "weathergage/home.html", context)


@require_POST
@login_required(redirect_field_name=None)
def create(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form = CampaignForm(request.POST)
    if not form.is_valid():
        return _home(request, form)
    with transaction.atomic():
        rules = _RULES.get(form.cleaned_data["rules"], FULL_CAMPAIGN)
        viewer = create_campaign(request.user, form.cleaned_data["name"], rules)
        if form.cleaned_data["chest"]:
            adjust_chest(viewer, form.cleaned_data["chest"], "The opening chest")
    return redirect(viewer.url("campaign"))


@require_POST
@login_required(redirect_field_name=None)
def sample(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    try:
        return redirect(make_sample(request.user).url("campaign"))
    except Refusal as refusal:
        return error_page(request, HTTPStatus.CONFLICT, "No sample", str(refusal))


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        Campaign.objects.exists()
    except Error:
        connection.close()
        status = HTTPStatus.SERVICE_UNAVAILABLE
        return HttpResponse("The database does not answer.\n", "text/plain", status)
    return HttpResponse("ok\n", "text/plain")
