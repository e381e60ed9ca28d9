"""Keeping a person signed in for as long as they keep playing."""

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

from engine.http import Respond

RENEWED = "renewed"


def renew_session(respond: Respond) -> Respond:
    """Django renews a session when it changes, so change each one that is in use once a day."""

    def renewing(request: HttpRequest) -> HttpResponseBase:
        response, session = respond(request), request.session
        # After a server error, the session may be what could not be read.
        if session.accessed and response.status_code < 500 and session.keys():
            mark_renewed(request)
        return response

    return renewing


def mark_renewed(request: HttpRequest, **_: object) -> None:
    today = timezone.now().date().isoformat()
    if request.session.get(RENEWED) != today:
        request.session[RENEWED] = today
