"""Worker processes, for work that would hold up the server's threads or swell its memory.

A worker loads the module of the function that it is given, so that module must not need Django.
Arguments, results and exceptions travel by pickle.
"""

import multiprocessing
import os
import signal
import threading
import weakref
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack
from multiprocessing.connection import Connection
from typing import TypeVar, TypeVarTuple

from engine.core.state import Refusal

R = TypeVar("R")
A = TypeVarTuple("A")

MAX_WORKERS = min(os.cpu_count() or 1, 4)
MAX_DISPOSABLE = 2
# Pages come first, but a laptop that is busy with other things still gives it a quarter of a core.
NICENESS = 4

_pools: "weakref.WeakSet[Pool]" = weakref.WeakSet()


class Pool:
    """Processes that start on first use, and again after one has died or the pool has stopped."""

    def __init__(self, size: int = MAX_WORKERS, *, low_priority: bool = False) -> None:
        self._size = size
        self._low_priority = low_priority
        self._lock = threading.RLock()
        self._executor: ProcessPoolExecutor | None = None
        self._cleanup = ExitStack()
        _pools.add(self)

    def submit(self, function: Callable[[*A], R], *arguments: *A) -> Future[R]:
        with self._lock:
            while True:
                self._executor = self._executor or self._start()
                try:
                    return self._executor.submit(function, *arguments)
                except BrokenProcessPool:
                    self.stop()

    def run(self, function: Callable[[*A], R], *arguments: *A) -> R:
        try:
            return self.submit(function, *arguments).result()
        except BrokenProcessPool:
            raise Refusal(
                "The server could not finish that, perhaps for lack of memory. Try again."
            ) from None

    def stop(self) -> None:
        """End the workers without waiting for their work."""
        with self._lock:
            self._executor = None
            self._cleanup.close()

    def _start(self) -> ProcessPoolExecutor:
        # Nothing is sent down this pipe. It closes when the pool stops or the server dies.
        theirs, ours = multiprocessing.Pipe(duplex=False)
        executor = ProcessPoolExecutor(
            self._size,
            multiprocessing.get_context("spawn"),
            initializer=_set_up_worker,
            initargs=(theirs, self._low_priority),
        )
        # These run last first: the workers are told to end, and then are waited for.
        self._cleanup.callback(theirs.close)
        self._cleanup.callback(executor.shutdown)
        self._cleanup.callback(ours.close)
        return executor


_disposable = threading.Semaphore(MAX_DISPOSABLE)


def run_disposable(function: Callable[[*A], R], *arguments: *A) -> R:
    """Call it in a new worker that then ends: its memory is freed, and a crash hurts no one."""
    with _disposable:
        pool = Pool(1)
        try:
            return pool.run(function, *arguments)
        finally:
            pool.stop()


def stop() -> None:
    """End the workers of every pool."""
    for pool in list(_pools):
        pool.stop()


def _set_up_worker(pipe: Connection, low_priority: bool) -> None:
    # Ctrl-C reaches every process in the terminal, and is the server's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_when_closed, args=[pipe], daemon=True).start()
    if low_priority and hasattr(os, "nice"):
        os.nice(NICENESS)


def _exit_when_closed(pipe: Connection) -> None:
    try:
        pipe.poll(None)
    finally:
        os._exit(0)
