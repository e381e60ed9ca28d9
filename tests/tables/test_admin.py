"""Editing the ship tables in the admin."""

from decimal import Decimal

import pytest

from shipyard import tables
from shipyard.models import CannonRow, HullRow, LoadoutRow, ModificationRow, PriceRow, ShipRow
from tables.in_play import site_tables
from tables.loading import load_defaults
from tests.support.cast import words
from tests.support.factories import ShipFactory, place
from tests.tables.support import address, confirm, errors, everything, opened, save, upload

pytestmark = pytest.mark.django_db


def add_cannon(client, name):
    figures = {"ge": 1, "pounds": 6, "ap": 0, "damage": "d8", "origin": "house", "name": name}
    ranges = {"short_range": 10, "medium_range": 20, "long_range": 40}
    assert errors(client.post(address(CannonRow, "add"), figures | ranges)) == {}
    return CannonRow.objects.last()


def remove(client, row):
    url = address(type(row), "delete", row.pk)
    return words(client.post(url, {"post": "yes"}, follow=True))


def test_lists_are_searched_and_filtered_and_show_origins(admin_client):
    page = admin_client.get(address(HullRow), {"q": "galleon", "origin__exact": "house"})
    assert [hull.key for hull in page.context["cl"].result_list] == ["galleon"]
    assert "240,000 1,185 58 102 9 -1 13 house no" in words(page)
    assert "Sailors needed to work her" in words(page)


def test_saving_the_rowboat_unchanged_keeps_its_halves(admin_client):
    before = everything()
    assert save(admin_client, HullRow.objects.get(key="rowboat")) == {}
    assert everything() == before
    assert (
        tables.hulls(site_tables())["rowboat"].cargo,
        tables.hulls(site_tables())["rowboat"].price,
    ) == (0.5, 500)


def test_figures_are_typed_as_people_write_them(admin_client):
    assert save(admin_client, HullRow.objects.get(key="cog"), price="$8,000", cargo="1,5") == {}
    assert (tables.hulls(site_tables())["cog"].price, tables.hulls(site_tables())["cog"].cargo) == (
        8000,
        Decimal("1.5"),
    )


@pytest.mark.parametrize(
    ("model", "key", "column", "typed", "message"),
    [
        (CannonRow, "long-8", "damage", "1d6 dead", "is not dice notation"),
        (CannonRow, "long-8", "damage", "999999d6", "not 999,999"),
        (CannonRow, "long-8", "damage", "2d1", "2 sides or more, not 2d1"),
        (CannonRow, "long-8", "damage", "7", "1 to 20 dice"),
        (CannonRow, "long-8", "long_range", "50", "50 is less than its medium range, 80"),
        (CannonRow, "long-8", "ge", "0", "below the least allowed, 0.25"),
        (HullRow, "cog", "masts", "0", "and speed is 7"),
        (HullRow, "skiff", "rowers", "0", "and rowed is 5"),
        (HullRow, "skiff", "weight", "0", "and seats is 4"),
        (HullRow, "skiff", "seats", "2", "too few for the 3 hands"),
        (HullRow, "cog", "min_crew", "11", "more than her Full Crew, 10"),
        (HullRow, "cog", "hits", "", "required"),
        (HullRow, "cog", "price", "9" * 25, "over the most allowed"),
        (ModificationRow, "ram", "effects", "wings 2", "“wings” is not an effect"),
        (ModificationRow, "ram", "effects", "mph 1d4", "as “mph NUMBER”"),
        (ModificationRow, "ram", "effects", "bunks -100", "The least is 0."),
        (LoadoutRow, "pirate", "main_gun", "laser", "valid choice"),
        (PriceRow, "gun-resale-percent", "amount", "150", "over the most allowed, 100 percent"),
        (PriceRow, "hit-repair-days", "amount", "5000", "over the most allowed, 30 days"),
    ],
)
def test_what_would_break_play_is_refused_beside_its_field(
    admin_client, model, key, column, typed, message
):
    before = everything()
    assert message in save(admin_client, model.objects.get(key=key), **{column: typed})[column]
    assert everything() == before


def test_an_empty_form_asks_for_each_figure(admin_client):
    assert {"name", "price", "masts"} <= set(errors(admin_client.post(address(HullRow, "add"), {})))


def test_the_effects_are_explained_on_the_form(admin_client):
    assert "mph NUMBER N mph under sail" in words(admin_client.get(address(ModificationRow, "add")))


def test_a_key_is_made_from_the_name_and_then_never_changes(admin_client):
    names = ["Long-8", "Señora/Falcon", "大砲", "大砲 2"]
    rows = [add_cannon(admin_client, name) for name in names]
    assert [row.key for row in rows] == ["long-8-2", "senora-falcon", "row-c6fd67b2", "2-fd1c0c20"]
    save(admin_client, rows[0], name="Saker", key="saker")
    assert tables.cannon(site_tables())["long-8-2"].name == "Saker"


def test_a_stale_form_overwrites_nothing(admin_client):
    cog = HullRow.objects.get(key="cog")
    url = address(HullRow, "change", cog.pk)
    stale = opened(admin_client, url)
    save(admin_client, cog, price=1)
    assert "Someone changed this" in errors(admin_client.post(url, stale))["__all__"]
    assert tables.hulls(site_tables())["cog"].price == 1


def test_a_hull_in_use_is_edited_and_retired_and_the_ship_is_unchanged(admin_client, campaign):
    ship = ShipFactory()
    place(campaign, ship)
    hull = HullRow.objects.get(key=ship.fit.hull.key)
    assert save(admin_client, hull, hits=1, name="Hulk") == {}
    assert "“Hulk” was retired: it is in use" in remove(admin_client, hull)
    assert hull.key not in tables.hulls(site_tables())
    assert ShipRow.find(campaign, ship.id) == ship


def test_a_retired_default_does_not_return_at_the_next_start(admin_client):
    assert "it is a default" in remove(admin_client, HullRow.objects.get(key="cog"))
    load_defaults()
    assert "cog" not in tables.hulls(site_tables())


def test_only_what_nothing_uses_is_deleted(admin_client):
    spare, named = add_cannon(admin_client, "Spare"), add_cannon(admin_client, "Named")
    save(admin_client, LoadoutRow.objects.get(key="pirate"), heavy_gun="named")
    chosen = {"action": "remove", "_selected_action": [spare.pk, named.pk]}
    assert "“Spare” will be deleted" in words(admin_client.post(address(CannonRow), chosen))
    assert "spare" in tables.cannon(site_tables())
    admin_client.post(address(CannonRow), chosen | {"post": "yes"})
    left = CannonRow.objects.filter(key__in=["spare", "named"])
    assert list(left.values_list("key", "retired")) == [("named", True)]


def test_prices_are_not_added_removed_or_retired(admin_client):
    price = PriceRow.objects.get(key="gun")
    assert admin_client.get(address(PriceRow, "add")).status_code == 403
    assert admin_client.post(address(PriceRow, "delete", price.pk), {"post": 1}).status_code == 403
    assert save(admin_client, price, retired="on", amount="1,200") == {}
    price.refresh_from_db()
    assert (price.retired, tables.prices(site_tables()).gun) == (False, 1200)


def test_defaults_are_restored_after_a_preview_and_added_rows_stay(admin_client):
    add_cannon(admin_client, "Saker")
    before = everything()
    CannonRow.objects.exclude(key="saker").update(ap=9, retired=True, note="Rusty")
    preview = admin_client.get(address(CannonRow) + "restore/")
    assert "ap 9 → 1" in words(preview)
    assert everything() != before
    confirm(admin_client, preview)
    assert everything() == before


def test_chosen_rows_alone_are_restored(admin_client):
    CannonRow.objects.update(ap=9)
    chosen = {"action": "restore", "_selected_action": [CannonRow.objects.get(key="long-8").pk]}
    confirm(admin_client, admin_client.post(address(CannonRow), chosen))
    assert (
        tables.cannon(site_tables())["long-8"].ap,
        tables.cannon(site_tables())["long-4"].ap,
    ) == (1, 9)


def test_an_import_is_previewed_and_then_saved(admin_client):
    preview = upload(admin_client, address(HullRow) + "import/", "key,name\ncog,<b>Bold</b>")
    assert "<del>Cog</del> → <ins>&lt;b&gt;Bold&lt;/b&gt;</ins>" in preview.text
    assert tables.hulls(site_tables())["cog"].name == "Cog"
    assert "1 row changed" in words(confirm(admin_client, preview))
    assert tables.hulls(site_tables())["cog"].name == "<b>Bold</b>"
    assert "1 row unchanged" in words(confirm(admin_client, preview))


def test_a_preview_that_is_out_of_date_saves_nothing(admin_client):
    preview = upload(admin_client, address(HullRow) + "import/", "key,price\ncog,5")
    HullRow.objects.filter(key="cog").update(price=7)
    assert "The table changed after that preview" in words(confirm(admin_client, preview))
    assert tables.hulls(site_tables())["cog"].price == 7


def test_a_bad_upload_lists_each_fault(admin_client):
    content = "key,main gun,days\npirate,laser,30\nwarship,long-8,0"
    page = words(upload(admin_client, address(LoadoutRow) + "import/", content))
    assert "Row 2, main_gun: No cannon has the key “laser”" in page
    assert "Row 3, days: 0 is below the least allowed, 1." in page


def test_a_table_downloads_under_its_own_name(admin_client):
    response = admin_client.get(address(HullRow) + "export.csv")
    assert response["Content-Disposition"] == 'attachment; filename="hulls.csv"'
    assert b"rowboat,Rowboat/Jollyboat,Boat,500,0.5," in response.content
    assert admin_client.get(address(HullRow) + "export.pdf").status_code == 404
