"""An evening's play with no mouse, and what a screen reader hears of it."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, sending, visit
from tests.voyages.support import longfellow, saved, to_panama

MAX_TABS = 60


def tab_to(page, role, name):
    wanted = page.get_by_role(role, name=name).first
    for _ in range(MAX_TABS):
        page.keyboard.press("Tab")
        if wanted.evaluate("control => control === document.activeElement"):
            return
    raise AssertionError(f"Tab never reaches {name}")


def strike(page, key, typed=""):
    page.keyboard.type(typed)
    with sending(page):
        page.keyboard.press(key)


def test_a_new_campaign_fires_a_broadside_by_keys_alone(server, open_browser, gm):
    page = visit(open_browser, server, gm, "campaign")
    tab_to(page, "link", "Start a battle")
    page.keyboard.press("Enter")
    page.wait_for_url("**/battles/")
    tab_to(page, "button", "Beat to quarters")
    strike(page, "Enter")

    page.keyboard.press("?")
    for action in ("Next phase", "Play out turn", "Undo"):
        expect(page.get_by_role("dialog")).to_contain_text(action)
    page.keyboard.press("Escape")
    strike(page, "n")
    expect(page.locator("#announcer")).to_contain_text("Who gains the weather gage?")
    strike(page, "n")
    strike(page, "f")
    expect(page.locator("#announcer")).to_contain_text("fires her")
    expect(page.locator(".log li").last).to_be_in_viewport()
    strike(page, "u")
    expect(page.locator(".log")).not_to_contain_text("fires her")


def test_a_day_is_sailed_with_real_dice_by_keys_alone(server, open_browser, gm):
    voyage_id = to_panama().save(gm.campaign)
    page = visit(open_browser, server, gm, "voyages:voyage", voyage_id)
    strike(page, "d")
    strike(page, "s")
    strike(page, "Enter", "ad")
    expect(page.locator("#announcer")).to_contain_text("Helmsman helps")
    page.keyboard.press("Escape")
    strike(page, "Enter", "4")
    expect(page.locator(".asking .die")).to_have_text("4")
    strike(page, "a")
    expect(page.locator("#announcer")).to_contain_text("Captain sails her")
    strike(page, "A")
    assert saved(gm, voyage_id).today.number == 1
    expect(page.get_by_role("button", name="Sail a day", exact=True)).to_be_focused()
    expect(page.locator("#latest")).to_be_in_viewport()


def test_a_roll_that_is_a_players_comes_into_sight_on_their_phone(server, open_browser, gm, player):
    trip = longfellow((180, 500))
    voyage_id = trip.save(gm.campaign)
    gm.do("campaigns:give_character", trip.voyage.convoy[0].captain, player=player.member.uid)
    gm.set_options(ask_dice=True)
    phone = visit(open_browser, server, player, "voyages:voyage", voyage_id, viewport=PHONE)
    gm.do("voyages:sail", voyage_id)
    for typed in (["ad"], [2], [2, 2]):
        gm.answer(*typed)
    expect(phone.get_by_role("button", name="Roll it for me")).to_be_in_viewport(ratio=1)
    phone.reload()
    expect(phone.get_by_role("button", name="Roll it for me")).to_be_in_viewport(ratio=1)
