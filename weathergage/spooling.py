"""Keeps slow clients off the request threads.

A request's whole body arrives before it takes a thread, and its whole response is stored before any
of it is sent. Each is held in memory while it is small, and otherwise in a temporary file.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from http import HTTPStatus
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO

from engine.live import Message, Receive, Send

Application = Callable[[Message, Receive, Send], Awaitable[None]]

STALL_SECONDS = 30
CHUNK = 64 * 1024
MAX_REQUEST_IN_MEMORY = 64 * 1024
# Above every page and static file, so that those are served even when the disk is full.
MAX_RESPONSE_IN_MEMORY = 1024 * 1024

# Keys of the ASGI scope, which `limits.py` reads. Either means that the body has been left unread.
HEADERS_ONLY = "weathergage.headers_only"
DISK_ERROR = "weathergage.disk_error"


async def serve(pages: Application, scope: Message, receive: Receive, send: Send) -> None:
    try:
        await _serve(pages, scope, receive, send)
    except OSError as error:
        await _respond(pages, {**scope, DISK_ERROR: error}, BytesIO(), send)


async def _serve(pages: Application, scope: Message, receive: Receive, send: Send) -> None:
    # Django reads no more than the stated length, and nothing if there is none.
    size = int(dict(scope["headers"]).get(b"content-length", 0))
    if size > MAX_REQUEST_IN_MEMORY:
        # Only Django knows who is asking, and so whether they may use the disk.
        status = await _respond(pages, {**scope, HEADERS_ONLY: True}, BytesIO(), send)
        if status != HTTPStatus.CONTINUE:
            return
    with SpooledTemporaryFile(MAX_REQUEST_IN_MEMORY) as body:
        if await _receive_body(receive, body, size):
            body.seek(0)
            await _respond(pages, scope, body, send)
        else:
            status, headers = HTTPStatus.REQUEST_TIMEOUT, [(b"connection", b"close")]
            await send({"type": "http.response.start", "status": status, "headers": headers})
            await send({"type": "http.response.body"})


async def _receive_body(receive: Receive, body: IO[bytes], size: int) -> bool:
    """Returns False if the client stalls or leaves before it has sent it all."""
    while body.tell() < size:
        try:
            async with asyncio.timeout(STALL_SECONDS):
                message = await receive()
        except TimeoutError:
            break
        body.write(message.get("body", b""))
        if not message.get("more_body"):
            break
    return body.tell() >= size


async def _respond(pages: Application, scope: Message, body: IO[bytes], send: Send) -> int:
    """Run the request, then send its response unless that is 100 Continue. Returns the status."""
    with SpooledTemporaryFile(MAX_RESPONSE_IN_MEMORY) as content:
        start = await _run(pages, scope, body, content)
        content.seek(0)
        if start["status"] != HTTPStatus.CONTINUE:
            await _send_response(send, start, content)
    return int(start["status"])


async def _run(pages: Application, scope: Message, body: IO[bytes], content: IO[bytes]) -> Message:
    """Write the response's body to `content`, and return the message that has its headers."""
    start: Message = {}
    errors: list[OSError] = []

    async def read() -> Message:
        chunk = body.read(CHUNK)
        return {"type": "http.request", "body": chunk, "more_body": bool(chunk)}

    async def write(message: Message) -> None:
        if message["type"] == "http.response.start":
            start.update(message)
        elif not errors:
            try:
                content.write(message["body"])
            except OSError as error:
                # Raised here, it would leave the thread waiting to hand over its next chunk.
                errors.append(error)

    await pages(scope, read, write)
    if errors:
        raise errors[0]
    return start


async def _send_response(send: Send, start: Message, content: IO[bytes]) -> None:
    """A client that stalls is left with an unfinished response, which closes its connection."""
    with suppress(TimeoutError):
        async with asyncio.timeout(STALL_SECONDS) as timeout:
            await send(start)
            more = True
            while more:
                chunk = content.read(CHUNK)
                more = len(chunk) == CHUNK
                await send({"type": "http.response.body", "body": chunk, "more_body": more})
                timeout.reschedule(asyncio.get_running_loop().time() + STALL_SECONDS)
