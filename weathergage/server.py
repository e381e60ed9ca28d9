"""The web server, as one process or as several on one port.

A new worker imports this module before Django is set up, so it imports no models.
"""

import multiprocessing
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import django
import uvicorn
from uvicorn.supervisors import Multiprocess

from engine import forecasts
from weathergage.backup import locks
from weathergage.network import Network

# A selector loop on Windows can watch 512 sockets, and fails at one more.
MAX_CONNECTIONS_ON_WINDOWS = 480


def serve(
    listener: socket.socket, network: Network, workers: int, on_start: Callable[[], None]
) -> None:
    """Return at Ctrl-C. With several workers, this process watches them and runs the forecasts."""
    try:
        if workers == 1:
            with suppress(KeyboardInterrupt):
                uvicorn.Server(configure(partial(_application, on_start))).run([listener])
        else:
            make = partial(_worker_application, network, forecasts.share())
            with _keeping_hangup():
                supervisor = Multiprocess(configure(make, workers), sockets=[listener])
            on_start()
            supervisor.run()
    finally:
        forecasts.stop()


@contextmanager
def _keeping_hangup() -> Iterator[None]:
    """uvicorn would take a closed terminal as an order to restart the workers, and run on."""
    usual = {it: signal.getsignal(it) for it in signal.Signals if it.name == "SIGHUP"}
    yield
    for number, handler in usual.items():
        signal.signal(number, handler)


def configure(make_application: Callable[[], Any], workers: int = 1) -> uvicorn.Config:
    windows = sys.platform == "win32"
    return uvicorn.Config(
        make_application,
        factory=True,
        workers=workers,
        # Windows' usual loop stops listening for good when a phone resets a new connection.
        loop="asyncio:SelectorEventLoop" if windows else "auto",
        limit_concurrency=MAX_CONNECTIONS_ON_WINDOWS if windows else None,
        lifespan="on",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=1,
        # On a busy laptop a worker may be slow to load, and is not hung.
        timeout_worker_healthcheck=30,
    )


def _application(on_start: Callable[[], None]) -> Any:
    from weathergage.asgi import Application

    return Application(on_start)


def _worker_application(network: Network, forecasts_address: Any) -> Any:
    django.setup()
    network.apply()
    forecasts.use_shared(forecasts_address)
    return _application(threading.Thread(target=_end_with_supervisor, daemon=True).start)


def _end_with_supervisor() -> None:
    """Or else a worker would keep the port, and be written under by a restore."""
    supervisor = multiprocessing.parent_process()
    assert supervisor
    with locks.serving():
        supervisor.join()
        signal.raise_signal(signal.SIGTERM)
        # The lock is held until the process has ended.
        threading.Event().wait()
