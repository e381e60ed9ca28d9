"""What every command does first, and the address that its links should carry."""

import sqlite3
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from campaigns import links
from campaigns.models import Link
from engine.core.state import Refusal
from tables.loading import load_defaults
from weathergage.backup import backups, databases, locks

DEFAULT_PORT = 8000
UPGRADE_BACKUPS = 5


class SiteCommand(BaseCommand):
    """Ends with a sentence when it is refused, or when a file or the database fails it."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(str(refusal)) from None
        except OSError as error:
            raise CommandError(f"{error.filename or 'A file failed'}: {error.strerror}.") from None
        except (DatabaseError, sqlite3.Error) as error:
            where = connection.settings_dict["NAME"]
            if connection.vendor != "sqlite":
                where = "that DATABASE_URL names"
            cause = str(error).partition("\n")[0].rstrip(".")
            raise CommandError(f"The database {where} cannot be used: {cause}.") from None


def prepare() -> None:
    """Bring the database and the default tables up to date, one process at a time."""
    with locks.in_turn("starting"):
        executor = MigrationExecutor(connection)
        if databases.is_from_the_future(executor.loader):
            raise Refusal(
                "A newer Weather Gage has upgraded this site's database. Install that version, "
                "or restore the backup from before the upgrade."
            )
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            load_defaults()
            return
        if connection.vendor == "sqlite" and executor.loader.applied_migrations:
            backups.keep_one("before-upgrade", UPGRADE_BACKUPS)
        call_command("migrate", verbosity=0, skip_checks=True)


def remember_address(url: str) -> None:
    (settings.DATA_DIR / "address").write_text(url)


def link_url(link: Link) -> str:
    """A link in full, at the address where the server was last started."""
    saved = settings.DATA_DIR / "address"
    last = saved.read_text() if saved.exists() else f"http://127.0.0.1:{DEFAULT_PORT}"
    return (settings.PUBLIC_URL or last) + links.path_of(link)
