"""A real server on a generated data folder, and a bare client that times it."""

import gzip
import http.client
import json
import shutil
import sys
import time
from contextlib import closing
from dataclasses import dataclass
from urllib.parse import urlencode

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.support.server import ROOT, Server

CSRF = "b" * 32


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes
    seconds: float
    method: str
    floors: float | None = None

    @property
    def text(self):
        packed = self.headers["Content-Encoding"] == "gzip"
        return (gzip.decompress(self.body) if packed else self.body).decode(errors="replace")

    @property
    def queries(self):
        return int(self.headers["X-Queries"])


class Site(Server):
    def __init__(
        self, folder, *steps, copy_of=None, python=sys.executable, cwd=ROOT, **environment
    ):
        super().__init__(
            [python, "-m", "django"],
            cwd,
            WEATHERGAGE_DATA_DIR=folder,
            DJANGO_SETTINGS_MODULE="tests.benchmarks.settings",
            **environment,
        )
        if copy_of:
            shutil.copytree(copy_of.folder, folder)
        self.found = self.fill(*steps) if steps else copy_of.found

    def fill(self, *steps):
        code = f"from tests.benchmarks.histories import fill; fill(*{steps!r})"
        done = self.run("shell", "--no-imports", "-c", code)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def floor(self):
        """The quickest of a few, back to back: the lowest floor makes the hardest targets."""
        with closing(self.client()) as client:
            return min(client.get("/floor/").seconds for _ in range(6))

    def set_floor(self, reply):
        """For a reply that has just come, since a shared machine's speed drifts by a quarter."""
        reply.floors = reply.seconds / self.floor()
        return reply

    def typical(self, client, address, repeats):
        """The median reply, after one to warm up."""
        replies = [self.set_floor(client.get(address)) for _ in range(repeats + 1)][1:]
        return sorted(replies, key=lambda reply: reply.floors)[repeats // 2]

    def client(self, who="gm", found=None):
        found = found or self.found
        return Client(self.port, found[who], f"/c/{found['campaign']}/")


def headers_for(session, page=None):
    """What a browser sends; with a `page`, what htmx sends from it."""
    sent = {"Cookie": f"sessionid={session}; csrftoken={CSRF}", "Accept-Encoding": "gzip"}
    return sent | ({"HX-Request": "true", "HX-Current-URL": page} if page else {})


class Client:
    def __init__(self, port, session, home):
        self.connection = http.client.HTTPConnection("127.0.0.1", port)
        self.session, self.home = session, home

    def close(self):
        self.connection.close()

    def get(self, path, partial=False):
        return self._send("GET", path, None, headers_for(self.session, path if partial else None))

    def post(self, path, fields, page, seed=None):
        body = urlencode([*fields, ("csrfmiddlewaretoken", CSRF)], doseq=True).encode()
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        dice = {} if seed is None else {"X-Seed": seed}
        return self._send("POST", path, body, headers_for(self.session, page) | form | dice)

    def upload(self, path, fields, page=None):
        body = encode_multipart(BOUNDARY, fields | {"csrfmiddlewaretoken": CSRF})
        form = {"Content-Type": MULTIPART_CONTENT}
        return self._send("POST", path, body, headers_for(self.session, page) | form)

    def _send(self, method, path, body, headers):
        began = time.perf_counter()
        self.connection.request(method, path, body, headers)
        response = self.connection.getresponse()
        content = response.read()
        seconds = time.perf_counter() - began
        reply = Reply(response.status, response.headers, content, seconds, method)
        assert reply.status < 500, f"{method} {path} gave {reply.status}"
        return reply
