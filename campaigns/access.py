"""Who may see a campaign. To anyone else it does not exist."""

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from campaigns.models import Member
from campaigns.viewer import Viewer

SEATS = "seats"
PREVIEWING = "previewing"

_MEMBERS = Member.objects.select_related("campaign")


def is_signed_in(request: HttpRequest) -> bool:
    return bool(request.session.get(SEATS)) or request.user.is_authenticated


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
        member = next(iter(_MEMBERS.filter(seat_key=seat)), None)
    if member is None and request.user.is_authenticated:
        member = next(iter(_MEMBERS.filter(campaign_id=campaign_id, user_id=request.user.pk)), None)
    if member is None or member.campaign.deleted:
        return None
    previewing = member.is_gm and campaign_id in request.session.get(PREVIEWING, ())
    return Viewer(member.campaign, member, previewing)


def set_previewing(request: HttpRequest, viewer: Viewer, previewing: bool) -> None:
    others = [pk for pk in request.session.get(PREVIEWING, ()) if pk != viewer.campaign.pk]
    request.session[PREVIEWING] = [*others, viewer.campaign.pk] if previewing else others
