"""Opening a backup's database, and copying a site from one kind of database to another."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.conf import settings
from django.db import connection, connections, models, transaction

from weathergage.backup import migrating

BACKUP = "backup"
BATCH = 500
# Rows of a megabyte or more are taken one at a time.
BULKY = {"campaigns.picture", "world.picture"}


@contextmanager
def open_backup(folder: Path) -> Iterator[None]:
    """Make the SQLite database in this scratch folder the one that the alias `BACKUP` names."""
    # Settings cannot change while Django runs, so the folder moves to where they point.
    moved = folder.rename(settings.OPEN_BACKUP_DIR)
    try:
        yield
    finally:
        connections[BACKUP].close()
        moved.rename(folder)


def copy_site(source: str, target: str) -> None:
    """Give the empty `target` the source's tables, as its migrations left them, and every row."""
    schema = migrating.create_schema(target, migrating.applied(source))
    with transaction.atomic(target):
        for model in schema:
            # Migrating adds content types and permissions, with ids of their own.
            model._base_manager.using(target).all().delete()
        for model in schema:
            size = 1 if model._meta.label_lower in BULKY else BATCH
            for batch in _batches(model._base_manager.using(source).iterator(size), size):
                model._base_manager.using(target).bulk_create(batch)
            if connections[target].vendor == "postgresql":
                _reset_sequence(target, model)


def drop_site() -> None:
    """Drop the site's tables from PostgreSQL, and leave anyone else's."""
    ours = ("django_", *{f"{app}_" for app, _ in migrating.installed()})
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names(cursor):
            if table.startswith(ours):
                cursor.execute(f'DROP TABLE "{table}" CASCADE')


def _reset_sequence(alias: str, model: type[models.Model]) -> None:
    """Have new rows' ids follow on from those that were copied."""
    table, key = f'"{model._meta.db_table}"', model._meta.pk
    if isinstance(key, models.AutoField):
        with connections[alias].cursor() as cursor:
            cursor.execute(
                f'SELECT setval(pg_get_serial_sequence(%s, %s), max("{key.column}")) FROM {table}',
                [table, key.column],
            )


def _batches(rows: Iterable[models.Model], size: int) -> Iterator[list[models.Model]]:
    rest = iter(rows)
    while batch := list(islice(rest, size)):
        yield batch
