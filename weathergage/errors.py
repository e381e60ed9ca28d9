"""Error pages. They read nothing from the database, which may be what failed."""

import errno
import sys
from http import HTTPStatus

from django.contrib.sessions.exceptions import SessionInterrupted
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse

from engine.http import error_page, is_htmx, to_signin


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, SessionInterrupted):
        return _unavailable(request)
    return error_page(
        request,
        HTTPStatus.BAD_REQUEST,
        "That request was refused",
        "It was too large, or came by an address that this site does not answer to.",
    )


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = str(exception) or "You may not do that."
    return error_page(request, HTTPStatus.FORBIDDEN, "Not allowed", advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(
        request,
        HTTPStatus.NOT_FOUND,
        "Page not found",
        "There is nothing at this address, or nothing that you may see. If this device has been "
        "signed out, ask your GM for a new link.",
    )


def too_large(request: HttpRequest, megabytes: float, limit: int) -> HttpResponse:
    return error_page(
        request,
        HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
        "Too large",
        f"That was {megabytes:,.1f} MB, and this address takes no more than {limit} MB. "
        "Nothing was changed.",
    )


def _unavailable(request: HttpRequest) -> HttpResponse:
    return error_page(
        request,
        HTTPStatus.SERVICE_UNAVAILABLE,
        "The site is unavailable",
        "The server's disk is full, or its database does not answer. Nothing is lost or half done. "
        "Tell whoever runs this site, and then try again.",
    )


def _is_full_disk(error: BaseException | None) -> bool:
    return isinstance(error, OSError) and (
        error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        # What `tempfile` says when the disk is full before its first use.
        or "No usable temporary directory" in str(error)
    )


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if isinstance(error, OperationalError | InterfaceError) or _is_full_disk(error):
        return _unavailable(request)
    return error_page(
        request,
        HTTPStatus.INTERNAL_SERVER_ERROR,
        "Something went wrong",
        "The server could not finish that, and left nothing half done. Try again; if it keeps "
        "happening, the server's log names the cause.",
    )


def form_expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    if not request.session.keys() and is_htmx(request):
        return to_signin(request)
    return error_page(
        request,
        HTTPStatus.FORBIDDEN,
        "That form has expired",
        "Nothing was changed. Reload the page and send it again.",
    )


def locked_out(request: HttpRequest, *details: object) -> HttpResponse:
    return error_page(
        request,
        HTTPStatus.TOO_MANY_REQUESTS,
        "Too many tries",
        "Signing in to this account from here is paused. Try again in ten minutes.",
    )
