"""Small helpers for requests and responses, with or without htmx."""

from collections.abc import Callable, Mapping
from http import HTTPStatus
from typing import Any
from urllib.parse import SplitResult, urlsplit

from django import shortcuts
from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from engine.core.words import whole_number

# In the session of a GM whose computer has several addresses.
CHOSEN_ORIGIN = "origin"


def is_htmx(request: HttpRequest) -> bool:
    return bool(HtmxDetails(request))


def came_from(request: HttpRequest) -> SplitResult:
    """The page that a request was sent from, or an empty address."""
    try:
        return urlsplit(HtmxDetails(request).current_url or request.headers.get("Referer", ""))
    except ValueError:
        return urlsplit("")


def to_signin(request: HttpRequest) -> HttpResponse:
    """Send the whole page to the sign-in form, even when only a partial was asked for."""
    if not is_htmx(request):
        return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")
    return HttpResponseClientRedirect(redirect_to_login(came_from(request).path or "/").url)


def go(request: HttpRequest, url: str) -> HttpResponse:
    """Redirect the whole page."""
    return HttpResponseClientRedirect(url) if is_htmx(request) else shortcuts.redirect(url)


def render(
    request: HttpRequest, template: str, context: Mapping[str, Any], status: int = HTTPStatus.OK
) -> HttpResponse:
    """Render a Jinja template."""
    return shortcuts.render(request, template, context, status=status, using="jinja2")


def error_page(request: HttpRequest, status: int, heading: str, advice: str) -> HttpResponse:
    return render(request, "engine/error.html", {"heading": heading, "advice": advice}, status)


def skipped(request: HttpRequest) -> int:
    """How many items of a list its reader has paged past."""
    return whole_number(request.GET.get("skip", "")) or 0


def site_url(request: HttpRequest, path: str) -> str:
    """An address that works from another device."""
    chosen = request.session.get(CHOSEN_ORIGIN)
    public: str = chosen if chosen in settings.LAN_ORIGINS else settings.PUBLIC_URL
    return public + path if public else request.build_absolute_uri(path)


def works_only_here(url: str) -> bool:
    return urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")


def attachment(name: str, ending: str, content_type: str, content: str | bytes) -> HttpResponse:
    """A file to save. Its name is made from people's words."""
    filename = f"{slugify(name, allow_unicode=True)}.{ending}"
    headers = {"Content-Disposition": content_disposition_header(True, filename)}
    return HttpResponse(content, content_type=content_type, headers=headers)


Respond = Callable[[HttpRequest], HttpResponseBase]
