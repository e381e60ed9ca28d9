"""What the engine needs of a campaign and its members. The game makes them concrete."""

import secrets
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Self

from django.apps import apps
from django.conf import settings
from django.db import models

from engine.core.names import NAME_LENGTH
from engine.reading import moment, writing


class BaseCampaign(models.Model):
    """One saved game. The setting `CAMPAIGN_MODEL` names the concrete model.

    `revision` rises with every write, and `options_version` is its value when the options last
    changed. `last_rolls` lists the rolls that can still be made again. The two flags spare most
    requests a query, and so do the stamps (`stamps.py`).
    """

    name = models.CharField(max_length=NAME_LENGTH)
    saved_options = models.TextField(default="{}")
    options_version = models.PositiveBigIntegerField(default=0)
    revision = models.PositiveBigIntegerField(default=0)
    last_rolls = models.TextField(blank=True, default="")
    has_pending = models.BooleanField(default=False)
    has_redo = models.BooleanField(default=False)
    stamp = models.UUIDField(default=uuid.uuid4, editable=False)
    stamps = models.JSONField(default=dict, editable=False)

    members: "models.Manager[Any]"
    _read_at: object = None
    _unsaved: set[str] | None = None

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @classmethod
    def from_db(cls, *arguments: Any, **options: Any) -> Self:
        campaign = super().from_db(*arguments, **options)
        campaign._read_at = moment.get()
        return campaign

    @property
    def is_current(self) -> bool:
        """Whether this copy came from the consistent read in progress, so agrees with every row."""
        now = moment.get()
        return now is not None and self._read_at is now and writing.get() is None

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
        if self._unsaved is None:
            self.save(update_fields=changed)
        else:
            self._unsaved.update(changed)

    @contextmanager
    def saving_once(self) -> Iterator[None]:
        """While its lock is held: save every `change` by one query, at the end."""
        self._unsaved = changed = set[str]()
        token = writing.set({})
        try:
            yield
        finally:
            writing.reset(token)
            self._unsaved = None
        self.save(update_fields=changed)

    def stamps_of(self, kinds: Iterable[type[models.Model]]) -> list[object]:
        return [self.stamp, *(self.stamps.get(each.__name__) for each in kinds)]

    def restamp(self, *kinds: type[models.Model]) -> None:
        """Say that its rows of these models have changed."""
        if self._unsaved is None:
            # Without the lock, this copy's `stamps` may be old, and must not be saved again.
            self.change(stamp=uuid.uuid4())
        else:
            drawn = {each.__name__: secrets.token_hex(6) for each in kinds}
            self.change(stamps=self.stamps | drawn)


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
