"""Locks between a site's processes. Each is released when its process ends, however it ends."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

from django.conf import settings
from django.db import connection, transaction

from engine.core.state import Refusal
from weathergage.data_folder import EXCLUSIVE, file_lock

SHARED = "BEGIN; SELECT * FROM sqlite_master"


def _file_lock(name: str, statement: str, **options: int) -> AbstractContextManager[None]:
    return file_lock(settings.DATA_DIR / f"{name}.lock", statement, **options)


@contextmanager
def exclusive(job: str) -> Iterator[None]:
    """Wait until no other process is doing this job, on any of the site's hosts.

    On PostgreSQL the job is one transaction.
    """
    if connection.vendor == "sqlite":
        with _file_lock(job, EXCLUSIVE):
            yield
        return
    # A session's lock would stay behind on a connection that a pooler hands to someone else.
    with transaction.atomic():
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [zlib.crc32(job.encode())])
        yield


def serving() -> AbstractContextManager[None]:
    """Held by every server for as long as it runs."""
    return _file_lock("serving", SHARED)


@contextmanager
def stopped() -> Iterator[None]:
    """Refuse if the site is running, and keep it from starting."""
    running = Refusal("The site is running. Stop every server, then restore.")
    with ExitStack() as held:
        try:
            held.enter_context(_file_lock("serving", EXCLUSIVE, timeout=0))
        except sqlite3.OperationalError:
            raise running from None
        if connection.vendor != "sqlite" and _other_clients():
            raise running
        yield


def _other_clients() -> bool:
    """A server on another host has a data folder of its own, but shows in the database."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
            "AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
        )
        return cursor.fetchone() is not None
