"""Editing and copying roll tables in the admin."""

import pytest

from tables.in_play import site_tables
from tables.models import RollTableRow
from tables.models.kinds import ROLL_KINDS
from tests.support.cast import words
from tests.tables.support import address, confirm, errors, everything, opened, save, upload


def copy(client, table, name="Dark omens"):
    assert (
        errors(client.post(address(RollTableRow, "add"), {"source": table.pk, "name": name})) == {}
    )
    return RollTableRow.objects.get(name=name)


def titles(key="omens"):
    [table] = site_tables().roll_tables({"omens": key}, ROLL_KINDS["omens"])
    return [table.at(face).title for face in table.dice.span]


@pytest.mark.parametrize("key", list(ROLL_KINDS))
def test_each_default_table_saves_unchanged(admin_client, key):
    before = everything()
    assert save(admin_client, RollTableRow.objects.get(key=key)) == {}
    assert everything() == before


def test_rows_are_added_changed_and_deleted_together(admin_client, omens):
    added = {"low": 5, "high": 6, "title": "Squall", "effects": "dead 2D4 - 1", "origin": "house"}
    changes = {f"new-1-{name}": typed for name, typed in added.items()}
    changes |= {"rows-3-high": 4, "rows-6-delete": "on"}
    assert save(admin_client, omens, **changes) == {}
    assert titles() == ["Albatross"] * 2 + ["Red dawn"] * 2 + ["Squall"] * 2


@pytest.mark.parametrize(
    ("field", "typed", "where", "message"),
    [
        ("rows-3-high", 4, "__all__", "No row covers 5."),
        ("rows-3-low", 2, "__all__", "Two rows overlap on 2."),
        ("rows-6-high", 8, "__all__", "1d6 rolls 1 to 6"),
        ("rows-1-delete", "on", "__all__", "No row covers 1 to 2."),
        ("rows-1-low", "", "__all__", "Row 1, low: The cell is empty."),
        ("rows-1-effects", "dead lots", "__all__", "Row 1, effects: “lots” is not dice notation"),
        ("retired", "on", "retired", "New campaigns start with this table"),
    ],
)
def test_a_table_that_would_not_play_is_refused(admin_client, omens, field, typed, where, message):
    before = everything()
    assert message in save(admin_client, omens, **{field: typed})[where]
    assert everything() == before


def test_a_copy_keeps_its_kinds_dice_and_is_edited_by_itself(admin_client, omens):
    dark = copy(admin_client, omens)
    assert save(admin_client, dark, dice="1d20", kind="x", **{"rows-1-title": "Raven"}) == {}
    dark.refresh_from_db()
    assert (dark.key, dark.kind, dark.dice) == ("dark-omens", "omens", "1d6")
    assert (titles("dark-omens")[0], titles()[0]) == ("Raven", "Albatross")


def test_a_copy_does_not_take_another_tables_name_in_the_command(admin_client, omens):
    assert copy(admin_client, omens, "Hulls").key == "hulls-2"


def test_a_copy_is_retired_while_a_campaign_rolls_on_it_and_deleted_after(admin_client, omens, gm):
    url = address(RollTableRow, "delete", copy(admin_client, omens).pk)
    gm.set_options(roll_tables={"omens": "dark-omens"})
    admin_client.post(url, {"post": "yes"})
    assert RollTableRow.objects.get(key="dark-omens").retired
    gm.set_options(roll_tables={})
    admin_client.post(url, {"post": "yes"})
    assert not RollTableRow.objects.filter(key="dark-omens").exists()


def test_a_default_table_is_never_removed(admin_client, omens):
    assert admin_client.get(address(RollTableRow, "delete", omens.pk)).status_code == 403
    chosen = {"action": "remove", "_selected_action": [omens.pk], "post": "yes"}
    assert "was kept" in words(admin_client.post(address(RollTableRow), chosen, follow=True))
    assert not RollTableRow.objects.get(pk=omens.pk).retired


def test_a_table_is_imported_and_restored_and_an_older_form_is_then_refused(admin_client, omens):
    before, at = titles(), f"{address(RollTableRow)}{omens.pk}/"
    stale = opened(admin_client, f"{at}change/")
    confirm(admin_client, upload(admin_client, f"{at}import/", "low,high,title\n1,6,Calm"))
    assert titles() == ["Calm"] * 6
    assert "Someone changed this" in words(admin_client.post(f"{at}change/", stale))
    confirm(admin_client, admin_client.get(f"{at}restore/"))
    assert titles() == before


def test_tables_are_found_by_their_rows_and_show_their_effects(admin_client, omens):
    found = admin_client.get(address(RollTableRow), {"q": "corposant", "kind": "omens"})
    assert list(found.context["cl"].result_list) == [omens]
    assert "dead DICE" in words(admin_client.get(address(RollTableRow, "change", omens.pk)))
