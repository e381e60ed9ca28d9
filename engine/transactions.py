"""Writing to a campaign under its lock."""

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.db import transaction
from django.db.models import F

from engine import live
from engine.models.campaigns import BaseCampaign, all_campaigns
from engine.reading import consistent_read

C = TypeVar("C", bound=BaseCampaign)
R = TypeVar("R")


@contextmanager
def locked(campaign: C) -> Iterator[C]:
    """Hold the campaign's write lock, and yield the campaign as it now is.

    Raising the revision is the lock, on any database. It also brings every open screen up to date.
    """
    with transaction.atomic():
        all_campaigns().filter(pk=campaign.pk).update(revision=F("revision") + 1)
        fresh: C = all_campaigns().get(pk=campaign.pk)
        with fresh.saving_once():
            yield fresh
        _announce(fresh)


def write(campaign: C, prepare: Callable[[C], Callable[[], R]]) -> R:
    """Work a change out without the lock, and take the lock only to save it.

    `prepare` gets the campaign at its next revision, only reads, and returns the function that
    saves. If another write lands meanwhile, it runs again with the lock held.
    """
    with consistent_read():
        fresh: C = all_campaigns().get(pk=campaign.pk)
        unchanged = all_campaigns().filter(pk=fresh.pk, revision=fresh.revision)
        fresh.revision += 1
        save = prepare(fresh)
    with transaction.atomic():
        if unchanged.update(revision=fresh.revision):
            _announce(fresh)
            with fresh.saving_once():
                return save()
    with locked(campaign) as fresh:
        return prepare(fresh)()


def _announce(campaign: BaseCampaign) -> None:
    transaction.on_commit(functools.partial(live.announce, campaign.pk, campaign.revision))
