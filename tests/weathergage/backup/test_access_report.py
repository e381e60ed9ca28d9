"""A restore says whom it lets back in."""

from datetime import timedelta
from pathlib import Path

import pytest
from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from campaigns import links
from campaigns.actions import people
from campaigns.models import Campaign, Link, Member
from weathergage.backup import access_report
from weathergage.data_folder import DATABASE

OLDEST = Path(__file__).parents[2] / "fixtures" / "1.0.0" / "site.zip"
ANNE = "  Anne, in The Spanish Main: "


def now():
    return access_report.read("default", settings.SECRET_KEY)


def regained(then):
    return access_report.regained(then, now())[1:]


@pytest.fixture
def then(gm, player):
    player.link()
    links.issue(Link.Kind.INVITATION, campaign=gm.campaign)
    return now()


def test_nobody_regains_what_they_never_lost(then, gm):
    Member.objects.filter(name="Anne").update(name="Anne Bonny")
    User.objects.update(username="flint")
    people.join(gm.campaign, "Mary")
    assert access_report.regained(then, now()) == ["Nobody regains access."]


def test_a_removed_player_and_the_old_invitation(then, gm, player):
    people.remove_member(gm.viewer, player.member.uid)
    assert regained(then) == [
        f"{ANNE}a seat, a link and 1 signed-in device.",
        "  Whoever has the invitation to The Spanish Main: joining.",
    ]


def test_a_story_that_was_withdrawn_and_a_webhook_that_was_removed(gm, discord):
    gm.do("share_story")
    gm.do("campaigns:set_webhook", address=discord.address)
    then = now()
    gm.do("withdraw_story")
    gm.do("campaigns:remove_webhook")
    assert regained(then) == [
        "  Whoever has the link to the story of The Spanish Main: reading it.",
        "  The Discord channel of The Spanish Main: its posts.",
    ]


def test_a_device_that_was_signed_out(then, gm, player):
    people.issue_seat_link(gm.viewer, player.member.uid, sign_out=True)
    assert regained(then) == [f"{ANNE}a link and 1 signed-in device."]


def test_a_device_that_signed_itself_out(then, player):
    player.client.logout()
    assert regained(then) == [f"{ANNE}1 signed-in device."]


def test_an_old_password_and_the_devices_that_used_it(then, gm):
    User.objects.update(password="another")
    who = f"  The account {gm.member.user.username}"
    assert regained(then) == [f"{who}: the password that it had then and 1 signed-in device."]


def test_a_shut_account_and_rights_that_were_taken_away(gm, player):
    User.objects.update(username="flint", is_superuser=True)
    Member.objects.update(is_gm=True)
    links.issue(Link.Kind.ACCOUNT, user=gm.member.user)
    then = now()
    User.objects.update(is_active=False)
    Member.objects.filter(name="Anne").update(is_gm=False)
    assert regained(then) == [
        "  The account flint: signing in, the password that it had then, an admin's rights, "
        "a sign-in link and 1 signed-in device.",
        f"{ANNE}a GM's rights.",
    ]


def test_a_deleted_campaigns_players(then):
    Campaign.objects.update(deleted=timezone.now())
    assert f"{ANNE}a seat, a link and 1 signed-in device." in regained(then)


def test_what_has_expired_is_no_way_in(then):
    Link.objects.update(expires=timezone.now() - timedelta(days=1))
    Session.objects.update(expire_date=timezone.now() - timedelta(days=1))
    expired = now()
    Link.objects.all().delete()
    Session.objects.all().delete()
    assert access_report.regained(expired, now()) == ["Nobody regains access."]


def test_the_command_reports_on_a_backup_from_the_first_version(make_site):
    site = make_site()
    everyone = site.say("restore", OLDEST)
    assert "no readable site" in everyone and "The account gm: signing in" in everyone
    site.say("campaign", "list")
    assert site.say("restore", OLDEST).endswith("Nobody regains access.\n")

    site.say("campaign", "list")
    remove = "m = Member.objects.filter(is_gm=False).first(); m.delete(); print(m.name)"
    name = site.say("shell", "-v", 0, "-c", remove).strip()
    report = site.say("restore", OLDEST).splitlines()
    assert report[-2].startswith("These regain access")
    assert report[-1].startswith(f"  {name}, in ") and "a seat" in report[-1]


def test_over_a_ruined_database_everyone_is_named(make_site):
    site = make_site(sqlite=True)
    everyone = site.say("restore", OLDEST).splitlines()[1:]
    whole = (site.folder / DATABASE).read_bytes()
    for ruined in (b"ruined" * 1000, whole[:20_000], b""):
        (site.folder / DATABASE).write_bytes(ruined)
        assert site.say("restore", OLDEST).splitlines()[2:] == everyone


@pytest.mark.skipif(connection.vendor == "sqlite", reason="Needs DATABASE_URL.")
def test_a_ruined_postgresql_database_that_cannot_be_set_aside_is_kept(make_site):
    site = make_site()
    site.say("restore", OLDEST)
    site.say(
        "shell",
        "-c",
        "from django.db import connection as c; c.cursor().execute('DROP TABLE campaigns_link')",
    )
    assert "new, empty database" in site.refusal("restore", OLDEST)
    assert "entries" in site.say("campaign", "list")
