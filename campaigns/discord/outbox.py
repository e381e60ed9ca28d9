"""What waits to be posted. A request only writes it down, and `deliver` sends it afterwards."""

from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from campaigns.discord import protocol
from campaigns.discord.protocol import Reply, Verdict
from campaigns.models import Campaign, Post, Webhook
from campaigns.viewer import Viewer
from engine.core.state import Refusal
from engine.models import Event
from engine.models.stamps import by_stamp
from engine.transactions import locked

MAX_WAITING = 200
MAX_KEPT = 30
MAX_SHOWN = 8
# Seconds before each further try, when Discord cannot be reached.
RETRIES = (5, 30, 120, 600, 3600)
# Longer than one post can take, and so how long a post waits if its sender is killed.
LEASE = timedelta(seconds=4 * protocol.TIMEOUT_SECONDS)
REPEAT = timedelta(seconds=30)
WAITING, SENT, FAILED = Post.State.WAITING, Post.State.SENT, Post.State.FAILED


class Channel(NamedTuple):
    """A webhook as a GM sees it, with no address. `posts` are the latest, and any that failed."""

    headlines: bool
    turns: bool
    fault: str
    posts: list[Post]

    @property
    def failed(self) -> bool:
        return any(post.state == FAILED for post in self.posts)


def channel(viewer: Viewer) -> Channel | None:
    found = Webhook.objects.filter(pk=viewer.campaign.pk).values_list("headlines", "turns", "fault")
    if not (viewer.is_gm and (row := found.first())):
        return None
    posts = Post.objects.filter(webhook_id=viewer.campaign.pk).defer("text").order_by("-pk")
    return Channel(*row, [it for n, it in enumerate(posts) if n < MAX_SHOWN or it.state == FAILED])


@by_stamp(Webhook)
def disowned(campaign: Campaign) -> str:
    """Why nothing can be posted, if Discord has said so."""
    return Webhook.objects.filter(pk=campaign.pk).values_list("fault", flat=True).first() or ""


def set_webhook(viewer: Viewer, typed: str, *, headlines: bool, turns: bool) -> None:
    """With no address typed, it keeps the one that it has. What is past is never a headline."""
    address = protocol.read_address(typed) if typed else ""
    with locked(viewer.campaign) as campaign:
        hook = Webhook.objects.filter(pk=campaign.pk).first() or Webhook(campaign=campaign)
        if not (address or hook.address):
            raise Refusal("Paste the webhook's address.", "address")
        if address or not hook.headlines:
            events = Event.objects.filter(campaign=campaign).order_by("-id")
            hook.seen_event = events.values_list("id", flat=True).first() or 0
        if address and address != hook.address:
            hook.address, hook.not_before, hook.waits = address, timezone.now(), []
        hook.headlines, hook.turns, hook.fault = headlines, turns, "" if address else hook.fault
        # A sender may have taken its turn since this was read.
        hook.save(update_fields=None if address else ["headlines", "turns", "seen_event"])
        campaign.restamp(Webhook)


def remove_webhook(viewer: Viewer) -> None:
    with locked(viewer.campaign) as campaign:
        Webhook.objects.filter(pk=campaign.pk).delete()
        campaign.restamp(Webhook)


def post(viewer: Viewer, label: str, markdown: str) -> None:
    with locked(viewer.campaign) as campaign:
        hook, first = _working(campaign), protocol.in_messages(markdown)[0]
        if hook.posts.filter(text=first, made__gt=timezone.now() - REPEAT).exclude(state=FAILED):
            raise Refusal("That has just been posted.")
        if not enqueue(hook, label, markdown, asked=True):
            raise Refusal(f"{MAX_WAITING} posts are waiting for Discord already.")


def try_again(viewer: Viewer) -> None:
    with locked(viewer.campaign) as campaign:
        _working(campaign).posts.filter(state=FAILED).update(state=WAITING, tries=0, fault="")


def forget_failed(viewer: Viewer) -> None:
    with locked(viewer.campaign) as campaign:
        Post.objects.filter(webhook_id=campaign.pk, state=FAILED).delete()


def _working(campaign: Campaign) -> Webhook:
    hook = Webhook.objects.filter(pk=campaign.pk).first()
    if hook is None or hook.fault:
        cause = hook.fault if hook else "This campaign has no Discord webhook."
        raise Refusal(f"{cause} Set one in the campaign's options.")
    return hook


def enqueue(
    hook: Webhook, label: str, markdown: str, *, asked: bool = False, step: int | None = None
) -> bool:
    """False if too much is waiting already."""
    if hook.posts.filter(state=WAITING).count() >= MAX_WAITING:
        return False
    parts = protocol.in_messages(markdown)
    labels = [f"{label}, {n} of {len(parts)}" for n in range(1, len(parts) + 1)]
    for each, text in zip(labels if len(parts) > 1 else [label], parts, strict=True):
        hook.posts.create(label=each, text=text, asked=asked, step=step)
    for state, most in ((SENT, MAX_KEPT), (FAILED, MAX_WAITING)):
        old = hook.posts.filter(state=state).order_by("-pk").values_list("pk", flat=True)[most:]
        hook.posts.filter(pk__in=list(old)).delete()
    return True


def deliver(campaign_id: int) -> None:
    """Send a campaign's posts in order, until none waits or it must. Any process may call it."""
    hooks = Webhook.objects.filter(pk=campaign_id, fault="")
    waiting = Post.objects.filter(webhook_id=campaign_id, state=WAITING).order_by("pk")
    while hooks.filter(not_before__lte=timezone.now()).update(not_before=timezone.now() + LEASE):
        if (first := waiting.select_related("webhook__campaign").first()) is None:
            hooks.update(not_before=timezone.now())
            return
        if first.step and not Event.objects.filter(step_id=first.step, undone=False).exists():
            first.delete()
            hooks.update(not_before=timezone.now())
        else:
            _record(first, protocol.send(first.webhook.address, first.text))


def _record(sent: Post, reply: Reply) -> None:
    """A GM's screens follow what they asked for, and whatever goes wrong."""
    hook, wait, state = sent.webhook, reply.wait, WAITING
    if reply.verdict is Verdict.SENT:
        state = SENT
    elif reply.verdict is Verdict.UNREACHABLE and sent.tries < len(RETRIES):
        wait = RETRIES[sent.tries]
    elif reply.verdict is not Verdict.LIMITED:
        state = FAILED
    with locked(hook.campaign) if sent.asked or reply.fault else transaction.atomic():
        # The GM may have set another address meanwhile, which this reply says nothing of.
        same = Webhook.objects.filter(pk=hook.pk, address=hook.address)
        if not same.update(not_before=timezone.now() + timedelta(seconds=wait)) and state != SENT:
            return
        tries = F("tries") + int(reply.verdict is Verdict.UNREACHABLE)
        Post.objects.filter(pk=sent.pk).update(state=state, fault=reply.fault, tries=tries)
        if reply.verdict is Verdict.DISOWNED:
            same.update(fault=reply.fault)
            hook.campaign.restamp(Webhook)
            hook.posts.filter(state=WAITING).update(state=FAILED, fault=reply.fault)
        if state == FAILED:
            told = f"A post to Discord failed. {reply.fault} See the campaign's options."
            hook.campaign.members.filter(is_gm=True).update(notice=told, noticed=timezone.now())
