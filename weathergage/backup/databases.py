"""Reading a database at one moment, and copying a site from one kind of database to another."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.core.management.color import no_style
from django.db import connections, models, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.utils import ConnectionHandler

BATCH = 500
# Rows of a megabyte or more are taken one at a time.
BULKY = {"campaigns.picture", "world.picture"}


@contextmanager
def sqlite_file(path: Path) -> Iterator[Database]:
    """A second database, for this thread and for the length of the block."""
    described = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    with closing(ConnectionHandler({"default": {}, "file": described})["file"]) as database:
        connections["file"] = database
        try:
            yield database
        finally:
            del connections["file"]


def is_from_the_future(loader: MigrationLoader) -> bool:
    """Whether a later Weather Gage has migrated this database."""
    return any(
        key not in loader.disk_migrations and key[0] in loader.migrated_apps
        for key in loader.applied_migrations
    )


def copy_site(source: Database, target: Database) -> None:
    """Give the empty `target` the source's tables, as its migrations left them, and every row."""
    executor = MigrationExecutor(target)
    applied = MigrationLoader(source).applied_migrations
    order = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [step for step in order if (step[0].app_label, step[0].name) in applied]
    tables = executor.migrate([], plan).apps.get_models(include_auto_created=True)
    with transaction.atomic(target.alias), target.cursor() as cursor:
        for table in tables:
            size = 1 if table._meta.label_lower in BULKY else BATCH
            for batch in _batches(table._base_manager.using(source.alias).iterator(size), size):
                table._base_manager.using(target.alias).bulk_create(batch)
        for statement in target.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)


def drop_site(database: Database) -> None:
    """Drop the site's tables from PostgreSQL, and leave anyone else's."""
    ours = tuple(f"{app}_" for app in ("django", *MigrationLoader(None).migrated_apps))
    with database.cursor() as cursor:
        for table in database.introspection.table_names(cursor):
            if table.startswith(ours):
                cursor.execute(f"DROP TABLE {database.ops.quote_name(table)} CASCADE")


def _batches(rows: Iterable[models.Model], size: int) -> Iterator[list[models.Model]]:
    rest = iter(rows)
    while batch := list(islice(rest, size)):
        yield batch
