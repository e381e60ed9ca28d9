"""Getting in: passwords, and the four kinds of link."""

from http import HTTPStatus

from django.contrib import auth
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from campaigns import access, links
from campaigns.actions import people
from campaigns.forms.accounts import FirstAccountForm, JoinForm
from campaigns.models import Campaign, Link
from campaigns.rules.state import Refusal
from campaigns.screens import error_page, render

BACKEND = "django.contrib.auth.backends.ModelBackend"
MAY_SET_PASSWORD = "may_set_password"

signin = LoginView.as_view(template_name="accounts/signin.html", template_engine="jinja2")
form_page = require_http_methods(["GET", "HEAD", "POST"])


@never_cache
@form_page
def open_link(request: HttpRequest, token: str) -> HttpResponse:
    link = links.find(token)
    if link and link.kind == Link.Kind.FIRST_ACCOUNT:
        return _first_account(request, link)
    if link and link.kind == Link.Kind.INVITATION and link.campaign:
        return _join(request, link.campaign)
    if link is None or (link.user and not link.user.is_active):
        return _dead_link(request)
    if link.user:
        auth.login(request, link.user, BACKEND)
    if link.member:
        access.take_seat(request, link.member)
        return redirect("campaign", link.member.campaign_id)
    link.delete()
    request.session[MAY_SET_PASSWORD] = True
    return redirect("password")


def _dead_link(request: HttpRequest) -> HttpResponse:
    advice = "It has expired, or been used or replaced. Ask whoever sent it for a new one."
    return error_page(request, HTTPStatus.NOT_FOUND, "That link no longer works", advice)


def _first_account(request: HttpRequest, link: Link) -> HttpResponse:
    form = FirstAccountForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/first.html", {"form": form})
    with transaction.atomic():
        used, _ = link.delete()
        if not used or User.objects.filter(is_superuser=True).exists():
            return _dead_link(request)
        form.instance.is_staff = form.instance.is_superuser = True
        auth.login(request, form.save(), BACKEND)
    return redirect("home")


def _join(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if access.find_viewer(request, campaign.pk):
        return redirect("campaign", campaign.pk)
    form = JoinForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        user = request.user if isinstance(request.user, User) else None
        try:
            member = people.join(campaign, form.cleaned_data["name"], user)
        except Refusal as refusal:
            form.add_error("name", str(refusal))
        else:
            if user is None:
                access.take_seat(request, member)
            return redirect("campaign", campaign.pk)
    return render(request, "accounts/join.html", {"form": form, "campaign": campaign.name})


@never_cache
@form_page
@login_required
def password(request: HttpRequest) -> HttpResponse:
    """After a sign-in link, the old password is not asked for: it is what was lost."""
    assert isinstance(request.user, User)
    kind = SetPasswordForm if request.session.get(MAY_SET_PASSWORD) else PasswordChangeForm
    form = kind(request.user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/password.html", {"form": form})
    auth.update_session_auth_hash(request, form.save())
    request.session.pop(MAY_SET_PASSWORD, None)
    return redirect("home")
