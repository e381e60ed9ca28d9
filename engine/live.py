"""Live updates. A stream carries only a campaign's revision; each screen then fetches its own view.

The stream is plain ASGI, outside Django's request cycle, so an open screen costs no thread and no
database connection.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, MutableMapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qs

from django.core.signing import BadSignature, TimestampSigner
from django.db import Error, connection
from django.db.models import Count, Sum

from engine.models.campaigns import BaseCampaign, all_campaigns

PATH = "/stream"
TOKEN_SECONDS = 600
STREAM_SECONDS = 1800
HEARTBEAT_SECONDS = 10
WATCH_SECONDS = 0.05

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

logger = logging.getLogger(__name__)


def stream_url(campaign: BaseCampaign) -> str:
    return f"{PATH}?token={TimestampSigner(salt=PATH).sign(str(campaign.pk))}"


class Streams:
    """This process's open streams, and the one watcher that sees other processes' writes."""

    def __init__(self) -> None:
        self._wakers: dict[int, set[asyncio.Event]] = {}
        self._revisions: dict[int, int] = {}
        self._watcher: asyncio.Task[None] | None = None
        self._reader = ThreadPoolExecutor(1, "watcher")
        self._ending = False

    def announce(self, campaign: int, revision: int) -> None:
        """Tell of a write in this process, from any thread, without waiting for the watcher."""
        if self._watcher and self._wakers:
            self._watcher.get_loop().call_soon_threadsafe(self._publish, campaign, revision)

    def end(self) -> None:
        """Close every stream. The server cannot stop while one is open."""
        self._ending = True
        for wakers in self._wakers.values():
            for waker in wakers:
                waker.set()

    async def serve(self, scope: Message, receive: Receive, send: Send) -> None:
        token = parse_qs(scope["query_string"].decode("latin-1")).get("token", [""])[0]
        try:
            campaign = int(TimestampSigner(salt=PATH).unsign(token, max_age=TOKEN_SECONDS))
        except BadSignature:
            await send({"type": "http.response.start", "status": HTTPStatus.NOT_FOUND})
            await send({"type": "http.response.body"})
            return
        headers = [
            (b"content-type", b"text/event-stream"),
            (b"cache-control", b"no-store"),
            (b"x-accel-buffering", b"no"),
        ]
        await send({"type": "http.response.start", "status": HTTPStatus.OK, "headers": headers})
        waker = asyncio.Event()
        self._wakers.setdefault(campaign, set()).add(waker)
        if self._watcher is None or self._watcher.done():
            self._watcher = asyncio.create_task(self._watch())
        hung_up = asyncio.create_task(_hang_up(receive))
        hung_up.add_done_callback(lambda _: waker.set())
        loop = asyncio.get_running_loop()
        # A stream ends by itself, so that a removed member's does too.
        closes = loop.time() + STREAM_SECONDS
        try:
            while not (self._ending or hung_up.done()) and loop.time() < closes:
                waker.clear()
                if (revision := self._revisions.get(campaign)) is not None:
                    event = f"data: {revision}\n\n".encode()
                    await send({"type": "http.response.body", "body": event, "more_body": True})
                with suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT_SECONDS):
                        await waker.wait()
            await send({"type": "http.response.body"})
        finally:
            hung_up.cancel()
            self._wakers[campaign].remove(waker)
            if not self._wakers[campaign]:
                del self._wakers[campaign]

    def _publish(self, campaign: int, revision: int) -> None:
        if revision > self._revisions.get(campaign, -1):
            self._revisions[campaign] = revision
            for waker in self._wakers.get(campaign, ()):
                waker.set()

    async def _watch(self) -> None:
        loop = asyncio.get_running_loop()
        while self._wakers:
            known = len(self._revisions), sum(self._revisions.values())
            if found := await loop.run_in_executor(self._reader, _revisions, known):
                for erased in self._revisions.keys() - found.keys():
                    del self._revisions[erased]
                for campaign, revision in found.items():
                    self._publish(campaign, revision)
            await asyncio.sleep(WATCH_SECONDS)
        self._revisions.clear()


def _revisions(known: tuple[int, int]) -> dict[int, int]:
    """Every campaign's, or none if their number and their sum are as `known`."""
    try:
        totals = all_campaigns().aggregate(many=Count("pk"), total=Sum("revision"))
        if (totals["many"], totals["total"]) == known:
            return {}
        return dict(all_campaigns().values_list("pk", "revision"))
    except Error as error:
        logger.debug("The watcher cannot read the database: %s", error)
        connection.close()
        return {}


async def _hang_up(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


streams = Streams()
announce = streams.announce
