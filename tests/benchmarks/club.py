"""Many tables at once: each GM acts every ten seconds, and each screen follows along."""

import asyncio
import gc
import html
import os
import random
import re
import time
import zlib
from pathlib import Path
from urllib.parse import urlencode

from tests.benchmarks import crawl
from tests.benchmarks.browsers import p95
from tests.benchmarks.report import Figure
from tests.benchmarks.sites import CSRF, headers_for

EVERY_SECONDS = 10
PATIENCE_SECONDS = 30


class Screen:
    """Raw HTTP, since a client library would use more of the two cores than the server does."""

    def __init__(self, port, session, page, tally):
        self.port, self.page, self.tally = port, page, tally
        sent = headers_for(session, page) | {"Host": "127.0.0.1"}
        self.headers = "".join(f"{name}: {value}\r\n" for name, value in sent.items())
        self.revision, self.busy = -1, asyncio.Lock()

    async def open(self):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        stream = html.unescape(re.search(r'data-stream="([^"]+)"', await self.ask(self.page))[1])
        self.events, self.listener = await asyncio.open_connection("127.0.0.1", self.port)
        self.listener.write(f"GET {stream} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())

    async def ask(self, path, fields=None):
        body = urlencode(fields or {})
        form = "Content-Type: application/x-www-form-urlencoded\r\n" * bool(fields)
        head = f"{'POST' if fields else 'GET'} {path} HTTP/1.1\r\n{self.headers}{form}"
        began = time.perf_counter()
        self.writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        reply = (await self.reader.readuntil(b"\r\n\r\n")).decode().lower()
        packed = await self.reader.readexactly(int(re.search(r"content-length: (\d+)", reply)[1]))
        self.tally["seconds"].append(time.perf_counter() - began)
        self.tally["errors"] += not reply.startswith("http/1.1 200")
        text = zlib.decompress(packed, wbits=31).decode()
        self.revision = int(crawl.revision(text))
        return text

    async def follow(self):
        while line := await self.events.readline():
            if line.startswith(b"data: "):
                async with self.busy:
                    if int(line[6:]) > self.revision:
                        await self.ask(self.page)

    async def run_the_game(self, home, wait, seconds):
        """Play a phase, take it back, and so on."""
        began, step = time.perf_counter(), None
        while wait < seconds:
            await asyncio.sleep(max(began + wait - time.perf_counter(), 0))
            fields = {"csrfmiddlewaretoken": CSRF, "base_revision": self.revision}
            async with self.busy:
                if step:
                    await self.ask(f"{home}undo/", fields | {"step": step})
                    step = None
                else:
                    text = await self.ask(f"{self.page}next/", fields)
                    step = crawl.undo_step(text)
            wait += EVERY_SECONDS


def _processor_seconds(site):
    user, system = (
        Path(f"/proc/{site.process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    )
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _stolen_seconds():
    """The time for which a virtual machine's host has kept its cores from it."""
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")


async def _play(site, seconds):
    tally, dice, tables = {"seconds": [], "errors": 0}, random.Random(0), {}
    for table in site.found["tables"]:
        home = f"/c/{table['campaign']}/"
        page = f"{home}battles/{site.found['battle']}/"
        tables[home] = [Screen(site.port, session, page, tally) for session in table["screens"]]
        await asyncio.gather(*(screen.open() for screen in tables[home]))
    tally["seconds"].clear()
    tally["busy"], tally["stolen"] = -_processor_seconds(site), -_stolen_seconds()
    # The client's own pauses to collect garbage would be counted against the server.
    gc.freeze()
    screens = [screen for table in tables.values() for screen in table]
    following = [asyncio.create_task(screen.follow()) for screen in screens]
    games = [
        asyncio.create_task(gm.run_the_game(home, dice.uniform(0, EVERY_SECONDS), seconds))
        for home, (gm, *_) in tables.items()
    ]
    _, late = await asyncio.wait(games, timeout=seconds + PATIENCE_SECONDS)
    tally["busy"] += _processor_seconds(site)
    tally["stolen"] += _stolen_seconds()
    await asyncio.sleep(0.5)
    failed = [task for task in games + following if task.done() and task.exception()]
    behind = sum(
        screen.revision != table[0].revision for table in tables.values() for screen in table
    )
    tally["errors"] += len(late) + len(failed) + behind
    return tally


def figures(site, seconds):
    tally = asyncio.run(_play(site, seconds))
    what = f"{len(site.found['tables'])} tables of six screens for {seconds} s"
    status = Path(f"/proc/{site.process.pid}/status").read_text()
    yield Figure(f"{what}: errors and screens left behind", tally["errors"], 0, "")
    busy, stolen = tally["busy"] / seconds, tally["stolen"] / seconds
    note = f"{len(tally['seconds']):,} requests; the server used {busy:.0%} of a core"
    note += f", and the machine's host took {stolen:.0%}"
    yield Figure(f"{what}: p95", 1000 * p95(tally["seconds"]), 250, "ms", note)
    yield Figure(
        f"{what}: the server's memory",
        int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024,
        200,
        "MB",
    )
