"""The admin and the rules reference in a real browser, under the content security policy."""

import pytest
from django.contrib.auth.models import User
from playwright.sync_api import expect

from shipyard import tables
from shipyard.models import HullRow, ModificationRow
from tables.in_play import site_tables
from tables.models import RollTableRow
from tests.support.browser import DESKTOP, NARROW, accessibility_faults, large_text_faults
from tests.tables.support import address


def test_a_table_goes_out_to_a_spreadsheet_and_comes_back(open_admin, tmp_path):
    page = open_admin()
    page.get_by_role("link", name="Hulls").click()
    file = tmp_path / "hulls.csv"
    with page.expect_download() as download:
        page.get_by_role("link", name="Export CSV").click()
    file.write_bytes(download.value.path().read_bytes().replace(b",21000,", b',"$22,500",'))
    page.get_by_role("link", name="Import").click()
    page.get_by_label("File").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("row", name="Cog")).to_contain_text("21,000 → 22,500")
    assert accessibility_faults(page) == []
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("1 row changed and 31 rows unchanged")).to_be_visible()
    assert tables.hulls(site_tables())["cog"].price == 22_500


def test_a_roll_table_is_copied_and_given_a_new_row(open_admin):
    original = RollTableRow.objects.filter(dice="1d20").first()
    page = open_admin()
    page.get_by_role("link", name="Roll tables").click()
    page.get_by_role("table").get_by_role("link", name=original.name).click()
    page.get_by_role("link", name="Copy").click()
    page.get_by_label("Name").fill("Northern waters")
    page.get_by_role("button", name="Save and continue editing").click()
    last = original.rows.last()
    page.get_by_label(f"Delete, row {original.rows.count()}").check()
    page.get_by_role("button", name="Save and continue editing").click()
    expect(page.get_by_text(f"No row covers {last.low}")).to_be_visible()
    assert accessibility_faults(page) == []
    for label, typed in (("Low", last.low), ("High", last.high), ("Title", "Iceberg")):
        page.get_by_role("textbox", name=f"{label}, new row 1").fill(str(typed))
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("was changed successfully")).to_be_visible()
    assert RollTableRow.objects.get(key="northern-waters").rows.last().title == "Iceberg"


@pytest.mark.parametrize(("viewport", "scheme"), [(DESKTOP, "light"), (NARROW, "dark")])
def test_every_kind_of_page_is_accessible(open_admin, server, campaign, viewport, scheme):
    page = open_admin(viewport=viewport, color_scheme=scheme)
    hull = HullRow.objects.first()
    faults = {}
    for path in (
        "/admin/",
        "/rules/",
        address(HullRow),
        address(HullRow) + "import/",
        address(HullRow, "change", hull.pk),
        address(HullRow, "delete", hull.pk),
        address(ModificationRow, "add"),
        address(RollTableRow, "change", RollTableRow.objects.first().pk),
        address(User),
        address(User, "add"),
        address(type(campaign), "change", campaign.pk),
    ):
        assert page.goto(server.url + path).ok and page.url == server.url + path
        faults[path] = accessibility_faults(page)
        if path == "/rules/":
            faults[path] += large_text_faults(page)
    assert {path: found for path, found in faults.items() if found} == {}
