"""The pages outside any campaign."""

from http import HTTPStatus

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from campaigns.models import Campaign


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        Campaign.objects.exists()
    except Error:
        connection.close()
        status = HTTPStatus.SERVICE_UNAVAILABLE
        return HttpResponse("The database does not answer.\n", "text/plain", status)
    return HttpResponse("ok\n", "text/plain")
