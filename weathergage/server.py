"""The web server: pages as WSGI on a few threads, and only the live stream as ASGI."""

import gc
import socket
from collections.abc import Callable
from typing import Any

import uvicorn
from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

from engine import live, workers
from weathergage import spooling

THREADS = 6


class Server(uvicorn.Server):
    def __init__(self, on_start: Callable[[], None]) -> None:
        django: Any = get_wsgi_application()
        pages: Any = WSGIMiddleware(django, workers=THREADS)

        async def application(scope: live.Message, receive: live.Receive, send: live.Send) -> None:
            if scope["path"] == live.PATH:
                await live.streams.serve(scope, receive, send)
            else:
                await spooling.serve(pages, scope, receive, send)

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
        # A page makes thousands of objects, nearly all of which go without the collector's help.
        gc.set_threshold(20_000)
        self._on_start()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        live.streams.end()
        await super().shutdown(sockets)
        workers.stop()
