"""How large a request may be. Neither uvicorn nor Django limits an uploaded file."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse

from campaigns import access
from weathergage import errors
from weathergage.backup.archive import MAX_UNPACKED, MB

MAX_IN_A_FORM = 2 * MB
# Above a chart's own limit, so that its form can refuse a near miss beside the field.
MAX_IN_AN_UPLOAD = 32 * MB

Respond = Callable[[HttpRequest], HttpResponseBase]


def limit_size(respond: Respond) -> Respond:
    """Django reads no more than the stated length, so a body can be refused unread."""

    def limited(request: HttpRequest) -> HttpResponseBase:
        stated = request.META.get("CONTENT_LENGTH", "")
        size = int(stated) if stated.isdecimal() else 0
        if size > MAX_IN_A_FORM and size > (most := _most(request)):
            return errors.too_large(request, size / MB, most // MB)
        return respond(request)

    return limited


def _most(request: HttpRequest) -> int:
    if request.content_type != "multipart/form-data" or not access.is_signed_in(request):
        return MAX_IN_A_FORM
    if request.path == reverse("import_campaign") and request.user.is_authenticated:
        return MAX_UNPACKED
    return MAX_IN_AN_UPLOAD
