"""What a real server does when it is killed, crowded, out of disk or without its database."""

import random
import re
import signal
import sys
import threading
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count, cycle

import httpx
import pytest
from django.db import connection
from playwright.sync_api import expect

from campaigns.models import CharacterRow
from campaigns.rules.party import LEDGER, Posting
from engine import history
from engine.actions import snapshots
from engine.models import Concern, Event, Step, Touch
from tests.support.browser import visit
from tests.support.factories import CharacterFactory, place
from tests.support.remote import seated
from tests.support.server import administer, server_on_test_database
from tests.support.trade import chest, quay, terms
from tests.world.support import now

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="Of SQLite's own file.")
on_postgresql = pytest.mark.skipif(connection.vendor == "sqlite", reason="Needs DATABASE_URL.")


def changes_saved():
    """Each step's id, and the character before it and after it."""
    for step in Step.objects.order_by("id"):
        [it] = snapshots.DECODER.decode(zlib.decompress(step.snapshots))
        yield step.pk, *(CharacterRow.load(bytes(s), it.format) for s in (it.before, it.after))


def assert_whole(campaign):
    """Every step has its event and its touch, follows from the last, and ends in the rows."""
    steps = [pk for pk, _, _ in changes_saved()]
    for model, key in ((Event, "step"), (Touch, "step"), (Concern, "event__step")):
        assert sorted(model.objects.values_list(key, flat=True)) == steps
    latest = {}
    for _, before, after in changes_saved():
        assert latest.get(after.id, before) == before
        latest[after.id] = after
    assert latest == {each.id: each for each in CharacterRow.all(campaign)}


def kill_during(play, server, times):
    """Each time at a random moment, after at least one command has been acknowledged."""
    chance = random.Random(1715)
    for _ in range(times):
        play()
        kill = threading.Timer(chance.uniform(0, 0.08), server.stop, [signal.SIGKILL])
        kill.start()
        with suppress(httpx.TransportError):
            while True:
                play()
        kill.join()
        server.start()


def test_fifty_kills_lose_nothing_that_was_acknowledged(server, open_browser, gm, player):
    anne = place(gm.campaign, CharacterFactory(name="Anne 0"))
    screen = visit(open_browser, server, player, "campaigns:company")
    remote, serial = seated(server, gm), count(1)
    acknowledged = []

    def rename():
        name = f"Anne {next(serial)}"
        answer = remote.command(gm.url("campaigns:edit_character", anne.id), name=name)
        assert answer.status_code == 200
        acknowledged.append(name)

    kill_during(rename, server, 50)
    rename()

    saved = [after.name for _, _, after in changes_saved()]
    assert [name for name in saved if name in acknowledged] == acknowledged
    assert len(set(saved)) == len(saved)
    assert_whole(gm.campaign)
    expect(screen.get_by_role("link", name=acknowledged[-1])).to_be_visible()
    expect(screen.locator("#offline")).to_be_hidden()
    server.stop(signal.SIGKILL)
    expect(screen.locator("#offline")).to_be_visible()


def test_no_kill_parts_a_deal_from_its_money_its_cargo_or_its_market(server, gm, trader):
    """A deal changes a ship, a chest and a market, and writes the ledger."""
    remote, opening = seated(server, gm), chest(gm)
    ways, acknowledged = cycle(["buy", "buy", "sell"]), []
    lots = {way: terms(gm, trader, "sugar", "0.5", way) for way in ("buy", "sell")}

    def trade():
        address = gm.url("shipyard:deal", trader.id)
        lot = lots[next(ways) if now(gm, trader).cargo else "buy"]
        quote = remote.command(address, **lot, base_revision=gm.campaign.revision).headers["Quote"]
        sent = remote.command(address, **lot, quote=quote, base_revision=gm.campaign.revision)
        assert sent.status_code == 200
        acknowledged.append(gm.campaign.revision)

    kill_during(trade, server, 12)

    ledger = history.paragraphs(history.events(gm.viewer, kind=LEDGER))[1:]
    bought = sum(1 if " buys " in each.title else -1 for each in ledger)
    assert len(acknowledged) <= len(ledger) <= len(acknowledged) + 12
    assert chest(gm) == opening + sum(each.data(Posting).dollars for each in ledger)
    assert sum(lot.tons for lot in now(gm, trader).cargo) * 2 == bought
    dealt = quay(gm, trader).market.dealt["sugar"]
    assert (dealt.bought - dealt.sold) * 2 == pytest.approx(bought)


def test_eight_clients_on_two_servers_lose_no_update_and_double_none(server, gm):
    anne = place(gm.campaign, CharacterFactory(name="0"))
    sheet, edit = (gm.url(f"campaigns:{name}", anne.id) for name in ("character", "edit_character"))
    second = server_on_test_database().start()
    clients = [[seated(each, gm) for each in (server, second)] for _ in range(8)]

    def count_up(pair):
        """Add one to the name four times, sending each form to both servers at once."""
        added = 0
        while added < 4:
            page = pair[added % 2].get(sheet).text
            form = {
                "base_revision": re.search(r'data-revision="(\d+)"', page)[1],
                "name": int(re.search(r"<title>(\d+)", page)[1]) + 1,
            }
            with ThreadPoolExecutor() as both:
                sent = [both.submit(each.command, edit, **form) for each in pair]
            statuses = sorted(each.result().status_code for each in sent)
            assert statuses in ([200, 409], [409, 409])
            added += statuses[0] == 200

    try:
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(count_up, clients))
    finally:
        second.stop()
    assert CharacterRow.find(gm.campaign, anne.id).name == "32"
    assert gm.in_force == 32 and server.log == second.log == ""
    assert_whole(gm.campaign)


def test_a_screen_follows_a_write_made_through_another_server(server, open_browser, gm, player):
    screen = visit(open_browser, server, player, "campaigns:company")
    second = server_on_test_database().start()
    try:
        seated(second, gm).command(gm.url("campaigns:make_character"), name="Israel Hands")
    finally:
        second.stop()
    expect(screen.get_by_role("link", name="Israel Hands")).to_be_visible()


@on_sqlite
@pytest.mark.skipif(sys.platform != "linux", reason="Limits a running process's files.")
def test_a_full_disk_gives_an_error_page_and_no_damage(running):
    import resource

    site, gm = running()
    unlimited = resource.RLIM_INFINITY
    # Room for the start of one more write, but not for all of it.
    room = (site.folder / "weathergage.sqlite3-wal").stat().st_size + 6000
    resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (room, unlimited))
    written = 0
    while (answer := gm.command("/c/1/note/", text=f"Note {written}")).status_code == 200:
        written += 1
    assert answer.status_code == 503 and "disk is full" in answer.text
    assert f"Note {written}" not in gm.get("/c/1/").text

    resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    assert gm.command("/c/1/note/", text="Room again").status_code == 200
    site.stop()
    assert f"{3 + written + 1} entries" in site.say("campaign", "list")
    site.say("backup", site.folder / "sound.zip")
    site.say("restore", site.folder / "sound.zip")


@on_postgresql
def test_a_database_that_goes_away_gives_an_error_page_until_it_is_back(running):
    site, gm = running()
    before = gm.get("/c/1/export/").content
    name = site.environment["DATABASE_URL"].rpartition("/")[2]
    hang_up = (
        f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'"
    )
    administer(hang_up)
    assert {gm.get("/c/1/").status_code for _ in range(12)} == {200}

    administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    administer(hang_up)
    for answer in (gm.get("/c/1/"), gm.command("/c/1/note/", text="Lost"), gm.get("/healthz")):
        assert answer.status_code == 503 and "database does not answer" in answer.text

    administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    assert gm.get("/c/1/export/").content == before
    with gm.stream("GET", gm.stream_path("/c/1/")) as stream:
        assert next(stream.iter_lines()).startswith("data: ")
