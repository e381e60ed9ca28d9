"""The rules reference."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns import access
from engine.http import render, to_signin
from weathergage.rulebook.charts import CHARTS
from weathergage.rulebook.live import SiteTables
from weathergage.rulebook.text import chapters


@require_safe
@never_cache
def rulebook(request: HttpRequest) -> HttpResponse:
    if not (request.user.is_authenticated or access.memberships(request).exists()):
        return to_signin(request)
    context = {
        "chapters": chapters(),
        "charts": CHARTS,
        "tables": SiteTables(),
        "back": _way_back(request),
        "is_admin": request.user.is_staff,
    }
    return render(request, "weathergage/rules.html", context)


def _way_back(request: HttpRequest) -> tuple[str, str]:
    """The page that the reader came from, or else their only campaign, or else the home page."""
    came_from = request.headers.get("Referer", "").partition(request.get_host())[2]
    seats = access.memberships(request).filter(campaign__deleted=None)
    homes = {reverse("campaign", args=[seat.campaign_id]): seat.campaign.name for seat in seats}
    for home, name in homes.items():
        if came_from.startswith(home):
            return came_from, name
    return homes.popitem() if len(homes) == 1 else (reverse("home"), "All campaigns")
