"""What every command does first, and the address that its links should carry."""

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from campaigns import links
from campaigns.models import Link
from campaigns.tables import load_defaults

DEFAULT_PORT = 8000


def prepare() -> None:
    """Bring the database and the default tables up to date."""
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", verbosity=0, skip_checks=True)
    else:
        load_defaults()


def remember_address(url: str) -> None:
    (settings.DATA_DIR / "address").write_text(url)


def link_url(link: Link) -> str:
    """A link in full, at the address where the server was last started."""
    saved = settings.DATA_DIR / "address"
    last = saved.read_text() if saved.exists() else f"http://127.0.0.1:{DEFAULT_PORT}"
    return (settings.PUBLIC_URL or last) + links.path_of(link)
