"""`weathergage tables export|import`."""

import subprocess
import sys

import pytest
from django.core.management import CommandError
from openpyxl import load_workbook

from shipyard.models import HullRow
from tables.spreadsheets.files import write
from tests.support.server import ROOT
from tests.tables.support import command, everything

pytestmark = pytest.mark.django_db


def test_a_new_site_exports_and_imports(new_site, tmp_path):
    file = tmp_path / "hulls.xlsx"
    assert "Wrote 32 rows" in new_site.run("tables", "export", "hulls", file).stdout
    assert "32 rows unchanged" in new_site.run("tables", "import", "hulls", file).stdout


def test_a_name_that_the_terminal_cannot_show_is_still_imported(new_site, tmp_path):
    file = tmp_path / "hulls.csv"
    file.write_text("key,name\ncog,Señora", encoding="utf-8")
    new_site.environment["PYTHONIOENCODING"] = "ascii"
    assert "1 row changed" in new_site.run("tables", "import", "hulls", file).stdout


def test_a_preview_lists_changes_and_an_import_makes_them(tmp_path):
    file = tmp_path / "hulls.csv"
    file.write_text("key,price,painter\ncog,22000,Anne")
    printed = command("import", "hulls", file, "--preview")
    assert "Cog (changed) price 21,000 → 22,000" in printed
    assert "“painter” is not one of this table's" in printed
    assert HullRow.objects.get(key="cog").price == 21_000
    command("import", "hulls", file)
    assert HullRow.objects.get(key="cog").price == 22_000


def test_a_refused_import_changes_nothing(tmp_path):
    file = tmp_path / "hulls.csv"
    file.write_text("key,price\ncog,22000\nsloop,free")
    before = everything()
    with pytest.raises(CommandError, match="Row 3, price: “free” is not a number"):
        command("import", "hulls", file)
    assert everything() == before


@pytest.mark.parametrize(
    ("verb", "table", "name", "message"),
    [
        ("export", "hull", "old.csv", "No table is named hull. Use .*hulls, cannon"),
        ("export", "hulls", "old.txt", "must end in .csv or .xlsx"),
        ("export", "hulls", "nowhere/new.csv", "No such file"),
        ("import", "hulls", "missing.csv", "No such file"),
    ],
)
def test_a_refused_command_leaves_files_alone(tmp_path, verb, table, name, message):
    old = [tmp_path / "old.csv", tmp_path / "old.txt"]
    for file in old:
        file.write_text("precious")
    with pytest.raises(CommandError, match=message):
        command(verb, table, tmp_path / name)
    assert {file: file.read_text() for file in tmp_path.iterdir()} == dict.fromkeys(old, "precious")


def test_a_full_disk_leaves_the_older_export_whole(tmp_path, monkeypatch):
    def fill_up(handle):
        raise OSError(28, "No space left on device")

    file = tmp_path / "hulls.csv"
    command("export", "hulls", file)
    older = file.read_bytes()
    HullRow.objects.update(price=7)
    monkeypatch.setattr("os.fsync", fill_up)
    with pytest.raises(CommandError, match=r"hulls\.csv: No space left"):
        command("export", "hulls", file)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [older]


@pytest.mark.parametrize("name", ["mine.csv", "mine.xlsx"])
def test_an_export_replaces_only_an_export_of_the_same_table(tmp_path, name):
    file = tmp_path / name
    command("export", "hulls", file)
    HullRow.objects.filter(key="cog").update(price=7)
    command("export", "hulls", file)
    assert "32 rows unchanged" in command("import", "hulls", file)

    budget = write("Budget", [["name", "price"], ["Rent", 900]], file.suffix[1:])
    for content in (file.read_bytes(), budget, b"precious", b"\x89PNG\r\n\x1a\n\x81"):
        file.write_bytes(content)
        with pytest.raises(CommandError, match="another kind of file"):
            command("export", "cannon", file)
        assert file.read_bytes() == content


def test_an_export_that_has_been_given_another_sheet_is_not_replaced(tmp_path):
    command("export", "hulls", file := tmp_path / "hulls.xlsx")
    book = load_workbook(file)
    book.create_sheet("My sums").append([1, 2])
    book.save(file)
    with pytest.raises(CommandError, match="another kind of file"):
        command("export", "hulls", file)
    assert load_workbook(file).sheetnames == ["hulls", "My sums"]


def test_the_site_starts_without_loading_the_workbook_library():
    script = "import sys, weathergage.urls; sys.exit('openpyxl' in sys.modules)"
    subprocess.run([sys.executable, "manage.py", "shell", "-c", script], cwd=ROOT, check=True)
