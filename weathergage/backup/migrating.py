"""Which migrations a database has had, and applying more of them, all or nothing."""

import pkgutil
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connections, models, transaction
from django.db.models.signals import post_migrate

from tables.loading import load_defaults

# An app's label and a migration's name.
Migration = tuple[str, str]

_CHANGES_SCHEMA = re.compile(r"\s*(ALTER|CREATE|DROP|TRUNCATE|SET CONSTRAINTS)\b", re.IGNORECASE)


def installed() -> set[Migration]:
    """Like Django, it takes a module whose name begins with an underscore for no migration."""
    return {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([str(Path(app.path, "migrations"))])
        if not module.name.startswith("_")
    }


def applied(alias: str = DEFAULT_DB_ALIAS) -> set[Migration]:
    """Empty if the database holds no site."""
    with connections[alias].cursor() as cursor:
        if "django_migrations" not in connections[alias].introspection.table_names(cursor):
            return set()
        cursor.execute("SELECT app, name FROM django_migrations")
        return set(cursor.fetchall())


def is_newer(migrations: set[Migration]) -> bool:
    """Whether these include any from a later Weather Gage."""
    known = installed()
    labels = {app for app, _ in known}
    return any(app in labels for app, _ in migrations - known)


@contextmanager
def one_transaction() -> Iterator[None]:
    """A transaction in which any number of migrations can change both schema and data."""
    database = connections[DEFAULT_DB_ALIAS]
    try:
        if database.vendor == "sqlite":
            # Schema changes need this, and it does nothing once a transaction has begun. Django
            # checks the foreign keys itself after each migration.
            with database.cursor() as cursor:
                cursor.execute("PRAGMA foreign_keys = OFF")
            with transaction.atomic():
                yield
            with database.cursor() as cursor:
                cursor.execute("PRAGMA foreign_keys = ON")
        else:
            with transaction.atomic(), database.execute_wrapper(_check_constraints_first):
                yield
    except BaseException:
        # A failed migration may leave its own atomic block open, so that ours cannot roll back.
        database.close()
        raise


def _check_constraints_first(
    execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]
) -> Any:
    """PostgreSQL will not alter or drop a table that has deferred checks waiting."""
    if _CHANGES_SCHEMA.match(sql):
        execute("SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED", None, False, context)
    return execute(sql, params, many, context)


def create_schema(alias: str, migrations: set[Migration]) -> list[type[models.Model]]:
    """Give an empty database just these migrations, and return the models as they leave them."""
    latest = dict(sorted(migrations & installed()))
    states = []

    def remember(apps: Any, **_: object) -> None:
        states.append(apps)

    tables = apps.get_app_config("tables")
    # The default rows are those of today's models, which an older schema cannot take.
    post_migrate.disconnect(load_defaults, sender=tables)
    post_migrate.connect(remember, sender=tables)
    try:
        # Last first, so that Django's own apps are ready for those that use them.
        for app in reversed(list(apps.get_app_configs())):
            if app.label in latest:
                call_command("migrate", app.label, latest[app.label], database=alias, verbosity=0)
    finally:
        post_migrate.disconnect(remember, sender=tables)
        post_migrate.connect(load_defaults, sender=tables)
    return [
        model
        for app in states[-1].get_app_configs()
        for model in app.get_models(include_auto_created=True)
    ]
