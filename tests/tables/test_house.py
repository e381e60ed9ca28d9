"""A campaign's own tables."""

import io
import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from battles.tables import fighting_tables, figures
from campaigns.rules.party import FIRST_PARTY
from shipyard import tables
from shipyard.actions import yard
from shipyard.models import CannonRow, ShipRow
from shipyard.rules.plans import Plan
from tables.in_play import site_tables
from tables.models import RollTableRow
from tables.models.house import house_models
from tables.rules.house import ROLLS
from tests.support.cast import Person, notices, words
from tests.support.house import add_row, change_row, confirm, rolls_form, row_form, upload
from tests.support.staging import launch
from tests.tables.support import everything, save
from weathergage.backup.exporting import export_campaign
from weathergage.backup.importing import import_campaign
from world.queries.markets import tariff


def own(person):
    return {entry.key: entry for entry in person.viewer.tables.house.values()}


def titles(person, key):
    table = person.viewer.tables.rows[RollTableRow][key]
    return table.dice, [row.title for row in table.results]


def test_a_changed_row_is_this_campaigns_alone_and_shown_beside_the_sites(gm, rival):
    before = everything()
    change_row(gm, "cannon", "long-8", ge="0,5", note="Cast in Sussex")
    assert [tables.cannon(it.viewer.tables)["long-8"].ge for it in (gm, rival)] == [0.5, 1]
    assert everything() == before
    assert "Long 8 changed note Cast in Sussex 1 → 0.5 8" in gm.read("house_table", "cannon")
    assert "The site's: 1" in gm.read("house_row", "cannon", "long-8")
    assert "changed" not in rival.read("house_table", "cannon")
    gm.do("put_back", "cannon", "long-8")
    assert own(gm) == {}
    assert "as the site has it already" in gm.refused("put_back", "cannon", "long-8")[""]


@pytest.mark.parametrize("table", [key for key in house_models() if key != ROLLS])
def test_every_table_takes_a_change_and_drops_it_when_it_is_typed_back(gm, table):
    key, row = next(iter(site_tables().rows[house_models()[table]].items()))
    change_row(gm, table, key, note="Ours")
    assert own(gm)[key].cells["note"] == "Ours"
    change_row(gm, table, key, note=row.note)
    assert own(gm) == {}


def test_play_goes_by_the_house_figures(gm, rival):
    for table, key, change in (
        ("hulls", "cog", {"price": "$1,000"}),
        ("prices", "wages", {"amount": 17}),
        ("goods", "salt", {"price": 999}),
        ("rates", "haggle-percent", {"amount": 9}),
        ("battle-figures", "gage", {"amount": 4}),
    ):
        change_row(gm, table, key, **change)

    def seen(person):
        held, trade = person.viewer.tables, tariff(person.campaign)
        hull, wages = tables.hulls(held)["cog"].price, tables.prices(held).wages
        return (
            hull,
            wages,
            trade.goods["salt"].price,
            trade.rates.haggle_percent,
            figures(held).gage,
        )

    assert seen(gm) == (1000, 17, 999, 9, 4)
    assert all(ours != theirs for ours, theirs in zip(seen(gm), seen(rival), strict=True))
    assert "$1,000" in gm.read("shipyard:draft", hull="cog")


def test_a_ship_afloat_keeps_her_copy_and_undo_passes_the_change_by(gm, rich):
    ship = launch(gm, "cog")
    change_row(gm, "hulls", "cog", speed=3)
    assert ShipRow.find(gm.campaign, ship).fit.hull.speed == 7
    assert ShipRow.find(gm.campaign, launch(gm, "cog")).fit.hull.speed == 3
    gm.undo()
    gm.undo()
    assert (ShipRow.all(gm.campaign), set(own(gm))) == ([], {"cog"})


def test_the_sites_edit_reaches_every_row_that_the_gm_has_left(gm, admin_client):
    change_row(gm, "cannon", "long-8", pounds=9)
    for key in ("long-8", "long-16"):
        assert save(admin_client, CannonRow.objects.get(key=key), ap=7) == {}
    held = tables.cannon(gm.viewer.tables)
    assert (held["long-8"].ap, held["long-16"].ap) == (1, 7)


@pytest.mark.parametrize(
    ("table", "key", "change", "field", "cause"),
    [
        ("cannon", "long-8", {"damage": "lots"}, "damage", "not dice notation"),
        ("cannon", "long-8", {"name": "long 16"}, "name", "already named “Long 16”"),
        ("cannon", "long-8", {"retired": "on"}, "", "“Privateer” needs the cannon"),
        ("hulls", "cog", {"masts": 0}, "masts", "both a speed under sail and masts"),
        ("prices", "wages", {"amount": -1}, "amount", "below the least"),
        ("cannon", "long-8", {"fingerprint": "old"}, "", "Someone changed this"),
    ],
)
def test_a_row_that_would_break_play_is_refused(gm, table, key, change, field, cause):
    assert cause in gm.refused("save_row", table, key, **row_form(gm, table, key) | change)[field]


def test_a_cannon_stays_while_a_loadout_needs_it(gm):
    add_row(gm, "cannon", "long-8", name="Saker")
    change_row(gm, "loadouts", "pirate", main_gun="saker")
    pirate = ShipRow.find(gm.campaign, yard.make_ready(gm.viewer, "cog", "pirate").result)
    assert "Saker" in {battery.cannon.name for battery in pirate.fit.batteries}
    assert (
        "“Pirate” needs the cannon with the key saker"
        in gm.refused("put_back", "cannon", "saker")[""]
    )
    gm.do("put_back", "loadouts", "pirate")
    gm.do("put_back", "cannon", "saker")
    change_row(gm, "cannon", "catapult", retired="on")
    assert {"saker", "catapult"}.isdisjoint(tables.cannon(gm.viewer.tables))


def test_putting_a_row_back_makes_no_twin(gm):
    change_row(gm, "hulls", "cog", name="Tub")
    add_row(gm, "hulls", "cog", name="Cog")
    assert "More than one hull would be named “Cog”" in gm.refused("put_back", "hulls", "cog")[""]


def test_players_read_their_campaigns_rules_less_its_secrets(gm, player, rival):
    add_row(gm, "hulls", "cog", name="Xebec")
    add_row(gm, "hulls", "cog", name="Nautilus", secret="on")
    gm.do("add_roll_table", name="Omens", pasted="Kraken\nMerrow", where="everywhere")
    gm.do(
        "add_roll_table",
        name="Hurts",
        pasted="Stubbed toe\nSplinter",
        kind="injuries",
        where="everywhere",
    )
    sought = ("Xebec", "Stubbed toe", "Nautilus", "Kraken", "Spoiled stores")
    for person, expected in ((gm, sought[:4]), (player, sought[:2]), (rival, sought[4:])):
        for path in ("/rules/", person.url("campaign_rules")):
            text = words(person.client.get(path))
            assert tuple(each for each in sought if each in text) == expected
    gm.do("save_roll_table", "hurts", **rolls_form(gm, "hurts") | {"secret": "on"})
    assert "Stubbed toe" not in player.read("campaign_rules")
    assert ["Nautilus" in it.read("shipyard:designer") for it in (gm, player)] == [True, False]
    assert "hull" in player.refused("shipyard:save_design", hull="nautilus", name="Mine")
    yard.launch(gm.viewer, Plan(hull="nautilus"), "Deep", FIRST_PARTY, override="A gift")
    assert "Nautilus" in player.read("shipyard:refit", ShipRow.all(gm.campaign)[0].id)


def test_a_pasted_list_becomes_a_table_that_battles_use(gm, rival):
    pasted = "d4 Effects\n1-3. Splinters: they fly. [dead 1d4]\n4. A lucky ball [hits 2]"
    gm.do(
        "add_roll_table", name="Ours", pasted=pasted, kind="artillery-effects", where="everywhere"
    )
    assert titles(gm, "ours") == ("1d4", ["Splinters", "A lucky ball"])
    used = [fighting_tables(it.viewer.tables, it.viewer.options).effects for it in (gm, rival)]
    assert [table.name for table in used] == ["Ours", "Artillery Effects"]
    assert str(used[0].at(4).effects[0]) == "hits 2"
    assert "Ours" not in rival.read("campaigns:options")
    assert "is still rolled for rule B12" in gm.refused("put_back", ROLLS, "ours")[""]


@pytest.mark.parametrize(
    ("form", "field", "cause"),
    [
        ({"pasted": "1. A\n2. B\n4. C"}, "pasted", "No row covers 3."),
        ({"pasted": "1-2. A\n2. B"}, "pasted", "Two rows overlap on 2."),
        ({"pasted": "A\nB", "dice": "d4"}, "pasted", "No row covers 3 to 4."),
        ({"pasted": "A\nB", "dice": "d2!"}, "dice", "plain dice"),
        ({"pasted": "A [dead lots]\nB"}, "pasted", "Row 1, effects"),
        ({"pasted": "A [strom]\nB"}, "pasted", "“strom” is not an effect"),
        ({"pasted": f"A: {'x' * 700}\nB"}, "pasted", "Row 1, text"),
        ({"pasted": "A\nB", "kind": "skirmish"}, "pasted", "No row covers 3 to 20."),
        ({"pasted": "A\nB", "name": "injuries"}, "name", "named Injuries already"),
    ],
)
def test_a_list_that_would_not_play_is_refused(gm, form, field, cause):
    assert (
        cause
        in gm.refused("add_roll_table", **{"name": "Ours", "where": "everywhere"} | form)[field]
    )


def test_a_roll_table_is_edited_beside_the_sites_and_put_back(gm, rival):
    form = rolls_form(gm, "encounters")
    assert (
        "No row covers 5."
        in gm.refused("save_roll_table", "encounters", **form | {"rows-5-delete": "on"})[""]
    )
    added = {"dice": "d21", "new-1-low": 21, "new-1-title": "Kraken", "rows-5-title": "Haze"}
    gm.do("save_roll_table", "encounters", **form | added)
    dice, rows = titles(gm, "encounters")
    assert (dice, rows[4], rows[20]) == ("1d21", "Haze", "Kraken")
    assert gm.read("roll_table", "encounters").count("The site's:") == 3
    assert "Someone changed this" in gm.refused("save_roll_table", "encounters", **form)[""]
    gm.do("put_back", ROLLS, "encounters")
    assert titles(gm, "encounters") == titles(rival, "encounters")


def test_a_list_is_previewed_before_it_replaces_a_tables_rows(gm):
    gm.do("copy_roll_table", "injuries", name="Hurts")
    gm.get("roll_table", "hurts")
    preview = gm.do("preview_list", "hurts", pasted="Bruise\nCut")
    assert "2 rows changed and 6 rows removed" in words(preview)
    assert titles(gm, "hurts")[0] == "1d8"
    confirm(gm, preview)
    assert titles(gm, "hurts") == ("1d2", ["Bruise", "Cut"])


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_a_table_goes_out_as_a_spreadsheet_and_into_another_campaign(gm, rival, ending):
    change_row(gm, "cannon", "long-8", pounds=9)
    add_row(gm, "cannon", "long-4", name="=Falconet", secret="on")
    file = upload(gm.get("export_table", "cannon", ending).content, f"cannon.{ending}")
    rival.get("house_table", "cannon")
    preview = rival.do("preview_table", "cannon", file=file)
    assert "1 row added, 1 row changed and 8 rows unchanged" in words(preview)
    assert own(rival) == {}
    assert "preview is not of these tables" in notices(confirm_as(gm, preview))[""]
    confirm(rival, preview)
    assert own(rival) == own(gm)
    assert "changed meanwhile" in notices(confirm(rival, preview))[""]


def confirm_as(person, preview):
    signed = preview.text.partition('name="change" value="')[2].partition('"')[0]
    return person.post("confirm_tables", change=signed)


@pytest.mark.parametrize(
    ("table", "content", "cause"),
    [
        ("cannon", "key,retired\nlong-8,yes", "needs the cannon with the key long-8"),
        ("loadouts", "key,main_gun\npirate,saker", "Row 2, main_gun: No cannon has the key"),
        ("encounters", "low,high,title\n1,19,Calm", "No row covers 20."),
        ("prices", "name,amount\nRum,3", "The rules fix this table's rows"),
        (
            "goods",
            "name,price,tons\n" + "".join(f"G{n},1,1\n" for n in range(1001)),
            "1,000 rows at most",
        ),
        ("goods", "name,price\n" + "x" * 2**21, "over 2 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_would_not_play_or_is_too_large_is_refused(gm, table, content, cause):
    assert cause in gm.refused("preview_table", table, file=upload(content))["file"]


def furnish(gm):
    add_row(gm, "cannon", "long-8", name="Saker", secret="on")
    change_row(gm, "loadouts", "pirate", main_gun="saker", secret="on")
    change_row(gm, "prices", "gun", amount="12.5")
    gm.do("add_roll_table", name="Omens", pasted="Kraken [ship Faith]\nMerrow", where="everywhere")


def test_house_tables_are_saved_by_themselves_for_another_campaign(gm, rival):
    furnish(gm)
    change_row(rival, "hulls", "cog", speed=3)
    rival.get("house_tables")
    preview = rival.do("preview_house_tables", file=upload(gm.get("save_house_tables").content))
    assert "2 rows added and 2 rows changed" in words(preview)
    assert "would roll on Omens" in words(preview)
    confirm(rival, preview)
    assert own(rival) == own(gm) | {"cog": own(rival)["cog"]}
    assert rival.viewer.options.roll_tables == {"encounters": "omens"}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda rows: rows[0]["cells"].update(ge="0"), "A row of that file is wrong"),
        (lambda rows: rows[0]["cells"].update(key="other"), "does not go with its key"),
        (lambda rows: rows[0]["cells"].update(name="Long 8"), "More than one cannon"),
        (lambda rows: rows[0].update(table="ports"), "no table named “ports”"),
        (lambda rows: rows.pop(0), "needs the cannon with the key saker"),
        (lambda rows: rows[2].update(secret=True), "The rules fix the rows of prices"),
        (lambda rows: rows[3]["results"].pop(), "Omens: No row covers 2."),
        (lambda rows: rows[3]["cells"].update(kind="tarot"), "No rule of this version"),
        (lambda rows: rows[3]["results"][0].update(effects="win"), "is not an effect"),
        (lambda rows: rows[3]["results"][0].pop("low"), "A row of that file is wrong"),
        (lambda rows: rows.append(7), "not a file of house tables"),
    ],
)
def test_a_damaged_file_of_house_tables_is_refused(gm, rival, spoil, cause):
    furnish(gm)
    saved = gm.get("save_house_tables").json()
    spoil(saved["rows"])
    assert cause in rival.refused("preview_house_tables", file=upload(json.dumps(saved)))["file"]


def test_house_tables_travel_in_the_campaigns_file_and_leave_the_site_alone(gm):
    furnish(gm)
    before, file = everything(), io.BytesIO()
    export_campaign(gm.campaign, file)
    file.seek(0)
    copy = Person(import_campaign(file, gm.member.user, admin=True).gm)
    assert (own(copy), everything()) == (own(gm), before)
    assert copy.viewer.options.roll_tables == {"encounters": "omens"}


def test_a_row_that_a_house_row_names_is_retired_by_the_admin_and_not_deleted(gm):
    saker = CannonRow.objects.get(key="catapult")
    saker.pk, saker.key, saker.name = None, "saker", "Saker"
    saker.save()
    assert not saker.in_use()
    change_row(gm, "loadouts", "pirate", main_gun="saker")
    assert saker.in_use()


def test_house_tables_add_no_query_to_a_page_of_play(staged, gm, player):
    pages = [
        ("shipyard:ship", "ship_id"),
        ("voyages:voyage", "voyage_id"),
        ("battles:battle", "battle_id"),
    ]
    paths = [gm.url(name, staged[ids][0]) for name, ids in pages] + [gm.url("shipyard:designer")]

    def queries():
        counts = []
        for person, path in ((person, path) for person in (gm, player) for path in paths):
            person.client.get(path)
            with CaptureQueriesContext(connection) as made:
                person.client.get(path)
            counts.append(len(made))
        return counts

    with_some = queries()
    gm.do("put_back", "cannon", "long-8")
    gm.do("put_back", ROLLS, "omens")
    assert (own(gm), queries()) == ({}, with_some)


def test_a_name_in_a_file_is_tidied_as_a_typed_one_is(gm, rival):
    add_row(gm, "cannon", "long-8", name="Saker")
    saved = gm.get("save_house_tables").json()
    saved["rows"][0]["cells"]["name"] = "Brass\n\0saker"
    rival.get("house_tables")
    confirm(rival, rival.do("preview_house_tables", file=upload(json.dumps(saved))))
    assert own(rival)["saker"].name == "Brass saker"


def test_the_gm_makes_a_ship_ready_of_a_secret_hull(gm):
    add_row(gm, "hulls", "cog", name="Nautilus", secret="on")
    ship = ShipRow.find(gm.campaign, yard.make_ready(gm.viewer, "nautilus", "pirate").result)
    assert ship.fit.hull.name == "Nautilus"


def test_no_open_row_names_a_secret_one(gm):
    add_row(gm, "cannon", "long-8", name="Doomgun", secret="on")
    form = row_form(gm, "loadouts", "pirate") | {"main_gun": "doomgun"}
    said = gm.refused("save_row", "loadouts", "pirate", **form)[""]
    assert "“Pirate” would show players the secret cannon “Doomgun”" in said
    gm.do("save_row", "loadouts", "pirate", **form | {"secret": "on"})


def test_a_retired_table_that_was_the_campaigns_own_is_still_offered_to_its_copy(gm):
    RollTableRow.objects.filter(key="encounters-cape").update(retired=True)
    gm.set_options(own_tables=("encounters-cape",))
    export_campaign(gm.campaign, file := io.BytesIO())
    file.seek(0)
    copy = Person(import_campaign(file, gm.member.user, admin=False).gm)
    for page in ("house_tables", "campaigns:options"):
        assert all("Encounters off the Cape" in it.read(page) for it in (gm, copy))


def test_a_file_of_another_sort_is_refused_once_and_plainly(gm):
    goods = upload(gm.get("export_table", "goods", "csv").content)
    assert gm.refused("preview_table", "cannon", file=goods)["file"].count("needs a column") == 1
    whole = upload(gm.get("export_campaign").getvalue())
    said = gm.refused("preview_house_tables", file=whole)["file"]
    assert "whole campaign's file" in said and "codec" not in said
