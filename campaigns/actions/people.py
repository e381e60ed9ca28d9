"""A campaign's members and options. These are not play, so Undo passes them by."""

from uuid import UUID, uuid4

import msgspec
from django.contrib.auth.models import User
from django.db import transaction

from campaigns import links
from campaigns.journal import images, locked
from campaigns.journal.act import Stale
from campaigns.models import Campaign, Link, Member, PartyRow
from campaigns.models.people import NAME_LENGTH
from campaigns.rules.options import Options
from campaigns.rules.party import PARTY, Party
from campaigns.rules.state import Refusal
from campaigns.viewer import Viewer

MOST_MEMBERS = 100


@transaction.atomic
def found_campaign(user: User, name: str, options: Options | None = None) -> Viewer:
    """A new campaign, as seen by its first GM."""
    saved = msgspec.json.encode(options or Options()).decode()
    campaign = Campaign.objects.create(name=name, saved_options=saved)
    images.write(campaign, [images.Change(PartyRow, PARTY, None, Party(PARTY, "The party"))])
    called = (user.first_name or user.get_username())[:NAME_LENGTH]
    links.issue(Link.Kind.INVITATION, campaign=campaign)
    return Viewer(campaign, campaign.members.create(user=user, name=called, is_gm=True))


def set_options(viewer: Viewer, name: str, options: Options) -> None:
    with locked(viewer.campaign) as campaign:
        if viewer.seen is not None and campaign.options_version > viewer.seen:
            raise Stale
        campaign.name = name
        campaign.saved_options = msgspec.json.encode(options).decode()
        campaign.options_version = campaign.revision
        campaign.save(update_fields=["name", "saved_options", "options_version"])


def join(campaign: Campaign, name: str, user: User | None = None) -> Member:
    with locked(campaign):
        names = [each.casefold() for each in campaign.members.values_list("name", flat=True)]
        if len(names) >= MOST_MEMBERS:
            raise Refusal(f"This campaign is full: it has {MOST_MEMBERS} members.")
        if name.casefold() in names:
            raise Refusal(
                f"{name} is already at this table. If that is you, ask the GM for a new link; "
                "if not, choose another name."
            )
        return campaign.members.create(name=name, user=user)


def renew_invitation(viewer: Viewer) -> None:
    with locked(viewer.campaign) as campaign:
        links.issue(Link.Kind.INVITATION, campaign=campaign)


def close_invitation(viewer: Viewer) -> None:
    with locked(viewer.campaign) as campaign:
        Link.objects.filter(kind=Link.Kind.INVITATION, campaign=campaign).delete()


def issue_seat_link(viewer: Viewer, member_id: UUID) -> None:
    with locked(viewer.campaign) as campaign:
        links.issue(Link.Kind.SEAT, member=_member(campaign, member_id), campaign=campaign)


def sign_out_member(viewer: Viewer, member_id: UUID) -> None:
    """Revoke a member's link, and the seat of every browser that came in by one."""
    with locked(viewer.campaign) as campaign:
        member = _member(campaign, member_id)
        if member == viewer.member and not member.user_id:
            raise Refusal("That would lock you out. Have another GM do it.")
        member.seat_key = uuid4()
        member.save(update_fields=["seat_key"])
        Link.objects.filter(member=member).delete()


def set_gm(viewer: Viewer, member_id: UUID, is_gm: bool) -> None:
    with locked(viewer.campaign) as campaign:
        member = _member(campaign, member_id)
        if not is_gm:
            _stand_down(member)
        member.is_gm = is_gm
        member.save(update_fields=["is_gm"])


def remove_member(viewer: Viewer, member_id: UUID) -> None:
    """Their characters stay, free to be claimed. The invitation that they know stops working."""
    with locked(viewer.campaign) as campaign:
        member = _member(campaign, member_id)
        _stand_down(member)
        member.delete()
        if Link.objects.filter(kind=Link.Kind.INVITATION, campaign=campaign).exists():
            links.issue(Link.Kind.INVITATION, campaign=campaign)


def _member(campaign: Campaign, member_id: UUID) -> Member:
    member = campaign.members.filter(uid=member_id).first()
    if member is None:
        raise Refusal("That member is not in this campaign, or not any more.")
    return member


def _stand_down(leaving: Member) -> None:
    """A GM has seen every member's link, so those stop working when they go."""
    others = Member.objects.filter(campaign_id=leaving.campaign_id).exclude(pk=leaving.pk)
    if not others.filter(is_gm=True).exists():
        raise Refusal("A campaign needs a GM. Make someone else one first.")
    if leaving.is_gm:
        Link.objects.filter(kind=Link.Kind.SEAT, campaign_id=leaving.campaign_id).delete()
