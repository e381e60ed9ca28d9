"""Keeping a person signed in for as long as they keep playing."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

RENEWED = "renewed"

Respond = Callable[[HttpRequest], HttpResponseBase]


def renew_session(respond: Respond) -> Respond:
    """Django renews a session when it changes, so change each one that is in use once a day."""

    def renewing(request: HttpRequest) -> HttpResponseBase:
        response, session = respond(request), request.session
        today = timezone.now().date().isoformat()
        # After a server error, the session may be what could not be read.
        in_use = session.accessed and response.status_code < 500 and session.keys()
        if in_use and session.get(RENEWED) != today:
            session[RENEWED] = today
        return response

    return renewing
