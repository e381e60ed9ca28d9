"""Run a rule many times with the app choosing, in other processes, so that pages stay quick.

Nothing here imports Django: the worker processes load this module and the rules, and no more.
"""

import hashlib
import math
import pickle
import random
import re
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.managers import BaseManager
from typing import Any, Generic, TypeVar
from uuid import UUID

import msgspec

from engine import workers
from engine.core.roller import Roller

I = TypeVar("I")  # noqa: E741
S = TypeVar("S")
N = TypeVar("N", int, float)

# Small batches first, so that figures are soon on screen; and last, so that no core stands idle.
BATCHES = (25, 25, 100, 100, 200, 200, 125, 125, 50, 50)
RUNS = sum(BATCHES)
BATCH_SECONDS = 2.0
RUNS_AT_A_TIME = 25
# A page asks several times a second until its forecast is done.
WANTED_SECONDS = 0.6
MAX_QUEUED = 6
MAX_KEPT = 64


@dataclass(frozen=True)
class Forecast(Generic[S]):
    """The runs finished so far. Until it is `done`, ask again for more."""

    samples: list[S]
    done: bool

    @property
    def runs(self) -> int:
        return len(self.samples)

    @property
    def progress(self) -> float:
        return self.runs / RUNS

    @property
    def margin(self) -> float:
        """The margin of error of any share, at 95% confidence and at its widest."""
        return 1.96 * math.sqrt(0.25 / self.runs) if self.runs else 1.0

    def share(self, happened: Callable[[S], object]) -> float:
        return sum(bool(happened(each)) for each in self.samples) / (self.runs or 1)

    def mean(self, figure: Callable[[S], float]) -> float:
        return sum(map(figure, self.samples)) / (self.runs or 1)


def percentile(figures: Sequence[N], percent: int) -> N:
    """The least figure that `percent` of them do not exceed."""
    return sorted(figures)[max(math.ceil(len(figures) * percent / 100) - 1, 0)]


def spread(figures: Sequence[N]) -> tuple[N, N, N]:
    """The 10th, 50th and 90th percentiles."""
    return percentile(figures, 10), percentile(figures, 50), percentile(figures, 90)


def renumbered(inputs: I, ids: Sequence[UUID]) -> I:
    """With these ids replaced by their places, so that the same question gets the same dice."""
    places = {str(uid).encode(): str(UUID(int=n)).encode() for n, uid in enumerate(ids, 2)}
    saved = _UUID.sub(lambda uid: places.get(uid[0], uid[0]), msgspec.json.encode(inputs))
    return msgspec.json.decode(saved, type=type(inputs))


_UUID = re.compile(rb"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_pool = workers.Pool(low_priority=True)


@dataclass
class _Job:
    """`batches` holds those that are queued or finished, by their places in `BATCHES`."""

    work: bytes
    batches: dict[int, Future[list[Any] | None]] = field(default_factory=dict)
    wanted_until: float = 0


class Queue:
    """Runs each forecast once, and only for as long as a page keeps asking for it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._jobs: OrderedDict[bytes, _Job] = OrderedDict()
        # Batches wait here and not in the pool, which cannot give back what it has been handed.
        self._turns = ThreadPoolExecutor(workers.MAX_WORKERS, "forecast")

    def ask(self, key: bytes, work: bytes) -> Forecast[Any]:
        with self._lock:
            if key not in self._jobs:
                if sum(map(_is_running, self._jobs.values())) >= MAX_QUEUED:
                    return Forecast([], done=False)
                self._jobs[key] = _Job(work)
                if len(self._jobs) > MAX_KEPT:
                    self._jobs.popitem(last=False)
            self._jobs.move_to_end(key)
            job, finished = self._jobs[key], []
            job.wanted_until = time.monotonic() + WANTED_SECONDS
            for place, runs in enumerate(BATCHES):
                batch = job.batches.get(place)
                if batch and not batch.done():
                    continue
                if batch and (samples := batch.result()) is not None:
                    finished.append(samples)
                else:
                    job.batches[place] = self._turns.submit(_run, job, key + bytes([place]), runs)
        return Forecast([run for each in finished for run in each], len(finished) == len(BATCHES))

    def clear(self) -> None:
        with self._lock:
            for job in self._jobs.values():
                job.wanted_until = 0
            self._jobs.clear()


def _is_running(job: _Job) -> bool:
    return job.wanted_until > time.monotonic() and not all(map(Future.done, job.batches.values()))


def _run(job: _Job, seed: bytes, runs: int) -> list[Any] | None:
    """None if nobody is waiting for it any more, or its worker died. Asking again retries it."""
    with suppress(BrokenProcessPool):
        if job.wanted_until > time.monotonic():
            return _pool.submit(_batch, job.work, seed, runs).result()
    return None


class _Manager(BaseManager):
    queue: Callable[[], Queue]


_own = _queue = Queue()
_Manager.register("queue", lambda: _own, exposed=["ask"])


def share() -> Any:
    """Let this process's children use its queue. Returns the address for `use_shared`."""
    server = _Manager().get_server()
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server.address


def use_shared(address: Any) -> None:
    global _queue
    manager = _Manager(address)
    manager.connect()
    _queue = manager.queue()


def forecast(play: Callable[[I, Roller], S], inputs: I) -> Forecast[S]:
    """What is known so far of `play(inputs, roller)` over many runs. It never waits.

    `play` is a module-level function of the rules, and must end by itself. The dice are seeded by
    the inputs, so that the same question gets the same answer from any server process.
    """
    asked = msgspec.json.encode((play.__module__, play.__name__, inputs))
    return _queue.ask(hashlib.sha256(asked).digest(), pickle.dumps((play, inputs)))


def run_all(play: Callable[[I, Roller], S], inputs: I, runs: int) -> list[S]:
    """Every one of so many runs, however long they take. For a command, which can wait."""
    work = pickle.dumps((play, inputs))
    seed = hashlib.sha256(msgspec.json.encode(inputs)).digest()
    batches = [
        _pool.submit(
            _batch, work, b"%s %d" % (seed, first), min(RUNS_AT_A_TIME, runs - first), math.inf
        )
        for first in range(0, runs, RUNS_AT_A_TIME)
    ]
    return [sample for batch in batches for sample in batch.result()]


def stop() -> None:
    """End the workers without waiting for their batches, and forget every forecast."""
    _own.clear()
    _pool.stop()


def _batch(work: bytes, seed: bytes, runs: int, seconds: float = BATCH_SECONDS) -> list[Any]:
    """Long runs get fewer of them: the time is what is bounded."""
    play, inputs = pickle.loads(work)
    chance = random.Random(seed).random
    ends = time.process_time() + seconds
    samples: list[Any] = []
    while len(samples) < runs and time.process_time() < ends:
        samples.append(play(inputs, Roller(chance, recording=False)))
    return samples
