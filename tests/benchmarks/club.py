"""Many tables at once: each GM acts every ten seconds, and each screen follows along."""

import asyncio
import gc
import html
import io
import os
import random
import re
import signal
import time
import zlib
from contextlib import closing
from functools import partial
from pathlib import Path
from urllib.parse import urlencode
from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.benchmarks import crawl
from tests.benchmarks.browsers import p95
from tests.benchmarks.report import Figure
from tests.benchmarks.sites import CSRF, Site, headers_for
from tests.support.server import administer, database_url, descendants

TABLES = 200
SECONDS = 60
EVERY_SECONDS = 10
PATIENCE_SECONDS = 30


class Screen:
    """Raw HTTP, since a client library would use more of the two cores than the server does."""

    def __init__(self, port, session, page, tally):
        self.port, self.page, self.tally = port, page, tally
        sent = headers_for(session, page) | {"Host": "127.0.0.1"}
        self.headers = "".join(f"{name}: {value}\r\n" for name, value in sent.items())
        self.revision, self.step, self.busy = -1, None, asyncio.Lock()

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

    async def run_the_game(self, home, wait, playing):
        """Play a phase, take it back, and so on."""
        began = time.perf_counter()
        while True:
            await asyncio.wait([playing], timeout=max(began + wait - time.perf_counter(), 0))
            if playing.done():
                return
            fields = {"csrfmiddlewaretoken": CSRF, "base_revision": self.revision}
            async with self.busy:
                if self.step:
                    await self.ask(f"{home}undo/", fields | {"step": self.step})
                    self.step = None
                else:
                    text = await self.ask(f"{self.page}next/", fields)
                    self.step = crawl.undo_step(text)
            wait += EVERY_SECONDS


def _family(site):
    return [site.process.pid, *descendants(site.process.pid)]


def _processor_seconds(site):
    stats = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2] for pid in _family(site))
    return sum(int(ticks) for it in stats for ticks in it.split()[11:13]) / os.sysconf("SC_CLK_TCK")


def _megabytes(site):
    """The sum of each process's most, though they share pages."""
    statuses = (Path(f"/proc/{pid}/status").read_text() for pid in _family(site))
    return sum(int(re.search(r"VmHWM:\s+(\d+)", it)[1]) for it in statuses) / 1024


def _stolen_seconds():
    """The time for which a virtual machine's host has kept its cores from it."""
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")


def _heavy_work(site, export):
    """One GM imports ten years while another uploads 100 megapixels, each as a thread."""
    png = io.BytesIO()
    drawn = Image.effect_mandelbrot((2500, 2500), (-2, -1, 1, 1), 100).resize((10_000, 10_000))
    drawn.convert("RGB").save(png, "PNG", compress_level=2)

    def upload(path, page, **fields):
        with closing(site.client()) as client:
            reply = client.upload(path, fields, page)
        assert reply.headers["Location"] or reply.headers["HX-Redirect"], reply.text

    home, picture = site.client().home, SimpleUploadedFile("map.png", png.getvalue())
    return [
        partial(upload, "/import/", None, file=SimpleUploadedFile("ten", export.read_bytes())),
        partial(upload, f"{home}charts/new/", home, name="A map", picture=picture),
    ]


class Club:
    def __init__(self, site):
        self.site, self.tally, self.tables = site, {"seconds": [], "errors": 0}, {}

    async def sit_down(self):
        site = self.site
        for table in site.found["tables"]:
            home = f"/c/{table['campaign']}/"
            page = f"{home}battles/{site.found['battle']}/"
            self.tables[home] = [Screen(site.port, it, page, self.tally) for it in table["screens"]]
            await asyncio.gather(*(screen.open() for screen in self.tables[home]))
        screens = (screen for table in self.tables.values() for screen in table)
        self.following = [asyncio.create_task(screen.follow()) for screen in screens]
        # The client's own pauses to collect garbage would be counted against the server.
        gc.freeze()

    async def play(self, playing):
        """For as long as `playing` is not done. Returns the errors, the p95 and a note."""
        self.tally.update(seconds=[], errors=0)
        dice, began = random.Random(0), time.perf_counter()
        busy, stolen = _processor_seconds(self.site), _stolen_seconds()
        playing = asyncio.ensure_future(playing)
        games = [
            asyncio.create_task(gm.run_the_game(home, dice.uniform(0, EVERY_SECONDS), playing))
            for home, (gm, *_) in self.tables.items()
        ]
        await playing
        seconds = time.perf_counter() - began
        busy, stolen = _processor_seconds(self.site) - busy, _stolen_seconds() - stolen
        _, late = await asyncio.wait(games, timeout=PATIENCE_SECONDS)
        await asyncio.sleep(0.5)
        failed = [task for task in games + self.following if task.done() and task.exception()]
        behind = sum(
            it.revision != table[0].revision for table in self.tables.values() for it in table
        )
        note = f"{len(self.tally['seconds']):,} requests in {seconds:.0f} s; the server used "
        note += (
            f"{busy / seconds:.0%} of a core, and the machine's host took {stolen / seconds:.0%}"
        )
        errors = self.tally["errors"] + len(late) + len(failed) + behind
        return errors, 1000 * p95(self.tally["seconds"]), note


async def _measure(site, database, heavy_work):
    club, what = Club(site), f"{len(site.found['tables'])} tables on two workers, {database}"
    await club.sit_down()
    errors, slow, note = await club.play(asyncio.sleep(SECONDS))
    found = [
        Figure(f"{what}: errors and screens left behind", errors, 0, ""),
        Figure(f"{what}: p95", slow, 150, "ms", note),
        Figure(f"{what}: memory in all", _megabytes(site), 400, "MB"),
    ]
    errors, slow, note = await club.play(asyncio.gather(*map(asyncio.to_thread, heavy_work)))
    what += ", with an import and an upload"
    found += [
        Figure(f"{what}: errors", errors, 0, ""),
        Figure(f"{what}: p95", slow, 500, "ms", note),
    ]
    # As a terminal sends it, and with every stream still open.
    began, family = time.perf_counter(), _family(site)
    for pid in family:
        os.kill(pid, signal.SIGINT)
    site.process.wait(30)
    return [*found, Figure(f"Ctrl-C, {database}", time.perf_counter() - began, 2, "s")]


def figures(scratch, serve, export):
    name = f"bench_{uuid4().hex}"
    administer(f"CREATE DATABASE {name}")
    try:
        for database, where in {
            "SQLite": {},
            "PostgreSQL": {"DATABASE_URL": database_url(name)},
        }.items():
            site = serve(Site(scratch / database, f"club {TABLES}", **where), "--workers", "2")
            yield from asyncio.run(_measure(site, database, _heavy_work(site, export)))
    finally:
        administer(f"DROP DATABASE {name} WITH (FORCE)")
