"""How large a request may be. Neither uvicorn nor Django limits an uploaded file."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse

from campaigns import access
from engine.http import Respond, to_signin
from weathergage import errors, spooling
from weathergage.backup.archive import MAX_UNPACKED, MB

MAX_IN_A_FORM = 2 * MB
# Above a chart's own limit, so that its form can refuse a near miss beside the field.
MAX_IN_AN_UPLOAD = 32 * MB


def limit_size(respond: Respond) -> Respond:
    """Refuse a body by its stated length, unread, and tell `spooling` which ones to accept."""

    def limited(request: HttpRequest) -> HttpResponseBase:
        scope = request.META.get("asgi.scope", {})
        if spooling.DISK_ERROR in scope:
            raise scope[spooling.DISK_ERROR]
        stated = request.META.get("CONTENT_LENGTH", "")
        size = int(stated) if stated.isdecimal() else 0
        if size > MAX_IN_A_FORM and size > (limit := _limit(request)):
            return errors.too_large(request, size / MB, limit // MB)
        if spooling.HEADERS_ONLY not in scope:
            return respond(request)
        # No form that is open to strangers is this large, so they never get to use the disk.
        if not access.is_signed_in(request):
            return to_signin(request)
        return HttpResponse(status=HTTPStatus.CONTINUE)

    return limited


def _limit(request: HttpRequest) -> int:
    if request.content_type != "multipart/form-data" or not access.is_signed_in(request):
        return MAX_IN_A_FORM
    if request.path == reverse("import_campaign") and request.user.is_authenticated:
        return MAX_UNPACKED
    return MAX_IN_AN_UPLOAD
