"""The journal's rows. Records and mentions belong to the entry that has their `number`."""

from django.db import models
from django.utils import timezone

from campaigns.models.people import Campaign
from engine.core.names import NAME_LENGTH


class Entry(models.Model):
    """One click's worth of play, with the images that undo and redo it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveIntegerField()
    label = models.TextField()
    author = models.CharField(max_length=NAME_LENGTH)
    made = models.DateTimeField(default=timezone.now)
    receipt = models.CharField(max_length=32, blank=True)
    images = models.BinaryField()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="entry_number")]
        indexes = [models.Index(fields=["campaign", "receipt"], name="entry_receipt")]

    def __str__(self) -> str:
        return self.label


class Record(models.Model):
    """A paragraph of history: a day's sailing, a phase, a line of the ledger.

    `lines` is the GM's telling and `told` the players', which is empty when all of it is secret.
    `data` is typed by the app that owns the `kind`.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=20)
    subject = models.UUIDField(null=True)
    title = models.TextField()
    made = models.DateTimeField(default=timezone.now)
    lines = models.TextField()
    told = models.TextField(blank=True)
    data = models.TextField(blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "number", "id"], name="record_journal"),
            models.Index(fields=["campaign", "subject", "number", "id"], name="record_subject"),
            models.Index(fields=["campaign", "kind", "number", "id"], name="record_kind"),
            models.Index(fields=["campaign", "subject", "kind", "number", "id"], name="record_log"),
        ]

    def __str__(self) -> str:
        return self.title


class Mention(models.Model):
    """An entry changed this piece or spoke of it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveIntegerField()
    subject = models.UUIDField()

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "subject", "number"], name="mention_subject"),
            models.Index(fields=["campaign", "number"], name="mention_entry"),
        ]

    def __str__(self) -> str:
        return f"{self.subject} in entry {self.number}"


class OpenAction(models.Model):
    """An action that stopped at a question. `progress` is a `journal.asking.Progress`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    progress = models.TextField()

    def __str__(self) -> str:
        return f"open action {self.pk}"


class Replay(models.Model):
    """The newest action that had `Campaign.last_rolls`, with its dice, to be run again."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    progress = models.TextField()

    def __str__(self) -> str:
        return f"replay of campaign {self.pk}"
