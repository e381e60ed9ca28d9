"""The whole site goes to one file while it runs, and comes back without overwriting anything."""

import gzip
import os
import re
import signal
import sqlite3
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connection
from openpyxl import Workbook

from tests.support.remote import Remote, eventually, links_in
from tests.support.server import ROOT
from tests.weathergage.backup.files import first, parts_of
from weathergage.data_folder import DATABASE


# Play goes on while the command starts.
@pytest.mark.cold
@pytest.mark.parametrize(
    ("from_sqlite", "to_sqlite"), [(False, False), (True, False), (False, True)]
)
def test_a_backup_taken_during_play_restores_on_an_empty_site(
    running, make_site, tmp_path, chart, from_sqlite, to_sqlite
):
    if connection.vendor == "sqlite" and (from_sqlite or to_sqlite):
        pytest.skip("Moving between databases needs DATABASE_URL.")
    site, gm = running(from_sqlite)
    gm.command("/c/1/members/invitation/renew/")
    invitation = re.search(r"/link/[\w-]+/", gm.get("/c/1/members/").text)[0]
    with ThreadPoolExecutor() as pool:
        backing_up = pool.submit(site.say, "backup", tmp_path / "site.zip")
        while not backing_up.done():
            assert gm.command("/c/1/note/", text="All's well").status_code == 200
    backing_up.result()

    other = make_site(sqlite=to_sqlite)
    assert "before" not in other.say("restore", tmp_path / "site.zip")
    again = Remote(other.start(), cookies=gm.cookies)

    parts = parts_of(again.get("/c/1/export/").content)
    steps = [part for part in parts if part.get("part") == "step"]
    events = {part["step"] for part in parts if part.get("part") == "event"}
    assert events == set(range(1, len(steps) + 1)) and len(steps) > 4
    assert first(parts, "picture")["content"] == chart.content
    assert invitation in again.get("/c/1/members/").text
    assert again.command("/c/1/note/", text="Playing on").status_code == 200
    assert links_in(other.greeting) == []


def test_a_restore_refuses_a_running_site_and_sets_a_stopped_one_aside(running, tmp_path):
    site, gm = running()
    site.say("backup", tmp_path / "site.zip")
    gm.command("/c/1/note/", text="After the backup")
    assert "The site is running" in site.refusal("restore", tmp_path / "site.zip")

    # A killed server leaves its last writes in SQLite's log.
    site.stop(signal.SIGKILL)
    aside = re.search(r"is in (\S+),", site.say("restore", tmp_path / "site.zip"))[1]
    assert "3 entries" in site.say("campaign", "list")
    site.say("restore", aside)
    assert "4 entries" in site.say("campaign", "list")


def test_a_restore_mends_a_ruined_database_and_refuses_a_ruined_backup(make_site, export, tmp_path):
    site, backup = make_site(sqlite=True), tmp_path / "site.zip"
    assert "no site to back up" in site.refusal("backup", backup)
    site.say("campaign", "import", export)
    assert "another kind of file" in site.refusal("backup", site.folder / DATABASE)
    site.say("backup", backup)
    assert backup.stat().st_mode & 0o077 == 0

    (tmp_path / "half.zip").write_bytes(backup.read_bytes()[:5000])
    assert "not a Weather Gage backup" in site.refusal("restore", tmp_path / "half.zip")
    assert "No such file" in site.refusal("restore", tmp_path / "none.zip")
    (site.folder / DATABASE).write_bytes(b"ruined" * 1000)
    assert "cannot be used" in site.refusal("campaign", "list")
    site.say("restore", backup)
    assert "The Spanish Main" in site.say("campaign", "list")
    [aside] = site.folder.glob("backups/before-restore-*")
    assert zipfile.ZipFile(aside).read(DATABASE).startswith(b"ruined")


def test_a_backup_or_an_export_replaces_only_its_own_kind(make_site, export, tmp_path):
    site, backup, book = make_site(), tmp_path / "site.zip", tmp_path / "mine.xlsx"
    site.say("campaign", "import", export)
    site.say("backup", backup)
    Workbook().save(book)
    (notes := tmp_path / "notes.gz").write_bytes(gzip.compress(b'{"kind": "diary", "version": 1}'))
    (tar := tmp_path / "maps.tar.gz").write_bytes(gzip.compress(bytes(1024)))
    to_export = ("campaign", "export", 1)
    for command, file in (
        *((("backup",), each) for each in (book, export)),
        *((to_export, each) for each in (notes, tar, backup)),
    ):
        content = file.read_bytes()
        assert "another kind of file" in site.refusal(*command, file)
        assert file.read_bytes() == content

    site.say("campaign", "import", export)
    site.say("backup", backup)
    site.say("restore", backup)
    assert len(site.say("campaign", "list").splitlines()) == 2
    os.utime(export, (0, 0))
    site.say(*to_export, export)
    assert export.stat().st_mtime > 0


def test_a_missing_folder_is_named_and_no_temporary_file(make_site, export, tmp_path):
    site, folder = make_site(), tmp_path / "nowhere"
    site.say("campaign", "import", export)
    for command in (["backup"], ["campaign", "export", 1]):
        said = site.refusal(*command, folder / "site.zip")
        assert said == f"CommandError: {folder}: No such file or directory.\n"


def test_the_data_of_a_newer_version_is_refused(make_site, tmp_path):
    site = make_site(sqlite=True)
    site.say("campaign", "list")
    with closing(sqlite3.connect(site.folder / DATABASE)) as database, database:
        database.execute(
            "INSERT INTO django_migrations VALUES (999, 'campaigns', '0999', '2100-01-01')"
        )
    assert "newer Weather Gage" in site.refusal("serve", "--port", 0)
    site.say("backup", tmp_path / "site.zip")
    assert "newer Weather Gage" in make_site().refusal("restore", tmp_path / "site.zip")


def test_an_upgrade_is_backed_up_first_and_that_backup_restores(make_site):
    site = make_site(sqlite=True)
    site.say("restore", ROOT / "tests/fixtures/1.0.0/site.zip")
    site.start().stop()
    [backup] = site.folder.glob("backups/before-upgrade-*")
    other = make_site()
    other.say("restore", backup)
    assert "[ ] 0002" in other.say("showmigrations", "campaigns")
    assert "The Spanish Main" in other.say("campaign", "list")


def test_a_server_backs_up_daily_and_keeps_fourteen(make_site, export):
    site = make_site(sqlite=True)
    site.say("campaign", "import", export)
    folder = site.folder / "backups"
    folder.mkdir()
    for name in (
        "before-restore-2001.zip",
        ".draft-x",
        *(f"daily-{2001 + n}.zip" for n in range(14)),
    ):
        (folder / name).touch()
        os.utime(folder / name, (0, 0))
    site.start()
    eventually(lambda: not (folder / "daily-2001.zip").exists())
    site.stop()
    site.say("shell", "-c", "from weathergage.backup.housekeeping import *; run_once()")
    names = sorted(path.name for path in folder.iterdir())
    assert names[:2] == ["before-restore-2001.zip", "daily-2002.zip"] and len(names) == 15
    site.say("restore", folder / names[-1])
