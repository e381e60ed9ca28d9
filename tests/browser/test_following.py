"""Screens follow play without a reload, and without disturbing whoever is using them."""

from playwright.sync_api import expect

from campaigns.models import CharacterRow
from engine.models import Step
from tests.support.browser import PHONE, accessibility_faults, press, visit
from tests.support.factories import CharacterFactory, place


def test_text_focus_scroll_and_open_menus_survive_an_update(server, open_browser, gm, player):
    phone = visit(open_browser, server, player, "campaigns:company", viewport=PHONE)
    phone.get_by_text("Traits and attributes").click()
    phone.get_by_label("Boating").select_option("10")
    phone.get_by_label("Sailing").check()
    phone.get_by_label("Character's name").fill("Half a na")
    phone.get_by_label("Healing kit uses").press_sequentially("2")

    gm.do("campaigns:make_character", name="Israel Hands")

    expect(phone.get_by_role("link", name="Israel Hands")).to_be_attached()
    expect(phone.get_by_label("Character's name")).to_have_value("Half a na")
    expect(phone.get_by_label("Boating")).to_have_value("10")
    expect(phone.get_by_label("Sailing")).to_be_checked()
    expect(phone.get_by_label("Healing kit uses")).to_be_focused()
    expect(phone.get_by_label("Healing kit uses")).to_be_in_viewport()
    assert accessibility_faults(phone) == []


def test_bad_input_gets_a_message_beside_its_field_and_keeps_the_rest(server, open_browser, gm):
    page = visit(open_browser, server, gm, "campaigns:company")
    page.get_by_label("Character's name").fill("Anne")
    page.get_by_text("Traits and attributes").click()
    page.get_by_role("textbox", name="Dex").fill("99")
    press(page, "Sign on")
    expect(page.locator("label:has([name=dexterity])")).to_contain_text(
        "99 is over the most allowed, 30"
    )
    expect(page.get_by_label("Character's name")).to_have_value("Anne")

    page.get_by_role("textbox", name="Dex").fill("14")
    press(page, "Sign on")
    expect(page.locator(".error")).to_have_count(0)
    expect(page.get_by_label("Character's name")).to_have_value("")
    assert [each.dexterity for each in CharacterRow.all(gm.campaign)] == [14]


def test_a_slow_double_click_undoes_one_step(server, open_browser, gm):
    for name in ("One", "Two"):
        gm.do("campaigns:make_character", name=name)
    page = visit(open_browser, server, gm, "campaigns:company")
    page.get_by_role("button", name="Undo").hover()
    page.mouse.down()
    page.mouse.up()
    expect(page.get_by_role("button", name="Undo One signs on")).to_be_visible()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    press(page, "Redo")
    assert len(CharacterRow.all(gm.campaign)) == 2


def test_two_editors_of_one_sheet_both_keep_their_change(server, open_browser, gm):
    anne = place(gm.campaign, CharacterFactory(name="Anne"))
    page = visit(open_browser, server, gm, "campaigns:character", anne.id)
    page.get_by_text("Edit the sheet").click()
    page.get_by_label("Name", exact=True).fill("Anne Bonny")
    gm.do("campaigns:edit_character", anne.id, name="Anne", strength=15)
    expect(page.get_by_label("Str", exact=True)).to_have_value("15")

    press(page, "Save the sheet")
    expect(page.locator("#toasts")).to_contain_text("Someone changed this first")
    press(page, "Save the sheet")

    saved = CharacterRow.find(gm.campaign, anne.id)
    assert (saved.name, saved.strength) == ("Anne Bonny", 15)


def test_a_player_types_their_own_dice_across_a_restart(server, open_browser, gm, player):
    anne = place(gm.campaign, CharacterFactory(name="Anne", boating=8, player=player.member.uid))
    gm.set_options(ask_dice=True)
    phone = visit(open_browser, server, player, "campaign", viewport=PHONE)
    gm.do("campaigns:roll_character", anne.id, what="boating")
    phone.get_by_label("d8, acing").fill("3")
    phone.get_by_label("Wild die").fill("6")
    press(phone, "Enter")
    expect(phone.get_by_text("So far 6. Roll 1 more die.")).to_be_visible()

    server.stop()
    expect(phone.locator("#offline")).to_be_visible()
    server.start()
    expect(phone.locator("#offline")).to_be_hidden()

    phone.get_by_label("Wild die").fill("4")
    press(phone, "Enter")
    expect(phone.locator(".log")).to_contain_text("10: 1 raise")
    assert Step.objects.count() == 1


def test_an_expired_sign_in_sends_the_whole_page_to_the_form(server, open_browser, gm):
    page = visit(open_browser, server, gm, "campaigns:company")
    page.context.clear_cookies(name="sessionid")
    page.get_by_label("Character's name").fill("Anne")
    page.get_by_role("button", name="Sign on").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    assert "/signin/?next=" in page.url


def test_a_screen_that_outlives_an_upgrade_loads_itself_again(server, open_browser, gm, player):
    page = visit(open_browser, server, player, "campaign")
    page.evaluate("document.getElementById('screen').dataset.release = '1.9.0'")
    with page.expect_navigation():
        gm.do("campaigns:note", text="After the upgrade")
    expect(page.get_by_text("After the upgrade")).to_be_visible()
