"""A campaign's members. These are not play, so Undo passes them by."""

from collections.abc import Collection
from uuid import UUID, uuid4

from django.contrib.auth.models import User
from django.db import transaction

from campaigns import links
from campaigns.actions.options import saved_form
from campaigns.models import Campaign, Link, Member, PartyRow
from campaigns.rules.options import Options
from campaigns.rules.party import FIRST_PARTY, UNNAMED, Party
from campaigns.viewer import Viewer
from engine.actions import snapshots
from engine.core.names import NAME_LENGTH, named
from engine.core.state import Refusal
from engine.transactions import locked

MAX_MEMBERS = 100


@transaction.atomic
def create_campaign(user: User, name: str, options: Options | None = None) -> Viewer:
    """A new campaign, as seen by its first GM."""
    saved = saved_form(options or Options())
    campaign = Campaign.objects.create(name=name, saved_options=saved)
    snapshots.save(
        campaign, [snapshots.Change(PartyRow, FIRST_PARTY, None, Party(FIRST_PARTY, UNNAMED))]
    )
    called = (user.first_name or user.get_username())[:NAME_LENGTH]
    links.issue(Link.Kind.INVITATION, campaign=campaign)
    owner = campaign.members.create(user=user, name=called, is_gm=True, is_owner=True)
    return Viewer(campaign, owner)


def join(
    campaign: Campaign, name: str, user: User | None = None, seat_key: UUID | None = None
) -> Member:
    """Whoever has the `seat_key` already is the same person, who has sent the form again."""
    with locked(campaign):
        members = list(campaign.members.all())
        for member in members:
            if member.seat_key == seat_key or (user and member.user_id == user.pk):
                return member
        if len(members) >= MAX_MEMBERS:
            raise Refusal(f"This campaign is full: it has {MAX_MEMBERS} members.")
        if twin := named(members, name):
            raise Refusal(
                f"{twin.name} is already at this table. If that is you, ask the GM for a new link; "
                "if not, choose another name."
            )
        return campaign.members.create(name=name, user=user, seat_key=seat_key or uuid4())


def renew_invitation(viewer: Viewer) -> None:
    with locked(viewer.campaign) as campaign:
        links.issue(Link.Kind.INVITATION, campaign=campaign)


def close_invitation(viewer: Viewer) -> None:
    with locked(viewer.campaign) as campaign:
        links.revoke(kind=Link.Kind.INVITATION, campaign=campaign)


def issue_seat_link(viewer: Viewer, member_id: UUID, *, sign_out: bool = False) -> Link:
    """A link for one new device. With `sign_out`, those that came in by earlier links are out."""
    with locked(viewer.campaign) as campaign:
        member = _member(campaign, member_id)
        # Otherwise a GM could keep a way in to another's seat, against the day of their removal.
        if member.is_gm and member != viewer.member:
            require_owner(viewer, "make a link to another GM's seat")
        if member.user and not member.user.is_active:
            raise Refusal(f"{member.name}'s account is shut.")
        if sign_out:
            _sign_out(member)
        return links.issue(Link.Kind.SEAT, member=member, campaign=campaign)


def spend_link(link: Link) -> bool:
    """Whether this is the first use of it. The GM's screen follows, and takes its code down."""
    if link.campaign is None:
        return bool(link.delete()[0])
    with locked(link.campaign):
        return bool(link.delete()[0])


def _sign_out(member: Member) -> None:
    member.seat_key = uuid4()
    member.save(update_fields=["seat_key"])
    links.revoke(member=member)


def end_borrowed_access(
    instance: User, update_fields: Collection[str] | None, raw: bool, **_: object
) -> None:
    """When an account is shut or its password changes, the access that came from it ends too."""
    # Django saves the password alone only to strengthen its hash.
    if raw or (update_fields and "is_active" not in update_fields):
        return
    saved = User.objects.filter(pk=instance.pk).first()
    shut = saved is not None and saved.is_active and not instance.is_active
    if saved is None or not (shut or saved.password != instance.password):
        return
    links.revoke(user=saved)
    for member in Member.objects.filter(user=saved).select_related("campaign"):
        with locked(member.campaign) as campaign:
            _sign_out(member)
            if member.is_gm:
                _withdraw_seat_links(campaign)
            if shut:
                _renew_open_invitation(campaign)


def hand_on(viewer: Viewer, member_id: UUID) -> Member:
    with locked(viewer.campaign) as campaign:
        require_owner(viewer, "hand it on")
        heir = _member(campaign, member_id)
        if not heir.is_gm or heir.is_owner:
            raise Refusal("The campaign can be handed on only to another GM.")
        make_owner(heir)
        return heir


def make_owner(heir: Member) -> None:
    """Others may have seen a link to the heir's seat, so it stops working."""
    Member.objects.filter(campaign_id=heir.campaign_id).update(is_owner=False)
    Member.objects.filter(pk=heir.pk).update(is_owner=True, is_gm=True)
    links.revoke(member=heir)


def require_owner(viewer: Viewer, deed: str) -> None:
    owner = viewer.campaign.members.get(is_owner=True)
    if owner != viewer.member:
        raise Refusal(f"{owner.name} owns the campaign, so only they can {deed}.")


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
        _renew_open_invitation(campaign)


def _renew_open_invitation(campaign: Campaign) -> None:
    if Link.objects.filter(kind=Link.Kind.INVITATION, campaign=campaign).exists():
        links.issue(Link.Kind.INVITATION, campaign=campaign)


def _member(campaign: Campaign, member_id: UUID) -> Member:
    member = campaign.members.filter(uid=member_id).first()
    if member is None:
        raise Refusal("That member is not in this campaign, or not any more.")
    return member


def _stand_down(leaving: Member) -> None:
    if leaving.is_owner:
        raise Refusal(
            f"A campaign needs a GM who owns it, and that is {leaving.name}. "
            "They must hand it on first."
        )
    if leaving.is_gm:
        _withdraw_seat_links(leaving.campaign)


def _withdraw_seat_links(campaign: Campaign) -> None:
    """Any link that is still unused may have been made by a GM who is no longer trusted."""
    links.revoke(kind=Link.Kind.SEAT, campaign=campaign)
