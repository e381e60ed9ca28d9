"""A campaign's members, and the links that let them in."""

from datetime import datetime
from uuid import UUID

from django.utils import timezone

from campaigns import links
from campaigns.models import Link
from campaigns.viewer import Viewer
from engine.core.state import State


class LinkCard(State, frozen=True):
    path: str
    expires: datetime


class MemberCard(State, frozen=True):
    """`link` is when their unused link expires. The link itself is shown only as it is made."""

    id: UUID
    name: str
    is_gm: bool
    is_owner: bool
    is_me: bool
    link: datetime | None


class Members(State, frozen=True):
    """Links are for GMs alone."""

    members: list[MemberCard]
    invitation: LinkCard | None


def members(viewer: Viewer) -> Members:
    live_links = Link.objects.filter(
        campaign=viewer.campaign, user=None, expires__gt=timezone.now()
    ).exclude(kind=Link.Kind.STORY)
    by_member = {
        link.member_id: link for link in (live_links if viewer.is_gm else ()) if links.works(link)
    }
    invitation = by_member.get(None)
    return Members(
        [
            MemberCard(
                each.uid,
                each.name,
                each.is_gm,
                each.is_owner,
                each == viewer.member,
                by_member[each.pk].expires if each.pk in by_member else None,
            )
            for each in viewer.campaign.members.order_by("-is_gm", "pk")
        ],
        LinkCard(links.path_of(invitation), invitation.expires) if invitation else None,
    )
