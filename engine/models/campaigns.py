"""What the engine needs of a campaign and its members. The game makes them concrete."""

import uuid
from typing import Any

from django.apps import apps
from django.conf import settings
from django.db import models

from engine.core.names import NAME_LENGTH


class BaseCampaign(models.Model):
    """One saved game. The setting `CAMPAIGN_MODEL` names the concrete model.

    `revision` rises with every write, and `options_version` is its value when the options last
    changed. `last_rolls` lists the rolls that can still be made again. The two flags spare most
    requests a query, and so does the `stamp` (`engine.stamps`).
    """

    name = models.CharField(max_length=NAME_LENGTH)
    saved_options = models.TextField(default="{}")
    options_version = models.PositiveBigIntegerField(default=0)
    revision = models.PositiveBigIntegerField(default=0)
    last_rolls = models.TextField(blank=True, default="")
    has_pending = models.BooleanField(default=False)
    has_redo = models.BooleanField(default=False)
    stamp = models.UUIDField(default=uuid.uuid4, editable=False)

    members: "models.Manager[Any]"

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def asks_dice(self) -> bool:
        """Whether people type in real dice, in place of the app rolling."""
        raise NotImplementedError

    @property
    def asks_actors_only(self) -> bool:
        """Whether the app rolls, even so, for all but actors."""
        raise NotImplementedError

    def change(self, **fields: object) -> None:
        """Save those of these fields that differ."""
        changed = [name for name, value in fields.items() if getattr(self, name) != value]
        for name in changed:
            setattr(self, name, fields[name])
        self.save(update_fields=changed)


class BaseMember(models.Model):
    """A person in a campaign: a GM, who reads its secrets, or a player.

    `notice` is the last thing that they had to be told, on whichever screen they have open, and
    `noticed` is when.
    """

    campaign = models.ForeignKey(settings.CAMPAIGN_MODEL, models.CASCADE, related_name="members")
    uid = models.UUIDField(default=uuid.uuid4)
    name = models.CharField(max_length=NAME_LENGTH)
    is_gm = models.BooleanField("GM", default=False)
    notice = models.TextField(blank=True, default="")
    noticed = models.DateTimeField(null=True, blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name


class InCampaign(models.Model):
    """A row that belongs to one campaign. Each subclass indexes that with its own columns."""

    campaign = models.ForeignKey(
        settings.CAMPAIGN_MODEL, models.CASCADE, related_name="+", db_index=False
    )

    class Meta:
        abstract = True


def all_campaigns() -> "models.QuerySet[Any]":
    found: models.QuerySet[Any] = apps.get_model(settings.CAMPAIGN_MODEL).objects.all()
    return found
