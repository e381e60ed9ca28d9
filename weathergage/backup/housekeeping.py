"""What a running server does by itself: the daily backup, and removing what has expired."""

import logging
import shutil
import time
from pathlib import Path

from django.contrib.sessions.backends.db import SessionStore
from django.db import connection

from campaigns.models import Campaign
from weathergage.backup import backups, deleting, locks
from weathergage.files import DRAFT
from world.models import Picture
from world.spare_pictures import free_orphans

HOUR = 3600
DAY = 24 * HOUR
DAILY_BACKUPS = 14

logger = logging.getLogger(__name__)


def run_hourly() -> None:
    """Run now, and then every hour until the process ends."""
    while True:
        try:
            run_once()
        except Exception as error:
            logger.error("The daily backup or clean-up failed, and will be tried again: %s", error)
        connection.close()
        time.sleep(HOUR)


def run_once() -> None:
    with locks.exclusive("housekeeping"):
        _remove_old_drafts()
        recent = any(_age(each) < DAY for each in backups.automatic("daily"))
        if connection.vendor == "sqlite" and not recent and Campaign.objects.exists():
            backups.rotate("daily", DAILY_BACKUPS)
        deleting.purge()
        for campaign in Campaign.objects.filter(pk__in=Picture.objects.values("campaign")):
            free_orphans(campaign)
        SessionStore.clear_expired()


def _remove_old_drafts() -> None:
    """Remove what a process left behind when it was stopped in the middle of a backup."""
    for draft in backups.folder().glob(f"{DRAFT}*"):
        if _age(draft) > DAY:
            (shutil.rmtree if draft.is_dir() else Path.unlink)(draft)


def _age(path: Path) -> float:
    return abs(time.time() - path.stat().st_mtime)
