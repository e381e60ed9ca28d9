"""W2: the campaign's date, ships left in port, and gaps of miles or days."""

import datetime
import re
from uuid import uuid4

import pytest
from django.db.models import F

from battles.models import BattleRow
from campaigns.rules.party import Party
from shipyard.actions.chest import adjust_chest
from shipyard.actions.yard import launch
from shipyard.models import PriceRow, ShipRow
from shipyard.queries import campaign_date, party_date
from shipyard.rules.plans import plan_of
from tests.shipyard.helpers import chest, fields_of, now
from tests.support.cast import words
from tests.support.factories import CharacterFactory, ShipFactory, place
from tests.voyages.support import Trip, saved
from tests.world.support import in_port

MARCH = datetime.date(1715, 3, 1)
LATER = datetime.date(1715, 3, 11)


@pytest.fixture
def ahead(gm, brig):
    """Another ship of the party's, which has taken the date on ten days."""
    ship = place(gm.campaign, ShipFactory(name="Tern"))
    gm.do("shipyard:lie_in_port", ship.id, days=10)
    return ship


def test_only_undo_turns_the_date_back(gm, ahead):
    gm.do("shipyard:correct", ahead.id, name="Tern", date="1715-03-02")
    gm.do("shipyard:change_hands", ahead.id, party="")
    gm.do("shipyard:strike_off", ahead.id)
    assert campaign_date(gm.campaign) == LATER
    assert "11 March 1715" in gm.read("campaign")
    for _ in range(4):
        gm.undo()
    assert campaign_date(gm.campaign) == MARCH


def test_a_ship_of_the_gms_moves_no_date(gm, brig):
    theirs = place(gm.campaign, ShipFactory(party=None))
    gm.do("shipyard:lie_in_port", theirs.id, days=10)
    assert campaign_date(gm.campaign) == MARCH


@pytest.mark.parametrize(
    ("answer", "date", "days_owed"),
    [("wages", LATER, 10), ("unpaid", LATER, 0), ("stay", MARCH, 0)],
)
def test_a_ship_left_in_port_catches_up_as_the_gm_chooses(
    gm, player, brig, ahead, answer, date, days_owed
):
    asked = gm.do("shipyard:trade", brig.id, name="Rum", tons=1, price=300, way="buy")
    assert "Fair Wind has lain 10 days in port. Catching up adds $" in words(asked)
    assert "has lain" not in player.read("shipyard:ship", brig.id)
    assert chest(gm) == 100_000
    gm.answer(answer)
    after = now(gm, brig)
    assert (after.date, after.unpaid, chest(gm)) == (date, days_owed * brig.crew.hands, 99_700)
    gm.do("shipyard:trade", brig.id, name="Rum", tons=1, price=300, way="buy")
    assert gm.pending_action is None


def test_the_port_shows_the_days_and_wages_and_the_quote_holds_through_the_question(
    gm, brig, ahead
):
    page = gm.get("shipyard:port", brig.id)
    wages = int(words(page).partition("Catching up adds $")[2].split()[0].replace(",", ""))
    assert "lain here 10 days" in words(page) and wages > 0
    gm.refused("shipyard:pay_wages", brig.id, quote=0)
    gm.do("shipyard:pay_wages", brig.id, quote=-wages)
    gm.do("campaigns:answer", gm.pending_action.asked, typed0="wages")
    assert (chest(gm), now(gm, brig).unpaid) == (100_000 - wages, 0)


def test_the_wages_can_be_waived_before_she_is_used(gm, brig, ahead):
    gm.do("shipyard:catch_up", brig.id, how="unpaid")
    assert (now(gm, brig).date, now(gm, brig).unpaid) == (LATER, 0)
    assert "no days to catch up" in gm.refused("shipyard:catch_up", brig.id, how="wages")[""]
    assert "lain here" not in gm.read("shipyard:port", brig.id)


def test_a_command_that_was_asked_about_ends_on_the_page_that_it_was_bound_for(gm, brig, ahead):
    gm.get("shipyard:refit", brig.id)
    asked = gm.do("shipyard:commit_refit", brig.id, **fields_of(brig, berths=44))
    assert "HX-Redirect" not in asked and asked["Action"] == "asking"
    done = gm.do("campaigns:answer", gm.pending_action.asked, typed0="unpaid")
    assert done["HX-Redirect"] == gm.url("shipyard:ship", brig.id)
    assert now(gm, brig).fit.berths == 44


def moor(gm, ship, port):
    gm.do("shipyard:correct", ship.id, name=ship.name, place=port)


@pytest.mark.parametrize(
    ("here", "there", "question"),
    [
        ("havana", "Havana", ""),
        ("Havana", "", ""),
        ("Havana", "Nassau", " miles apart"),
        ("Havana", "Skull Cove", "in different places"),
    ],
)
def test_ships_trade_across_a_gap_of_miles_only_on_the_gms_word(gm, brig, here, there, question):
    other = place(gm.campaign, ShipFactory(name="Tern"))
    moor(gm, brig, here)
    if there:
        moor(gm, other, there)
    gm.do("shipyard:move", brig.id, to=other.id, shot=8)
    if question:
        assert question in gm.pending_action.question.prompt
        assert now(gm, other).shot == other.shot
        gm.answer("yes")
    assert now(gm, other).shot == other.shot + 8


def test_ships_fight_across_a_gap_of_days_only_on_the_gms_word(gm):
    ours, theirs = ShipFactory(name="Tern"), ShipFactory(name="Heron", party=None, date=LATER)
    Trip((0, 1000), ships=[theirs], public=False).save(gm.campaign)
    place(gm.campaign, ours)
    for answer, battles in (("no", 0), ("yes", 1)):
        gm.do("battles:start", ours=ours.id, ships=theirs.id)
        assert "10 days apart" in gm.pending_action.question.prompt
        done = gm.do("campaigns:answer", gm.pending_action.asked, typed0=answer)
        assert len(BattleRow.all(gm.campaign)) == battles
    assert done["HX-Redirect"] == gm.url("battles:battle", BattleRow.all(gm.campaign)[0].id)


def test_a_ship_sails_from_where_she_lies_unless_the_gm_moves_her(gm, brig):
    moor(gm, brig, "Havana")
    voyage = gm.do("voyages:plan", ships=brig.id, chart="caribbean", prevailing=90)
    voyage = voyage["HX-Redirect"].split("/")[-2]
    gm.do("voyages:drop_point", voyage, 0)
    for port in ("Nassau", "Bermuda"):
        gm.do("voyages:add_port", voyage, port=port)
    gm.do("voyages:weigh_anchor", voyage)
    assert "miles from the start of this route" in gm.pending_action.question.prompt
    gm.answer("yes")
    gm.do("voyages:sail_on", voyage, days=2, on_encounter="log")
    gm.do("voyages:end", voyage)
    location = now(gm, brig).location
    assert (location.kind, location.point) == ("anchored", saved(gm, voyage).true)


@pytest.mark.parametrize(
    ("port", "asked"), [("Port Royal", "miles from"), ("Skull Cove", "not on")]
)
def test_a_place_that_has_only_a_name_is_still_somewhere(gm, port, asked):
    ship = place(gm.campaign, ShipFactory(place=port))
    voyage = gm.do("voyages:plan", ships=ship.id, chart="caribbean", prevailing=90)
    voyage = voyage["HX-Redirect"].split("/")[-2]
    if saved(gm, voyage).start:
        gm.do("voyages:drop_point", voyage, 0)
    for each in ("Nassau", "Bermuda"):
        gm.do("voyages:add_port", voyage, port=each)
    gm.do("voyages:weigh_anchor", voyage)
    assert asked in gm.pending_action.question.prompt


def test_a_price_that_moves_while_the_gm_is_being_asked_is_not_charged(gm, brig, ahead):
    gm.do("shipyard:buy_stores", brig.id, days=90)
    PriceRow.objects.filter(key="provisions").update(amount=F("amount") * 2)
    told = gm.refused("campaigns:answer", gm.pending_action.asked, typed0="wages")
    assert "price has changed" in told[""] and chest(gm) == 100_000


def test_days_that_were_waived_are_never_charged_later(gm, brig, ahead):
    gm.do("shipyard:catch_up", brig.id, how="stay")
    gm.do("shipyard:lie_in_port", ahead.id, days=1)
    gm.do("shipyard:catch_up", brig.id, how="wages")
    assert (now(gm, brig).date, now(gm, brig).unpaid) == (now(gm, ahead).date, brig.crew.hands)


def test_two_ships_can_spend_the_same_days_in_port(gm, brig, ahead):
    gm.do("shipyard:lie_in_port", brig.id, days=10)
    assert (gm.pending_action, now(gm, brig).date, campaign_date(gm.campaign)) == (
        None,
        LATER,
        LATER,
    )


def test_a_ship_that_joins_a_convoy_moves_neither_its_date_nor_its_wages(gm):
    ours, late = ShipFactory(), place(gm.campaign, ShipFactory(date=LATER))
    voyage = Trip((0, 1000), ships=[ours]).save(gm.campaign)
    gm.do("voyages:join", voyage, ship=late.id)
    assert "10 days apart" in gm.pending_action.question.prompt
    gm.answer("yes")
    assert [(now(gm, each).date, now(gm, each).unpaid) for each in (ours, late)] == [(MARCH, 0)] * 2
    assert campaign_date(gm.campaign) == LATER


@pytest.fixture
def rivals(gm, brig):
    """A ship of a second party's, a year behind the first."""
    party = place(gm.campaign, Party(uuid4(), "Home Traders", chest=9000))
    herring = place(gm.campaign, ShipFactory(name="Herring", party=party.id))
    gm.do("shipyard:lie_in_port", brig.id, days=365)
    return herring


def test_a_party_that_is_behind_plays_on_from_its_own_date(gm, rivals):
    gm.do("shipyard:buy_stores", rivals.id, days=90)
    assert (gm.pending_action, now(gm, rivals).date, now(gm, rivals).unpaid) == (None, MARCH, 0)
    assert "1 March 1715" in gm.read("shipyard:chest", party=rivals.party)
    second = launch(gm.viewer, plan_of(rivals), "Sprat", rivals.party, override="A gift").result
    assert ShipRow.find(gm.campaign, second).date == MARCH


def test_home_says_where_each_party_stands_and_a_players_own_first(gm, player, rivals):
    place(gm.campaign, CharacterFactory(party=rivals.party, player=player.member.uid))
    home = gm.read("campaign")
    assert "The party 29 February 1716 Fair Wind lies in port" in home
    assert "Home Traders 1 March 1715 365 days behind Herring lies in port" in home
    home = player.read("campaign")
    assert home.index("Home Traders 1 March") < home.index("The party 29 February")


def test_undo_on_a_partys_chest_takes_back_nothing_of_another_partys(gm, brig, rivals):
    gm.do("shipyard:adjust_chest", dollars=5, purpose="Ours", way="in")
    gm.do("shipyard:buy_stores", rivals.id, days=90)
    assert "Undo Ours" in gm.read("shipyard:chest")


def test_ships_in_one_port_are_repaired_side_by_side_and_share_their_days_unasked(gm):
    adjust_chest(gm.viewer, 50_000, "Opening chest")
    ships = [
        in_port(gm, "Havana", name=name, hits_lost=2, provisions=0) for name in ("Tern", "Prize")
    ]
    for ship, hits in zip(ships, (2, 1), strict=True):
        gm.do("shipyard:repair", ship.id, hits=hits)
    first, second = (now(gm, each).date for each in ships)
    assert second < first == campaign_date(gm.campaign)
    gm.do("shipyard:trade", ships[1].id, name="Rum", tons=1, price=3, way="buy")
    assert (gm.pending_action, now(gm, ships[1]).date) == (None, first)


def test_a_ship_that_changes_hands_moves_neither_partys_date(gm, brig, rivals):
    def dates():
        return [party_date(gm.campaign, each.party) for each in (brig, rivals)]

    place(gm.campaign, ShipFactory(name="Hulk"))
    before = dates()
    for party in ("", rivals.party):
        gm.do("shipyard:change_hands", brig.id, party=party)
        assert dates() == before
    for ship in (brig, rivals):
        gm.do("shipyard:strike_off", ship.id)
        assert dates() == before


def test_a_partys_buttons_on_home_choose_that_party_and_that_ship(gm, rivals):
    third = place(gm.campaign, Party(uuid4(), "Red Crew"))
    home = gm.get("campaign").text
    assert f"designer/?party={third.id}" in home and f"voyages/?ship={rivals.id}" in home
    assert re.search(
        rf'value="{third.id}"\s+selected', gm.get("shipyard:designer", party=third.id).text
    )
    assert re.search(rf'value="{rivals.id}"\s+checked', gm.get("voyages:list", ship=rivals.id).text)
