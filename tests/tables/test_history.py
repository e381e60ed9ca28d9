"""An import shows in the admin's history, as an edit by hand does."""

from django.contrib.admin.models import LogEntry

from shipyard.models import CannonRow, HullRow
from tables.models import RollTableRow
from tests.support.cast import words
from tests.tables.support import address, command, confirm, upload


def history(client, row):
    return words(client.get(address(type(row), "history", row.pk)))


def test_an_import_and_a_restore_are_in_each_changed_rows_history(admin_client):
    content = "key,price\ncog,22000\ngalleon,240000"
    preview = upload(admin_client, address(HullRow) + "import/", content, "spring.csv")
    assert not LogEntry.objects.exists()
    confirm(admin_client, preview)
    confirm(admin_client, admin_client.get(address(HullRow) + "restore/"))
    page = history(admin_client, HullRow.objects.get(key="cog"))
    assert "admin Changed by importing spring.csv: price 21,000 → 22,000." in page
    assert "admin Changed by restoring the defaults: price 22,000 → 21,000." in page
    assert LogEntry.objects.count() == 2


def test_an_import_that_is_refused_after_its_preview_leaves_none(admin_client):
    preview = upload(admin_client, address(HullRow) + "import/", "key,price\ncog,22000")
    HullRow.objects.update(price=7)
    assert "nothing was saved" in words(confirm(admin_client, preview))
    assert not LogEntry.objects.exists()


def test_a_roll_table_has_one_line_for_the_whole_file(admin_client, omens):
    url = f"{address(RollTableRow)}{omens.pk}/import/"
    confirm(admin_client, upload(admin_client, url, "low,high,title\n1,6,Albatross"))
    page = history(admin_client, omens)
    assert "Changed by importing table.csv: 1: Albatross (changed) high 2 → 6" in page
    assert "6: Corposant (removed)." in page and LogEntry.objects.count() == 1


def test_the_command_leaves_history_too(admin_client, tmp_path):
    (file := tmp_path / "guns.csv").write_text(
        "name,ge,pounds,ap,damage,short range,medium range,long range\nSaker,1,6,0,1d8,10,20,40"
    )
    command("import", "cannon", file, "--preview")
    assert not LogEntry.objects.exists()
    command("import", "cannon", file)
    page = history(admin_client, CannonRow.objects.get(key="saker"))
    assert "Added by importing guns.csv on the command line: key saker; name Saker" in page
