"""A port's market, through its own commands and pages (T1-T4)."""

import io
import re
from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse
from msgspec.structs import replace

from campaigns.models import Campaign
from campaigns.rules.options import AS_PRINTED, FULL_CAMPAIGN
from campaigns.rules.party import FIRST_PARTY
from shipyard.forms.plans import field_values
from shipyard.models import ShipRow
from shipyard.rules.crew import Crew
from shipyard.rules.plans import plan_of
from shipyard.rules.ship import Lot
from tests.shipyard.helpers import fields_of
from tests.support import staging
from tests.support.cast import Person, words
from tests.support.factories import MemberFactory, ShipFactory, place
from tests.support.routes import forms_in
from tests.support.trade import MERCHANT, aboard, chest, deal, move_to, quay, refusal, terms
from tests.world.support import found, in_port, moved, now
from weathergage.backup.exporting import export_campaign
from weathergage.backup.importing import import_campaign
from world.actions.factions import set_standing
from world.models import GoodRow, MarketRow, NationRow, RateRow
from world.queries.markets import market_of
from world.rules.factions import Standing


def fix(gm, port, good, word, price=0, days=""):
    gm.do("shipyard:rule_price", found(gm, port).id, good=good, word=word, price=price, days=days)


def row(person, ship, good):
    page = person.get("shipyard:port", ship.id).text
    cells = re.search(rf'<tr id="good-{good}".*?>(.*?)</tr>', page, re.S)[1]
    return " ".join(re.sub(r"<[^>]+>", " ", cells).split())


@pytest.mark.parametrize(("rules", "options"), [("", FULL_CAMPAIGN), ("printed", AS_PRINTED)])
def test_a_new_campaign_is_full_unless_it_is_to_be_as_printed(gm, rules, options):
    assert re.search("Full campaign.*As printed", words(gm.client.get("/")))
    gm.client.post(reverse("create_campaign"), {"name": "New", "rules": rules})
    made = Campaign.objects.get(name="New").options
    assert replace(made, secret=0) == options and bool(made.secret) == made.markets


def test_a_campaign_keeps_its_secret_through_its_options_and_its_file(gm):
    form = {
        "name": "X",
        "ask_dice": 0,
        "gunnery": "by the book",
        "berths_round_up": 0,
        "currency": "$",
    }
    secrets = []
    for markets in (1, 0, 1):
        gm.do("campaigns:set_options", **form, markets=markets)
        secrets.append(gm.campaign.options.secret)
    assert len(set(secrets)) == 1 and str(secrets[0]) not in gm.get("campaigns:options").text
    ship = in_port(gm, "Havana", **MERCHANT)
    gm.do("shipyard:adjust_chest", way="in", dollars=9000, purpose="A loan")
    deal(gm, ship, "sugar", 50)
    export_campaign(gm.campaign, file := io.BytesIO())
    file.seek(0)
    copy = Person(import_campaign(file, gm.member.user, admin=False).gm)
    assert quay(copy, ship).stalls == quay(gm, ship).stalls


def test_a_lot_remembers_what_it_cost_and_a_sale_says_its_profit(gm, trader):
    fix(gm, "Port Royal", "rum", "costs", 30)
    fix(gm, "Nassau", "rum", "fetches", 50)
    # A city has 612 t, so each is 1.25 ** (1 / 612) times the last; and a village takes 180.
    assert deal(gm, trader, "rum", 100) == -3055
    assert now(gm, trader).cargo == (Lot("Rum", Decimal(100), 3055),)
    assert row(gm, trader, "rum").startswith("Rum export set $32 512 t for sale $20 100 t cost $31")
    move_to(gm, trader, "Nassau")
    asked = terms(gm, trader, "rum", 40, "")
    assert "Sell for $1,952 , a profit of $730" in gm.read(
        "shipyard:deal_quote", trader.id, **asked
    )
    assert deal(gm, trader, "rum", 40, "sell") == 1952
    assert now(gm, trader).cargo == (Lot("Rum", Decimal(60), 1833),)
    assert "sells 40 t of Rum at Nassau for $1,952, a profit of $730" in gm.read("journal")


def test_cost_goes_with_the_tons_through_a_transfer_and_a_refit(gm, trader):
    consort = in_port(gm, "Port Royal", **MERCHANT | {"name": "Wren"})
    moved(gm, trader, cargo=(Lot("rum", Decimal(100), 3000),))
    gm.do("shipyard:move", trader.id, to=consort.id, **{"cargo.rum": 25})
    gm.do("shipyard:commit_refit", trader.id, **fields_of(now(gm, trader), berths=18))
    assert [now(gm, each).cargo[0].cost for each in (trader, consort)] == [2250, 750]
    deal(gm, consort, "rum", 5)
    assert [(lot.name, lot.tons) for lot in now(gm, consort).cargo] == [("rum", 30)]


def test_as_much_as_fits_is_what_the_hold_and_the_chest_both_allow(gm, trader):
    def fits():
        page = gm.get("shipyard:port", trader.id).text
        return int(re.search(r'name="tons.cloth" value="(\d+)"', page, re.S)[1])

    assert fits() == 278
    gm.do("shipyard:adjust_chest", way="out", dollars=49_000, purpose="Fines")
    stall = quay(gm, trader).stalls["cloth"]
    assert stall.cost(tons := fits()) <= 1000 < stall.cost(tons + 1)
    forms = forms_in(gm.get("shipyard:port", trader.id).text)
    whole = next(form for form in forms if "tons.cloth" in form.values)
    assert int(whole.values["quote"]) == -stall.cost(tons)
    gm.do("shipyard:deal", trader.id, **whole.values | {"way": "buy"})
    assert now(gm, trader).cargo == (Lot("Cloth", Decimal(tons), stall.cost(tons)),)


def test_a_purchase_is_judged_by_repute_too_and_never_by_prices_unseen(gm, trader):
    def quote():
        return gm.read("shipyard:deal_quote", trader.id, **terms(gm, trader, "cloth", 50, ""))

    assert "and likely a profit of" in (first := quote())
    fix(gm, "Cartagena", "cloth", "fetches", 900)
    assert quote() == first


def test_undo_on_the_port_page_takes_back_a_price_that_was_set_there(gm, trader):
    usual = deal(gm, trader, "salt", 1) and quay(gm, trader).stalls
    here = found(gm, "Port Royal").id
    gm.do("shipyard:rule_price", here, good="rum", word="glut", ship=trader.id)
    gm.undo(trader.id)
    assert quay(gm, trader).stalls == usual and now(gm, trader).cargo


def test_bad_deals_are_refused_with_the_fresh_figures(gm, trader):
    def no(good, tons, way="buy", **more):
        return refusal(gm, "shipyard:deal", trader.id, **terms(gm, trader, good, tons, way) | more)

    assert no("sugar", 279) == "Petrel has room for only 278 t more."
    assert no("silk", 52) == "Port Royal has only 51 t of Silk for sale."
    assert no("rum", 1, "sell") == "Petrel carries only 0 t of Rum."
    assert no("rum", "") == "Say how many tons." and "does not deal" in no("moonbeams", 1)
    assert "not at that market. She is at Port Royal" in no("rum", 1, place=found(gm, "Havana").id)
    shown = -quay(gm, trader).stalls["rum"].cost(10)
    fix(gm, "Port Royal", "rum", "costs", 100)
    moved_on = no("rum", 10, **{"quote.buy": shown, "quote": shown})
    assert f"comes to $1,002 from the chest, but the form showed ${-shown}" in moved_on
    gm.do("shipyard:adjust_chest", way="out", dollars=49_000, purpose="Fines")
    assert no("rum", 10) == "That costs $1,002, which is $2 more than the chest holds."


def test_of_two_who_buy_the_last_tons_at_once_the_second_is_told_what_is_left(gm, player, trader):
    gm.set_options(players_act=True)
    other = Person(MemberFactory(campaign=gm.campaign))
    aboard(player, trader), aboard(other, trader)
    form = terms(gm, trader, "silk", 40, "buy") | {"base_revision": gm.campaign.revision}
    form["quote"] = -quay(gm, trader).stalls["silk"].cost(40)
    player.do("shipyard:deal", trader.id, **form)
    assert "has only 11 t of Silk" in refusal(other, "shipyard:deal", trader.id, **form)
    assert (now(gm, trader).cargo[0].tons, chest(gm)) == (40, 50_000 + form["quote"])


def test_a_hostile_port_deals_only_for_the_visit_that_the_gm_allows(gm, trader):
    set_standing(gm.viewer, NationRow.id_for("britain"), FIRST_PARTY, Standing.HOSTILE)
    form = terms(gm, trader, "rum", 1, "buy")
    assert "Port Royal is hostile" in refusal(gm, "shipyard:deal", trader.id, **form)
    gm.do("shipyard:allow_trade", trader.id)
    gm.do("shipyard:buy_stores", trader.id, days=60)
    assert deal(gm, trader, "rum", 1) < 0 and not gm.pending_action
    move_to(gm, trader, "Havana"), move_to(gm, trader, "Port Royal")
    assert "Port Royal is hostile" in refusal(gm, "shipyard:deal", trader.id, **form)


@pytest.mark.parametrize(("face", "percent"), [(15, 0), (14, 5), (7, 10)])
def test_one_pc_haggles_once_a_visit(gm, player, trader, face, percent):
    nan, usual = aboard(player, trader, charisma=14), quay(gm, trader).stalls["rum"]
    form = {"place": found(gm, "Port Royal").id, "character": nan.id}
    gm.set_options(ask_dice=True)
    player.do("shipyard:haggle", trader.id, **form)
    player.answer(face)
    won = quay(gm, trader).stalls["rum"]
    assert (won.ask / usual.ask, won.bid / usual.bid) == pytest.approx(
        (1 - percent / 100, 1 + percent / 100)
    )
    gm.do("shipyard:lie_in_port", trader.id, days=30)
    consort = in_port(gm, "Port Royal", **MERCHANT)
    assert "once a visit" in refusal(player, "shipyard:haggle", trader.id, **form)
    for ship, port in ((consort, "Havana"), (trader, "Havana"), (trader, "Port Royal")):
        move_to(gm, ship, port)
    assert "Nan haggles 70%" in player.read("shipyard:port", trader.id)


def test_players_know_the_last_prices_that_they_saw_and_not_what_came_after(gm, player, trader):
    fix(gm, "Port Royal", "logwood", "fetches", 777)
    gm.do("shipyard:lie_in_port", trader.id, days=3)
    move_to(gm, trader, "Havana")
    fix(gm, "Port Royal", "logwood", "fetches", 888)
    fix(gm, "Boston", "logwood", "fetches", 999)
    assert "$777 Port Royal, 4 March" in row(player, trader, "logwood")
    pages = [player.read("voyages:card", found(gm, name).id) for name in ("Port Royal", "Boston")]
    pages += [
        player.read("voyages:chart_prices", good="logwood", chart="world"),
        player.read("journal"),
    ]
    pages += [player.read("voyages:counsel", trader.id), player.read("shipyard:port", trader.id)]
    assert ["$777" in page for page in pages] == [True, False, True, False, False, True]
    assert not any(re.search(r"\$(888|999)\b", page) for page in pages)
    assert "$999" in gm.read("voyages:card", found(gm, "Boston").id)


def test_undoing_an_arrival_takes_back_what_was_seen_there(gm, trader):
    move_to(gm, trader, "Havana")
    assert market_of(gm.campaign, found(gm, "Havana")).seen
    gm.undo()
    assert market_of(gm.campaign, found(gm, "Havana")).seen is None


def test_an_idle_ship_deals_at_the_price_shown_whatever_becomes_of_her_days(gm, trader):
    gm.do("shipyard:lie_in_port", in_port(gm, "Havana", **MERCHANT).id, days=40)
    shown = quay(gm, trader).stalls["rum"].cost(100)
    gm.do("shipyard:deal", trader.id, **terms(gm, trader, "rum", 100, "buy"))
    gm.answer("stay")
    assert (chest(gm), now(gm, trader).date) == (50_000 - shown, trader.date)


def test_players_read_the_market_and_deal_only_when_let_and_only_for_their_own_party(
    gm, player, trader
):
    form = terms(gm, trader, "rum", 10, "buy")
    gm.set_options(players_act=True)
    assert "That is for the GM" in refusal(player, "shipyard:deal", trader.id, **form)
    aboard(player, trader)
    assert deal(player, trader, "rum", 10) < 0
    over = refusal(player, "shipyard:buy_stores", trader.id, days=3650, override="We can")
    assert "The hold is" in over
    gm.set_options(players_act=False)
    for name in ("deal", "repair", "buy_stores", "pay_wages", "give_leave"):
        assert "That is for the GM" in refusal(player, f"shipyard:{name}", trader.id, **form)


def test_a_village_builds_mends_and_hires_little_unless_the_gm_overrules_it(gm, full):
    ship = in_port(gm, "Nassau", **MERCHANT, hits_lost=5, masts_lost=1)
    assert "back only 3 Hits" in refusal(gm, "shipyard:repair", ship.id, hits=4)
    assert "no mast for so large" in refusal(gm, "shipyard:repair", ship.id, masts=1)
    gm.do("shipyard:repair", ship.id, hits=3)
    gm.do("shipyard:muster", ship.id, way="hire", sailors=6)
    assert "has 2 hands for hire, not 3" in refusal(
        gm, "shipyard:muster", ship.id, way="hire", gunners=3
    )
    gm.do("shipyard:lie_in_port", ship.id, days=50)
    gm.do("shipyard:muster", ship.id, way="hire", gunners=6)
    gm.do("shipyard:repair", ship.id, hits=2, masts=1, override="A wreck's timbers")
    assert (now(gm, ship).hits, now(gm, ship).crew) == (8, Crew(20, 6))
    plan = {"hull": "medium-sloop", "yard": found(gm, "Nassau").id}
    cause = "Nassau builds hulls of up to 50 t, and a Medium Sloop is 105 t."
    assert cause == refusal(gm, "shipyard:launch", **plan) and cause in gm.read(
        "shipyard:draft", **plan
    )
    gm.do("shipyard:launch", **plan | {"hull": "tiny-sloop"})
    assert ShipRow.all(gm.campaign)[-1].location == ship.location


def test_the_refit_quote_says_what_guns_cost_in_trade_and_add_in_a_fight(gm, trader):
    armed = fields_of(trader, gunners=50, berths=60, **{"gun.long-8.broadside": 20})
    said = gm.read("shipyard:draft", **armed, ship=trader.id)
    loss = re.search(r"With 250 t for cargo.* That is \$([\d,]+) less than now, for (.*?)\.", said)
    # Fifty more hands cost $27,375 a year, and the rest is the 28 t.
    assert 27_375 + 2000 < int(loss[1].replace(",", "")) < 27_375 + 8000
    assert loss[2] == "+80 lb of broadside and +50 hands to fight"


def test_a_refit_that_a_player_proposes_brings_no_free_cargo(player, trader):
    more = fields_of(trader, **{"lot.new1.name": "Silk", "lot.new1.tons": 9})
    assert "brings no cargo" in refusal(player, "shipyard:propose", trader.id, **more)


def test_no_yard_hands_a_party_cargo_but_by_the_gms_word(gm, trader):
    laden = replace(trader, cargo=(Lot("Silk", Decimal(40)),))
    plan = field_values(plan_of(laden)) | {"hull": "small-brig"}
    twin = plan | {"name": "Twin", "owner": FIRST_PARTY}
    assert "A yard sells no cargo" in refusal(gm, "shipyard:launch", **twin)
    assert "A yard sells no cargo" in refusal(gm, "shipyard:commit_refit", trader.id, **plan)
    gm.do("shipyard:commit_refit", trader.id, **plan, override="A gift")
    assert now(gm, trader).cargo == laden.cargo
    assert 'value="Silk"' not in gm.get("shipyard:like", trader.id).text.split("<datalist")[0]


def test_a_refit_hires_no_more_hands_than_the_tavern_has(gm, full):
    ship = in_port(gm, "Nassau", **MERCHANT | {"berths": 100})
    plan = field_values(plan_of(ship)) | {"hull": "small-brig", "sailors": 90}
    assert "for hire, not 76" in refusal(gm, "shipyard:commit_refit", ship.id, **plan)


def test_a_port_on_the_gms_own_map_gets_a_market_in_one_click(gm, full):
    chart = staging.own_chart(gm)
    ship = place(gm.campaign, ShipFactory(**MERCHANT))
    home, away = (found(gm, name, chart) for name in ("Home", "Away"))
    gm.do("voyages:put_ship", home.id, ship=ship.id)
    gm.go_on()
    assert "Give it a market" in gm.read("shipyard:port", ship.id)
    for port in (home, away):
        gm.do("voyages:stock_market", port.id)
    home = found(gm, "Home", chart)
    assert len({*home.exports, *home.wants}) == 6
    assert "Give it a market" not in gm.read("shipyard:port", ship.id)
    assert re.search(r"Away -?\$\d+ a day Allow \d+ days", gm.read("voyages:counsel", ship.id))


def test_an_admins_edit_reaches_the_market_and_a_renamed_good_is_still_known(gm, trader):
    deal(gm, trader, "sugar", 10)
    before, sugar = quay(gm, trader).stalls["sugar"], GoodRow.objects.get(key="sugar")
    sugar.name, sugar.price = "Muscovado", 2 * sugar.price
    sugar.save()
    assert quay(gm, trader).stalls["sugar"].ask == pytest.approx(2 * before.ask)
    assert re.match(r"Muscovado export .* 10 t cost", row(gm, trader, "sugar"))
    sugar.retired = True
    sugar.save()
    assert "Muscovado" not in gm.read("shipyard:port", trader.id)
    gm.do("shipyard:trade", trader.id, way="sell", name="Sugar", tons=10, price=5)


@pytest.mark.parametrize(("key", "amount"), [("drift-percent", 100), ("recovery-days", 0)])
def test_a_rate_that_would_break_the_sums_is_refused(db, key, amount):
    rate = RateRow.objects.get(key=key)
    rate.amount = Decimal(amount)
    with pytest.raises(ValidationError, match="Give a figure from"):
        rate.full_clean()


def test_as_printed_no_page_has_a_field_or_a_word_of_all_this(gm, player, rich):
    ship = in_port(gm, "Nassau", hits_lost=5, unpaid=10**4, provisions=Decimal(600))
    who = aboard(player, ship)
    gm.do("shipyard:repair", ship.id, hits=5)
    gm.do("shipyard:lie_in_port", ship.id, days=200)
    pages = [("campaign",), ("shipyard:designer",), ("shipyard:chest",), ("voyages:chart",)]
    pages += [(f"shipyard:{name}", ship.id) for name in ("ship", "port", "refit", "correction")]
    pages += [("campaigns:character", who.id), ("voyages:card", found(gm, "Nassau").id)]
    for person in (gm, player):
        for page in pages:
            if (reply := person.get(*page)).status_code == 200:
                new = re.search(
                    r"(?i)market|mood|purse|duty|haggl|prices\b|coin|built at", words(reply)
                )
                assert not new, (page, new)
    sent = {form.action.split("/")[-2] for form in forms_in(gm.get("shipyard:port", ship.id).text)}
    assert sent >= {"trade", "stores", "muster", "wages", "wait", "sell"}
    assert not MarketRow.all(gm.campaign) and now(gm, ship).crew == ship.crew
