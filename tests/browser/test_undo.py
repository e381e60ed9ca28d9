"""Undo by dependency, and the GM's questions, as a GM meets them."""

from playwright.sync_api import expect

from tests.shipyard.helpers import chest, now
from tests.support.browser import press, visit
from tests.support.factories import ShipFactory, place


def test_undo_to_here_names_what_goes_and_a_players_phone_follows(
    server, open_browser, gm, player, brig
):
    for good in ("Rum", "Salt"):
        gm.do("shipyard:trade", brig.id, name=good, tons=1, price=300, way="buy")
    phone = visit(open_browser, server, player, "journal")
    page = visit(open_browser, server, gm, "journal")
    page.locator("article", has_text="buy Rum").get_by_role("link", name="Undo to here").click()
    expect(page.locator("ol.steps")).to_contain_text("Fair Wind: buy Salt")
    press(page, "Undo 2 steps")
    expect(page.locator("#toasts")).to_contain_text("Undone: Fair Wind: buy Rum, and 1 other step")
    expect(phone.locator("main")).not_to_contain_text("Rum")
    assert chest(gm) == 100_000
    press(page, "Redo")
    expect(phone.locator("main")).to_contain_text("1 t of Salt bought")


def test_a_form_keeps_its_typing_until_the_gm_says_to_go_on(server, open_browser, gm, brig):
    gm.do("shipyard:lie_in_port", place(gm.campaign, ShipFactory()).id, days=10)
    page = visit(open_browser, server, gm, "shipyard:port", brig.id)
    goods = page.get_by_label("Goods")
    goods.fill("Rum")
    page.get_by_label("Tons").fill("1")
    page.get_by_label("Price for the lot").fill("300")
    page.get_by_label("Buy cargo").check()
    press(page, "Make the deal")
    press(page, "Cancel")
    expect(goods).to_have_value("Rum")
    press(page, "Make the deal")
    press(page, "Catch up, and waive the wages")
    expect(goods).to_have_value("")
    assert (now(gm, brig).date.day, now(gm, brig).unpaid, chest(gm)) == (11, 0, 99_700)
