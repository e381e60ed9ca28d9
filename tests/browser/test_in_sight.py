"""What matters now is where the person is looking, and the screen never quietly stops."""

import pytest
from playwright.sync_api import expect

from battles.rules.battle import Phase
from campaigns.models import CharacterRow
from tests.battles.support import Fray, hand
from tests.support.browser import NARROW, button, press, visit
from tests.support.factories import CharacterFactory, place

LAPTOP = {"width": 1280, "height": 800}


def in_sight(page, found):
    page.wait_for_function("inSight", arg=found.element_handle())


def with_clock(page):
    page.clock.install()
    page.reload()
    return page


def lose_patience(page):
    page.clock.fast_forward(5000)


def test_a_players_roll_and_saved_sheet_are_seen_on_a_phone(server, open_browser, gm, player):
    anne = place(gm.campaign, CharacterFactory(name="Anne", player=player.member.uid))
    phone = visit(open_browser, server, player, "campaigns:character", anne.id, viewport=NARROW)
    phone.locator("[name=what]").select_option("strength")
    press(phone, "Roll")
    expect(phone.locator("#toasts").get_by_text("Anne's Str")).to_be_in_viewport(ratio=1)
    phone.get_by_text("Edit the sheet").click()
    phone.get_by_label("Str", exact=True).fill("15")
    press(phone, "Save the sheet")
    said = phone.get_by_text("Str from 10 to 15")
    assert said.evaluate_all("(all) => all.some((it) => it.closest('#toasts') || inSight(it))")


def test_no_toast_hides_a_benny_and_the_offer_can_be_put_away(server, open_browser, gm, player):
    anne = place(gm.campaign, CharacterFactory(name="Anne", player=player.member.uid))
    phone = visit(
        open_browser,
        server,
        player,
        "campaigns:character",
        anne.id,
        viewport=NARROW,
        has_touch=True,
    )
    press(phone, "Roll")
    if phone.locator(".asking").count():
        press(phone, "Let it stand", phone.locator(".asking"))
    bar, toast = phone.locator(".last-rolls"), phone.locator("#toasts .notice")
    phone.evaluate("document.getElementById('toasts').replaceChildren(), toast('A long story')")
    in_sight(phone, button(phone, "Spend a Benny"))
    assert toast.bounding_box()["y"] + toast.bounding_box()["height"] < bar.bounding_box()["y"]
    toast.tap()
    expect(toast).to_have_count(0)
    button(phone, "Let it stand").tap()
    phone.reload()
    expect(bar).to_be_hidden()
    assert CharacterRow.find(gm.campaign, anne.id).bennies == 3


def test_fire_comes_into_view_after_a_low_tile(server, open_browser, gm, player):
    fray = Fray(gm, pcs=[hand(player=player.member.uid)])
    phone = visit(open_browser, server, player, "battles:battle", fray.id, viewport=NARROW)
    phone.locator(".tile:enabled").last.click()
    expect(phone.locator(".tile[aria-pressed=true]")).to_have_count(1)
    gm.set_options(ask_dice=True)
    fray.do("skip")
    fray.next(10, 20)
    assert fray.battle.phase is Phase.ARTILLERY
    in_sight(phone, button(phone, "Fire"))


def test_a_refresh_that_is_never_answered_times_out_and_catches_up(server, open_browser, gm):
    page = with_clock(visit(open_browser, server, gm, "campaigns:company"))
    held = []
    page.route(page.url, lambda route: held.append(route))
    with page.expect_request(page.url):
        gm.do("campaigns:make_character", name="Israel Hands")
    lose_patience(page)
    expect(page.locator("#offline")).to_be_visible()
    page.unroute(page.url)
    expect(page.get_by_role("link", name="Israel Hands")).to_be_visible()
    expect(page.locator("#offline")).to_be_hidden()


def test_a_phone_that_wakes_onto_a_silent_server_says_so(server, open_browser, gm, player):
    phone = with_clock(visit(open_browser, server, player, "campaigns:company", viewport=NARROW))
    phone.route("**/*", lambda route: None)
    phone.evaluate("hangUp(), document.dispatchEvent(new Event('visibilitychange'))")
    lose_patience(phone)
    expect(phone.locator("#offline")).to_be_in_viewport()
    gm.do("campaigns:make_character", name="Israel Hands")
    phone.unroute("**/*")
    expect(phone.get_by_role("link", name="Israel Hands")).to_be_attached()


def test_commands_get_through_with_eight_windows_open(server, open_browser, gm):
    first = visit(open_browser, server, gm, "campaigns:company")
    windows = [first.context.new_page() for _ in range(7)]
    for window in windows:
        window.goto(first.url)
    windows[-1].get_by_label("Character's name").fill("Anne")
    press(windows[-1], "Sign on")
    for window in (first, *windows):
        expect(window.get_by_role("link", name="Anne")).to_be_visible()
    assert len(CharacterRow.all(gm.campaign)) == 1


def test_a_laptop_shows_the_budgets_the_bill_and_the_mounts(server, open_browser, gm):
    page = visit(open_browser, server, gm, "shipyard:designer", viewport=LAPTOP)
    page.get_by_role("button", name="Arm, man and store her").click()
    expect(page.locator(".bill")).to_contain_text("Provisions")
    for part in (".gauges", ".bill tfoot", ".orders .primary"):
        in_sight(page, page.locator(part))
    page.locator(".gun").last.evaluate("(row) => scrollBy(0, row.getBoundingClientRect().y - 200)")
    in_sight(page, page.locator(".mounts"))


@pytest.mark.parametrize("viewport", [LAPTOP, NARROW])
def test_no_label_or_choice_is_cut_short(server, open_browser, gm, brig, viewport):
    page = visit(open_browser, server, gm, "shipyard:port", brig.id, viewport=viewport)
    lines = """(label) => {
      const words = document.createRange();
      words.selectNodeContents(label);
      return words.getClientRects().length;
    }"""
    assert page.locator(".roles").get_by_text("Passengers").evaluate(lines) == 1
    page.goto(server.url + gm.url("campaigns:company"))
    page.get_by_text("Traits and attributes").click()
    box = page.get_by_label("Boating")
    wide = box.bounding_box()["width"]
    box.evaluate("(box) => Object.assign(box.style, { width: 'max-content', maxWidth: 'none' })")
    assert box.bounding_box()["width"] <= wide
    page.goto(server.url + gm.url("shipyard:designer"))
    assert page.locator(".hulls").evaluate("(list) => list.scrollWidth <= list.clientWidth")
