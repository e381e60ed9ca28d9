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

from campaigns import forecasts, live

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

    @asynccontextmanager
    async def take(self) -> AsyncIterator[None]:
        await self._turn.acquire()
        over = asyncio.get_running_loop().create_future()
        over.add_done_callback(lambda _: self._turn.release())
        timer = over.get_loop().call_later(TURN_SECONDS, over.cancel)
        try:
            yield
        finally:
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
        pages: Any = WSGIMiddleware(get_wsgi_application(), workers=THREADS)  # type: ignore[arg-type]
        turns = Turns()

        async def application(scope: live.Message, receive: live.Receive, send: live.Send) -> None:
            if scope["path"] == live.PATH:
                await live.streams.serve(scope, receive, send)
            else:
                async with turns.take():
                    await pages(scope, _impatient(receive), send)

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
        forecasts.stop()
