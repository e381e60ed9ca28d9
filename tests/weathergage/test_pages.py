"""The pages that show a whole campaign: home, the journal, the recap and the shared screen."""

import io
import re

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client

from battles.models import BattleRow
from campaigns.actions import play
from campaigns.models import Campaign
from engine.models import Event
from shipyard.models import ShipRow
from tests.shipyard.helpers import party
from tests.support.cast import Person, words
from tests.support.factories import CharacterFactory, ShipFactory, UserFactory, place
from tests.support.server import ROOT
from tests.voyages.support import to_panama
from voyages.models import VoyageRow
from weathergage.demo import make_sample


@pytest.fixture
def sample(db):
    gm = Person(make_sample(UserFactory()).member)
    return gm, Person(gm.campaign.members.get(is_gm=False))


def test_a_new_campaign_starts_with_its_chest_and_says_how_to_begin(gm):
    assert "not a number" in words(
        gm.client.post("/campaigns/new/", {"name": "X", "chest": "lots"})
    )
    page = gm.client.post("/campaigns/new/", {"name": "Windward", "chest": "$50,000"}, follow=True)
    assert party(Person(Campaign.objects.get(name="Windward").members.get()).viewer).chest == 50_000
    assert "Design a ship" in words(page)
    assert "Invite players" in words(page)


def test_a_seat_without_an_account_cannot_found_a_campaign(player):
    assert player.client.post("/campaigns/new/", {"name": "Mine"}).url == "/signin/"
    assert Campaign.objects.count() == 1


def test_the_sample_has_a_market_a_voyage_a_chase_and_a_battle_one_click_from_home(sample):
    gm, player = sample
    [voyage], [chase, battle] = VoyageRow.all(gm.campaign), BattleRow.all(gm.campaign)
    [trader] = ShipRow.all(gm.campaign, name="Patience")
    assert chase.chasing and battle.fighting
    for person in sample:
        home = person.get("campaign").text
        assert person.url("voyages:voyage", voyage.id) in home
        assert person.url("battles:battle", chase.id) in home
        assert person.url("battles:battle", battle.id) in home
        assert person.url("shipyard:port", trader.id) in home
    assert "San Telmo" in gm.read("voyages:chart")
    [heron] = ShipRow.all(gm.campaign, name="Black Heron")
    assert (heron.seen, heron.in_port) == (False, True)
    for page in ("campaign", "journal", "recap", "shared_screen", "shipyard:fleet"):
        assert "Black Heron" not in player.get(page).text
    gm.do("voyages:sail", voyage.id)
    gm.do("battles:run_round", chase.id)
    gm.do("battles:play_out", battle.id)


def test_the_command_gives_the_version_that_heads_the_changelog(capsys):
    with pytest.raises(SystemExit):
        call_command("serve", "--version")
    [latest, *_] = re.findall(r"^## (.*)", (ROOT / "CHANGELOG.md").read_text(), re.M)
    assert capsys.readouterr().out == f"{latest}\n"


def test_demo_prints_a_link_for_the_gm_and_one_for_a_player(db):
    printed = io.StringIO()
    call_command("demo", stdout=printed)
    links = dict(re.findall(r"^(GM|Player): http://[^/]+(\S+)$", printed.getvalue(), re.MULTILINE))
    assert "Undo" in words(Client().post(links["GM"], follow=True))
    assert "Sample player · player" in words(Client().post(links["Player"], follow=True))
    assert not User.objects.get().is_staff


def test_the_shared_screen_follows_play_and_shows_a_gm_no_secrets(sample):
    gm, _ = sample
    [voyage], [_, battle] = VoyageRow.all(gm.campaign), BattleRow.all(gm.campaign)
    assert battle.name in gm.read("shared_screen")
    gm.do("voyages:note", voyage.id, text="Dolphins")
    gm.do("voyages:note", voyage.id, text="ZZSECRET", secret="on")
    shown = gm.get("shared_screen").text
    assert voyage.name in shown
    assert "ZZSECRET" not in shown
    assert not re.search(r'<form\s+method="post"', shown)


def test_the_shared_screen_stays_on_a_voyage_that_has_just_ended(gm):
    voyage_id = to_panama().save(gm.campaign)
    gm.do("voyages:end", voyage_id)
    assert "Ended after" in gm.read("shared_screen")
    play.write_note(gm.viewer, "Ashore at last")
    assert "Ashore at last" in gm.read("shared_screen")


def test_home_says_what_a_ship_in_port_needs(gm, player):
    place(gm.campaign, ShipFactory(name="Kestrel", hits_lost=2, provisions=0), ShipFactory())
    needs = re.findall(r"(\w+) needs ([a-z ]+) ", gm.read("campaign"))
    assert needs == [("Kestrel", "repairs and food")]
    assert "needs" not in player.read("campaign")


def test_home_names_the_characters_who_are_aboard_no_ship_of_the_partys(gm):
    ours, theirs = ShipFactory(), ShipFactory(party=None)
    crew = CharacterFactory(ship=ours.id), CharacterFactory(name="Bart", ship=theirs.id)
    place(gm.campaign, ours, theirs, *crew)
    assert "Not aboard: Bart Only" in gm.read("campaign")


def test_the_last_evening_runs_from_the_last_long_pause_and_past_midnight(gm):
    for text, made in (("Old", "01T21"), ("Dusk", "08T22"), ("Dawn", "09T02")):
        play.write_note(gm.viewer, text)
        Event.objects.filter(player_lines__contains=text).update(made=f"2027-01-{made}:00Z")
    play.write_note(gm.viewer, "A secret, days later", secret=True)
    assert re.findall(r"- (\w+)", gm.get("recap_file", evening="on").text) == ["Dusk", "Dawn"]


def test_the_journal_is_searched_and_filtered(gm, player):
    ship, secret = ShipFactory(name="Kestrel"), ShipFactory(party=None)
    place(gm.campaign, ship, secret)
    gm.do("shipyard:lie_in_port", ship.id, days=3)
    gm.do("shipyard:move", secret.id, to=ship.id, shot=8)
    play.write_note(gm.viewer, 'Señora said "100% rum"')
    assert "lies in port" in player.read("journal", about=ship.id)
    assert "rum" not in player.read("journal", about=ship.id)
    assert "Nothing matches" in player.read("journal", about=secret.id)
    assert "Note by GM" in player.read("journal", q='señora "100%')
    assert "Nothing matches" in player.read("journal", q="gin")
    assert "Nothing matches" in player.read("journal", until="2001-01-01")
    assert "Enter a valid date" in player.read("journal", since="soon")


def test_the_journal_is_paged_without_a_gap_or_a_repeat(gm):
    for number in range(30):
        play.write_note(gm.viewer, f"note-{number}")
    seen, before = [], ""
    for _ in range(3):
        page = gm.get("journal", before=before).text
        seen += re.findall(r"note-(\d+)", page)
        before = "".join(re.findall(r'before=([\d-]+)"', page))
    assert (seen, before) == ([str(number) for number in range(29, -1, -1)], "")


def test_a_full_log_covers_a_span_in_markdown_with_no_secrets_and_no_markup(gm):
    for text in ("Before", "[a](b) <b>*Bold*</b>", "ZZSECRET", "- Last", "After"):
        play.write_note(gm.viewer, text, secret=text == "ZZSECRET")
    ids = list(Event.objects.order_by("pk").values_list("pk", flat=True))
    assert gm.get("recap_file", first=ids[1], last=ids[3], full="on").text == (
        "# The Spanish Main\n\n"
        "**Note by GM**\n\n- \\[a\\](b) \\<b\\>\\*Bold\\*\\</b\\>\n\n"
        "**Note by GM**\n\n- \\- Last\n"
    )


@pytest.mark.parametrize(
    ("word", "finds"),
    [("île", "Île"), ("TRUE", "true"), ("als", "signals"), ("false", ""), ("(ré)", "Île")],
)
def test_a_search_finds_words_in_any_case_and_nothing_of_how_they_are_stored(gm, word, finds):
    notes = {"Île": "Île de (Ré) sighted", "true": "It is true", "signals": "She signals"}
    for text in notes.values():
        play.write_note(gm.viewer, text)
    page = gm.read("recap_file", q=word).replace("\\", "")
    assert [key for key, text in notes.items() if text in page] == ([finds] if finds else [])


def test_an_evening_is_dated_by_the_sites_own_clock(gm, settings):
    settings.TIME_ZONE = "America/Chicago"
    play.write_note(gm.viewer, "Dusk")
    Event.objects.update(made="2027-01-09T02:00Z")
    assert "8 January 2027" in gm.read("journal", since="2027-01-08", until="2027-01-08")
    assert "Nothing matches" in gm.read("journal", since="2027-01-09")


def test_the_journal_takes_any_date_in_any_zone(gm, settings):
    settings.TIME_ZONE = "Europe/Berlin"
    play.write_note(gm.viewer, "Dusk")
    assert "Dusk" in gm.read("journal", since="0001-01-01", until="9000-12-31")


def test_a_line_that_begins_with_a_year_is_no_numbered_list(gm):
    play.write_note(gm.viewer, "1715. A hard year.")
    assert "- 1715\\. A hard year." in gm.get("recap_file", full="on").text
