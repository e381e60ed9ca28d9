"""`serve --workers 2`: two processes on one port, and nothing done twice."""

import os
import signal
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import pytest
from django.db import connection

from campaigns.models import Post
from engine.core.state import Refusal
from tests.support.remote import Remote, eventually, seated
from tests.support.server import descendants, server_on_test_database
from tests.voyages.support import to_panama
from tests.weathergage.backup.test_starting import open_streams
from weathergage.backup import backups, locks

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Finds processes in /proc.")


def is_running(pid):
    try:
        return "State:\tZ" not in Path(f"/proc/{pid}/status").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return False


def spawned(pid):
    command = "/proc/{}/cmdline".format
    return [it for it in descendants(pid) if "spawn_main" in Path(command(it)).read_text()]


@contextmanager
def paused(pid):
    """So that a new connection goes to the other worker."""
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


@pytest.fixture
def pair(discord, gm, transactional_db):
    """It has `workers`, and for each one a signed-in connection in `remotes`."""
    for old in backups.automatic("daily"):
        old.unlink()
    server = server_on_test_database().start("--workers", "2", "--lan")
    try:
        cookies = seated(server, gm).cookies
        eventually(lambda: len(spawned(server.process.pid)) == 2)
        server.workers, server.remotes = spawned(server.process.pid), []
        for other in server.workers[::-1]:
            lasting = httpx.Limits(keepalive_expiry=None)
            server.remotes.append(Remote(server, cookies=cookies, limits=lasting))
            with paused(other):
                server.remotes[-1].get("/healthz").raise_for_status()
        yield server
    finally:
        server.stop()
    assert server.log == ""


def test_both_follow_play_and_share_one_forecast_one_post_and_one_backup(discord, pair, gm):
    first, second = pair.remotes
    for remote in pair.remotes:
        invitation = remote.get(gm.url("campaigns:members")).text
        assert ("works only on this computer" in invitation) == ("On this net" not in pair.greeting)

    with second.stream("GET", first.stream_path(gm.url("campaign"))) as stream:
        revisions = (int(line[6:]) for line in stream.iter_lines() if line)
        before = next(revisions)
        first.command(gm.url("campaigns:note"), text="Land ho").raise_for_status()
        assert next(it for it in revisions if it != before) == before + 1
    with paused(pair.workers[0]):
        assert "Land ho" in second.get(gm.url("journal")).text

    address = gm.url("voyages:forecast", to_panama().save(gm.campaign))
    eventually(lambda: "1,000 runs" in first.get(address).text)
    assert "1,000 runs" in second.get(address).text
    assert not any(map(spawned, pair.workers))

    first.command(gm.url("campaigns:set_webhook"), address=discord.address)
    second.command(gm.url("campaigns:post_recap"), name="News", text="Ahoy")
    eventually(lambda: Post.objects.filter(state="sent").exists())
    assert discord.messages == ["**News**\n- Ahoy"]
    if connection.vendor == "sqlite":
        eventually(lambda: backups.automatic("daily"))
    assert len(backups.automatic("daily")) == (connection.vendor == "sqlite")


ENDINGS = {"Ctrl-C": "SIGINT", "terminated": "SIGTERM", "killed": "SIGKILL", "hung up": "SIGHUP"}


@pytest.mark.parametrize("how", ENDINGS)
def test_nothing_outlives_the_server(pair, gm, how):
    if how == "hung up" and signal.getsignal(signal.SIGHUP) is signal.SIG_IGN:
        pytest.skip("The suite is under nohup, and so are its servers.")
    remote = pair.remotes[0]
    remote.get(gm.url("voyages:forecast", to_panama().save(gm.campaign)))
    eventually(lambda: len(spawned(pair.process.pid)) > 2)
    family = descendants(pair.process.pid)
    with ExitStack() as stack:
        open_streams(stack, pair, remote.stream_path(gm.url("campaign")), 20)
        # A terminal sends it to every process.
        for pid in pair.workers if how == "Ctrl-C" else ():
            os.kill(pid, signal.SIGINT)
        pair.stop(signal.Signals[ENDINGS[how]])
        eventually(lambda: not any(map(is_running, family)))
    if how in ("killed", "hung up"):
        # Python's own report of what it tidied up.
        assert "Traceback" not in pair.log
        pair._log.truncate(0)
    else:
        assert pair.process.returncode == 0


def test_a_worker_that_dies_is_replaced_and_a_restore_is_still_refused(pair):
    os.kill(pair.workers[0], signal.SIGKILL)
    with paused(pair.workers[1]):
        assert Remote(pair).get("/healthz").text == "ok\n"
    with pytest.raises(Refusal, match="The site is running"), locks.stopped():
        pass


@pytest.mark.parametrize("workers", [0, 33])
def test_a_number_of_workers_out_of_reason_is_refused(new_site, workers):
    assert "from 1 to 32" in new_site.refusal("serve", "--workers", workers)
