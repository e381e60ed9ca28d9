"""What every command does first, and the address that its links should carry."""

import sqlite3
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection
from django.db.transaction import TransactionManagementError

from campaigns import links
from campaigns.models import Link
from engine.core.state import Refusal
from tables.loading import load_defaults
from weathergage import __version__
from weathergage.backup import backups, locks, migrating

DEFAULT_PORT = 8000
UPGRADE_BACKUPS = 5


class SiteCommand(BaseCommand):
    """Ends with a sentence when it is refused, or when a file or the database fails it."""

    def get_version(self) -> str:
        return __version__

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(str(refusal)) from refusal
        except OSError as error:
            raise CommandError(f"{error.filename or 'A file failed'}: {error.strerror}.") from None
        except (DatabaseError, sqlite3.Error) as error:
            where = settings.DATABASES["default"]["NAME"]
            if connection.vendor != "sqlite":
                where = "that DATABASE_URL names"
            raise CommandError(f"The database {where} cannot be used: {_cause(error)}.") from None


def prepare() -> None:
    """Bring the database and the default tables up to date, one process at a time."""
    with locks.exclusive("starting"):
        applied = migrating.applied()
        if migrating.is_newer(applied):
            raise Refusal(
                "A newer Weather Gage has upgraded this site's database. Install that version, "
                "or restore the backup from before the upgrade."
            )
        if migrating.installed() <= applied:
            load_defaults()
            return
        if connection.vendor == "sqlite" and applied:
            backups.rotate("before-upgrade", UPGRADE_BACKUPS)
        try:
            with migrating.one_transaction():
                call_command("migrate", verbosity=0)
        except Exception as error:
            raise Refusal(
                f"The database could not be upgraded, so it was left as it was: {_cause(error)}."
            ) from error


def _cause(error: BaseException) -> str:
    # Django goes on using a failed transaction, and that second error hides the first.
    while isinstance(error, TransactionManagementError) and error.__context__:
        error = error.__context__
    return str(error).partition("\n")[0].rstrip(".") or type(error).__name__


def remember_address(url: str) -> None:
    (settings.DATA_DIR / "address").write_text(url)


def link_url(link: Link) -> str:
    """A link in full, at the address where the server was last started."""
    saved = settings.DATA_DIR / "address"
    last = saved.read_text() if saved.exists() else f"http://127.0.0.1:{DEFAULT_PORT}"
    return (settings.PUBLIC_URL or last) + links.path_of(link)
