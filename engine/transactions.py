"""Reading at one moment, and writing under a campaign's lock."""

import functools
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.db.models import F

from campaigns.models import Campaign
from engine import live


@contextmanager
def read_snapshot() -> Iterator[None]:
    """Read the site as it is at this moment, while play goes on.

    Django's own transactions would take SQLite's write lock.
    """
    if connection.in_atomic_block:
        yield
        return
    sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED" if sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


@contextmanager
def locked(campaign: Campaign) -> Iterator[Campaign]:
    with transaction.atomic():
        Campaign.objects.filter(pk=campaign.pk).update(revision=F("revision") + 1)
        fresh = Campaign.objects.get(pk=campaign.pk)
        yield fresh
        transaction.on_commit(functools.partial(live.announce, fresh.pk, fresh.revision))
