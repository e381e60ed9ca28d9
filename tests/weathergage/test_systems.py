"""What the code decides on systems that the suite does not run on."""

import asyncio
import errno
import fcntl
import io
import json
import ntpath
import os
import sqlite3
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import ifaddr
import pytest
from django.contrib.staticfiles import finders
from django.db import connection
from PIL import Image

from tests.support.remote import in_another_thread
from weathergage import assets, data_folder, environment, files, network, server
from weathergage.backup import locks
from weathergage.data_folder import DATABASE, windows_folder

STORE = "Packages/PythonSoftwareFoundation.Python.3.{}_qbz5n2kfra8p0/LocalCache/Local/weathergage"


@pytest.mark.parametrize("workers", [1, 2])
def test_windows_gets_a_loop_whose_listener_outlasts_a_reset(monkeypatch, workers):
    monkeypatch.setattr(server, "sys", SimpleNamespace(platform="win32"))
    config = server.configure(list, workers)
    assert config.get_loop_factory() is asyncio.SelectorEventLoop
    assert config.limit_concurrency < 512


def test_leaflet_is_stamped_where_folders_are_divided_by_backslashes(monkeypatch):
    asked = []
    monkeypatch.setattr(assets, "os", SimpleNamespace(path=ntpath))
    monkeypatch.setattr(finders, "find", lambda name: asked.append(name) or __file__)
    assert assets.StampedStorage().url("leaflet/any.js").startswith("/static/leaflet/any.js?v=")
    assert asked == ["leaflet\\any.js"]


class TestTheDataFolderOnWindows:
    @pytest.fixture(autouse=True)
    def folders(self, tmp_path):
        self.local, self.home = tmp_path / "AppData/Local", tmp_path / "Weather Gage data"
        self.usual = self.local / "weathergage"

    def site(self, folder, written=0):
        folder.mkdir(parents=True)
        (folder / DATABASE).write_text(str(written))
        os.utime(folder / DATABASE, (written, written))
        return folder

    def test_a_new_site_is_where_no_store_python_hides_it(self):
        assert windows_folder(self.usual, self.home) == self.home

    def test_one_in_the_usual_place_stays(self):
        self.site(self.local / STORE.format(12))
        assert windows_folder(self.site(self.usual), self.home) == self.usual

    @pytest.mark.parametrize("run_by_it", [True, False])
    def test_the_latest_that_a_store_python_hid_is_moved_out(self, run_by_it):
        older = self.site(self.local / STORE.format(13), 1)
        hidden = self.site(self.local / STORE.format(12), 2)
        if run_by_it:
            self.usual.symlink_to(hidden)
        for _ in range(2):
            assert (windows_folder(self.usual, self.home) / DATABASE).read_text() == "2"
        assert (self.home.exists(), hidden.exists(), older.exists()) == (True, False, True)

    def test_one_that_cannot_be_moved_is_used_where_it_is(self, monkeypatch):
        hidden = self.site(self.local / STORE.format(12))
        monkeypatch.setattr(Path, "rename", partial(refuse, errno.EACCES))
        assert windows_folder(self.usual, self.home) == hidden


def refuse(number, *_):
    raise OSError(number, os.strerror(number))


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Of SQLite's own file.")
def test_a_commit_reaches_the_platter_on_a_mac(db):
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_a_backup_reaches_the_platter_on_a_mac(monkeypatch, tmp_path):
    asked = []
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda _, command: asked.append(command))
    with files.atomic_write(tmp_path / "site.zip") as file:
        file.write(b"all")
    assert asked == [51]


def test_the_key_is_made_on_a_drive_with_no_hard_links(monkeypatch, tmp_path):
    monkeypatch.setattr(os, "link", partial(refuse, errno.EPERM))
    key = data_folder.secret_key(tmp_path)
    assert len(key) >= 50 and data_folder.secret_key(tmp_path) == key


def test_a_drive_that_cannot_keep_a_database_is_refused_with_the_reason(monkeypatch, tmp_path):
    # This way of locking has no shared memory, as a network share may not.
    def connect(path, **options):
        return real(f"{path.as_uri()}?vfs=unix-dotfile", uri=True, **options)

    real = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", connect)
    monkeypatch.setenv("WEATHERGAGE_DATA_DIR", str(tmp_path))
    monkeypatch.delenv("DATABASE_URL", raising=False)
    with pytest.raises(SystemExit, match=r"own disk.*no write-ahead log.*network shares"):
        environment.data_folder()
    assert list(tmp_path.iterdir()) == []
    monkeypatch.setenv("DATABASE_URL", "postgres://anne@127.0.0.1/ships")
    assert environment.data_folder() == tmp_path


@pytest.mark.parametrize("said", ["America/Chicago", ":America/Chicago", " America/Chicago "])
def test_a_time_zone_is_read_as_it_is_usually_set(monkeypatch, said):
    monkeypatch.setenv("TZ", said)
    assert environment.time_zone() == "America/Chicago"


@pytest.mark.skipif(connection.vendor == "sqlite", reason="Needs DATABASE_URL.")
def test_a_jobs_lock_is_its_transactions_so_that_a_pooler_cannot_strand_it(transactional_db):
    def held():
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT count(*) FROM pg_locks JOIN pg_database ON database = oid "
                "WHERE locktype = 'advisory' AND datname = current_database()"
            )
            return cursor.fetchone()[0]

    with locks.exclusive("starting"), connection.cursor() as cursor:
        # This lets go of every lock that belongs to the session.
        cursor.execute("SELECT pg_advisory_unlock_all()")
        assert in_another_thread(held) == 1
    assert in_another_thread(held) == 0


ADAPTERS = {"lo": "127.0.0.1", "VirtualBox": "192.168.56.1", "Tailscale": "100.90.1.2"}
ADAPTERS |= {"Wi-Fi": "10.0.0.7"}


@pytest.fixture
def laptop(monkeypatch, settings):
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in ADAPTERS.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(network, "default_route_address", lambda: ADAPTERS["Wi-Fi"])
    # So that each is put back afterwards.
    settings.ALLOWED_HOSTS, settings.LAN_ORIGINS, settings.PUBLIC_URL = ["testserver"], {}, ""


def test_the_invitation_has_the_default_routes_address_until_the_gm_picks_another(laptop, gm):
    network.local_network(8000).apply()
    assert 'value="http://10.0.0.7:8000/link/' in gm.get("campaigns:members").text
    chosen = gm.do("campaigns:choose_address", origin="http://100.90.1.2:8000")
    assert 'value="http://100.90.1.2:8000/link/' in chosen.text
    assert gm.refused("campaigns:choose_address", origin="http://elsewhere.example")


def test_a_site_with_an_address_of_its_own_offers_no_other(laptop, settings, gm):
    settings.PUBLIC_URL = "http://ships.example.org"
    network.local_network(8000).apply()
    page = gm.get("campaigns:members").text
    assert "http://ships.example.org/link/" in page and "10.0.0.7" not in page


def test_a_phone_can_keep_it_on_its_home_screen(player):
    page = player.get("campaign").text
    assert 'rel="manifest" href="/static/app.webmanifest' in page and "apple-touch-icon" in page
    sent = player.client.get("/static/app.webmanifest")
    assert sent["Content-Type"] == "application/manifest+json"
    manifest = json.loads(sent.getvalue())
    for icon in manifest["icons"]:
        picture = Image.open(io.BytesIO(player.client.get(f"/static/{icon['src']}").getvalue()))
        assert "{}x{}".format(*picture.size) == icon["sizes"]
    # An old iPhone gives a standalone app cookies of its own, where no link can sign a player in.
    assert manifest["display"] == "minimal-ui"
    assert player.client.get(manifest["start_url"], follow=True).status_code == 200
