"""The rules reference."""

import gzip
import re
from types import SimpleNamespace

import pytest
from django.contrib.staticfiles import finders
from django.http import HttpResponse

from shipyard.models import HullRow, PriceRow
from tables.models import RollResultRow, RollTableRow
from tables.models.kinds import ROLL_KINDS, ROW_KINDS
from tests.support.cast import words
from tests.support.server import ROOT
from weathergage.rulebook.text import chapters

LAST_RULES = {"D": 7, "S": 17, "V": 16, "T": 6, "C": 3, "K": 4, "B": 22, "P": 3}
NUMBERS = [f"{letter}{n}" for letter, last in LAST_RULES.items() for n in range(1, last + 1)]
NUMBERS[NUMBERS.index("V1") : NUMBERS.index("V1")] = ["W1", "W2", "W3", "W4", "W5", "W6", "W7"]


def rule(person, number):
    page = person.client.get("/rules/")
    return words(
        HttpResponse(re.search(rf'<article id="{number}".*?</article>', page.text, re.S)[0])
    )


def test_a_stranger_is_sent_to_sign_in(stranger):
    assert stranger.get("/rules/").url == "/signin/?next=/rules/"


def test_every_rule_has_an_anchor_an_origin_and_a_line_in_the_contents(player):
    page = player.client.get("/rules/").text
    articles = re.findall(r'<article id="(\w+)"(.*?)</article>', page, re.S)
    assert [number for number, _ in articles] == NUMBERS
    assert all("tag origin" in article for _, article in articles)
    assert re.findall(r'<li><a href="#(\w+)"', page) == NUMBERS
    assert set(re.findall(r'href="#(\w+)"', page)) <= set(re.findall(r'id="(\w+)"', page))


def test_a_rule_links_to_the_rules_that_it_names(player):
    assert 'may help (<a href="#D2">D2</a>)' in player.client.get("/rules/").text


def test_the_stat_blocks_are_those_of_a_boarding(player):
    assert "Captain 14 4 (30 hp) 15 15 12 14 12 16 15 10 30 ft" in rule(player, "P3")


def test_every_rule_that_a_screen_links_to_exists():
    pages = " ".join(file.read_text() for file in (ROOT / "templates").rglob("*.html"))
    assert set(re.findall(r'"([DSWVBP]\d+)"', pages)) <= set(NUMBERS)


def test_every_table_is_beside_a_rule():
    rules = [rule for chapter in chapters() for rule in chapter.rules]
    assert {extract.key for rule in rules for extract in rule.tables} == set(ROW_KINDS)
    assert {kind.rule for kind in ROLL_KINDS.values()} <= set(NUMBERS)


def test_an_admins_edits_show_at_once_and_as_text(player):
    HullRow.objects.filter(key="cog").update(name="<b>Bold</b>", price=1234, origin="ruling")
    HullRow.objects.filter(key="longship").update(retired=True)
    PriceRow.objects.filter(key="wages").update(amount=17)
    assert "<b>Bold</b> 1,234 135 10 12 7 -1 3 7 7 1 ruling" in rule(player, "S1")
    assert "Longship" not in rule(player, "S1")
    assert "draws $17 for 30 days" in rule(player, "S16")


def test_roll_tables_and_their_alternatives_are_beside_their_rule(admin_client, omens):
    for key, retired in (("dark", False), ("shelved", True)):
        table = RollTableRow.objects.create(key=key, name=key, kind="omens", retired=retired)
        RollResultRow.objects.create(table=table, low=1, high=6, title=f"{key} raven")
    shown = rule(SimpleNamespace(client=admin_client), "V14")
    assert "3–5. Red dawn 1d4 crew die book" in shown
    assert "dark raven" in shown
    assert "shelved" not in shown


@pytest.mark.parametrize("referer", ["", "http://elsewhere.test/c/1/", "http://testserver/admin/"])
def test_the_way_back_is_the_readers_campaign(player, referer):
    page = player.client.get("/rules/", headers={"Referer": referer})
    assert f'back" href="{player.url("campaign")}"' in page.text


def test_the_way_back_is_the_very_page_but_never_into_another_campaign(player, rival):
    here = player.url("campaigns:company")
    came = {"Referer": f"http://testserver{here}"}
    assert f'back" href="{here}"' in player.client.get("/rules/", headers=came).text
    assert player.campaign.name not in rival.client.get("/rules/", headers=came).text


def test_the_page_is_light(gm, django_assert_max_num_queries):
    gm.client.get("/rules/")
    # The tables are kept, and these are to know the reader.
    with django_assert_max_num_queries(4):
        page = gm.client.get("/rules/")
    assets = [finders.find(name) for name in re.findall(r'"/static/([^"?]+)', page.text)]
    contents = [page.content, *((ROOT / asset).read_bytes() for asset in assets)]
    assert sum(len(gzip.compress(content, 6)) for content in contents) < 60_000
