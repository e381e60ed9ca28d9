"""Who may see a campaign. To anyone else it does not exist."""

from urllib.parse import SplitResult, urlsplit

from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.db import DEFAULT_DB_ALIAS
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from campaigns.models import Campaign, Member
from campaigns.viewer import Viewer
from engine.prepared import columns_of, select

SEATS = "seats"
PREVIEWING = "previewing"
_OF_MEMBER = columns_of(Member)
_OF_CAMPAIGN = [f"campaign__{column}" for column in columns_of(Campaign)]


def is_signed_in(request: HttpRequest) -> bool:
    return bool(request.session.get(SEATS)) or request.user.is_authenticated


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


def take_seat(request: HttpRequest, member: Member) -> None:
    """Let this browser open one membership, and nothing else of its owner's."""
    request.session.cycle_key()
    seats = request.session.get(SEATS, {})
    request.session[SEATS] = seats | {str(member.campaign_id): str(member.seat_key)}


def leave_borrowed_seats(request: HttpRequest, user: User, **_: object) -> None:
    """On signing in, an account's own seat at a campaign replaces one that came from a link."""
    own = set(Member.objects.filter(user=user).values_list("campaign_id", flat=True))
    seats = request.session.get(SEATS, {})
    request.session[SEATS] = {pk: key for pk, key in seats.items() if int(pk) not in own}


def memberships(request: HttpRequest) -> QuerySet[Member]:
    """Every seat that this browser may sit in, deleted campaigns' too."""
    mine = Q(seat_key__in=request.session.get(SEATS, {}).values())
    if request.user.is_authenticated:
        mine |= Q(user=request.user)
    return Member.objects.filter(mine).select_related("campaign")


def linked_seats(request: HttpRequest) -> list[Member]:
    """The seats that this browser has by a link, and that no password would bring back."""
    keys = request.session.get(SEATS, {}).values()
    found = Member.objects.filter(seat_key__in=keys, user=None, campaign__deleted=None)
    return list(found.select_related("campaign"))


def find_viewer(request: HttpRequest, campaign_id: int) -> Viewer | None:
    member = None
    if seat := request.session.get(SEATS, {}).get(str(campaign_id)):
        member = _member(Q(seat_key=seat))
    if member is None and request.user.is_authenticated:
        member = _member(Q(campaign_id=campaign_id, user_id=request.user.pk))
    if member is None or member.campaign.deleted:
        return None
    previewing = member.is_gm and campaign_id in request.session.get(PREVIEWING, ())
    return Viewer(member.campaign, member, previewing)


def _member(where: Q) -> Member | None:
    for row in select(Member, (*_OF_MEMBER, *_OF_CAMPAIGN), where):
        member = Member.from_db(DEFAULT_DB_ALIAS, (), row[: len(_OF_MEMBER)])
        member.campaign = Campaign.from_db(DEFAULT_DB_ALIAS, (), row[len(_OF_MEMBER) :])
        return member
    return None


def get_viewer(request: HttpRequest, campaign_id: int) -> Viewer:
    if viewer := find_viewer(request, campaign_id):
        return viewer
    raise Http404


def set_previewing(request: HttpRequest, viewer: Viewer, previewing: bool) -> None:
    others = [pk for pk in request.session.get(PREVIEWING, ()) if pk != viewer.campaign.pk]
    request.session[PREVIEWING] = [*others, viewer.campaign.pk] if previewing else others
