"""A campaign's history: the steps that Undo works on, and the events that people read.

These rows go only when their campaign does, so no key between them needs to cascade.
"""

from django.conf import settings
from django.db import models
from django.utils import timezone

from engine.core.names import NAME_LENGTH
from engine.models.campaigns import InCampaign


class StepState(models.IntegerChoices):
    IN_FORCE = 0
    UNDONE = 1
    # Undone, and past redoing, since a later step has touched the same things.
    SUPERSEDED = 2


class Step(InCampaign):
    """One finished action, with `snapshots` of what it changed, before and after.

    One that is not `play`, such as a note, has no touches, so nothing depends on it. `undone_at` is
    the revision at which it was undone, which is the same for steps that were undone together.
    """

    state = models.PositiveSmallIntegerField(choices=StepState, default=StepState.IN_FORCE)
    undone_at = models.PositiveBigIntegerField(default=0)
    play = models.BooleanField(default=True)
    label = models.TextField()
    author = models.CharField(max_length=NAME_LENGTH)
    made = models.DateTimeField(default=timezone.now)
    idempotency_key = models.CharField(max_length=32, blank=True)
    snapshots = models.BinaryField()

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "state", "id"], name="step_state"),
            models.Index(fields=["campaign", "state", "undone_at"], name="step_undone"),
            models.Index(fields=["campaign", "idempotency_key"], name="step_key"),
        ]

    def __str__(self) -> str:
        return self.label


class Touch(InCampaign):
    """A step relied on this entity, and perhaps `changed` it. `state` copies the step's.

    A step is `offered` by Undo on the page of its subject, and of each entity that it saved.
    """

    step = models.ForeignKey(Step, models.DO_NOTHING, related_name="touches")
    entity = models.UUIDField()
    changed = models.BooleanField()
    offered = models.BooleanField()
    state = models.PositiveSmallIntegerField(choices=StepState, default=StepState.IN_FORCE)

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "state", "entity", "step"], name="touch_entity")
        ]

    def __str__(self) -> str:
        return f"{self.entity} in step {self.step_id}"


class Event(InCampaign):
    """Something that happened, as a title and lines for each audience.

    `subject` is whose log it belongs in. `player_lines` is empty if all of it is secret.
    `player_search` is the folded text that players read, and `gm_search` the rest. `data` is typed
    by the app that owns the `kind`.
    """

    step = models.ForeignKey(Step, models.DO_NOTHING, related_name="events")
    undone = models.BooleanField(default=False)
    kind = models.CharField(max_length=20)
    subject = models.UUIDField(null=True)
    made = models.DateTimeField(default=timezone.now)
    player_search = models.TextField(blank=True)
    gm_search = models.TextField(blank=True)
    title = models.TextField()
    player_lines = models.TextField(blank=True)
    gm_lines = models.TextField()
    data = models.TextField(blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "id"], name="event_newest"),
            models.Index(fields=["campaign", "subject", "id"], name="event_subject"),
            models.Index(fields=["campaign", "kind", "id"], name="event_kind"),
            models.Index(fields=["campaign", "subject", "kind", "id"], name="event_subject_kind"),
        ]

    def __str__(self) -> str:
        return self.title


class Concern(InCampaign):
    """An event concerned this entity. It is `public` if players knew of the entity at the time."""

    event = models.ForeignKey(Event, models.DO_NOTHING, related_name="concerns")
    entity = models.UUIDField()
    public = models.BooleanField()

    class Meta:
        indexes = [models.Index(fields=["campaign", "entity", "event"], name="concern_entity")]

    def __str__(self) -> str:
        return f"{self.entity} in event {self.event_id}"


class PendingActionRow(models.Model):
    """An action that has stopped at a question. `state` is an `actions.pending.PendingAction`."""

    campaign = models.ForeignKey(settings.CAMPAIGN_MODEL, models.CASCADE, related_name="+")
    state = models.TextField()

    def __str__(self) -> str:
        return f"pending action {self.pk}"


class Replay(models.Model):
    """The action that made the campaign's `last_rolls`, with its dice, ready to be run again."""

    campaign = models.OneToOneField(
        settings.CAMPAIGN_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    step = models.ForeignKey(Step, models.DO_NOTHING, related_name="+")
    action = models.TextField()

    def __str__(self) -> str:
        return f"replay of campaign {self.pk}"
