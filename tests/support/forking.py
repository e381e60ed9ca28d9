"""Runs `manage.py` in a copy of a process that has the app loaded, which saves a second a time."""

import multiprocessing
import os
import runpy
import signal
import subprocess
import sys
from pathlib import Path

from django.conf import settings
from django.db import connections

from engine import forecasts
from weathergage import cli

# Elsewhere there is no fork, or the system's own libraries do not survive one.
CAN_FORK = sys.platform == "linux"


# One batch, so one worker.
BRIEF = (40,)


class Forked:
    """As much of `subprocess.Popen` as the tests use. Errors are added to the file named `log`."""

    def __init__(self, arguments, environment, log, brief_forecasts=False):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["tests.support.warm", __name__])
        reader, writer = context.Pipe(duplex=False)
        self.args = arguments
        self._process = context.Process(
            target=_manage, args=(arguments, environment, writer, log, brief_forecasts)
        )
        with reader, writer:
            self._process.start()
            self.stdout = os.fdopen(os.dup(reader.fileno()))
        self.pid = self._process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def communicate(self, timeout=None):
        """What it printed must fit in a pipe."""
        self.wait(timeout)
        with self.stdout:
            return self.stdout.read(), None


def _manage(arguments, environment, output, log, brief_forecasts):
    sys.stdout = os.fdopen(output.fileno(), "w", closefd=False)
    with Path(log).open("a") as errors:
        os.dup2(errors.fileno(), sys.stderr.fileno())
    os.environ.clear()
    os.environ.update(environment)
    # The app was loaded with another site's folder, key and database.
    own = runpy.run_path(sys.modules[settings.SETTINGS_MODULE].__file__)
    for alias, database in own.pop("DATABASES").items():
        connections[alias].settings_dict.update(database)
    for name in filter(str.isupper, own):
        setattr(settings, name, own[name])
    if brief_forecasts:
        forecasts.BATCHES = BRIEF
        forecasts.RUNS = sum(forecasts.BATCHES)
    sys.argv[1:] = arguments
    cli.main()
