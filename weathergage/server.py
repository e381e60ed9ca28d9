"""The web server: pages as WSGI on a few threads, and only the live stream as ASGI."""

import socket
from collections.abc import Callable
from typing import Any

import uvicorn
from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

from campaigns import forecasts, live

THREADS = 6


class Server(uvicorn.Server):
    def __init__(self, on_start: Callable[[], None]) -> None:
        pages: Any = WSGIMiddleware(get_wsgi_application(), workers=THREADS)  # type: ignore[arg-type]

        async def application(scope: live.Message, receive: live.Receive, send: live.Send) -> None:
            serve = live.streams.serve if scope["path"] == live.PATH else pages
            await serve(scope, receive, send)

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
