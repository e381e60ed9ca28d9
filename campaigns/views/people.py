"""A campaign's members."""

from functools import lru_cache
from typing import Any
from uuid import UUID

import segno
from django.conf import settings
from django.http import HttpRequest
from markupsafe import Markup

from campaigns import access, links
from campaigns.actions import people
from campaigns.display import members as display
from campaigns.viewer import Viewer
from engine.actions.runner import Done
from engine.core.state import Refusal
from engine.http import CHOSEN_ORIGIN, site_url, works_only_here
from engine.screens import Screen, command, page
from engine.viewer import For


@page(For.GM)
def members(request: HttpRequest, viewer: Viewer) -> Screen:
    site = site_url(request, "/").rstrip("/")
    context = {
        "people": display.members(viewer),
        "site": site,
        "only_here": works_only_here(site),
        "origins": settings.LAN_ORIGINS,
        "qr_code": _qr_code,
    }
    return Screen("campaigns/members.html", context)


@lru_cache(maxsize=64)
def _qr_code(url: str) -> Markup:
    code = segno.make_qr(url, mask=0)
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code"))


@command(For.GM)
def choose_address(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    origin = request.POST.get("origin", "")
    if origin not in settings.LAN_ORIGINS:
        raise Refusal("This computer no longer has that address.")
    request.session[CHOSEN_ORIGIN] = origin
    return Done(notices=[f"Your links and codes now lead to {origin}."])


@command(For.GM)
def renew_invitation(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    people.renew_invitation(viewer)
    return Done(notices=["This is a new invitation. Any earlier one no longer works."])


@command(For.GM)
def close_invitation(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    people.close_invitation(viewer)
    return Done(notices=["The invitation is closed."])


@command(For.GM)
def seat_link(request: HttpRequest, viewer: Viewer, member_id: UUID) -> Done[Any]:
    return Done(once={member_id.hex: links.path_of(people.issue_seat_link(viewer, member_id))})


@command(For.GM)
def sign_out_member(request: HttpRequest, viewer: Viewer, member_id: UUID) -> Done[Any]:
    link = people.issue_seat_link(viewer, member_id, sign_out=True)
    assert link.member
    if link.member == viewer.member and not link.member.user_id:
        access.take_seat(request, link.member)
    told = f"The devices that came in by {link.member.name}'s links are signed out."
    return Done(notices=[told], once={member_id.hex: links.path_of(link)})


@command(For.GM)
def set_gm(request: HttpRequest, viewer: Viewer, member_id: UUID) -> Done[Any]:
    is_gm = bool(request.POST.get("is_gm"))
    people.set_gm(viewer, member_id, is_gm)
    return Done(notices=[f"They are now a {'GM' if is_gm else 'player'}."])


@command(For.GM)
def hand_on(request: HttpRequest, viewer: Viewer, member_id: UUID) -> Done[Any]:
    return Done(notices=[f"{people.hand_on(viewer, member_id).name} now owns the campaign."])


@command(For.GM)
def remove_member(request: HttpRequest, viewer: Viewer, member_id: UUID) -> Done[Any]:
    people.remove_member(viewer, member_id)
    return Done(notices=["Removed. The invitation that they had no longer works."])


@command(For.MEMBERS)
def preview(request: HttpRequest, viewer: Viewer) -> Done[Any]:
    """View as player, or stop. Open to members, since a previewing GM counts as a player."""
    if not viewer.member.is_gm:
        raise Refusal("That is for the GM.")
    access.set_previewing(request, viewer, bool(request.POST.get("on")))
    return Done()
