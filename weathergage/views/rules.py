"""The rules reference: a campaign's own, or else the site's."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns import access
from campaigns.viewer import Viewer
from engine.http import came_from, render, to_signin
from engine.screens import page
from engine.viewer import For
from tables.in_play import site_tables, site_tables_cached
from weathergage.rulebook.charts import CHARTS
from weathergage.rulebook.live import Reference
from weathergage.rulebook.text import chapters


@require_safe
@never_cache
def rulebook(request: HttpRequest) -> HttpResponse:
    """Of the campaign that the reader came from, or of their only one. An admin gets the site's."""
    seats, is_admin = list(access.memberships(request)), request.user.is_staff
    if not (request.user.is_authenticated or seats):
        return to_signin(request)
    homes = {
        reverse("campaign", args=[it.campaign_id]): it for it in seats if not it.campaign.deleted
    }
    here = [seat for home, seat in homes.items() if _came_from(request).startswith(home)]
    if not here and len(homes) == 1 and not is_admin:
        here = list(homes.values())
    if viewer := here and access.find_viewer(request, here[0].campaign_id):
        return _campaigns_own(request, viewer)
    is_gm = is_admin or not seats or any(seat.is_gm for seat in seats)
    tables = site_tables_cached(seats[0].campaign) if seats else site_tables()
    reference = Reference(tables, None, is_gm=is_gm, is_admin=is_admin)
    others = [(f"{home}rules/", seat.campaign.name) for home, seat in homes.items()]
    return _render(request, reference, (reverse("home"), "All campaigns"), others)


@page(For.MEMBERS)
def campaign_rules(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _campaigns_own(request, viewer)


def _campaigns_own(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    is_admin = viewer.is_gm and request.user.is_staff
    reference = Reference(viewer.tables, viewer, is_gm=viewer.is_gm, is_admin=is_admin)
    home, origin = viewer.url("campaign"), _came_from(request)
    back = origin if origin.startswith(home) else home
    return _render(request, reference, (back, viewer.campaign.name), [])


def _came_from(request: HttpRequest) -> str:
    origin = came_from(request)
    ours = origin.netloc == request.get_host()
    return origin._replace(scheme="", netloc="").geturl() if ours else ""


def _render(
    request: HttpRequest, tables: Reference, back: tuple[str, str], others: list[tuple[str, str]]
) -> HttpResponse:
    context = {"chapters": chapters(), "charts": CHARTS, "tables": tables, "back": back}
    return render(request, "weathergage/rules.html", context | {"campaigns": others})
