"""The folder that holds everything a site has stored."""

import secrets
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import platformdirs

from weathergage.files import DRAFT, atomic_write

NAME = "weathergage"
DATABASE = "weathergage.sqlite3"
KEY = "secret_key"
EXCLUSIVE = "BEGIN EXCLUSIVE"
# Where Windows really puts what a Python from its Store writes to the folder for application data.
STORE_PYTHONS = f"Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/{NAME}"


def usual_folder() -> Path:
    application_data = platformdirs.user_data_path(NAME, False)
    if sys.platform == "win32":
        return windows_folder(application_data, Path.home() / "Weather Gage data")
    return application_data


def windows_folder(application_data: Path, at_home: Path) -> Path:
    """A Store Python hides what it saves as application data, and deletes it when uninstalled.

    So a new site goes `at_home`, a hidden one is moved there, and any other stays where it is.
    """
    if _holds_site(at_home):
        return at_home
    hidden = sorted(
        filter(_holds_site, application_data.parent.glob(STORE_PYTHONS)), key=_last_written
    )
    # To a Store Python its hidden folder appears in the usual place, until that path is resolved.
    usual = application_data.resolve()
    if _holds_site(usual) and not usual.match(STORE_PYTHONS):
        return usual
    if not hidden:
        return at_home
    try:
        return hidden[-1].rename(at_home)
    except OSError:
        # A server that is still running has its files open. The next start moves it.
        return at_home if _holds_site(at_home) else hidden[-1]


def _holds_site(folder: Path) -> bool:
    return (folder / DATABASE).exists() or (folder / KEY).exists()


def _last_written(folder: Path) -> float:
    return max(each.stat().st_mtime for each in folder.iterdir())


def try_database(folder: Path, *, logged: bool) -> None:
    """Raise `sqlite3.Error` unless the drive can lock a database, and keep its log."""
    with (
        tempfile.TemporaryDirectory(prefix=DRAFT, dir=folder, ignore_cleanup_errors=True) as draft,
        closing(sqlite3.connect(Path(draft, DATABASE), timeout=0)) as database,
    ):
        database.execute("PRAGMA synchronous=OFF")
        if logged and database.execute("PRAGMA journal_mode=WAL").fetchone() != ("wal",):
            raise sqlite3.OperationalError("no write-ahead log")
        database.executescript(f"{EXCLUSIVE}; COMMIT")


@contextmanager
def file_lock(path: Path, statement: str, timeout: int = 3600) -> Iterator[None]:
    """An empty SQLite file serves as a lock file, since its locks work alike on every system."""
    with closing(sqlite3.connect(path, timeout=timeout, isolation_level=None)) as lock:
        lock.executescript(f"PRAGMA journal_mode=OFF; {statement}")
        yield


def secret_key(folder: Path) -> str:
    """Read the site's secret key, making it on the first run."""
    path = folder / KEY
    if not path.exists():
        # So that two processes starting together agree on one key.
        with file_lock(folder / "key.lock", EXCLUSIVE):
            if not path.exists():
                with atomic_write(path) as file:
                    file.write(secrets.token_urlsafe(50).encode())
    return path.read_text().strip()
