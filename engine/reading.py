"""Reading the database at one moment."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.db import connection, transaction

# An object of its own for each read in progress, by which a row can tell which read it came from.
moment: ContextVar[object | None] = ContextVar("moment", default=None)
# Set while a campaign's lock is held, to what has been read under it.
writing: ContextVar[dict[object, Any] | None] = ContextVar("writing", default=None)


@contextmanager
def consistent_read() -> Iterator[None]:
    """Every query within sees the same moment, and blocks no writer. Nothing within may write.

    `transaction.atomic` will not do, since on SQLite it takes the write lock.
    """
    if moment.get():
        yield
        return
    with _snapshot():
        token = moment.set(object())
        try:
            yield
        finally:
            moment.reset(token)


@contextmanager
def _snapshot() -> Iterator[None]:
    if not transaction.get_autocommit():
        yield
        return
    sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED" if sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
