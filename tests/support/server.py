"""The real server, in a process of its own on loopback."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg
import pytest
from django.conf import settings
from django.db import connection

from tests.support.forking import CAN_FORK, Forked
from weathergage.data_folder import DATABASE

ROOT = Path(__file__).parents[2]
MANAGE = [sys.executable, str(ROOT / "manage.py")]
SUITES_OWN = ("DATABASE_URL", "DJANGO_ALLOW_ASYNC_UNSAFE")


PREPARING = ("serve", "campaign", "demo", "signin", "tables")


class Server:
    """`environment` is added to this process's, less any database of its own."""

    def __init__(self, command=MANAGE, cwd=None, **environment):
        self.command, self.cwd = command, cwd
        inherited = {k: v for k, v in os.environ.items() if k not in SUITES_OWN}
        self.environment = inherited | {name: str(value) for name, value in environment.items()}
        self.port = 0
        self.process = None
        self._log = tempfile.NamedTemporaryFile("a+")  # noqa: SIM115

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def folder(self):
        return Path(self.environment["WEATHERGAGE_DATA_DIR"])

    @property
    def log(self):
        self._log.seek(0)
        return self._log.read()

    def start(self, *options):
        """Start, or start again on the same port, and wait until it serves."""
        return self.launch(*options).wait()

    def serving(self, *options):
        return [*self.command, "serve", *options]

    def launch(self, *options):
        self.process = self.spawn(self.serving("--no-browser", "--port", str(self.port), *options))
        return self

    def spawn(self, command):
        return subprocess.Popen(
            command,
            cwd=self.cwd,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=self._log,
            text=True,
        )

    def wait(self):
        self.greeting = ""
        while "Ctrl-C" not in self.greeting:
            line = self.process.stdout.readline()
            assert line, f"The server did not start:\n{self.log}"
            self.greeting += line
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.greeting)[1])
        return self

    def stop(self, how=signal.SIGINT):
        if self.process and self.process.poll() is None:
            self.process.send_signal(how)
            try:
                self.process.communicate(timeout=20)
            finally:
                self.process.kill()

    def run(self, *arguments):
        """Run another command on the same data."""
        return subprocess.run(
            [*self.command, *map(str, arguments)],
            cwd=self.cwd,
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=300,
        )

    def say(self, *arguments):
        """What a command that must succeed prints."""
        done = self.run(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def refusal(self, *arguments):
        """The one sentence that a command which must fail ends with."""
        done = self.run(*arguments)
        assert done.returncode != 0 and len(done.stderr.splitlines()) == 1, done.stderr
        return done.stderr


def descendants(pid):
    """The ids of its children and theirs, from Linux's /proc."""
    found = []
    with suppress(FileNotFoundError, ProcessLookupError):
        for listed in Path(f"/proc/{pid}/task").glob("*/children"):
            found += map(int, listed.read_text().split())
    return [each for child in found for each in (child, *descendants(child))]


def names_settings(arguments):
    return any(str(each).startswith("--settings") for each in arguments)


class WarmServer(Server):
    """Its processes are forked from one that has the app loaded, unless given other settings."""

    brief_forecasts = False

    def _skip_first_migration(self, arguments):
        """A new site on SQLite starts as a copy of one that has been migrated already."""
        database = self.folder / DATABASE
        if connection.vendor == "sqlite" and arguments[0] in PREPARING and not database.exists():
            self.folder.mkdir(mode=0o700, exist_ok=True)
            shutil.copy(_migrated_database(), database)

    def spawn(self, command):
        arguments = command[len(MANAGE) :]
        if names_settings(arguments):
            return super().spawn(command)
        self._skip_first_migration(arguments)
        return Forked(arguments, self.environment, self._log.name, self.brief_forecasts)

    def run(self, *arguments):
        if names_settings(arguments):
            return super().run(*arguments)
        self._skip_first_migration(arguments)
        with tempfile.NamedTemporaryFile("r") as errors:
            process = Forked([*map(str, arguments)], self.environment, errors.name)
            try:
                printed, _ = process.communicate(timeout=300)
            finally:
                process.kill()
            return subprocess.CompletedProcess(arguments, process.poll(), printed, errors.read())


@cache
def _migrated_database():
    site = Server(WEATHERGAGE_DATA_DIR=settings.DATA_DIR / "migrated")
    site.say("campaign", "list")
    return site.folder / DATABASE


class BrowsedServer(WarmServer):
    """An open page starts a forecast after each change, and each would take a core for seconds."""

    brief_forecasts = True


class MakeRun(Server):
    """Started as the README says, by `command` in a clone."""

    def serving(self, *options):
        return [*self.command, f"ARGS={' '.join(options)}"]

    def stop(self, how=signal.SIGTERM):
        """This is the one signal that make hands on."""
        super().stop(how)


def database_url(name):
    return urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()


def administer(statement):
    """Run a statement on the suite's PostgreSQL server, outside any test's database."""
    with psycopg.connect(database_url("postgres"), autocommit=True) as admin:
        admin.execute(statement)


def server_on_test_database(kind=Server, **environment):
    if connection.vendor != "sqlite":
        environment["DATABASE_URL"] = database_url(connection.settings_dict["NAME"])
    return kind(WEATHERGAGE_DATA_DIR=settings.DATA_DIR, **environment)


def usual_kind(request):
    if not CAN_FORK or request.node.get_closest_marker("cold"):
        return Server
    return BrowsedServer if "open_browser" in request.fixturenames else WarmServer


@pytest.fixture
def server(transactional_db, request):
    """Shares the test's database, so factories set up what the browser then finds."""
    server = server_on_test_database(usual_kind(request)).start()
    yield server
    server.stop()
    assert "Traceback" not in server.log, server.log


@pytest.fixture
def make_site(tmp_path, request):
    """Makes servers, not yet started, each with an empty data folder and database of its own.

    The database is of the kind that the suite is running on, unless `sqlite` is asked for.
    """
    servers, databases = [], []

    def make_site(*, sqlite=False, kind=None, **how):
        if kind is None:
            # The warm process has already loaded the usual command, settings and kind of database.
            unusual = how or (sqlite and connection.vendor != "sqlite")
            kind = Server if unusual else usual_kind(request)
        name = f"test_site_{uuid4().hex}"
        if not sqlite and connection.vendor != "sqlite":
            administer(f"CREATE DATABASE {name}")
            databases.append(name)
            how = {"DATABASE_URL": database_url(name)} | how
        servers.append(kind(**{"WEATHERGAGE_DATA_DIR": tmp_path / name} | how))
        return servers[-1]

    yield make_site
    for server in servers:
        server.stop()
    for name in databases:
        administer(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def new_site(make_site):
    return make_site()


def copy_of_the_project(parent):
    made = [line.rstrip("/") for line in (ROOT / ".gitignore").read_text().split()]
    return shutil.copytree(ROOT, parent / "clone", ignore=shutil.ignore_patterns(".git", *made))


@pytest.fixture
def fresh_clone(make_site, tmp_path):
    """`make run`, in a copy of the project that has never been run.

    In CI it installs its own libraries. Elsewhere it borrows these, so that it needs no network.
    """
    clone, command = copy_of_the_project(tmp_path), ["make", "run"]
    if not os.environ.get("CI"):
        (clone / ".venv").symlink_to(sys.prefix)
        command.append("--old-file=.venv/.run")
    return make_site(kind=MakeRun, command=command, cwd=clone)
