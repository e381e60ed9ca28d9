"""Locks between a site's processes. Each is released when its process ends, however it ends.

An empty SQLite file serves as a lock file, since its locks work alike on every system.
"""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress

from django.conf import settings
from django.db import Error, connection

from engine.core.state import Refusal

WAIT_SECONDS = 3600
SHARED = "BEGIN; SELECT * FROM sqlite_master"
EXCLUSIVE = "BEGIN EXCLUSIVE"


@contextmanager
def _file_lock(name: str, statement: str, timeout: int = WAIT_SECONDS) -> Iterator[None]:
    path = settings.DATA_DIR / f"{name}.lock"
    with closing(sqlite3.connect(path, timeout=timeout, isolation_level=None)) as lock:
        lock.executescript(f"PRAGMA journal_mode=OFF; {statement}")
        yield


@contextmanager
def exclusive(job: str) -> Iterator[None]:
    """Wait until no other process is doing this job, on any of the site's hosts."""
    if connection.vendor == "sqlite":
        with _file_lock(job, EXCLUSIVE):
            yield
        return
    key = zlib.crc32(job.encode())
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [key])
    try:
        yield
    finally:
        # A connection that has failed has lost its locks already.
        with suppress(Error), connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [key])


def serving() -> AbstractContextManager[None]:
    """Held by every server for as long as it runs."""
    return _file_lock("serving", SHARED)


@contextmanager
def stopped() -> Iterator[None]:
    """Refuse if the site is running, and keep it from starting."""
    running = Refusal("The site is running. Stop every server, then restore.")
    with ExitStack() as held:
        try:
            held.enter_context(_file_lock("serving", EXCLUSIVE, 0))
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
