"""A trading voyage with two phones, and the market's own controls."""

import re
from decimal import Decimal

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from campaigns.rules.characters import SeaDuty
from shipyard.models import ShipRow
from shipyard.rules.crew import Crew
from shipyard.rules.ship import Lot
from tests.browser.test_voyage import overheard
from tests.browser.test_world import sail_on, tab
from tests.support.browser import (
    PHONE,
    accessibility_faults,
    button,
    enter,
    press,
    signed_in,
    visit,
)
from tests.support.cast import Person
from tests.support.factories import MemberFactory, ShipFactory, place
from tests.support.trade import aboard, chest, sheet_of
from tests.world.support import found, newest_voyage, now


def good(page, key):
    return page.locator(f"#good-{key}")


def typed(page, key, tons, quote):
    good(page, key).get_by_role("textbox").fill(str(tons))
    expect(good(page, key).locator(".quote")).to_contain_text(quote)
    expect(page.locator("[data-held]")).to_have_count(0)


def fix(gm, port, key, word, price):
    gm.do("shipyard:rule_price", found(gm, port).id, good=key, word=word, price=price)


@pytest.mark.long
def test_two_players_buy_sail_plunder_sell_and_share_out(server, open_browser, gm, player, trader):
    # A ton bought or sold moves a price by 1.25 ** (1 / the tons that the market deals in):
    # 476 t of Cloth at Port Royal, and at Panama 476 t of Cloth and 82 t of Indigo.
    fix(gm, "Port Royal", "cloth", "costs", 40)
    fix(gm, "Panama", "cloth", "fetches", 60)
    fix(gm, "Panama", "indigo", "fetches", 200)
    fix(gm, "Cartagena", "cloth", "fetches", 7654)
    gm.set_options(ask_dice=True, players_act=True)
    mary = Person(MemberFactory(campaign=gm.campaign, name="Mary"))
    nan = aboard(player, trader, "Nan", charisma=14, duty=SeaDuty.LOOKOUT)
    bess = aboard(mary, trader, "Bess")
    phones = [signed_in(open_browser, server, it, PHONE, has_touch=True) for it in (player, mary)]
    (anne, other), heard = phones, [overheard(each) for each in phones]
    laptop = visit(open_browser, server, gm, "shipyard:port", trader.id)

    for phone in phones:
        tab(phone, "Go ashore")
    press(anne, "Nan haggles")
    enter(anne, 14)
    expect(good(other, "cloth")).to_contain_text("$38")
    expect(good(other, "cloth")).to_contain_text("As much as fits: 278 t for $11,281")
    typed(other, "cloth", 300, "she has room for 278")
    press(other, "Buy", good(other, "cloth"))
    expect(good(other, "cloth").locator(".error")).to_contain_text("room for only 278")
    typed(other, "cloth", 200, "Buy for $7,966")
    press(other, "Buy", good(other, "cloth"))
    expect(good(other, "cloth").locator(".error")).to_have_count(0)
    for page in (*phones, laptop):
        expect(page.locator("#market")).to_contain_text("$42,034 in the chest, and room for 78 t")
    press(anne, "Propose the route", anne.locator("#runs li", has_text="Panama"))
    press(laptop, "Agree, and plot it")
    for phone in phones:
        tab(phone, "Home")
        phone.locator(".errand a").first.click()
    other.get_by_text("Bess: Captain").click()
    press(other, "Surgeon")
    expect(laptop.locator("#duties")).to_contain_text("Bess: Surgeon")
    press(laptop, "Weigh anchor")

    cargo = (Lot("Indigo", Decimal(30)), Lot("Hides", Decimal(150)))
    prey = ShipFactory(name="Santa Ana", party=None, hull="small-brig", guns={}, crew=Crew(14))
    place(gm.campaign, replace(prey, cargo=cargo, coin=1200))
    gm.do("battles:start", ours=[trader.id], ships=[prey.id])
    battle = now(gm, trader).battle
    gm.do("battles:signal", battle, prey.id, signal="strikes her colours")
    for page in (laptop, anne):
        tab(page, "Go to the battle")
    expect(anne.locator(".aftermath")).to_contain_text("Indigo, t: 30")
    laptop.get_by_label("What becomes of Santa Ana").select_option(label="Let go")
    expect(laptop.locator(".aftermath")).to_contain_text("Santa Ana is let go.")
    expect(laptop.get_by_label("Prize crew")).to_be_hidden()
    button(laptop, "Take the best that fits").click()
    expect(laptop.get_by_label("Hides, t")).to_have_value("48")
    laptop.get_by_label("Hides, t").fill("")
    laptop.get_by_label("Hands who sign on").fill("2")
    laptop.get_by_label("The rest of her people").select_option("ransomed")
    expect(laptop.locator(".quote")).to_contain_text(
        "Into the chest: $1,440 Petrel is left with 48 t"
    )
    expect(laptop.locator("[data-held]")).to_have_count(0)
    assert accessibility_faults(laptop) == accessibility_faults(anne) == []
    press(laptop, "Confirm the aftermath")
    assert ShipRow.find(gm.campaign, prey.id).cargo == cargo[1:] and chest(gm) == 43_474

    laptop.goto(server.url + gm.url("voyages:voyage", newest_voyage(gm).id))
    cards = (f"{rank}s" for rank in "23456789JQKA")
    while now(gm, trader).voyage:
        sail_on(gm, laptop, cards)
    # Until now no phone has been sent Panama's prices, and none ever gets Cartagena's.
    before_panama = ["".join(each) for each in heard[:1]]
    tab(other, "Go ashore")
    press(other, "Sell it all for $11,457, a profit of $3,491", good(other, "cloth"))
    typed(other, "indigo", 30, "Sell for $5,768, a profit of $5,768")
    assert accessibility_faults(other) == []
    press(other, "Sell", good(other, "indigo"))
    expect(other.locator("#market")).to_contain_text("$60,699 in the chest")
    assert now(gm, trader).cargo == ()

    laptop.goto(server.url + gm.url("shipyard:chest"))
    laptop.get_by_label("Sum to share out").fill("10,699")
    laptop.get_by_label("Shares each, row 1").fill("4")
    laptop.get_by_label("Shares each, row 2").fill("3")
    expect(laptop.locator(".quote")).to_contain_text("From the chest: $10,695")
    expect(laptop.locator("[data-held]")).to_have_count(0)
    press(laptop, "Share it out")
    for phone, purse in zip(phones, ("$1,860", "$1,395"), strict=True):
        tab(phone, "Home")
        expect(phone.locator("main")).to_contain_text(f"{purse} in purse")
        expect(phone.locator("main")).to_contain_text("Devoted")
    assert (sheet_of(gm, nan).purse, sheet_of(gm, bess).purse, chest(gm)) == (1860, 1395, 50_004)
    assert not re.search(r"\$200\b", before_panama[0]) and "$200<" in "".join(heard[1])
    assert not any(re.search(r"7,654|\b7654\b", "".join(each)) for each in heard)


def test_enter_never_chooses_between_buying_and_selling_and_a_moved_price_is_shown_afresh(
    server, open_browser, gm, trader
):
    fix(gm, "Port Royal", "rum", "costs", 30)
    laptop = visit(open_browser, server, gm, "shipyard:port", trader.id)
    typed(laptop, "rum", 1, "Buy for $30")
    good(laptop, "rum").get_by_role("textbox").press("Enter")
    expect(good(laptop, "rum")).to_contain_text("cost $30")
    expect(good(laptop, "rum").get_by_role("textbox")).to_have_value("")
    typed(laptop, "rum", 1, "Buy for $31")
    good(laptop, "rum").get_by_role("textbox").press("Enter")
    fix(gm, "Port Royal", "rum", "costs", 90)
    expect(good(laptop, "rum").locator(".quote")).to_contain_text("Buy for $90")
    assert chest(gm) == 49_970
    good(laptop, "silk").get_by_role("link", name="Deal in Silk").click()
    typed(laptop, "silk", 999, "has only 51 t of Silk")
    expect(good(laptop, "rum").get_by_role("textbox")).to_have_value("1")


def test_the_chart_shows_the_known_prices_of_one_good(server, open_browser, gm, player, trader):
    fix(gm, "Port Royal", "rum", "costs", 30)
    phone = visit(open_browser, server, player, "voyages:chart_prices", viewport=PHONE)
    phone.get_by_label("Show the prices of").select_option("rum")
    expect(phone.locator(".port.priced")).to_have_text(["Port Royal $30 / $20"])
