"""Requests take turns at the server."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from weathergage import server


def run(coroutine):
    """On a thread of its own, since Playwright may be running a loop on this one."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, coroutine).result()


def test_requests_go_one_at_a_time_in_the_order_that_they_came(monkeypatch):
    monkeypatch.setattr(server, "TURN_SECONDS", 3600)
    turns, log = server.Turns(), []

    async def request(name):
        async with turns.take() as alone:
            log.append(f"{name} {'in' if alone else 'crowded'}")
            await asyncio.sleep(0)
            log.append(f"{name} out")
            if name == "b":
                raise ConnectionError

    async def together():
        await asyncio.gather(*map(request, "abc"), return_exceptions=True)

    run(together())
    assert log == ["a in", "a out", "b in", "b out", "c in", "c out"]


def test_a_stalled_request_does_not_hold_up_the_next():
    turns, served, log = server.Turns(), asyncio.Event(), []

    async def stalled():
        async with turns.take():
            await served.wait()
            log.append("stalled")

    async def following():
        async with turns.take() as alone:
            log.append("alone" if alone else "following")
            served.set()

    async def together():
        await asyncio.wait_for(asyncio.gather(stalled(), following()), 60)

    run(together())
    assert log == ["following", "stalled"]
