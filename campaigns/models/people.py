"""Campaigns, who belongs to them, and the links that let people in."""

import uuid
from functools import cached_property

import msgspec
from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.rules.options import Options
from engine.models import BaseCampaign, BaseMember


class Campaign(BaseCampaign):
    created = models.DateTimeField(default=timezone.now)
    deleted = models.DateTimeField(null=True, blank=True)

    members: "models.Manager[Member]"

    @property
    def asks_dice(self) -> bool:
        return self.options.ask_dice

    @property
    def asks_actors_only(self) -> bool:
        return self.options.ask_pcs_only

    @cached_property
    def options(self) -> Options:
        return msgspec.json.decode(self.saved_options, type=Options)


class Member(BaseMember):
    """A seat at a campaign. It opens to its `user`, and to any browser with its `seat_key`.

    One GM is the campaign's owner.
    """

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True)
    is_owner = models.BooleanField("owner", default=False)
    seat_key = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_each")]


class Link(models.Model):
    """A way in. Only a digest of its token is stored; deleting the row revokes it."""

    class Kind(models.TextChoices):
        FIRST_ACCOUNT = "first account"
        ACCOUNT = "account"
        SEAT = "seat"
        INVITATION = "invitation"
        STORY = "story"

    kind = models.CharField(max_length=20, choices=Kind)
    salt = models.CharField(max_length=64)
    digest = models.CharField(max_length=64, unique=True)
    expires = models.DateTimeField()
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, blank=True)
    member = models.ForeignKey(Member, models.CASCADE, null=True, blank=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.kind} link"
