"""Throttling, links, request sizes and HTTPS."""

import logging
import re
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from campaigns import links
from campaigns.models import Link, Member
from engine import live
from tests.support.cast import Person, words
from tests.support.factories import CampaignFactory, MemberFactory
from tests.support.remote import PASSWORD, Remote, links_in
from weathergage.backup.archive import MB
from weathergage.logs import HideTokens

PUBLIC = "https://ships.example.org"


def sign_in(name, password, address="127.0.0.1"):
    form = {"username": name, "password": password}
    return Client(REMOTE_ADDR=address).post("/signin/", form).status_code


def test_eight_wrong_passwords_pause_that_account_from_that_address(gm, rival):
    name = gm.member.user.username
    assert [sign_in(name, "wrong") for _ in range(8)] == [200] * 7 + [429]
    assert sign_in(name, PASSWORD) == 429
    assert sign_in(name, PASSWORD, address="127.0.0.2") == 302
    assert sign_in(rival.member.user.username, PASSWORD) == 302


@pytest.mark.parametrize("name", ["a\0b", "x" * 5000, "", "\ud7ff💀"])
def test_no_name_breaks_the_sign_in_form(db, name):
    assert sign_in(name, "wrong") == 200


def test_a_link_is_long_and_neither_the_database_nor_the_log_holds_it(player):
    token = player.link().split("/")[2]
    assert len(token) >= 32 and token not in str(list(Link.objects.values()))
    stream = live.stream_url(player.campaign)
    for path, secret in ((f"/link/{token}/", token), (stream, stream[-20:])):
        record = logging.makeLogRecord({"name": "django", "msg": "Failed: %s", "args": (path,)})
        assert secret not in HideTokens().format(record)


def test_a_link_dies_when_it_expires_or_is_replaced(player, stranger):
    old, new = player.link(), player.link()
    assert (stranger.get(old).status_code, stranger.get(new).status_code) == (404, 200)
    Link.objects.update(expires=timezone.now() - timedelta(seconds=1))
    assert Client().get(new).status_code == 404


def test_signing_out_a_member_shuts_their_old_phone_out(gm, player):
    link = player.link()
    gm.do("campaigns:sign_out_member", player.member.uid)
    assert player.get("campaign").status_code == Client().get(link).status_code == 404
    assert Person(player.member).get("campaign").status_code == 200


def test_a_gms_link_to_an_admins_seat_opens_that_seat_alone(gm, admin_user, stranger):
    private = CampaignFactory(name="The admin's own", user=admin_user)
    seat = MemberFactory(campaign=gm.campaign, user=admin_user)
    gm.do("campaigns:seat_link", seat.uid)
    stranger.post(links.path_of(Link.objects.get(member=seat)))
    assert stranger.get(gm.url("campaign")).status_code == 200
    assert stranger.get(f"/c/{private.pk}/").status_code == 404
    assert private.name not in words(stranger.get("/", follow=True))
    for path in ("/admin/", "/password/", "/import/"):
        assert stranger.get(path).status_code == 302


def test_a_closed_invitation_lets_nobody_join(gm, stranger):
    invitation = links.path_of(Link.objects.get(kind=Link.Kind.INVITATION))
    gm.do("campaigns:close_invitation")
    assert stranger.post(invitation, {"name": "Mary"}).status_code == 404
    assert Member.objects.count() == 1


def test_no_first_account_link_works_once_there_is_an_admin(admin_user, stranger):
    link = links.path_of(links.issue(Link.Kind.FIRST_ACCOUNT))
    form = {"username": "mary", "password1": PASSWORD, "password2": PASSWORD}
    assert stranger.post(link, form).status_code == 404


def test_a_stream_needs_a_token_from_a_page(server, gm):
    forged = f"{live.PATH}?token={gm.campaign.pk}:1:forged"
    assert {Remote(server).get(path).status_code for path in (live.PATH, forged)} == {404}


def test_a_request_is_no_larger_than_its_sender_and_address_need(gm, player, stranger):
    def send(client, path, megabytes):
        file = SimpleUploadedFile("big", bytes(megabytes * MB))
        return client.post(path, {"file": file})

    assert "no more than 2 MB" in words(send(stranger, "/import/", 3))
    assert send(gm.client, gm.url("campaigns:note"), 26).status_code == 422
    assert "no more than 32 MB" in words(send(gm.client, gm.url("campaigns:note"), 33))
    assert send(player.client, "/import/", 33).status_code == 413
    assert send(gm.client, "/import/", 33).status_code == 422
    stated = gm.client.post("/import/", CONTENT_LENGTH=str(201 * MB))
    assert stated.status_code == 413 and "no more than 200 MB" in words(stated)


def test_behind_https_the_site_passes_the_deploy_check_and_tells_clients_apart(make_site):
    site = make_site(WEATHERGAGE_URL=PUBLIC)
    assert "no issues (0 silenced)" in site.say("check", "--deploy", "--fail-level", "WARNING")
    assert links_in(site.start().greeting)[0].startswith(PUBLIC)
    direct = Remote(site)
    assert direct.get("/healthz").status_code == 200
    assert direct.get("/", follow_redirects=False).headers["Location"] == f"{PUBLIC}/"

    proxied = {"Host": "ships.example.org", "X-Forwarded-Proto": "https", "Origin": PUBLIC}
    form = direct.get("/signin/", headers=proxied, follow_redirects=False)
    assert "Secure" in form.headers["Set-Cookie"] and form.headers["Strict-Transport-Security"]
    token = re.search(r"csrftoken=(\w+)", form.headers["Set-Cookie"])[1]

    def guess(forwarded):
        headers = proxied | {"Cookie": f"csrftoken={token}", "X-Forwarded-For": forwarded}
        data = {"csrfmiddlewaretoken": token, "username": "anne", "password": "wrong"}
        return direct.post("/signin/", data=data, headers=headers, follow_redirects=False)

    # Only the last address is the proxy's word; a client can claim any before it.
    assert [guess(f"192.0.2.{n}, 192.0.2.99").status_code for n in range(8)][-2:] == [200, 429]
    assert guess("192.0.2.100").status_code == 200
