"""The four kinds of link. Fetching one changes nothing: a button on its page does."""

from http import HTTPStatus
from uuid import UUID

from django.contrib import auth
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import salted_hmac
from django.views.decorators.cache import never_cache

from campaigns import access, links
from campaigns.actions import people
from campaigns.forms.accounts import FirstAccountForm, JoinForm
from campaigns.models import Campaign, Link
from campaigns.views.accounts import MAY_SET_PASSWORD, form_page
from engine.core.state import Refusal
from engine.http import error_page, render

BACKEND = "django.contrib.auth.backends.ModelBackend"


@never_cache
@form_page
def open_link(request: HttpRequest, token: str) -> HttpResponse:
    link = links.find(token)
    if link is None or (link.user and not link.user.is_active):
        return _dead_link(request)
    if link.kind == Link.Kind.FIRST_ACCOUNT:
        return _first_account(request, link)
    if link.kind == Link.Kind.INVITATION and link.campaign:
        return _join(request, link.campaign)
    return _let_in(request, link)


def _dead_link(request: HttpRequest) -> HttpResponse:
    # The first-account form, sent twice: the second finds the account that the first made.
    name, password = (request.POST.get(field) for field in ("username", "password1"))
    if name and password and (user := auth.authenticate(request, username=name, password=password)):
        auth.login(request, user)
        return redirect("home")
    advice = "It has expired, or been used or replaced. Ask whoever sent it for a new one."
    return error_page(request, HTTPStatus.NOT_FOUND, "That link no longer works", advice)


def _let_in(request: HttpRequest, link: Link) -> HttpResponse:
    """A link to an account or to a seat, which works once."""
    member = link.member
    viewer = access.find_viewer(request, member.campaign_id) if member else None
    present = viewer.member if viewer else None
    if member and present == member:
        return redirect("campaign", member.campaign_id)
    # A GM who opens a link to check it must not lose their own seat, nor spend it.
    if request.method != "POST" or (present and present.is_gm):
        return render(request, "campaigns/accounts/link.html", {"link": link, "present": present})
    if not people.spend_link(link):
        return _dead_link(request)
    if link.user:
        auth.login(request, link.user, BACKEND)
    if member:
        access.take_seat(request, member)
        return redirect("campaign", member.campaign_id)
    request.session[MAY_SET_PASSWORD] = True
    return redirect("password")


def _first_account(request: HttpRequest, link: Link) -> HttpResponse:
    form = FirstAccountForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "campaigns/accounts/first.html", {"form": form})
    with transaction.atomic():
        used, _ = link.delete()
        if used and not User.objects.filter(is_superuser=True).exists():
            form.instance.is_staff = form.instance.is_superuser = True
            auth.login(request, form.save(), BACKEND)
            return redirect("home")
    return _dead_link(request)


def _join(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if access.find_viewer(request, campaign.pk):
        return redirect("campaign", campaign.pk)
    form = JoinForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        name, user = form.cleaned_data["name"], request.user
        account = user if isinstance(user, User) else None
        try:
            member = people.join(campaign, name, account, _seat_key(request, name))
        except Refusal as refusal:
            form.add_error("name", str(refusal))
        else:
            if account is None:
                access.take_seat(request, member)
            return redirect("campaign", campaign.pk)
    return render(
        request, "campaigns/accounts/join.html", {"form": form, "campaign": campaign.name}
    )


def _seat_key(request: HttpRequest, name: str) -> UUID | None:
    """The same each time that one copy of the form is sent, since the first reply may be lost."""
    if copy := request.POST.get("csrfmiddlewaretoken"):
        sent = f"{request.path} {copy} {name}"
        return UUID(bytes=salted_hmac("seat", sent, algorithm="sha256").digest()[:16])
    return None
