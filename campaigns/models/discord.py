"""A campaign's Discord webhook, and what is to be posted to it. No campaign file has either."""

from django.db import models
from django.utils import timezone

from campaigns.models.people import Campaign


class Webhook(models.Model):
    """Whoever has its `address` can post in the channel, so no page or log shows that.

    It has a `fault` once Discord has disowned it. `seen_revision`, `seen_event` and `waits` say how
    far the posting of play has got. Nothing is sent until `not_before`, which is how a sender
    keeps other processes off it, and how it waits when it is told to.
    """

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    address = models.TextField()
    headlines = models.BooleanField(default=False)
    turns = models.BooleanField(default=False)
    fault = models.TextField(blank=True)
    seen_revision = models.PositiveBigIntegerField(default=0)
    seen_event = models.PositiveBigIntegerField(default=0)
    waits = models.JSONField(default=list)
    not_before = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"webhook of campaign {self.pk}"


class Post(models.Model):
    """One message. `fault` is why it last failed. The GM `asked` for it, or play brought it.

    A headline tells of a `step`, and is not sent if that is undone first.
    """

    class State(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        FAILED = "failed"

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="posts")
    label = models.TextField()
    text = models.TextField()
    asked = models.BooleanField(default=False)
    step = models.PositiveBigIntegerField(null=True)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    tries = models.PositiveSmallIntegerField(default=0)
    fault = models.TextField(blank=True)
    made = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label
