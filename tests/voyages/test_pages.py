"""What each viewer gets of a voyage: its screens, its log and its files."""

import csv
import io
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from msgspec.structs import replace

from engine.core.cards import card_name
from tests.support.cast import Person
from tests.support.factories import CampaignFactory, MemberFactory, ShipFactory, place
from tests.voyages.support import NAVIGATES, SUCCESS, Trip, encounter, saved, to_panama
from voyages.display import log
from voyages.display.summaries import under_way
from voyages.views.shared_screen import shared_screen

PAGES = ("voyage", "log", "log_csv", "log_markdown")
VARYING = re.compile(
    r"[0-9a-f]{8}-[0-9a-f-]{27}|/c/\d+/|(?:csrfmiddlewaretoken|base_revision)\" value=\"\w*"
    r"|data-(?:stream|revision)=\"[^\"]*|data-keep=\"\d+\""
)


def far(**fields):
    return Trip((0, 10**6), ships=[ShipFactory(name="Wren", provisions=10**6)], **fields)


def test_campaigns_that_differ_only_in_secrets_give_a_player_the_same_bytes(db):
    seen = []
    for miles, side, met, note in (("1 1 1", 1, 3, "Nothing"), ("4 4 4 3 2 1", 6, 20, "ZZSECRET")):
        campaign = CampaignFactory()
        gm = Person(campaign.members.get())
        player = Person(MemberFactory(campaign=campaign, name="Anne"))
        trip = to_panama(ships=[ShipFactory(name="Wren")])
        trip.sail("7d", *SUCCESS)
        voyage = trip.save(campaign)
        place(campaign, ShipFactory(name=note, party=None))
        gm.set_options(ask_dice=True)
        gm.do("voyages:navigate", voyage)
        for typed in (NAVIGATES[:2], NAVIGATES[2:], [f"{miles} 1"], [side]):
            gm.answer(*typed)
        if note == "ZZSECRET":
            gm.do("voyages:note", voyage, text=note, secret="on")
            gm.do("voyages:correct", voyage, true_heading="S", true_miles=9, note=note)
        gm.do("voyages:sail", voyage)
        gm.answer("7c")
        gm.answer(met)
        pages = [player.get(f"voyages:{name}", voyage) for name in PAGES]
        seen.append([VARYING.sub("", page.text) for page in (*pages, player.get("voyages:list"))])
        assert "truth" in gm.get("voyages:voyage", voyage).text
    assert seen[0] == seen[1]


def test_a_voyage_of_the_gms_ships_does_not_exist_for_players(gm, player):
    ship = place(gm.campaign, ShipFactory(name="ZZSECRET", party=None))
    gm.do("voyages:plan", ships=[ship.id], chart="grid", prevailing=90)
    [summary] = under_way(gm.viewer)
    gm.do("voyages:add_legs", summary.id, legs="N 5000")
    gm.do("voyages:weigh_anchor", summary.id)
    gm.do("voyages:sail_on", summary.id, days=3, on_encounter="apply")
    for name in (*PAGES, "forecast"):
        assert player.get(f"voyages:{name}", summary.id).status_code == 404
    assert under_way(player.viewer) == []
    for name in ("voyages:list", "journal", "campaign"):
        assert "ZZSECRET" not in player.get(name).text


def test_the_shared_screen_holds_no_secret_even_for_a_gm(gm):
    voyage = far(encounters=(encounter("Fever"),)).save(gm.campaign)
    card = shared_screen(gm.viewer, voyage).context["voyage"]
    assert (card.helm, card.encounters, "truth" in card.drawing.data) == (None, [], False)


def test_only_pages_with_a_chart_load_leaflet(gm):
    voyage = far().save(gm.campaign)
    pages = (
        gm.get("voyages:voyage", voyage),
        gm.get("voyages:log", voyage),
        gm.get("voyages:list"),
    )
    assert ["leaflet.js" in page.text for page in pages] == [True, False, False]


@pytest.mark.parametrize("name", ["voyage", "log"])
def test_a_page_takes_the_same_few_queries_on_day_10_and_day_300(gm, name):
    voyage, counts = far().save(gm.campaign), []
    for days in (10, 290):
        # Each time the page was open before, and the days are sailed from another.
        gm.get(f"voyages:{name}", voyage)
        gm.at = None
        gm.do("voyages:sail_on", voyage, days=days, on_encounter="log")
        with CaptureQueriesContext(connection) as queries:
            gm.get(f"voyages:{name}", voyage)
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 10


def test_the_logs_pages_hold_each_day_once_and_whole(gm):
    voyage = far().save(gm.campaign)
    for day in range(1, 8):
        gm.do("voyages:sail_on", voyage, days=1, on_encounter="log")
        gm.do("voyages:note", voyage, text=f"Note {day}")
    rows, before = [], "first"
    while before:
        leaf = log.page(gm.viewer, voyage, before, 5)
        rows, before = rows + leaf.rows, leaf.older
    assert rows[::-1] == log.whole(gm.viewer, voyage)
    assert [row.remarks[-1].text for row in rows] == [f"Note {day}" for day in range(7, 0, -1)]


def test_the_files_hold_the_days_and_keep_text_as_text(gm, player):
    trip = far()
    trip.voyage = replace(trip.voyage, name='Señora "de" <b>Atocha</b>/2')
    voyage = trip.save(gm.campaign)
    gm.do("voyages:note", voyage, text="=1+1 <b>Bold</b> [a](b)")
    gm.do("voyages:sail_on", voyage, days=1, on_encounter="log")
    gm.do("voyages:note", voyage, text="ZZSECRET", secret="on")

    file = player.get("voyages:log_csv", voyage)
    in_port, first = csv.DictReader(io.StringIO(file.content.decode("utf-8-sig")))
    today = saved(gm, voyage).day
    assert in_port["Remarks"].startswith("'=1+1")
    assert (first["Date"], first["Card"]) == ("1715-03-01", card_name(today.card))
    assert float(first["Miles"]) == round(today.miles, 1)
    assert "Captain sails her (Boating): d6" in first["Rolls"]
    assert "log-se%C3%B1ora-de-batochab2.csv" in file["Content-Disposition"]

    markdown = player.get("voyages:log_markdown", voyage).text
    assert r"\<b\>Bold\</b\> \[a\]" in markdown
    assert "ZZSECRET" not in markdown + file.text
    assert "ZZSECRET (secret)" in gm.get("voyages:log_markdown", voyage).text
    assert "<b>Atocha" not in player.get("voyages:voyage", voyage).text


def test_a_note_sent_with_the_error_is_secret_even_if_the_error_is_unchanged(gm, player):
    voyage = Trip((0, 1000)).save(gm.campaign)
    gm.do("voyages:correct", voyage, error=0, calm=2, note="The compass is cursed")
    assert "cursed" in gm.read("journal")
    assert "cursed" not in player.read("journal") + player.read("voyages:voyage", voyage)


def test_a_coast_marked_charted_stays_so_on_the_run_into_port(gm):
    ship = ShipFactory(provisions=10**6)
    trip = Trip((180, 1500, {"name": "Port", "uncharted": True}), ships=[ship])
    trip.change(error=200)
    voyage = trip.save(gm.campaign)

    def sail_until_stopped():
        while not saved(gm, voyage).halt and not saved(gm, voyage).ending:
            gm.do("voyages:sail_on", voyage, on_encounter="log")

    sail_until_stopped()
    assert "Put back to sea" not in gm.read("voyages:voyage", voyage)
    gm.do("voyages:order", voyage, order="chart")
    sail_until_stopped()
    assert saved(gm, voyage).ending == "Port"
