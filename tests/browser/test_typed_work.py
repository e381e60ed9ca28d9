"""Typed work survives Back, another tab and a live update, and its total stays true."""

from playwright.sync_api import expect

from shipyard.models import PriceRow, ProposalRow, ShipRow
from tests.battles.support import Fray, hand
from tests.browser.test_designer import type_in
from tests.shipyard.helpers import chest, fields_of
from tests.support.browser import PHONE, press, visit
from tests.support.factories import ShipFactory, place


def total(page):
    return page.locator(".bill tfoot td")


def to_a_rule_and_back(page):
    page.get_by_role("link", name="Rule S2").first.click()
    page.wait_for_url("**/rules/**")
    page.go_back()


def test_a_design_is_as_it_was_left_after_back(server, open_browser, gm):
    page = visit(open_browser, server, gm, "shipyard:designer")
    page.get_by_role("radio", name="Small Brig").check()
    type_in(page, **{"Long 8, broadside": 4, "Name": "Heron"})
    expect(total(page)).to_have_text("$54,000")
    to_a_rule_and_back(page)
    expect(page.get_by_role("radio", name="Small Brig")).to_be_checked()
    expect(page.get_by_role("textbox", name="Sailors")).to_have_value("14")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Heron")
    expect(total(page)).to_have_text("$54,000")
    page.get_by_role("button", name="Start afresh").click()
    expect(total(page)).to_have_text("$18,000")


def test_a_players_proposal_outlasts_another_tab(server, open_browser, gm, player, brig):
    phone = visit(open_browser, server, player, "shipyard:refit", brig.id, viewport=PHONE)
    type_in(phone, Berths=46)
    phone.get_by_role("link", name="Journal").click()
    phone.goto(server.url + player.url("shipyard:refit", brig.id))
    expect(phone.get_by_role("textbox", name="Berths")).to_have_value("46")
    expect(total(phone)).not_to_have_text("$0")
    press(phone, "Propose this refit")
    expect(phone.get_by_text("Your proposal is with the GM")).to_be_in_viewport()
    assert ProposalRow.all(gm.campaign)[0].plan.berths == 46
    phone.goto(server.url + player.url("shipyard:refit", brig.id))
    expect(phone.get_by_role("textbox", name="Berths")).to_have_value("40")


def test_a_refit_after_back_charges_what_it_shows(server, open_browser, gm, brig):
    page = visit(open_browser, server, gm, "shipyard:refit", brig.id)
    page.get_by_label("Sleek Design").check()
    to_a_rule_and_back(page)
    expect(total(page)).to_have_text("$25,000")
    expect(page.locator("[data-held]")).to_have_count(0)
    press(page, "Refit her")
    assert chest(gm) == 75_000


def test_a_waiver_outlasts_saving_the_design(server, open_browser, gm, rich):
    page = visit(open_browser, server, gm, "shipyard:designer")
    page.get_by_label("Waive: Medium Sloop hull").check()
    expect(total(page)).to_have_text("$0")
    press(page, "Save the design")
    type_in(page, **{"Shot, lb": 800})
    expect(total(page)).to_have_text("$100")
    press(page, "Launch")
    assert chest(gm) == 99_900


def test_a_design_saved_for_the_gm_is_launched_free_and_hidden(server, open_browser, gm, rich):
    page = visit(open_browser, server, gm, "shipyard:designer")
    page.locator("[name=owner]").select_option("gm")
    press(page, "Save the design")
    press(page, "Launch")
    assert (chest(gm), [ship.seen for ship in ShipRow.all(gm.campaign)]) == (100_000, [False])


def test_a_total_is_fresh_after_undo_and_after_a_cut(server, open_browser, gm, brig):
    gm.do("shipyard:commit_refit", brig.id, **fields_of(brig, modifications=["sleek-design"]))
    page = visit(open_browser, server, gm, "shipyard:refit", brig.id)
    type_in(page, **{"Shot, lb": 4800})
    expect(total(page)).to_have_text("$100")
    press(page, "Undo")
    expect(page.get_by_label("Sleek Design")).not_to_be_checked()
    expect(page.locator(".bill thead")).to_contain_text("$100,000")

    server.stop()
    type_in(page, **{"Shot, lb": 5600})
    expect(page.locator("#offline")).to_be_visible()
    server.start()
    expect(total(page)).to_have_text("$200")


def test_waiving_a_line_of_a_proposal_changes_its_total(server, open_browser, gm, player, brig):
    player.do("shipyard:propose", brig.id, **fields_of(brig, modifications=["sleek-design"]))
    page = visit(open_browser, server, gm, "shipyard:proposal", ProposalRow.all(gm.campaign)[0].id)
    page.get_by_label("Waive").check()
    expect(total(page)).to_have_text("$0")
    press(page, "Approve and refit")
    assert chest(gm) == 100_000


def test_stores_show_their_total_and_a_new_price_is_not_charged_unseen(
    server, open_browser, gm, brig
):
    page = visit(open_browser, server, gm, "shipyard:port", brig.id)
    page.locator("#stores [name=days]").fill("70")
    expect(page.locator("#stores .quote")).to_have_text("From the chest: $540")
    PriceRow.objects.filter(key="provisions").update(amount=300)
    press(page, "Buy stores")
    expect(page.locator("#toasts")).to_contain_text("That comes to $1,080")
    expect(page.locator("#stores .quote")).to_have_text("From the chest: $1,080")
    assert chest(gm) == 100_000
    press(page, "Buy stores")
    assert chest(gm) == 98_920


def test_a_new_hull_keeps_the_berths_and_sailors_that_were_typed(server, open_browser, gm):
    page = visit(open_browser, server, gm, "shipyard:designer")
    type_in(page, Sailors=25, Berths=30)
    for hull, price in (("Longboat", "$3,000"), ("Small Brig", "$50,")):
        page.get_by_role("radio", name=hull).check()
        expect(page.locator(".bill")).to_contain_text(price)
    expect(page.get_by_role("textbox", name="Sailors")).to_have_value("25")
    expect(page.get_by_role("textbox", name="Berths")).to_have_value("30")


def test_where_aboard_is_saved_when_it_is_typed_after_the_action(server, open_browser, gm, player):
    fray = Fray(gm, pcs=[hand(player=player.member.uid)])
    phone = visit(open_browser, server, player, "battles:battle", fray.id, viewport=PHONE)
    press(phone, "Take Aim")
    phone.get_by_label("Where aboard").fill("gun deck")
    expect(phone.locator("b:text('✓ Take Aim')").locator("..")).to_contain_text("gun deck")
    assert fray.battle.now.orders[fray.pcs[0].id].place == "gun deck"


def test_a_calendar_that_was_typed_outlasts_saving_the_options(server, open_browser, gm):
    page = visit(open_browser, server, gm, "campaigns:options")
    page.get_by_text("A calendar of your own").click()
    page.get_by_label("Its months").fill("Thaw 30")
    page.get_by_label("Today is").fill("3 Thaw 812")
    press(page, "Save the options")
    press(page, "Use this calendar")
    assert gm.campaign.options.calendar.months


def test_a_deal_that_is_confirmed_on_another_page_does_not_come_back(server, open_browser, gm):
    ship, ahead = (place(gm.campaign, ShipFactory(name=name)) for name in ("Tern", "Swift"))
    gm.do("shipyard:lie_in_port", ahead.id, days=9)
    page = visit(open_browser, server, gm, "shipyard:port", ship.id)
    page.get_by_label("Buy cargo").check()
    page.get_by_label("Goods").fill("Rum")
    page.get_by_label("Tons", exact=True).fill("1")
    page.get_by_label("Price for the lot").fill("0")
    press(page, "Make the deal")
    gm.answer("wages")
    page.reload()
    expect(page.get_by_label("Goods")).to_have_value("")
