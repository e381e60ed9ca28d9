"""The web server: pages as WSGI on a few threads, and only the live stream as ASGI."""

import asyncio
import gc
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

import uvicorn
from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

from engine import live, workers

THREADS = 6
STALL_SECONDS = 30
TURN_SECONDS = 0.1


class Turns:
    """Lets requests in one at a time, in order, but waits no more than a moment for a slow one.

    Only one thread runs Python at once. Several that are busy together spend half of their time
    handing over, and starve whichever of them holds the database's lock.
    """

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._inside = 0

    @asynccontextmanager
    async def take(self) -> AsyncIterator[bool]:
        """Yields whether every earlier request is over."""
        await self._turn.acquire()
        over = asyncio.get_running_loop().create_future()
        over.add_done_callback(lambda _: self._turn.release())
        timer = over.get_loop().call_later(TURN_SECONDS, over.cancel)
        self._inside += 1
        try:
            yield self._inside == 1
        finally:
            self._inside -= 1
            timer.cancel()
            over.cancel()


def _impatient(receive: live.Receive) -> live.Receive:
    """A phone that leaves the Wi-Fi in the middle of an upload must not keep its thread."""

    async def receive_or_give_up() -> live.Message:
        try:
            return await asyncio.wait_for(receive(), STALL_SECONDS)
        except TimeoutError:
            return {"type": "http.disconnect"}

    return receive_or_give_up


class Server(uvicorn.Server):
    def __init__(self, on_start: Callable[[], None]) -> None:
        pages: Any = get_wsgi_application()
        # One thread serves all that it can, since its database connection's cache is warm.
        usual: Any = WSGIMiddleware(pages, workers=1)
        spare: Any = WSGIMiddleware(pages, workers=THREADS - 1)
        turns = Turns()

        async def application(scope: live.Message, receive: live.Receive, send: live.Send) -> None:
            if scope["path"] == live.PATH:
                await live.streams.serve(scope, receive, send)
            else:
                async with turns.take() as alone:
                    await (usual if alone else spare)(scope, _impatient(receive), send)

        super().__init__(
            uvicorn.Config(
                application,
                lifespan="off",
                ws="none",
                log_config=None,
                access_log=False,
                server_header=False,
                timeout_keep_alive=75,
                timeout_graceful_shutdown=1,
            )
        )
        self._on_start = on_start

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        # What is loaded by now lasts for good, and going through it again would pause a page.
        gc.freeze()
        self._on_start()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        live.streams.end()
        await super().shutdown(sockets)
        workers.stop()
