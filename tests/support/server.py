"""The real server, in a process of its own on loopback."""

import os
import re
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.db import connection

ROOT = Path(__file__).parents[2]
MANAGE = [sys.executable, str(ROOT / "manage.py")]


class Server:
    """`environment` is added to this process's, less any database of its own."""

    def __init__(self, command=MANAGE, cwd=None, **environment):
        self.command, self.cwd = command, cwd
        inherited = {k: v for k, v in os.environ.items() if k != "DATABASE_URL"}
        self.environment = inherited | {name: str(value) for name, value in environment.items()}
        self.port = 0
        self.process = None
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        self._log.seek(0)
        return self._log.read()

    def start(self, *options):
        """Start, or start again on the same port, and wait until it serves."""
        self.process = subprocess.Popen(
            [*self.command, "serve", "--no-browser", "--port", str(self.port), *options],
            cwd=self.cwd,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=self._log,
            text=True,
        )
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
        )


def server_on_test_database(**environment):
    if connection.vendor != "sqlite":
        url = urlsplit(os.environ["DATABASE_URL"])
        environment["DATABASE_URL"] = url._replace(
            path=f"/{connection.settings_dict['NAME']}"
        ).geturl()
    return Server(WEATHERGAGE_DATA_DIR=settings.DATA_DIR, **environment)


@pytest.fixture
def server(transactional_db):
    """Shares the test's database, so factories set up what the browser then finds."""
    server = server_on_test_database().start()
    yield server
    server.stop()
    assert "Traceback" not in server.log, server.log


@pytest.fixture
def new_site(tmp_path):
    """A server, not yet started, with an empty data folder of its own."""
    server = Server(WEATHERGAGE_DATA_DIR=tmp_path / "data")
    yield server
    server.stop()
