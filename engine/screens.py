"""The two kinds of view: a page, which shows, and a command, which acts and then shows the page.

One address gives a whole page or, to htmx, only its screen. A command answers with the fresh screen
of the page that it was sent from, so it needs no template of its own.
"""

import functools
import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from http import HTTPStatus
from typing import Any, TypeVar

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import NON_FIELD_ERRORS, PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.template import loader
from django.urls import Resolver404, resolve
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from campaigns import access, display
from campaigns.viewer import Viewer
from engine.actions.context import Stale
from engine.actions.quotes import Quote, Quoted, Requoted
from engine.actions.runner import Done
from engine.core.state import Refusal

F = TypeVar("F", bound=forms.BaseForm)
View = Callable[..., HttpResponseBase]


class For(StrEnum):
    """Who may use an address."""

    GM = "GM"
    MEMBERS = "members"


@dataclass(frozen=True)
class Screen:
    """A page's template and context. A `fragment` is rendered without the campaign's frame."""

    template: str
    context: Mapping[str, Any] = field(default_factory=dict)
    fragment: bool = False
    as_player: bool = False


@dataclass(frozen=True)
class Go:
    """A command's wish to take the browser to another page, and say there what was done."""

    url: str
    done: Done[Any]


@dataclass(frozen=True)
class Notice:
    """A sentence for the user; beside a form's field, if it names one."""

    text: str
    field: str = ""
    refusal: bool = False


class Invalid(Exception):
    """A form did not validate."""

    def __init__(self, form: forms.BaseForm) -> None:
        self.notices = [
            Notice(" ".join(map(str, errors)), "" if name == NON_FIELD_ERRORS else name, True)
            for name, errors in form.errors.items()
        ]


def valid(form: F) -> F:
    """The form, if it is valid. If not, its command ends here, with a message beside each field."""
    if not form.is_valid():
        raise Invalid(form)
    return form


def render(
    request: HttpRequest, template: str, context: Mapping[str, Any], status: int = HTTPStatus.OK
) -> HttpResponse:
    """Render a Jinja template."""
    html = loader.render_to_string(template, context, request, using="jinja2")
    return HttpResponse(html, status=status)


def page(who: For) -> Callable[[Callable[..., Screen | HttpResponseBase]], View]:
    """A campaign's page: `view(request, viewer, ...)` returns a `Screen`, or a file."""

    def decorate(view: Callable[..., Screen | HttpResponseBase]) -> View:
        def show(request: HttpRequest, viewer: Viewer, **ids: Any) -> HttpResponseBase:
            try:
                return _respond(request, viewer, view(request, viewer, **ids))
            except Exception:
                # A write that lands between two of a page's queries can leave them at odds.
                fresh = access.get_viewer(request, viewer.campaign.pk)
                if fresh.campaign.revision == viewer.campaign.revision:
                    raise
                return _respond(request, fresh, view(request, fresh, **ids))

        guarded = require_safe(_guarded(who, view, show))
        guarded.shows = view  # type: ignore[attr-defined]
        return guarded

    return decorate


def command(who: For, *, priced: bool = False) -> Callable[[Callable[..., Done[Any] | Go]], View]:
    """A campaign's command: `view(request, viewer, ...)` validates, and calls one action.

    One that is `priced` can be asked what it would cost, by `quote_for`.
    """

    def decorate(view: Callable[..., Done[Any] | Go]) -> View:
        def obey(request: HttpRequest, viewer: Viewer, **ids: Any) -> HttpResponseBase:
            try:
                outcome = view(request, _with_form(request, viewer), **ids)
            except Invalid as invalid:
                return _back(request, viewer, invalid.notices, HTTPStatus.UNPROCESSABLE_ENTITY)
            except Refusal as refusal:
                return _refused(request, viewer, refusal)
            if isinstance(outcome, Go):
                flash(request, outcome.done)
                return go(request, outcome.url)
            notices = [Notice(text) for text in outcome.notices]
            return _back(request, viewer, notices, HTTPStatus.OK, outcome)

        guarded = require_POST(_guarded(who, view, obey))
        guarded.prices = view if priced else None  # type: ignore[attr-defined]
        return guarded

    return decorate


def quote_for(request: HttpRequest, viewer: Viewer, path: str) -> Quote:
    """Try the command at this address with the fields of the query string, and save nothing."""
    try:
        match = resolve(path)
    except Resolver404:
        raise Http404 from None
    view, ids = getattr(match.func, "prices", None), dict(match.kwargs)
    if view is None or ids.pop("campaign_id") != viewer.campaign.pk:
        raise Http404
    if match.func.who is For.GM and not viewer.is_gm:  # type: ignore[attr-defined]
        raise Http404
    request.POST = request.GET
    try:
        view(request, replace(viewer, quoting=True), **ids)
    except Quoted as quoted:
        return quoted.quote
    raise TypeError(f"{match.view_name} is priced, but calls no action.")


def flash(request: HttpRequest, done: Done[Any]) -> None:
    """Say what was done on the next page that this browser opens."""
    for text in done.notices or filter(None, [" ".join(done.gist)]):
        messages.info(request, text)


def flashed(request: HttpRequest) -> list[Notice]:
    waiting = messages.get_messages(request)
    # Going through none would still send a cookie.
    return [Notice(str(each)) for each in waiting] if waiting else []


def error_page(request: HttpRequest, status: int, heading: str, advice: str) -> HttpResponse:
    return render(request, "engine/error.html", {"heading": heading, "advice": advice}, status)


def go(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if access.is_htmx(request) else redirect(url)


def skipped(request: HttpRequest) -> int:
    """How far back in a list its reader has turned."""
    skip = request.GET.get("skip", "")
    return int(skip) if skip.isdecimal() and len(skip) < 9 else 0


def site_url(request: HttpRequest, path: str) -> str:
    """An address that works from another device."""
    public: str = settings.PUBLIC_URL
    return public + path if public else request.build_absolute_uri(path)


def _guarded(who: For, view: Callable[..., Any], run: View) -> View:
    @never_cache
    @functools.wraps(view)
    def guard(request: HttpRequest, campaign_id: int, **ids: Any) -> HttpResponseBase:
        if not access.is_signed_in(request):
            return access.to_signin(request)
        viewer = access.get_viewer(request, campaign_id)
        if who is For.GM and not viewer.is_gm:
            if viewer.previewing and request.method == "GET":
                return go(request, viewer.url("campaign"))
            raise PermissionDenied("That is for the GM.")
        return run(request, viewer, **ids)

    guard.who = who  # type: ignore[attr-defined]
    return guard


def _with_form(request: HttpRequest, viewer: Viewer) -> Viewer:
    seen = request.POST.get("base_revision", "")
    if not (seen.isdecimal() and len(seen) < 19):
        return viewer
    fields = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    sent = repr((viewer.member.pk, request.path, fields)).encode()
    quote = request.POST.get("quote", "")
    return replace(
        viewer,
        base_revision=int(seen),
        idempotency_key=hashlib.sha256(sent).hexdigest()[:32],
        quote=int(quote) if quote.removeprefix("-").isdecimal() and len(quote) < 30 else 0,
    )


def _refused(request: HttpRequest, viewer: Viewer, refusal: Refusal) -> HttpResponseBase:
    overtaken = isinstance(refusal, Stale | Requoted)
    status = HTTPStatus.CONFLICT if overtaken else HTTPStatus.UNPROCESSABLE_ENTITY
    response = _back(request, viewer, [Notice(str(refusal), refusal.field, True)], status)
    if isinstance(refusal, Requoted):
        response["Quote"] = str(refusal.total)
    return response


def _respond(
    request: HttpRequest,
    viewer: Viewer,
    screen: Screen | HttpResponseBase,
    notices: list[Notice] | None = None,
    status: int = HTTPStatus.OK,
    done: Done[Any] | None = None,
) -> HttpResponseBase:
    if not isinstance(screen, Screen):
        return screen
    if screen.as_player:
        viewer = viewer.as_player()
    context = {"viewer": viewer, "url": viewer.url, "money": viewer.money, **screen.context}
    if not screen.fragment:
        # Django would mask a fresh token for each of a page's dozens of forms.
        context["form_token"] = get_token(request)
        context["frame"] = display.frame(viewer)
        context["partial"] = partial = access.is_htmx(request)
        context["notices"] = (notices or []) if partial else [*flashed(request), *(notices or [])]
        context["gist"] = done.gist if done and not notices else []
        context["once"] = done.once if done else {}
    return render(request, screen.template, context, status)


def _back(
    request: HttpRequest,
    viewer: Viewer,
    notices: list[Notice],
    status: int,
    done: Done[Any] | None = None,
) -> HttpResponseBase:
    """Answer a command with the page that it came from, as that page now stands."""
    home = viewer.url("campaign")
    came_from = access.came_from(request)
    path, query = (
        (came_from.path, came_from.query) if came_from.path.startswith(home) else (home, "")
    )
    if done and not (access.is_htmx(request) or done.once):
        flash(request, done)
        return redirect(f"{path}?{query}" if query else path)
    fresh = access.find_viewer(request, viewer.campaign.pk)
    if fresh is None:
        return go(request, "/")
    screen = _screen_at(request, fresh, path, query)
    if screen is None and done:
        flash(request, done)
        return go(request, home)
    screen = screen or _screen_at(request, fresh, home, "")
    assert screen is not None
    return _respond(request, fresh, screen, notices, status, done)


def _screen_at(request: HttpRequest, viewer: Viewer, path: str, query: str) -> Screen | None:
    """The screen at an address, or None if it is gone or is not this viewer's to see."""
    try:
        match = resolve(path)
    except Resolver404:
        return None
    shows = getattr(match.func, "shows", None)
    if shows is None or (match.func.who is For.GM and not viewer.is_gm):  # type: ignore[attr-defined]
        return None
    request.GET, request.path = QueryDict(query), path
    request.resolver_match = match
    ids = {name: value for name, value in match.kwargs.items() if name != "campaign_id"}
    try:
        screen = shows(request, viewer, **ids)
    except Http404:
        return None
    return screen if isinstance(screen, Screen) and not screen.fragment else None
