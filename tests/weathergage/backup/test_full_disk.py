"""An upload that the disk has no room for."""

import errno
import sys

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

UPLOAD = bytes(4 * 2**20)


@pytest.mark.skipif(sys.platform != "linux", reason="Limits a running process's files.")
@pytest.mark.parametrize("room", [0, 2**20])
def test_a_real_server_says_that_its_disk_is_full(running, room):
    import resource

    site, gm = running()
    unlimited = resource.RLIM_INFINITY
    resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (room, unlimited))
    for address in ("/import/", "/admin/shipyard/hullrow/import/"):
        answer = gm.submit(address, files={"file": ("big.csv", UPLOAD)})
        assert answer.status_code == 503 and "disk is full" in answer.text
    resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    assert gm.submit("/import/", files={"file": ("big.csv", UPLOAD)}).status_code == 422


@pytest.mark.parametrize(("number", "status"), [(errno.ENOSPC, 503), (errno.EACCES, 500)])
def test_only_want_of_room_is_blamed_on_the_disk(gm, monkeypatch, number, status):
    def fail(*_):
        raise OSError(number, "It failed")

    handler = "django.core.files.uploadhandler.TemporaryFileUploadHandler"
    monkeypatch.setattr(f"{handler}.receive_data_chunk", fail)
    gm.client.raise_request_exception = False
    answer = gm.post("voyages:upload_chart", name="Map", picture=SimpleUploadedFile("a", UPLOAD))
    assert (answer.status_code, "disk is full" in answer.text) == (status, status == 503)
