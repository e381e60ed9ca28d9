"""A link or a seat gives what was meant, and no more."""

import re
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db.models import F
from django.test import Client

from campaigns import links
from campaigns.display.members import members
from campaigns.models import Campaign, Link, Member
from tests.support.cast import Person, words
from tests.support.factories import MemberFactory, UserFactory
from tests.support.remote import PASSWORD

SCRYPT = "django.contrib.auth.hashers.ScryptPasswordHasher"


def is_in(client, person):
    return client.get(person.url("campaign")).status_code == 200


def device_link(gm, member, command="seat_link"):
    gm.get("campaigns:members")
    shown = set(re.findall(r"/link/[^/\"]+/", gm.do(f"campaigns:{command}", member.uid).text))
    [link] = shown - {members(gm.viewer).invitation.path}
    return link


def device(gm, member):
    client = Client()
    client.post(device_link(gm, member))
    assert is_in(client, gm)
    return client


@pytest.fixture
def mate(campaign):
    """A second GM."""
    return Person(MemberFactory(campaign=campaign, name="Mate", is_gm=True, user=UserFactory()))


def test_a_preview_of_a_sign_in_link_lets_nobody_in(gm, stranger):
    path = links.path_of(links.issue(Link.Kind.ACCOUNT, user=gm.member.user))
    assert f"Sign in as {gm.member.user.username}" in words(stranger.get(path, follow=True))
    assert stranger.head(path).status_code == 200
    assert not is_in(stranger, gm) and stranger.get("/password/").status_code == 302
    owner = Client()
    assert owner.post(path).url == "/password/" and is_in(owner, gm)


@pytest.mark.parametrize("method", ["get", "post"])
def test_a_gm_who_checks_a_players_link_is_told_and_is_still_the_gm(gm, player, stranger, method):
    path = device_link(gm, player.member)
    page = words(getattr(gm.client, method)(path))
    assert "Anne" in page and "Sign in as" not in page
    assert gm.get("campaigns:members").status_code == 200
    stranger.post(path)
    assert "Anne · player" in words(stranger.get(gm.url("campaign")))


def test_a_device_link_is_shown_when_it_is_made_and_works_once(gm, stranger):
    path = device_link(gm, gm.member)
    assert path not in gm.get("campaigns:members").text
    assert Client().post(path).status_code == 302
    assert stranger.post(path).status_code == 404 and not is_in(stranger, gm)


def test_shutting_an_account_ends_the_access_that_came_from_it(gm, mate, player):
    tablet, unused = device(mate, mate.member), device_link(mate, player.member)
    invitation = members(gm.viewer).invitation.path
    mate.member.user.is_active = False
    mate.member.user.save()
    assert not is_in(tablet, gm) and not is_in(mate.client, gm)
    assert [Client().post(path).status_code for path in (unused, invitation)] == [404, 404]
    assert is_in(player.client, gm) and is_in(gm.client, gm)
    assert "shut" in gm.refused("campaigns:seat_link", mate.member.uid)[""]


def test_a_new_password_signs_out_the_other_devices_and_says_so(gm, player):
    tablet, new = device(gm, gm.member), "a following sea 1716"
    form = {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
    assert "Your password is changed" in words(gm.client.post("/password/", form, follow=True))
    assert [is_in(each, gm) for each in (tablet, gm.client, player.client)] == [False, True, True]


def test_one_step_shuts_out_a_lost_phone_and_lets_in_the_new_one(gm, player, stranger):
    stranger.post(device_link(gm, player.member, "sign_out_member"))
    assert (is_in(player.client, gm), is_in(stranger, gm)) == (False, True)


def test_only_the_owner_deletes_the_campaign_or_hands_it_on(gm, mate):
    for command in ("remove_member", "set_gm", "seat_link", "sign_out_member"):
        assert "owns" in mate.refused(f"campaigns:{command}", gm.member.uid)[""]
    assert "owns" in mate.refused("campaigns:hand_on", mate.member.uid)[""]
    assert "owns" in mate.refused("delete_campaign")[""]
    gm.do("campaigns:hand_on", mate.member.uid)
    assert "owns" in gm.refused("delete_campaign")[""]
    mate.do("delete_campaign")
    assert Campaign.objects.get().deleted


def test_a_gm_cannot_keep_a_way_in_to_another_gms_seat(gm, mate):
    third = MemberFactory(campaign=gm.campaign, is_gm=True)
    assert "another GM's seat" in mate.refused("campaigns:seat_link", third.uid)[""]
    device(gm, third)


def test_a_stronger_hash_of_the_same_password_signs_nobody_out(gm, settings):
    tablet, user = device(gm, gm.member), gm.member.user
    settings.PASSWORD_HASHERS = [SCRYPT, *settings.PASSWORD_HASHERS]
    Client().post("/signin/", {"username": user.username, "password": PASSWORD})
    assert User.objects.get().password.startswith("scrypt") and is_in(tablet, gm)


def test_the_host_can_name_an_owner(gm, player):
    call_command("campaign", "owner", str(gm.campaign.pk), "anne")
    assert list(Member.objects.filter(is_owner=True, is_gm=True)) == [player.member]


def test_signing_out_asks_first_and_says_how_to_get_back(player):
    assert "new link" in words(player.client.get("/signout/"))
    assert is_in(player.client, player)
    player.client.post("/signout/")
    assert not is_in(player.client, player)


def test_trying_during_a_lockout_does_not_lengthen_it(gm, stranger):
    def attempt(password):
        form = {"username": gm.member.user.username, "password": password}
        return stranger.post("/signin/", form).status_code

    def wait(minutes):
        AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=minutes))

    assert [attempt("wrong") for _ in range(8)][-1] == 429
    wait(6)
    assert attempt(PASSWORD) == 429
    wait(4)
    assert attempt(PASSWORD) == 302


def test_a_join_form_sent_twice_seats_one_person_who_is_signed_in(gm):
    path, form = members(gm.viewer).invitation.path, {"name": "Mary"}
    # The first reply, with its cookie, never arrives.
    for client in (Client(), second := Client()):
        client.post(path, form | {"csrfmiddlewaretoken": "one copy of the form"})
    assert "Mary · player" in words(second.get(gm.url("campaign")))
    assert gm.campaign.members.count() == 2
    other = Client().post(path, form | {"csrfmiddlewaretoken": "another"})
    assert "already at this table" in words(other)


def test_a_first_account_form_sent_twice_signs_its_sender_in(db):
    path = links.path_of(links.issue(Link.Kind.FIRST_ACCOUNT))
    form = {"username": "anne", "password1": PASSWORD, "password2": PASSWORD}
    for client in (Client(), second := Client()):
        client.post(path, form)
    assert (second.get("/admin/").status_code, User.objects.count()) == (200, 1)
    assert Client().post(path, form | {"password1": "a guess"}).status_code == 404
