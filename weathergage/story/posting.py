"""Posting play to Discord as it happens.

No action knows of it. A thread of the server reads what has been committed, as a player would,
and keeps its place in the database.
"""

import logging
import threading
import time
from collections.abc import Iterator
from itertools import groupby
from textwrap import shorten

from django.conf import settings
from django.db import Error, connection, transaction
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from battles.display.turns import awaited
from campaigns.discord import outbox
from campaigns.display.markdown import plain
from campaigns.models import CharacterRow, Post, Webhook
from campaigns.rules.characters import Character
from campaigns.viewer import Viewer
from engine import history
from engine.actions.pending import pending_actions
from engine.core.words import listing
from engine.reading import consistent_read
from shipyard.display.motions import motions
from shipyard.display.yard import proposals
from weathergage.story.beats import HEADLINE, WORTH, beats_of, best_first
from weathergage.story.recap import MAX_LINES

LOOK_SECONDS = 0.5
MAX_SENDERS = 8
MAX_EVENTS = 2000
LONGEST_LABEL = 60

logger = logging.getLogger(__name__)


def run_forever() -> None:
    """A slow channel has a thread to itself, so it holds up no other."""
    senders: dict[int, threading.Thread] = {}
    while True:
        senders = {pk: thread for pk, thread in senders.items() if thread.is_alive()}
        try:
            for pk in _with_work():
                if pk not in senders and len(senders) < MAX_SENDERS:
                    senders[pk] = threading.Thread(target=_see_to, args=[pk], daemon=True)
                    senders[pk].start()
        except Error as error:
            logger.debug("Discord's posts cannot be read: %s", error)
            connection.close()
        time.sleep(LOOK_SECONDS)


def _with_work() -> list[int]:
    following = Q(headlines=True) | Q(turns=True)
    behind = following & Q(campaign__revision__gt=F("seen_revision"))
    waiting = Exists(Post.objects.filter(webhook=OuterRef("pk"), state=outbox.WAITING))
    due = behind | Q(waiting, not_before__lte=timezone.now())
    return list(
        Webhook.objects.filter(due, fault="", campaign__deleted=None).values_list("pk", flat=True)
    )


def _see_to(campaign_id: int) -> None:
    try:
        collect(campaign_id)
        outbox.deliver(campaign_id)
    except Exception as error:
        # An error's own words might hold the address.
        logger.error(
            "Posting to Discord failed for campaign %s: %s", campaign_id, type(error).__name__
        )
        time.sleep(outbox.RETRIES[1])
    finally:
        connection.close()


def collect(campaign_id: int) -> None:
    """Write down the posts that play has brought since the last look."""
    with consistent_read():
        hook = Webhook.objects.filter(pk=campaign_id).select_related("campaign").first()
        if hook is None or hook.seen_revision >= hook.campaign.revision:
            return
        viewer = Viewer(hook.campaign, hook.campaign.members.get(is_owner=True)).as_player()
        unseen = history.events(viewer, id__gt=hook.seen_event)
        events = history.paragraphs(unseen, newest=MAX_EVENTS)[::-1] if hook.headlines else []
        waits = dict(_waits(viewer)) if hook.turns else {}
    steps = groupby(events, lambda event: event.step)
    news = [(step, said) for step, its in steps if (said := _headlines(list(its)))][-MAX_LINES:]
    calls = [words for key, words in waits.items() if key not in hook.waits]
    if calls and settings.PUBLIC_URL:
        calls.append(f"<{settings.PUBLIC_URL}{viewer.url('campaign')}>")
    seen = {"seen_event": events[-1].id} if events else {}
    with transaction.atomic():
        # Another process may have got here first.
        ours = Webhook.objects.filter(
            pk=hook.pk, seen_revision=hook.seen_revision, seen_event=hook.seen_event
        )
        if ours.update(seen_revision=hook.campaign.revision, waits=list(waits), **seen):
            for step, said in news:
                label = shorten(said, LONGEST_LABEL, placeholder="…")
                outbox.enqueue(hook, label, "\n".join(map(plain, said.splitlines())), step=step)
            if calls:
                outbox.enqueue(hook, "Waiting for you", "\n".join(calls))


def _headlines(events: list[history.Paragraph]) -> str:
    beats = beats_of(events)
    best = [at for at in best_first(beats) if WORTH[beats[at].kind].first >= HEADLINE][:MAX_LINES]
    return "\n".join(beats[place].text for place in sorted(best))


def _waits(viewer: Viewer) -> Iterator[tuple[str, str]]:
    """Each thing that someone is to do: a key that lasts as long as it does, and its words."""
    players = dict(viewer.campaign.members.filter(is_gm=False).values_list("uid", "name"))

    def call(characters: list[Character], what: str) -> str:
        names = [f"{players[it.player]} ({it.name})" for it in characters if it.player in players]
        return f"**Waiting for you,** {plain(listing(names))}: {plain(what)}" if names else ""

    asking = False
    for each in pending_actions(viewer.campaign).values():
        question = each.question
        public = question.by and not (each.secret or question.secret)
        asked = CharacterRow.all(viewer.campaign, uid=question.by) if public else []
        roll = f"roll {listing(map(str, question.dice))} for " if question.dice else ""
        if words := call(asked, f"{roll}{question.prompt}"):
            asking = True
            yield f"question {each.asked}", words
    for key, characters, what in awaited(viewer):
        if characters is None and not asking:
            yield key, f"**Waiting for the GM:** {plain(what)}"
        elif words := call(characters or [], what):
            yield key, words
    for refit in proposals(viewer):
        yield str(refit.id), f"**Waiting for the GM:** {plain(refit.name)} proposes a refit."
    for motion in motions(viewer):
        proposed = plain(f"{motion.name} proposes to {motion.words}.")
        yield str(motion.id), f"**Waiting for the GM:** {proposed}"
