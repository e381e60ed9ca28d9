"""Backups of the whole site: a zip of a SQLite database and the secret key, whatever it runs on."""

import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import (
    DEFAULT_DB_ALIAS,
    DatabaseError,
    IntegrityError,
    InternalError,
    ProgrammingError,
    connection,
    connections,
)
from django.utils import timezone

from engine.core.state import Refusal
from engine.reading import consistent_read
from weathergage.backup import access_report, databases, locks, migrating
from weathergage.backup.databases import BACKUP
from weathergage.data_folder import DATABASE, KEY
from weathergage.files import DRAFT, atomic_write

# SQLite's log of writes that have not yet reached the main file.
LOG = f"{DATABASE}-wal"


def folder() -> Path:
    path: Path = settings.DATA_DIR / "backups"
    path.mkdir(exist_ok=True)
    return path


def automatic(reason: str) -> list[Path]:
    """The backups that the site has made by itself for this reason, oldest first."""
    return sorted(folder().glob(f"{reason}-*.zip"))


def rotate(reason: str, keep: int) -> Path:
    """Back up into the data folder, and only then drop the oldest beyond `keep`."""
    path = _new_path(reason)
    back_up(path)
    for old in [each for each in automatic(reason) if each != path][: 1 - keep]:
        old.unlink()
    return path


def back_up(path: Path) -> None:
    if not migrating.applied():
        raise Refusal(f"There is no site to back up yet. The data folder is {settings.DATA_DIR}.")
    with atomic_write(path, _is_backup) as file, _scratch() as scratch:
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(scratch / DATABASE)])
        else:
            with consistent_read(), databases.open_backup(scratch):
                databases.copy_site(DEFAULT_DB_ALIAS, BACKUP)
        _pack(scratch, file)


def restore(path: Path) -> list[str]:
    """Replace the stopped site with a backup, and return what its admin should know."""
    with locks.stopped(), _scratch() as scratch:
        _unpack(path, scratch)
        key = (scratch / KEY).read_text("ascii", "replace")
        with databases.open_backup(scratch):
            restored = access_report.read(
                BACKUP, key.strip(), sessions=settings.GIVEN_KEY in ("", key)
            )
        aside = _set_aside()
        # Only now, since merely opening a damaged SQLite file can alter it.
        present = access_report.read(DEFAULT_DB_ALIAS, settings.SECRET_KEY) if aside else None
        if connection.vendor == "sqlite":
            connection.close()
            for stale in (LOG, f"{DATABASE}-shm"):
                (settings.DATA_DIR / stale).unlink(missing_ok=True)
            with (
                (scratch / DATABASE).open("rb") as source,
                atomic_write(settings.DATA_DIR / DATABASE) as target,
            ):
                shutil.copyfileobj(source, target)
        else:
            with migrating.one_transaction(), databases.open_backup(scratch):
                databases.drop_site()
                databases.copy_site(BACKUP, DEFAULT_DB_ALIAS)
        with atomic_write(settings.DATA_DIR / KEY) as file:
            file.write(key.encode())
    report = [f"Restored {path}."]
    if aside:
        report.append(f"What was here before is in {aside}, which restores like any backup.")
    if settings.GIVEN_KEY not in ("", key):
        report.append(
            "WEATHERGAGE_SECRET_KEY is not the backup's key, so everyone is signed out. To keep "
            f"them signed in, set it to the text of {settings.DATA_DIR / KEY}."
        )
    return report + access_report.regained(restored, present)


def _new_path(reason: str) -> Path:
    return folder() / f"{reason}-{timezone.now():%Y-%m-%d-%H%M%S-%f}.zip"


@contextmanager
def _scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=DRAFT, dir=folder()) as name:
        yield Path(name)


def _is_backup(file: IO[bytes]) -> bool:
    """Workbooks and many other documents are zip files too."""
    try:
        with zipfile.ZipFile(file) as archive:
            return set(archive.namelist()) - {LOG} == {DATABASE, KEY}
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return False


def _pack(source: Path, file: IO[bytes]) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(KEY, settings.SECRET_KEY)
        for name in (DATABASE, LOG):
            if (source / name).exists():
                archive.write(source / name, name)


def _set_aside() -> Path | None:
    path = _new_path("before-restore")
    if connection.vendor == "sqlite":
        # The files just as they are, since damage to them may be the reason for the restore.
        if (settings.DATA_DIR / DATABASE).exists():
            with atomic_write(path) as file:
                _pack(settings.DATA_DIR, file)
    elif migrating.applied():
        try:
            back_up(path)
        except (ProgrammingError, InternalError, IntegrityError) as error:
            raise Refusal(
                "The present database is too damaged to set aside, so nothing was changed. Have "
                "DATABASE_URL name a new, empty database, and restore into that."
            ) from error
    return path if path.exists() else None


def _unpack(path: Path, scratch: Path) -> None:
    """Unpack a backup, and check it before anything is touched."""
    damaged = Refusal(f"{path} is not a Weather Gage backup, or is damaged. Nothing was changed.")
    try:
        with zipfile.ZipFile(path) as archive:
            archive.extractall(scratch, {DATABASE, KEY} | ({LOG} & {*archive.namelist()}))
        with databases.open_backup(scratch), connections[BACKUP].cursor() as cursor:
            intact = cursor.execute("PRAGMA integrity_check").fetchone() == ("ok",)
            applied = migrating.applied(BACKUP)
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, DatabaseError):
        raise damaged from None
    if not (intact and ("campaigns", "0001_initial") in applied):
        raise damaged
    if migrating.is_newer(applied):
        raise Refusal(f"{path} is from a newer Weather Gage. Upgrade this one, then restore.")
