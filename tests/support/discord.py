"""A stand-in for Discord on loopback, which holds a request to what its documentation asks."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from campaigns.discord import outbox
from weathergage.story import posting

TOKEN = "ZZtoken-of_the_hook"


class StandIn(ThreadingHTTPServer):
    """It answers from its `script` of (status, headers, body), and after that accepts."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.requests, self.messages = [], [], []
        self.open = threading.Event()
        self.open.set()
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.address = f"{self.origin}/api/webhooks/1715/{TOKEN}"

    @property
    def text(self):
        return "\n".join(self.messages)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        stand_in = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        stand_in.requests.append((self.requestline, dict(self.headers), body))
        stand_in.open.wait(60)
        if stand_in.script:
            status, headers, said = stand_in.script.pop(0)
        elif not 0 < len(json.loads(body)["content"].encode("utf-16-le")) <= 4000:
            status, headers, said = 400, {}, {"code": 50035, "message": "Invalid Form Body"}
        else:
            status, headers, said = 200, {}, {"id": "1"}
        if status == 200:
            stand_in.messages.append(json.loads(body)["content"])
        reply = json.dumps(said).encode()
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(reply)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(reply)

    do_GET = do_POST

    def log_message(self, *_):
        pass


@pytest.fixture
def discord(settings, monkeypatch):
    """Servers that are started after it may post to it too."""
    stand_in = StandIn()
    settings.WEBHOOK_HOSTS = [stand_in.origin]
    monkeypatch.setenv("WEATHERGAGE_WEBHOOK_HOSTS", stand_in.origin)
    threading.Thread(target=stand_in.serve_forever, args=[0.01], daemon=True).start()
    yield stand_in
    stand_in.open.set()
    stand_in.shutdown()
    stand_in.server_close()


def post_what_is_due(person):
    """What a server's own thread would do now."""
    posting.collect(person.campaign.pk)
    outbox.deliver(person.campaign.pk)
