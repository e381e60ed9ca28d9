"""The settings that a host can change. A bad one stops the start, with a sentence that names it."""

import os
import re
import tempfile
import warnings
from pathlib import Path
from typing import Any, NoReturn
from zoneinfo import ZoneInfoNotFoundError

import environ
import platformdirs
import tzlocal

from weathergage.data_folder import DATABASE, KEY, secret_key

SHORTEST_KEY = 50
_ADDRESS = re.compile(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?/?")


def data_folder() -> Path:
    named = _get("WEATHERGAGE_DATA_DIR") or platformdirs.user_data_dir("weathergage", False)
    folder = Path(named).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        _stop("WEATHERGAGE_DATA_DIR", f"must be a folder to write in. {folder}: {error.strerror}")
    return folder


def given_key() -> str:
    key = _get("WEATHERGAGE_SECRET_KEY")
    if 0 < len(key) < SHORTEST_KEY:
        _stop("WEATHERGAGE_SECRET_KEY", f"needs {SHORTEST_KEY} characters, and has {len(key)}")
    return key


def saved_key(folder: Path) -> str:
    try:
        key = secret_key(folder)
    except (OSError, UnicodeError) as error:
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
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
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
    found["OPTIONS"] = {"connect_timeout": 5} | found.get("OPTIONS", {})
    return found


def _get(name: str) -> str:
    return os.environ.get(name, "").strip()


def _stop(name: str, fault: str) -> NoReturn:
    raise SystemExit(f"{name} {fault}.")
