"""Clients that stall, against a real server. A held thread shows as a request that never ends."""

import asyncio
import os
import socket
import sys
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from http.client import HTTPResponse
from pathlib import Path

import pytest

from campaigns.models import Entry
from tests.support.remote import Remote, eventually, seated
from tests.support.server import ROOT
from weathergage import spooling
from world.models import Picture

MB = 2**20
MANY = 20
FORM = "application/x-www-form-urlencoded"
UPLOAD = "multipart/form-data; boundary=edge"

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Looks into a running process.")


@pytest.fixture
def begin(server):
    """Sends a request's headers and the start of its body, and returns the open socket."""
    with ExitStack() as sockets:

        def begin(remote, path, size=None, kind=FORM, start=b""):
            client = sockets.enter_context(socket.socket())
            client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            client.settimeout(60)
            client.connect(("127.0.0.1", server.port))
            lines = [
                f"{'POST' if size else 'GET'} {path} HTTP/1.1",
                "Host: 127.0.0.1",
                f"Cookie: {'; '.join(f'{name}={value}' for name, value in remote.cookies.items())}",
                f"X-CSRFToken: {remote.cookies.get('csrftoken')}",
                *([f"Content-Type: {kind}", f"Content-Length: {size}"] if size else []),
            ]
            client.sendall("\r\n".join([*lines, "", ""]).encode() + start)
            return client

        yield begin


@pytest.fixture
def remote(server, gm):
    return seated(server, gm)


@pytest.fixture
def export(gm):
    """The address of a download that is too large for the sockets' own buffers."""
    for _ in range(2):
        Picture.objects.create(
            campaign=gm.campaign,
            uid=uuid.uuid4(),
            content_type="image/webp",
            content=os.urandom(4 * MB),
        )
    return gm.url("export_campaign")


def response_on(client):
    response = HTTPResponse(client)
    response.begin()
    return response


def assert_serving(remote, gm):
    assert remote.get("/healthz").text == "ok\n"
    assert remote.command(gm.url("campaigns:note"), text="Still here").status_code == 200


def temporary_files(server):
    sizes = []
    for handle in Path(f"/proc/{server.process.pid}/fd").iterdir():
        with suppress(FileNotFoundError):
            if str(handle.readlink()).endswith("(deleted)") and int(handle.name) > 2:
                sizes.append(handle.stat().st_size)
    return sizes


@pytest.mark.parametrize("size", [1000, MB])
def test_stalled_forms_hold_up_nobody_and_can_still_finish(remote, gm, begin, size):
    body = b"text=At+last&padding=".ljust(size, b"x")
    stalled = [begin(remote, gm.url("campaigns:note"), size, start=body[:-1]) for _ in range(MANY)]
    assert_serving(remote, gm)
    assert Entry.objects.count() == 1
    for client in stalled:
        client.sendall(body[-1:])
        assert response_on(client).status < 400
    assert Entry.objects.count() == 1 + MANY


def test_stalled_uploads_and_downloads_hold_up_nobody(remote, gm, begin, export):
    whole = remote.get(export).content
    assert len(whole) > 8 * MB
    for _ in range(MANY):
        begin(remote, gm.url("voyages:upload_chart"), 20 * MB, UPLOAD, b"--edge\r\n")
    downloads = [response_on(begin(remote, export)) for _ in range(MANY)]
    assert_serving(remote, gm)
    assert downloads[0].read() == whole
    for download in downloads:
        download.close()


@on_linux
def test_a_form_that_is_cut_off_does_nothing_and_leaves_no_file(server, remote, gm, begin):
    start = b"text=Half&padding=".ljust(MB // 2, b"x")
    client = begin(remote, gm.url("campaigns:note"), MB, start=start)
    eventually(lambda: temporary_files(server))
    client.close()
    eventually(lambda: not temporary_files(server))
    assert_serving(remote, gm)
    assert Entry.objects.count() == 1


@pytest.mark.parametrize(("kind", "size"), [(FORM, 3 * MB), (UPLOAD, 33 * MB)])
def test_too_large_a_body_is_refused_before_any_of_it_is_sent(remote, gm, begin, kind, size):
    response = response_on(begin(remote, gm.url("voyages:upload_chart"), size, kind))
    assert response.status == 413 and b"takes no more than" in response.read()


@pytest.mark.parametrize(("size", "status"), [(MB, 302), (3 * MB, 413)])
def test_a_stranger_is_answered_before_anything_is_stored(server, begin, size, status):
    assert response_on(begin(Remote(server), "/signin/", size, UPLOAD)).status == status


@on_linux
def test_a_download_that_the_disk_has_no_room_for_gives_the_error_page(make_site):
    import resource

    site = make_site(
        sqlite=True, command=[sys.executable, "-c", WITH_A_LARGE_PAGE], cwd=ROOT
    ).start()
    resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (2 * MB, resource.RLIM_INFINITY))
    for _ in range(MANY):
        answer = Remote(site).get("/large/")
        assert answer.status_code == 503 and "disk is full" in answer.text


WITH_A_LARGE_PAGE = """
import os, django
os.environ["DJANGO_SETTINGS_MODULE"] = "weathergage.settings"
django.setup()
from django.http import StreamingHttpResponse
from django.urls import path
from weathergage import cli, urls
urls.urlpatterns.append(
    path("large/", lambda _: StreamingHttpResponse([bytes(2**16)] * 99, content_type="image/png"))
)
cli.main()
"""


@pytest.mark.parametrize(("length", "statuses"), [(b"10", [408]), (b"0", [200])])
def test_a_client_that_stays_silent_is_given_up_on(monkeypatch, length, statuses):
    monkeypatch.setattr(spooling, "STALL_SECONDS", 0)
    sent = []

    async def page(scope, receive, send):
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body", "body": b"Never read"})

    async def send(message):
        if message.get("body"):
            await asyncio.Future()
        sent.append(message)

    serving = spooling.serve(page, {"headers": [(b"content-length", length)]}, asyncio.Future, send)
    # On a thread of its own, since Playwright may be running a loop on this one.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, serving).result()
    assert [each["status"] for each in sent if "status" in each] == statuses
