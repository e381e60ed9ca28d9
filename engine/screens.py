"""The two kinds of view: a page, which shows, and a command, which acts and then shows the page.

One address gives a whole page or, to htmx, only its screen. A command answers with the fresh screen
of the page that it was sent from, so it needs no template of its own.
"""

import functools
import hashlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field, replace
from http import HTTPStatus
from importlib import import_module
from typing import Any, Protocol, TypeVar, cast
from urllib.parse import parse_qsl, urlencode
from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import NON_FIELD_ERRORS, PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase, QueryDict
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.urls import Resolver404, ResolverMatch, resolve
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_POST, require_safe

from engine.actions.pending import set_next_url
from engine.actions.quotes import Quote, Quoted, WrongQuote
from engine.actions.runner import Done
from engine.core.state import Refusal, Stale
from engine.core.words import whole_number
from engine.frame import frame
from engine.http import came_from, go, is_htmx, render, to_signin
from engine.reading import consistent_read
from engine.viewer import BaseViewer, For

F = TypeVar("F", bound=forms.BaseForm)
View = Callable[..., HttpResponseBase]


class Access(Protocol):
    """The module that the setting `ACCESS_MODULE` names, which knows how people sign in."""

    def is_signed_in(self, request: HttpRequest) -> bool: ...

    def find_viewer(self, request: HttpRequest, campaign_id: int) -> BaseViewer | None: ...


@dataclass(frozen=True)
class Screen:
    """A page's template and context. A `fragment` is rendered without the campaign's frame.

    On a page that is `about` an entity, Undo and Redo keep to the steps that concern it.
    """

    template: str
    context: Mapping[str, Any] = field(default_factory=dict)
    about: UUID | None = None
    fragment: bool = False
    as_player: bool = False


@dataclass(frozen=True)
class Go:
    """Take the browser to another page, and say there what was done; unless the action waits."""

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


def page(who: For) -> Callable[[Callable[..., Screen | HttpResponseBase]], View]:
    """A campaign's page: `view(request, viewer, ...)` returns a `Screen`, or a file."""

    def decorate(view: Callable[..., Screen | HttpResponseBase]) -> View:
        def show(request: HttpRequest, viewer: BaseViewer, **ids: Any) -> HttpResponseBase:
            screen = view(request, viewer, **ids)
            return _respond(request, viewer, screen) if isinstance(screen, Screen) else screen

        guarded: Any = require_safe(consistent_read()(_guarded(who, view, show)))
        guarded.shows = view
        return cast(View, guarded)

    return decorate


def command(who: For, *, priced: bool = False) -> Callable[[Callable[..., Done[Any] | Go]], View]:
    """A campaign's command: `view(request, viewer, ...)` validates, and calls one action.

    One that is `priced` can be asked what it would cost, by `quote_for`.
    """

    def decorate(view: Callable[..., Done[Any] | Go]) -> View:
        def run(request: HttpRequest, viewer: BaseViewer, **ids: Any) -> HttpResponseBase:
            try:
                done = view(request, _with_form(request, viewer), **ids)
            except Invalid as invalid:
                return _back(request, viewer, invalid.notices, HTTPStatus.UNPROCESSABLE_ENTITY)
            except Refusal as refusal:
                return _refused(request, viewer, refusal)
            return _finished(request, viewer, done)

        guarded: Any = require_POST(_guarded(who, view, run))
        guarded.prices = view if priced else None
        return cast(View, guarded)

    return decorate


def quote_for(request: HttpRequest, viewer: BaseViewer, path: str) -> Quote:
    """Try the command at this address with the fields of the query string, and save nothing."""
    found = _view_at(viewer, path, "prices")
    if found is None:
        raise Http404
    view, match = found
    request.POST = request.GET
    try:
        view(request, replace(viewer, quoting=True))
    except Quoted as quoted:
        return quoted.quote
    raise TypeError(f"{match.view_name} is priced, but calls no action.")


@dataclass
class Trial:
    why: str = ""


@contextmanager
def trial() -> Iterator[Trial]:
    """For a preview of a form that is still being typed in: a fault is only said, as `why`."""
    tried = Trial()
    try:
        yield tried
    except Invalid as invalid:
        tried.why = invalid.notices[0].text
    except Refusal as refusal:
        tried.why = str(refusal)


def flash(request: HttpRequest, done: Done[Any]) -> None:
    """Say what was done on the next page that this browser opens."""
    for text in done.notices or filter(None, [" ".join(done.gist)]):
        messages.info(request, text)


def flashed(request: HttpRequest) -> list[Notice]:
    waiting = messages.get_messages(request)
    # Going through none would still send a cookie.
    return [Notice(str(each)) for each in waiting] if waiting else []


def own_address(request: HttpRequest, viewer: BaseViewer, path: str, query: str = "") -> str:
    """This address if it is a page of the campaign that still exists, and otherwise its home."""
    fresh = _access().find_viewer(request, viewer.campaign.pk)
    if fresh is None or _screen_at(copy(request), fresh, path, query) is None:
        return viewer.url("campaign")
    return f"{path}?{urlencode(parse_qsl(query))}" if query else path


@functools.cache
def _access() -> Access:
    return cast(Access, import_module(settings.ACCESS_MODULE))


def _guarded(who: For, view: Callable[..., Any], run: View) -> View:
    @functools.wraps(view)
    def guard(request: HttpRequest, campaign_id: int, **ids: Any) -> HttpResponseBase:
        response = respond(request, campaign_id, **ids)
        if not response.has_header("Cache-Control"):
            add_never_cache_headers(response)
        return response

    def respond(request: HttpRequest, campaign_id: int, **ids: Any) -> HttpResponseBase:
        if not _access().is_signed_in(request):
            return to_signin(request)
        viewer = _access().find_viewer(request, campaign_id)
        if viewer is None:
            raise Http404
        if not viewer.may(who):
            if viewer.previewing and request.method == "GET":
                return go(request, viewer.url("campaign"))
            raise PermissionDenied("That is for the GM.")
        return run(request, viewer, **ids)

    guard.who = who  # type: ignore[attr-defined]
    return guard


def _view_at(
    viewer: BaseViewer, path: str, role: str
) -> tuple[Callable[..., Any], ResolverMatch] | None:
    """The view that `shows` or `prices` an address, with its ids, if the viewer may use it."""
    try:
        match = resolve(path)
    except Resolver404:
        return None
    guarded: Any = match.func
    view, ids = getattr(guarded, role, None), dict(match.kwargs)
    if view and ids.pop("campaign_id") == viewer.campaign.pk and viewer.may(guarded.who):
        return functools.partial(view, **ids), match
    return None


def _with_form(request: HttpRequest, viewer: BaseViewer) -> BaseViewer:
    if (revision := whole_number(request.POST.get("base_revision", ""))) is None:
        return viewer
    fields = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    sent = repr((viewer.member.pk, request.path, fields)).encode()
    quote = request.POST.get("quote", "")
    return replace(
        viewer,
        base_revision=revision,
        idempotency_key=hashlib.sha256(sent).hexdigest()[:32],
        quote=int(quote) if quote.removeprefix("-").isdecimal() and len(quote) < 30 else 0,
    )


def _finished(request: HttpRequest, viewer: BaseViewer, done: Done[Any] | Go) -> HttpResponseBase:
    url, done = (done.url, done.done) if isinstance(done, Go) else ("", done)
    response: HttpResponseBase
    if url and not done.waiting:
        flash(request, done)
        response = go(request, url)
    else:
        if url:
            set_next_url(viewer.campaign, done.waiting, url)
        response = _back(request, viewer, [Notice(t) for t in done.notices], HTTPStatus.OK, done)
    # So that a form keeps what was typed in it until the GM says to go on.
    if done.asking_gm or done.cancelled:
        response["Action"] = "cancelled" if done.cancelled else "asking"
    return response


def _refused(request: HttpRequest, viewer: BaseViewer, refusal: Refusal) -> HttpResponseBase:
    overtaken = isinstance(refusal, Stale | WrongQuote)
    status = HTTPStatus.CONFLICT if overtaken else HTTPStatus.UNPROCESSABLE_ENTITY
    response = _back(request, viewer, [Notice(str(refusal), refusal.field, True)], status)
    if isinstance(refusal, WrongQuote):
        response["Quote"] = str(refusal.total)
    return response


def _respond(
    request: HttpRequest,
    viewer: BaseViewer,
    screen: Screen,
    notices: list[Notice] | None = None,
    status: int = HTTPStatus.OK,
    done: Done[Any] | None = None,
) -> HttpResponseBase:
    if screen.as_player:
        viewer = viewer.as_player()
    context = {"viewer": viewer, "url": viewer.url, "money": viewer.money, **screen.context}
    if not screen.fragment:
        # Django would mask a fresh token for each of a page's dozens of forms.
        context["form_token"] = get_token(request)
        context["frame"] = frame(viewer, screen.about)
        context["partial"] = partial = is_htmx(request)
        context["notices"] = (notices or []) if partial else [*flashed(request), *(notices or [])]
        context["gist"] = done.gist if done and not notices else []
        context["once"] = done.once if done else {}
    return render(request, screen.template, context, status)


@consistent_read()
def _back(
    request: HttpRequest,
    viewer: BaseViewer,
    notices: list[Notice],
    status: int,
    done: Done[Any] | None = None,
) -> HttpResponseBase:
    """Answer a command with the page that it came from, as that page now stands."""
    home, origin = viewer.url("campaign"), came_from(request)
    path, query = (origin.path, origin.query) if origin.path.startswith(home) else (home, "")
    if done and not (is_htmx(request) or done.once):
        flash(request, done)
        return redirect(f"{path}?{query}" if query else path)
    fresh = _access().find_viewer(request, viewer.campaign.pk)
    if fresh is None:
        return go(request, "/")
    screen = _screen_at(request, fresh, path, query)
    if screen is None and done:
        flash(request, done)
        return go(request, home)
    screen = screen or _screen_at(request, fresh, home, "")
    assert screen is not None
    return _respond(request, fresh, screen, notices, status, done)


def _screen_at(request: HttpRequest, viewer: BaseViewer, path: str, query: str) -> Screen | None:
    """The screen at an address, or None if it is gone or is not this viewer's to see."""
    found = _view_at(viewer, path, "shows")
    if found is None:
        return None
    shows, request.resolver_match = found
    request.GET, request.path = QueryDict(query), path
    try:
        screen = shows(request, viewer)
    except Http404:
        return None
    return screen if isinstance(screen, Screen) and not screen.fragment else None
