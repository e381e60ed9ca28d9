"""Worker processes."""

import multiprocessing
import os
import subprocess
import sys
from concurrent.futures.process import BrokenProcessPool

import pytest

from engine import workers
from engine.core.state import Refusal
from tests.engine import jobs
from tests.support.server import ROOT

kept = workers.Pool()
either_way = pytest.mark.parametrize("run", [kept.run, workers.run_disposable])


@pytest.fixture(autouse=True)
def no_workers():
    workers.stop()
    yield
    workers.stop()


@either_way
def test_a_function_runs_in_another_process_without_django(run):
    assert run(divmod, 7, 2) == (3, 1)
    assert run(os.getpid) != os.getpid()
    assert not run(jobs.is_loaded, "django")


@either_way
def test_its_exception_is_raised_and_a_refusal_keeps_its_field(run):
    with pytest.raises(ZeroDivisionError):
        run(divmod, 7, 0)
    with pytest.raises(Refusal, match="No way by sea") as raised:
        run(jobs.refuse, "No way by sea.", "route")
    assert raised.value.field == "route"


@either_way
def test_a_dead_worker_gives_a_refusal_and_the_next_call_works(run):
    with pytest.raises(Refusal, match="could not finish"):
        run(os._exit, 1)
    assert run(abs, -1) == 1


def test_only_a_disposable_worker_ends_after_its_work():
    workers.run_disposable(os.getpid)
    assert not multiprocessing.active_children()
    assert kept.run(os.getpid) in [each.pid for each in multiprocessing.active_children()]


@pytest.mark.skipif(not hasattr(os, "nice"), reason="Windows has no nice")
def test_only_a_low_priority_pool_gives_way_to_the_server():
    assert kept.run(os.nice, 0) == os.nice(0)
    assert workers.Pool(1, low_priority=True).run(os.nice, 0) == 4


def test_stopping_a_pool_ends_its_work_and_leaves_other_pools_alone():
    other, pool = kept.run(os.getpid), workers.Pool(1)
    endless = pool.submit(jobs.work_for_ever)
    pool.stop()
    assert isinstance(endless.exception(), BrokenProcessPool)
    assert [each.pid for each in multiprocessing.active_children()] == [other]


def test_a_busy_worker_does_not_outlive_a_server_that_is_killed():
    script = (
        "from engine import workers; from tests.engine import jobs"
        "; workers.Pool(1).run(jobs.work_for_ever)"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script], cwd=ROOT, stdout=subprocess.PIPE
    ) as server:
        assert int(server.stdout.readline()) != server.pid
        server.kill()
        # The output ends only when the worker, which shares it, has gone.
        server.communicate(timeout=60)
