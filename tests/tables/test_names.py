"""No two rows of a table get one name, and the twins that 1.0.0 let in still work."""

import pytest
from django.contrib.auth.models import User

from engine.core.state import Refusal
from shipyard.models import CannonRow, HullRow
from tables.in_play import tables_of
from tables.models import RollResultRow, RollTableRow
from tables.spreadsheets.editable import find_table
from tables.spreadsheets.exporting import export_table
from tests.support.cast import words
from tests.support.factories import ShipFactory, place
from tests.tables.support import address, errors, everything, opened, save, take_in
from tests.weathergage.backup.files import exported, imported
from weathergage.backup.accounts import account_named

pytestmark = pytest.mark.django_db

GUNS = "key,name,ge,pounds,ap,damage,short range,medium range,long range\n"


def guns(*rows):
    return GUNS + "".join(f"{row},1,6,0,1d8,10,20,40\n" for row in rows)


def stored(name, key=""):
    """A hull that no form has checked."""
    hull = HullRow.objects.get(key="cog")
    hull.pk, hull.key, hull.name = None, key, name
    hull.save()
    return hull


@pytest.mark.parametrize("name", ["Xebec", "XEBEC", " Xébec ", "“Xebec”"])
def test_a_second_hull_named_xebec_is_refused(admin_client, name):
    cog = HullRow.objects.get(key="cog")
    typed = opened(admin_client, address(HullRow, "change", cog.pk))
    add = address(HullRow, "add")
    HullRow.objects.filter(name="Xebec").delete()
    assert errors(admin_client.post(add, typed | {"name": "Xebec"})) == {}
    before = everything()
    said = {"name": "The hull with the key xebec is already named “Xebec”."}
    assert errors(admin_client.post(add, typed | {"name": name})) == said
    assert save(admin_client, cog, name=name) == said
    assert everything() == before


def test_a_roll_table_is_not_copied_or_renamed_to_anothers_name(admin_client, omens):
    copy = {"source": omens.pk, "name": "omens"}
    assert "already named" in errors(admin_client.post(address(RollTableRow, "add"), copy))["name"]
    assert "already named" in save(admin_client, omens, name="Skirmish")["name"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (guns("new,long 8"), "Row 2, name: The cannon with the key long-8 is already named"),
        (guns("one,Falcón", "two,falcon"), "Row 3, name: The cannon with the key one is"),
        (guns(",Falcón", ",falcon"), "Row 3, name: An earlier row has “falcon” too."),
        (guns(",Falcon", "falcon,Saker"), "Row 3, key: Cannon with this Key already exists."),
        ("key,name\nshort-32,Long 8\nlong-8,Long 8", "Row 2, name: The cannon with the key long-8"),
    ],
)
def test_a_file_that_would_make_twins_is_refused(content, message):
    before = everything()
    with pytest.raises(Refusal) as raised:
        take_in("cannon", content)
    assert message in str(raised.value)
    assert everything() == before


def test_a_file_may_swap_two_names():
    take_in("hulls", "key,name\ncog,Galleon\ngalleon,Cog")
    assert [HullRow.objects.get(name=name).key for name in ("Cog", "Galleon")] == ["galleon", "cog"]


def test_a_row_is_matched_and_found_however_its_name_is_typed(admin_client):
    hull = stored("Señora’s Ладья")
    assert str(take_in("hulls", "name,price\nsenora's ладья,7")) == "1 row changed"
    assert HullRow.objects.get(pk=hull.pk).price == 7
    for typed in ("SEÑORA’S", "ЛАДЬЯ senoras"):
        found = admin_client.get(address(HullRow), {"q": typed}).context["cl"].result_list
        assert list(found) == [hull]


def test_twins_from_an_older_site_open_export_import_and_are_edited(admin_client):
    twin = stored("Cog")
    assert save(admin_client, twin, price="7") == {}
    for ending in ("csv", "xlsx"):
        content = export_table(find_table("hulls"), ending)
        HullRow.objects.filter(name="Cog").update(hits=99)
        outcome = take_in("hulls", content, f"a.{ending}")
        assert str(outcome) == "2 rows changed and 31 rows unchanged"
    assert save(admin_client, twin, name="Cheap Cog") == {}
    assert HullRow.objects.values_list("name", "price").get(key="cog-2") == ("Cheap Cog", 7)


def test_a_default_is_not_restored_onto_a_name_now_taken(admin_client):
    HullRow.objects.filter(key="cog").update(name="Old Cog")
    stored("Cog", "new-cog")
    page = words(admin_client.get(address(HullRow) + "restore/", follow=True))
    assert "Nothing was restored" in page and "new-cog is already named “Cog”" in page


def test_names_in_other_scripts_get_the_same_keys_in_any_order():
    names = [",Единорог", ",Пищаль", ",Единорог 2", ",Пищаль 2"]
    keys = []
    for order in (names, names[::-1]):
        CannonRow.objects.all().delete()
        take_in("cannon", guns(*order))
        keys.append(dict(CannonRow.objects.values_list("name", "key")))
    assert keys[0] == keys[1] and len(set(keys[0].values())) == 4
    assert keys[0]["Пищаль"] == "row-4cac1bc6"


def test_a_campaign_brings_a_hull_whose_name_is_taken(campaign):
    place(campaign, ShipFactory())
    content = exported(campaign)
    HullRow.objects.filter(key="medium-sloop").update(key="ours")
    stored("Medium Sloop (imported)")
    _, notices = imported(content, admin=True)
    assert HullRow.objects.get(key="medium-sloop").name == "Medium Sloop (imported 2)"
    assert "“Medium Sloop” as “Medium Sloop (imported 2)”" in notices[0]
    assert imported(content, admin=True)[1] == []


def test_campaigns_bring_different_roll_tables_of_one_name(campaign, omens):
    files = []
    for title in ("Gull", "Petrel", "Ours"):
        RollResultRow.objects.filter(table=omens).update(title=title)
        files.append(exported(campaign))
    copies = [imported(content)[0].campaign for content in files]
    in_use = [tables_of(it).in_use(omens.roll_kind, it.options.roll_tables) for it in copies]
    assert [(table.name, table.results[0].title) for table in in_use] == [
        ("Omens (imported)", "Gull"),
        ("Omens (imported)", "Petrel"),
        ("Omens", "Ours"),
    ]
    assert RollTableRow.objects.filter(kind="omens").count() == 1


def test_an_account_is_named_however_it_is_typed_and_gets_no_twin(admin_client, admin_user):
    jose = User.objects.create_user("José")
    assert account_named("JOSE") == jose
    typed = {"username": "jose", "password1": "oakum and tar", "password2": "oakum and tar"}
    said = {"username": "There is already an account named José."}
    assert errors(admin_client.post(address(User, "add"), typed)) == said
    assert save(admin_client, admin_user, username="JOSÉ") == said


def test_twin_accounts_from_an_older_site_are_told_apart_and_edited(admin_client):
    first, second = User.objects.create_user("José"), User.objects.create_user("Jose")
    assert (account_named("José"), account_named("Jose")) == (first, second)
    with pytest.raises(Refusal, match="jose could be José or Jose"):
        account_named("jose")
    assert save(admin_client, second, is_superuser="on") == {}
