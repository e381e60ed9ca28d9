"""Who gets into the admin, and what else it holds."""

import re

import pytest
from django.contrib import admin
from django.contrib.auth.models import User

from campaigns.models import Campaign, Member
from engine.models.entities import entity_rows
from shipyard.models import HullRow, ShipRow
from tables.models import RollTableRow
from tests.support.cast import words
from tests.support.factories import ShipFactory, place
from tests.tables.support import address, errors, save

PAGES = ["", "export.csv", "import/", "restore/"]


@pytest.mark.parametrize("page", PAGES)
def test_a_stranger_or_a_player_is_sent_to_sign_in(stranger, player, page):
    for client in (stranger, player.client):
        assert client.get(address(HullRow) + page, follow=True).request["PATH_INFO"] == "/signin/"


@pytest.mark.parametrize("page", PAGES)
def test_a_gm_who_is_no_admin_is_told_so(gm, page):
    response = gm.client.get(address(HullRow) + page, follow=True)
    assert (response.status_code, "Only an admin" in response.text) == (403, True)


def test_the_front_page_has_the_products_name_and_no_clutter(admin_client):
    page = words(admin_client.get("/admin/"))
    assert "Weather Gage" in page
    assert not any(word in page for word in ("Django", "Groups", "Axes", "Access"))


def test_every_list_opens(admin_client, campaign):
    for model in admin.site._registry:
        assert admin_client.get(address(model), {"q": "a"}).status_code == 200


@pytest.mark.parametrize("row", ["0", "nine", "9" * 30])
@pytest.mark.parametrize("page", ["import/", "restore/", "export.csv", "delete/"])
def test_a_roll_table_that_is_not_there_is_not_found(admin_client, row, page):
    assert admin_client.get(f"{address(RollTableRow)}{row}/{page}").status_code == 404


@pytest.mark.parametrize(
    ("sent", "message"), [({}, "required"), ({"sheet": "torn"}, "Choose the file again")]
)
def test_an_import_with_no_file_says_so(admin_client, sent, message):
    assert message in words(admin_client.post(address(HullRow) + "import/", sent))


def test_games_are_read_only(admin_client, campaign):
    place(campaign, ShipFactory(name="Petrel"))
    assert "Petrel" in words(admin_client.get(address(ShipRow, "change", ShipRow.objects.get().pk)))
    for model in (Campaign, Member, *entity_rows().values()):
        assert admin_client.get(address(model, "add")).status_code == 403
        for row in model.objects.all():
            for view in ("change", "delete"):
                assert admin_client.post(address(model, view, row.pk)).status_code == 403


def test_a_seat_key_is_never_shown(admin_client, player):
    page = admin_client.get(address(Member, "change", player.member.pk))
    assert "Anne" in page.text
    assert str(player.member.seat_key) not in page.text


def test_another_gm_gets_an_account_and_may_be_made_an_admin(admin_client, client):
    typed = {"username": "mary", "password1": "oakum and tar", "password2": "oakum and tar"}
    assert errors(admin_client.post(address(User, "add"), typed)) == {}
    client.post("/signin/", {"username": "mary", "password": "oakum and tar"})
    assert client.get("/admin/", follow=True).status_code == 403
    save(admin_client, User.objects.get(username="mary"), is_superuser="on")
    assert client.get(address(HullRow)).status_code == 200


def test_the_users_pages_offer_a_password_and_no_other_way_of_signing_in(admin_client):
    mary = User.objects.create_user("mary", password="lost overboard")
    password = f"{address(User)}{mary.pk}/password/"
    assert f'href="{password}"' in admin_client.get(address(User, "change", mary.pk)).text
    for url in (address(User), address(User, "add"), address(User, "change", mary.pk), password):
        page = words(admin_client.get(url))
        assert not re.search("LDAP|backend|Sign-On|password-based|algorithm", page, re.IGNORECASE)

    off = {"usable_password": "false", "unset-password": "1"}
    assert "required" in words(admin_client.post(password, off))
    assert User.objects.get(pk=mary.pk).check_password("lost overboard")
    admin_client.post(password, {"password1": "oakum and tar", "password2": "oakum and tar"})
    mary.refresh_from_db()
    assert mary.check_password("oakum and tar")


def test_an_admin_cannot_lock_themselves_out(admin_client, admin_user):
    admin_client.post(address(User, "change", admin_user.pk), {"username": "flint"})
    admin_user.refresh_from_db()
    assert (admin_user.username, admin_user.is_active, admin_user.is_staff) == ("flint", True, True)
