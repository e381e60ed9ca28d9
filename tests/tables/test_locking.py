"""An import does its work outside the write lock, and holds it only to write."""

import sqlite3
from contextlib import closing, contextmanager

import pytest
from django.contrib.admin.models import LogEntry
from django.db import connection
from django.test.utils import CaptureQueriesContext

from engine.core.state import Refusal
from shipyard.models import CannonRow, HullRow
from tables.models import RollTableRow
from tables.spreadsheets.editable import find_table
from tables.spreadsheets.history import Author
from tables.spreadsheets.importing import apply_import, plan_import
from tables.spreadsheets.sheets import Spreadsheet
from tests.support.cast import words
from tests.tables.support import address, confirm, everything, upload
from tests.tables.test_names import guns

pytestmark = pytest.mark.django_db


@contextmanager
def only_reading():
    """A transaction would show as a savepoint, inside the test's own."""
    with CaptureQueriesContext(connection) as queries:
        yield
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def new_price():
    return plan_import(find_table("hulls"), Spreadsheet(("key", "price"), {2: ("cog", "5")}))


def test_no_preview_writes_or_begins_a_transaction(admin_client, omens):
    roll_table, cog = f"{address(RollTableRow)}{omens.pk}/", HullRow.objects.get(key="cog")
    HullRow.objects.update(price=7)
    omens.rows.update(title="Nothing")
    chosen = {"action": "restore", "_selected_action": [cog.pk]}
    with only_reading():
        pages = [
            upload(admin_client, address(CannonRow) + "import/", guns(",Saker")),
            upload(admin_client, roll_table + "import/", "low,high,title\n1,6,Calm"),
            admin_client.get(address(HullRow) + "restore/"),
            admin_client.get(roll_table + "restore/"),
            admin_client.post(address(HullRow), chosen),
        ]
        assert "will be retired" in words(admin_client.get(address(HullRow, "delete", cog.pk)))
    assert all("Nothing is saved yet" in page.text for page in pages)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Of SQLite's own lock.")
def test_a_preview_is_shown_while_someone_else_holds_the_lock(transactional_db, admin_client):
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as other:
        other.execute("BEGIN IMMEDIATE")
        preview = upload(admin_client, address(HullRow) + "import/", "key,price\ncog,5")
    assert "1 row changed" in words(preview)


@pytest.mark.parametrize("name", ["Gun", "Renamed"])
def test_a_large_import_is_written_in_bulk(admin_client, django_assert_max_num_queries, name):
    url = address(CannonRow) + "import/"
    if name == "Renamed":
        confirm(admin_client, upload(admin_client, url, guns(*(f"g{n},{n}" for n in range(1000)))))
    preview = upload(admin_client, url, guns(*(f"g{n},{name} {n}" for n in range(1000))))
    with django_assert_max_num_queries(50):
        confirm(admin_client, preview)
    assert CannonRow.objects.filter(name__startswith=f"{name} ").count() == 1000
    gun = CannonRow.objects.get(key="g999")
    assert LogEntry.objects.filter(object_id=gun.pk, object_repr=gun.name).count() == 1


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda: HullRow.objects.filter(key="cog").update(price=7),
        lambda: HullRow.objects.filter(key="galleon").update(name="Cog 2"),
        lambda: HullRow.objects.filter(key="cog").delete(),
    ],
)
def test_a_table_that_changed_since_it_was_checked_is_not_written(meanwhile):
    plan = new_price()
    meanwhile()
    before = everything()
    with pytest.raises(Refusal, match="The table changed during the import"):
        apply_import(plan)
    assert everything() == before


def test_a_failure_in_the_middle_of_writing_leaves_nothing(admin_user, monkeypatch):
    monkeypatch.setattr(Author, "record", lambda *_: 1 / 0)
    before = everything()
    with pytest.raises(ZeroDivisionError):
        apply_import(new_price(), Author(admin_user, "importing"))
    assert everything() == before


def test_an_upload_is_parsed_in_another_process(admin_client, monkeypatch):
    monkeypatch.delattr("tables.spreadsheets.files.grids")
    preview = upload(admin_client, address(HullRow) + "import/", "key,price\ncog,5")
    assert "1 row changed" in words(preview)
