"""The web server: pages as WSGI on a few threads, and only the live stream as ASGI."""

import asyncio
import socket
from collections.abc import Callable
from typing import Any

import uvicorn
from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

from campaigns import forecasts, live

THREADS = 6
STALL_SECONDS = 30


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

        async def application(scope: live.Message, receive: live.Receive, send: live.Send) -> None:
            if scope["path"] == live.PATH:
                await live.streams.serve(scope, receive, send)
            else:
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
        self._on_start()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        live.streams.end()
        await super().shutdown(sockets)
        forecasts.stop()
