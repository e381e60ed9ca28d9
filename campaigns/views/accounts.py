"""Signing in and out, and passwords."""

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from campaigns import access
from engine.http import render

MAY_SET_PASSWORD = "may_set_password"

signin = LoginView.as_view(template_name="campaigns/accounts/signin.html", template_engine="jinja2")
form_page = require_http_methods(["GET", "HEAD", "POST"])


@never_cache
@form_page
def signout(request: HttpRequest) -> HttpResponse:
    """A seat that came by a link has no password to get back in with, so this asks first."""
    if request.method != "POST":
        return render(
            request, "campaigns/accounts/signout.html", {"seats": access.linked_seats(request)}
        )
    auth.logout(request)
    return redirect("signin")


@never_cache
@form_page
@login_required
def password(request: HttpRequest) -> HttpResponse:
    """After a sign-in link, the old password is not asked for: it is what was lost."""
    assert isinstance(request.user, User)
    kind = SetPasswordForm if request.session.get(MAY_SET_PASSWORD) else PasswordChangeForm
    form = kind(request.user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "campaigns/accounts/password.html", {"form": form})
    auth.update_session_auth_hash(request, form.save())
    request.session.pop(MAY_SET_PASSWORD, None)
    messages.info(request, "Your password is changed, and your other devices are signed out.")
    return redirect("home")
