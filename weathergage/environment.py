"""The settings that a host can change. A bad one stops the start, with a sentence that names it."""

import errno
import os
import re
import shutil
import sqlite3
import warnings
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NoReturn
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import environ
import tzlocal

from weathergage.data_folder import DATABASE, KEY, secret_key, try_database, usual_folder

SHORTEST_KEY = 50
ROOM_TO_TRY = 2**20
_ADDRESS = re.compile(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?/?")


def data_folder() -> Path:
    folder = Path(_get("WEATHERGAGE_DATA_DIR") or usual_folder()).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        try_database(folder, logged=not _get("DATABASE_URL"))
    except OSError as error:
        if error.errno != errno.ENOSPC:
            fault = f"must be a folder to write in. {folder}: {error.strerror}"
            _stop("WEATHERGAGE_DATA_DIR", fault)
    except sqlite3.Error as error:
        # A site on a full disk can still be read, and backed up to another.
        if shutil.disk_usage(folder).free > ROOM_TO_TRY:
            _stop(
                "WEATHERGAGE_DATA_DIR",
                f"must be on this computer's own disk. A database cannot be kept in {folder} "
                f"({error}), as on many network shares and memory sticks. Copy the folder to a "
                "local disk, and keep only backups there",
            )
    return folder


def given_key() -> str:
    key = _get("WEATHERGAGE_SECRET_KEY")
    if 0 < len(key) < SHORTEST_KEY:
        _stop("WEATHERGAGE_SECRET_KEY", f"needs {SHORTEST_KEY} characters, and has {len(key)}")
    return key


def saved_key(folder: Path) -> str:
    try:
        key = secret_key(folder)
    except (OSError, UnicodeError, sqlite3.Error) as error:
        _stop("WEATHERGAGE_SECRET_KEY", f"is not set, and {folder / KEY} failed: {error}")
    if not key:
        _stop("WEATHERGAGE_SECRET_KEY", f"is not set, and {folder / KEY} is empty. Delete it")
    return key


def debug() -> bool:
    said = _get("WEATHERGAGE_DEBUG").lower()
    if said not in ("", "0", "false", "1", "true"):
        _stop("WEATHERGAGE_DEBUG", f"must be true or false, not “{said}”")
    return said in ("1", "true")


def time_zone() -> str:
    # The C library lets it begin with a colon, or be a zone's file.
    said = _get("TZ").removeprefix(":")
    if said and not Path(said).is_file():
        try:
            return ZoneInfo(said).key
        except (ZoneInfoNotFoundError, ValueError, OSError):
            _stop("TZ", f"must be the name of a time zone, like America/Chicago, not “{said}”")
    try:
        zone = tzlocal.get_localzone_name() or "UTC"
    except ZoneInfoNotFoundError:
        _stop("TZ", "must be set, like America/Chicago: this computer names more than one zone")
    return zone


def public_url() -> str:
    said = _get("WEATHERGAGE_URL")
    return said and _origin("WEATHERGAGE_URL", said)


def webhook_hosts() -> list[str]:
    said = _get("WEATHERGAGE_WEBHOOK_HOSTS").replace(",", " ").split()
    return [_origin("WEATHERGAGE_WEBHOOK_HOSTS", each) for each in said]


def _origin(name: str, said: str) -> str:
    """As a browser writes it in an Origin header: in lower case, with no usual port."""
    found = _ADDRESS.fullmatch(said.lower())
    if not found or int(found[3] or 0) > 65535:
        # A webhook's whole address may have been given, and its path is a secret.
        shown = re.sub(r"(/webhooks/).*", r"\1…", said)
        _stop(name, f"must be like https://ships.example.org, with no path: “{shown}”")
    scheme, host, port = found.groups()
    usual = port in (None, {"http": "80", "https": "443"}[scheme])
    return f"{scheme}://{host}" if usual else f"{scheme}://{host}:{port}"


def database(folder: Path) -> dict[str, Any]:
    url = _get("DATABASE_URL")
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / DATABASE,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                # Only macOS heeds the last. Without it a power cut can lose what was committed.
                "init_command": (
                    "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"
                ),
            },
        }
    try:
        with warnings.catch_warnings(action="ignore"):
            found: dict[str, Any] = environ.Env.db_url_config(url)
    except ValueError:
        found = {}
    if found.get("ENGINE") != "django.db.backends.postgresql" or not found["NAME"]:
        # The value may hold a password, so it is not repeated.
        _stop("DATABASE_URL", "must be like postgres://USER:PASSWORD@HOST:5432/NAME, or not be set")
    if not find_spec("psycopg"):
        _stop("DATABASE_URL", "needs PostgreSQL's driver. Install Weather Gage's [postgres] extra")
    found["OPTIONS"] = {"connect_timeout": 5} | found.get("OPTIONS", {})
    return found


def _get(name: str) -> str:
    return os.environ.get(name, "").strip()


def _stop(name: str, fault: str) -> NoReturn:
    raise SystemExit(f"{name} {fault}.")
