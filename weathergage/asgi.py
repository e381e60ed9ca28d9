"""What each server process runs: pages as WSGI on a few threads, and only the stream as ASGI."""

import asyncio
import gc
import signal
from collections.abc import Callable
from functools import partial
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

from engine import forecasts, live, workers
from engine.live import Message, Receive, Send
from weathergage import spooling

THREADS = 6
# The last is how Windows stops a worker.
STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGBREAK")


class Application:
    def __init__(self, on_start: Callable[[], None]) -> None:
        django: Any = get_wsgi_application()
        self._pages: Any = WSGIMiddleware(django, workers=THREADS)
        self._on_start = on_start

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._lifespan(receive, send)
        elif scope["path"] == live.PATH:
            await live.streams.serve(scope, receive, send)
        else:
            await spooling.serve(self._pages, scope, receive, send)

    async def _lifespan(self, receive: Receive, send: Send) -> None:
        await receive()
        # What is loaded by now lasts for good, and going through it again would pause a page.
        gc.freeze()
        # A page makes thousands of objects, nearly all of which go without the collector's help.
        gc.set_threshold(20_000)
        _when_told_to_stop(_end_long_requests)
        self._on_start()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        _end_long_requests()
        await send({"type": "lifespan.shutdown.complete"})


def _when_told_to_stop(callback: Callable[[], None]) -> None:
    """uvicorn tells an application of its shutdown only after waiting for every request."""
    loop = asyncio.get_running_loop()

    def handle(uvicorns: Any, *arguments: object) -> None:
        loop.call_soon_threadsafe(callback)
        uvicorns(*arguments)

    for number in (getattr(signal, name) for name in STOP_SIGNALS if hasattr(signal, name)):
        signal.signal(number, partial(handle, signal.getsignal(number)))


def _end_long_requests() -> None:
    live.streams.end()
    forecasts.stop()
    workers.stop()
