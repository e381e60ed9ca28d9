"""Posting to Discord, against a stand-in on loopback."""

import gzip
import json
import re
import signal
from datetime import timedelta

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from campaigns.discord import outbox
from campaigns.discord.protocol import in_messages, read_address
from campaigns.display.markdown import plain
from campaigns.models import Post, Webhook
from tests.battles.support import Fray, foe, friend, hand
from tests.shipyard.helpers import fields_of
from tests.support.discord import TOKEN, post_what_is_due
from tests.support.factories import place
from tests.support.remote import eventually, seated
from tests.support.routes import pages_of
from tests.world.support import in_port, sail_to

HOOK = "discord.com/api/webhooks/123/abc-D_e"


@pytest.fixture
def hooked(gm, discord):
    gm.do("campaigns:set_webhook", address=discord.address)


def post(gm, text="Ahoy"):
    gm.do("campaigns:post_recap", name="News", text=text)
    post_what_is_due(gm)


def states():
    return list(Post.objects.order_by("pk").values_list("state", flat=True))


def wait_left():
    return (Webhook.objects.get().not_before - timezone.now()).total_seconds()


def after_the_wait(gm):
    Webhook.objects.update(not_before=timezone.now())
    post_what_is_due(gm)


@pytest.mark.parametrize(
    "typed",
    [
        f"https://{HOOK}",
        f" <https://ptb.{HOOK}/> ",
        f"HTTPS://{HOOK}?wait=false".replace("discord.com", "DiscordApp.com:443"),
        f"https://canary.{HOOK}".replace("/api/", "/api/v6/"),
    ],
)
def test_discords_own_addresses_are_all_one(typed):
    assert read_address(typed) == "https://discord.com/api/v10/webhooks/123/abc-D_e"


def test_a_thread_is_kept():
    assert read_address(f"https://{HOOK}?thread_id=77").endswith("abc-D_e?thread_id=77")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (HOOK, "not a web address"),
        ("https://[", "not a web address"),
        (f"http://{HOOK}", "not Discord's"),
        (f"https://not{HOOK}", "not Discord's"),
        (f"https://me@{HOOK}", "not Discord's"),
        (f"https://{HOOK}".replace(".com", ".com.example.test"), "not Discord's"),
        (f"https://{HOOK}".replace(".com", ".com:8443"), "not Discord's"),
        ("http://127.0.0.1:1/api/webhooks/123/abc-D_e", "nor one that this site allows"),
        ("https://discord.com/channels/123/456", "not a webhook"),
        (f"https://{HOOK}/../../../users", "not a webhook"),
        (f"https://{HOOK}?thread_id=x", "thread's number"),
        ("", "Paste the webhook's address"),
    ],
)
def test_an_address_that_is_no_webhook_is_refused_and_not_repeated(gm, discord, typed, cause):
    said = gm.refused("campaigns:set_webhook", address=typed)["address"]
    assert cause in said and "abc-D_e" not in said
    assert not Webhook.objects.exists()


def test_a_post_pings_nobody_and_its_words_stay_words(gm, discord, hooked):
    gm.do(
        "campaigns:post_recap", name="*News*", dates="1 May", text="@everyone <@1> ||x||\n# [a](b)"
    )
    assert discord.requests == []
    assert (
        "just been posted"
        in gm.refused(
            "campaigns:post_recap",
            name="*News*",
            dates="1 May",
            text="@everyone <@1> ||x||\n# [a](b)",
        )[""]
    )
    post_what_is_due(gm)
    [(line, headers, body)] = discord.requests
    assert line == f"POST /api/webhooks/1715/{TOKEN}?wait=true HTTP/1.1"
    assert headers["Content-Type"] == "application/json"
    assert headers["User-Agent"].startswith("DiscordBot (")
    assert json.loads(body) == {
        "content": "**\\*News\\***\n1 May\n"
        "- \\@everyone \\<\\@1\\> \\|\\|x\\|\\|\n- \\# \\[a\\](b)",
        "allowed_mentions": {"parse": []},
        "flags": 4,
    }
    assert "sent *News*" in gm.read("campaigns:options")


@given(
    st.lists(
        st.tuples(st.text("a *\\💀-", min_size=1, max_size=9), st.integers(1, 900)), max_size=4
    )
)
def test_a_long_text_is_divided_with_nothing_lost_and_no_escape_broken(lines):
    text = "\n".join(plain(piece * times) for piece, times in lines)
    messages = in_messages(text)
    assert all(0 < len(each.encode("utf-16-le")) <= 4000 for each in messages)
    assert all((len(each) - len(each.rstrip("\\"))) % 2 == 0 for each in messages)

    def bare(markdown):
        return "".join(re.sub(r"\\(.)", r"\1", markdown).split())

    assert "".join(map(bare, messages)) == bare(text)


def test_a_long_recap_arrives_whole_and_in_order(gm, discord, hooked):
    post(gm, "\n".join(f"Line {n} {'💀' * 200}" for n in range(15)))
    assert len(discord.messages) == 4
    assert re.findall(r"Line (\d+)", discord.text) == [str(n) for n in range(15)]


@pytest.mark.parametrize(
    "reply",
    [
        (429, {"Retry-After": 65}, {"message": "Slow.", "retry_after": 64.57, "global": False}),
        (429, {"Retry-After": 65}, "Not JSON that Discord would send"),
    ],
)
def test_a_429_is_waited_out_and_keeps_the_order(gm, discord, hooked, reply):
    discord.script = [reply]
    post(gm, "First")
    post(gm, "Second")
    assert (len(discord.requests), wait_left()) == (1, pytest.approx(55, abs=10.1))
    after_the_wait(gm)
    assert re.findall("First|Second", discord.text) == ["First", "Second"]


def test_an_empty_bucket_is_left_to_refill(gm, discord, hooked):
    discord.script = [(200, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": "90.5"}, {})]
    post(gm, "First")
    post(gm, "Second")
    assert (states(), wait_left()) == (["sent", "waiting"], pytest.approx(80, abs=10.6))


def test_a_deleted_webhook_is_not_tried_again_and_the_gm_is_told(gm, player, discord, hooked):
    discord.script = [(404, {}, {"message": "Unknown Webhook", "code": 10015})]
    gm.do("campaigns:post_recap", name="Old", text="First")
    post(gm, "Second")
    after_the_wait(gm)
    assert (len(discord.requests), states()) == (1, ["failed", "failed"])
    assert ["has been deleted" in it.read("campaign") for it in (gm, player)] == [True, False]
    assert "has been deleted" in gm.refused("campaigns:post_recap", name="New", text="Third")[""]
    assert ["Nothing is posted" in it.read("campaign") for it in (gm, player)] == [True, False]
    gm.do("campaigns:set_webhook", address=f"{discord.address}2")
    assert "Nothing is posted" not in gm.read("campaign")
    gm.do("campaigns:failed_posts")
    post_what_is_due(gm)
    assert re.findall("First|Second", discord.text) == ["First", "Second"]


def test_a_redirect_is_not_followed(gm, discord, hooked):
    discord.script = [(307, {"Location": f"{discord.origin}/elsewhere"}, {})]
    post(gm)
    assert len(discord.requests) == 1
    assert "redirects are not followed" in gm.read("campaigns:options")


def test_a_fault_of_discords_is_tried_again_and_at_last_given_up(gm, discord, hooked):
    discord.script = [(502, {}, {})] * 9
    post(gm)
    assert "(HTTP 502). It will be tried again." in gm.read("campaigns:options")
    for _ in range(9):
        after_the_wait(gm)
    assert (len(discord.requests), states()) == (1 + len(outbox.RETRIES), ["failed"])


def test_an_origin_that_the_host_has_withdrawn_is_sent_nothing(gm, discord, hooked, settings):
    settings.WEBHOOK_HOSTS = []
    post(gm)
    assert (discord.requests, states()) == ([], ["failed"])


def test_the_address_is_on_no_page_and_in_no_export(staged, gm, discord):
    gm.do("campaigns:set_webhook", address=discord.address)
    post(gm)
    sent = b"".join(gm.client.get(path).getvalue() for path in pages_of(staged))
    assert TOKEN.encode() not in sent + gzip.decompress(gm.get("export_campaign").getvalue())


def test_headlines_are_posted_once_from_when_they_were_asked_for(gm, discord, hooked):
    gm.do("campaigns:note", text="Old news")
    post_what_is_due(gm)
    gm.do("campaigns:set_webhook", headlines="on")
    voyage = sail_to(gm, in_port(gm, "Nassau"), "Havana")
    gm.do("campaigns:roll", notation="d6")
    gm.do("voyages:weigh_anchor", voyage.id)
    for _ in range(2):
        post_what_is_due(gm)
    gm.do("voyages:end", voyage.id)
    gm.undo()
    post_what_is_due(gm)
    assert discord.messages == ["Petrel sails from Nassau, bound for Havana."]


def test_a_player_is_called_once_for_each_thing_that_waits_for_them(gm, player, discord, hooked):
    gm.do("campaigns:set_webhook", turns="on")
    bess = hand(name="Bess", player=player.member.uid)
    fray = Fray(gm, [friend()], [foe()], [bess, hand(name="Unplayed")])
    for _ in range(2):
        gm.do("campaigns:note", text="Well?")
        post_what_is_due(gm)
    [called] = discord.messages
    assert called.startswith("**Waiting for you,** Anne (Bess): declare your action.")
    player.do("battles:declare", fray.id, bess.id, duty="lookout", on_turn=1)
    gm.set_options(ask_dice=True, ask_pcs_only=True)
    gm.do("battles:next_phase", fray.id)
    post_what_is_due(gm)
    assert discord.messages[1:] == [
        "**Waiting for you,** Anne (Bess): roll 1d20 for Bess's Perc (Detection)"
    ]


def test_a_post_outlasts_a_killed_server_and_a_silent_discord_stops_no_play(discord, server, gm):
    remote = seated(server, gm)
    discord.open.clear()
    discord.script = [(502, {}, {})]
    remote.command(gm.url("campaigns:set_webhook"), address=discord.address, headlines="on")
    remote.command(gm.url("campaigns:post_recap"), name="News", text="Ahoy")
    eventually(lambda: discord.requests)
    assert remote.command(gm.url("campaigns:note"), text="Meanwhile").status_code == 200
    assert (discord.messages, states()) == ([], ["waiting"])
    server.stop(signal.SIGKILL)
    discord.open.set()
    # As if the time that a sender is given had run out.
    Webhook.objects.update(not_before=timezone.now() - timedelta(seconds=1))
    server.start()
    eventually(lambda: states() == ["sent", "sent"])
    assert discord.messages == ["**News**\n- Ahoy", "Meanwhile"]
    assert TOKEN not in server.log


def test_a_headline_that_is_undone_while_it_waits_is_never_sent(gm, discord):
    gm.do("campaigns:set_webhook", address=discord.address, headlines="on")
    discord.script = [(429, {"Retry-After": 65}, {})]
    gm.do("campaigns:note", text="Meant")
    gm.do("voyages:weigh_anchor", sail_to(gm, in_port(gm, "Nassau"), "Havana").id)
    post_what_is_due(gm)
    gm.undo()
    post(gm)
    after_the_wait(gm)
    assert discord.messages == ["Meant", "**News**\n- Ahoy"]


def test_the_gm_is_called_once_all_have_declared_and_for_a_proposal(gm, player, discord, hooked):
    gm.do("campaigns:set_webhook", turns="on")
    bess = hand(name="Bess", player=player.member.uid)
    fray = Fray(gm, [friend(hits_lost=2)], [foe()], [bess])
    player.do("battles:declare", fray.id, bess.id, duty="lookout", on_turn=1)
    spare = place(gm.campaign, friend(name="Tern"))
    player.do("shipyard:propose", spare.id, **fields_of(spare, berths=99))
    post_what_is_due(gm)
    assert "**Waiting for the GM:** everyone has declared." in discord.text
    assert "Petrel has 5 of 7 Hits and Vixen looks sound." in discord.text
    assert "**Waiting for the GM:** Anne proposes a refit." in discord.text
    assert "Follow the battle" in player.read("campaign")
