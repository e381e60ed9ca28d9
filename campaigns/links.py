"""Making and opening the links that let people in."""

import base64
import hashlib
import secrets
from datetime import timedelta
from typing import Any

from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaigns.models import Link

LIFETIMES = {
    Link.Kind.FIRST_ACCOUNT: timedelta(days=1),
    Link.Kind.ACCOUNT: timedelta(days=1),
    Link.Kind.SEAT: timedelta(days=7),
    Link.Kind.INVITATION: timedelta(days=30),
    # It lasts until it is withdrawn.
    Link.Kind.STORY: timedelta(days=36_500),
}


def issue(kind: Link.Kind, **opens: Any) -> Link:
    """A new link to a campaign, member or user, which revokes the last one like it."""
    revoke(kind=kind, **opens)
    link = Link(kind=kind, salt=secrets.token_hex(32), **opens)
    link.digest = _digest(_token(link))
    link.expires = timezone.now() + LIFETIMES[kind]
    link.save()
    return link


def revoke(**opens: Any) -> None:
    Link.objects.filter(**opens).delete()


def standing(kind: Link.Kind) -> Link:
    """The last link of this kind, good for a new lifetime; or a new one, if that is dead."""
    link = Link.objects.filter(kind=kind).first()
    if link is None or find(_token(link)) is None:
        return issue(kind)
    link.expires = timezone.now() + LIFETIMES[kind]
    link.save(update_fields=["expires"])
    return link


def works(link: Link) -> bool:
    """None that was made before the site's secret key changed does."""
    return _digest(_token(link)) == link.digest


def path_of(link: Link) -> str:
    return reverse("shared_story" if link.kind == Link.Kind.STORY else "link", args=[_token(link)])


def find(token: str, *, story: bool = False) -> Link | None:
    """A link to a `story` opens nothing else, and no other link opens a story."""
    links = Link.objects.filter(digest=_digest(token), expires__gt=timezone.now())
    links = (links.filter if story else links.exclude)(kind=Link.Kind.STORY)
    return links.filter(campaign__deleted=None).select_related("campaign", "member", "user").first()


def _token(link: Link) -> str:
    """Made from the secret key, so a GM can show a link again but the database alone cannot."""
    mac = salted_hmac("link", link.salt, algorithm="sha256").digest()
    return base64.urlsafe_b64encode(mac[:24]).decode()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
