"""Campaigns, who belongs to them, and the links that let people in."""

import uuid
from functools import cached_property

import msgspec
from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.rules.options import Options
from engine.core.names import NAME_LENGTH


class Campaign(models.Model):
    """`revision` rises with every write. Entries up to `head` are in force, later ones undone.

    `last_rolls` lists the rolls of the newest entry on which a Benny could still be spent.
    """

    name = models.CharField(max_length=NAME_LENGTH)
    saved_options = models.TextField(default="{}")
    options_version = models.PositiveBigIntegerField(default=0)
    revision = models.PositiveBigIntegerField(default=0)
    head = models.PositiveIntegerField(default=0)
    last_rolls = models.TextField(blank=True, default="")
    created = models.DateTimeField(default=timezone.now)
    deleted = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name

    @cached_property
    def options(self) -> Options:
        return msgspec.json.decode(self.saved_options, type=Options)


class Member(models.Model):
    """A seat at a campaign. It opens to its `user`, and to any browser with its `seat_key`.

    One GM is the campaign's owner. `notice` is the last thing that the member had to be told,
    on whichever screen they have open, and `noticed` is when.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    uid = models.UUIDField(default=uuid.uuid4)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True)
    name = models.CharField(max_length=NAME_LENGTH)
    is_gm = models.BooleanField("GM", default=False)
    is_owner = models.BooleanField("owner", default=False)
    seat_key = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    notice = models.TextField(blank=True, default="")
    noticed = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_each")]

    def __str__(self) -> str:
        return self.name


class Link(models.Model):
    """A way in. Only a digest of its token is stored; deleting the row revokes it."""

    class Kind(models.TextChoices):
        FIRST_ACCOUNT = "first account"
        ACCOUNT = "account"
        SEAT = "seat"
        INVITATION = "invitation"

    kind = models.CharField(max_length=20, choices=Kind)
    salt = models.CharField(max_length=64)
    digest = models.CharField(max_length=64, unique=True)
    expires = models.DateTimeField()
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, blank=True)
    member = models.ForeignKey(Member, models.CASCADE, null=True, blank=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.kind} link"
