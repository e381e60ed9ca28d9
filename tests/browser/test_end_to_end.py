"""From `make run` to a share-out, with nothing but a GM's browser and a player's phone."""

import pytest
from django.test import Client
from playwright.sync_api import expect

from tests.browser.test_voyage import click_chart, spot_of
from tests.support.browser import PHONE, button, enter, press
from tests.support.factories import UserFactory
from tests.support.remote import PASSWORD, links_in

EXAMPLE_SLOOP = {
    "Long 16, bow": 2,
    "Long 8, broadside": 6,
    "Short 32, broadside": 4,
    "Long 4, broadside": 4,
}
FOR_SEA = {"Berths": 60, "Gunners": 50, "Provisions, man-days": 3000, "Shot, lb": 4000}


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def found_a_campaign(laptop):
    laptop.locator("[name=username]").fill("gm")
    for name in ("password1", "password2"):
        laptop.locator(f"[name={name}]").fill(PASSWORD)
    button(laptop, "Make the account").click()
    laptop.get_by_label("Campaign name").fill("The Spanish Main")
    button(laptop, "Create the campaign").click()
    follow(laptop, "Invite players")
    return laptop.get_by_label("Invitation link").input_value()


def join(phone):
    phone.locator("[name=name]").fill("Mary")
    button(phone, "Come aboard").click()
    phone.get_by_label("Character's name").fill("Anne")
    press(phone, "Sign on")


def launch_the_example_sloop(laptop):
    follow(laptop, "Home")
    follow(laptop, "Design a ship")
    laptop.get_by_role("radio", name="Medium Sloop").check()
    for name, count in EXAMPLE_SLOOP.items():
        laptop.get_by_role("textbox", name=name, exact=True).fill(str(count))
    expect(laptop.locator(".tally")).to_contain_text("20/20 GE 85 t free $38,000")
    for name, count in FOR_SEA.items():
        laptop.get_by_role("textbox", name=name, exact=True).fill(str(count))
    laptop.get_by_label("Name", exact=True).fill("Wren")
    press(laptop, "Launch")


def set_out_for_grand_cayman(laptop):
    follow(laptop, "Voyages")
    laptop.locator("[name=chart]").select_option("caribbean")
    press(laptop, "Open the chart")
    for port in ("Old Providence", "Grand Cayman"):
        click_chart(laptop, *spot_of(laptop, port))
    expect(laptop.locator("#weighing")).to_contain_text("Wren has food for 50 days")
    press(laptop, "Weigh anchor")
    laptop.locator("body").press("d")
    expect(laptop.get_by_text("Have the app roll")).to_be_attached()


def sail_a_day(laptop, card):
    press(laptop, "Sail a day")
    # The card, then the helmsman, the crew and the captain.
    enter(laptop, card, 1, (1, 2), (4, 1))


def miss_the_island(laptop):
    laptop.get_by_text("Call for a navigation roll").click()
    press(laptop, "Roll for")
    enter(laptop, (1, 2), (1, 1))
    press(laptop, "Let it stand")
    enter(laptop, "10 9 10 9 9", 1)
    sail_a_day(laptop, "king of spades")
    expect(button(laptop, "Search for land")).to_be_in_viewport()
    expect(button(laptop, "Turn back to Old Providence")).to_be_visible()


def search_until_she_is_in_port(laptop):
    """By the app's dice, and always by the first order that is offered."""
    laptop.locator("body").press("d")
    expect(laptop.get_by_text("Use real dice and cards")).to_be_attached()
    laptop.get_by_text("Hours and days").click()
    laptop.locator("[name=on_encounter]").select_option("log")
    for _ in range(40):
        if laptop.locator("#ended").count():
            return
        orders = laptop.locator("#helm button.primary[name=order]")
        press(laptop, orders.inner_text() if orders.count() else "Sail on")
    raise AssertionError("She never came to port.")


def sell_the_prize_and_share_out(laptop):
    follow(laptop, "Ships")
    # The yard names a stranger at random, and never Wren.
    laptop.get_by_role("heading").locator("a:not(.rule)").filter(has_not_text="Wren").click()
    laptop.get_by_role("link", name="Port", exact=True).click()
    laptop.get_by_text("Sell her", exact=True).click()
    for tick in laptop.locator("[name=with_cargo]").all():
        tick.check()
    laptop.get_by_label("Or for this price").fill("9,000")
    expect(laptop.locator("form[action$='/sell/'] .quote")).to_contain_text("$9,000")
    press(laptop, "Sell the ship")
    laptop.get_by_label("Sum to share out").fill("6,000")
    laptop.get_by_label("Heads, row 2").fill("55")
    laptop.get_by_label("Shares each, row 1").fill("5")
    expect(laptop.locator(".quote")).to_contain_text("From the chest: $6,000")
    expect(laptop.locator("[data-held]")).to_have_count(0)
    press(laptop, "Share it out")


@pytest.mark.long
def test_one_ship_from_the_slipway_to_a_share_out(fresh_clone, open_browser):
    new_site = fresh_clone.start()
    laptop = open_browser(links_in(new_site.greeting)[0])
    phone = open_browser(found_a_campaign(laptop), PHONE)
    join(phone)
    launch_the_example_sloop(laptop)
    expect(phone.get_by_role("link", name="Wren").first).to_be_visible()
    set_out_for_grand_cayman(laptop)
    sail_a_day(laptop, "queen of spades")
    # A success, with the wind abeam: 12 mph for 24 hours.
    expect(phone.get_by_text("288 miles run")).to_be_visible()
    miss_the_island(laptop)

    follow(laptop, "Battles")
    press(laptop, "Beat to quarters")
    follow(phone, "Declare your action")
    phone.wait_for_url(laptop.url)
    for page in (laptop, phone):
        page.wait_for_load_state()
        page.evaluate("window.neverReloaded = true")

    def win_the_weather_gage(and_then):
        expect(laptop.get_by_role("heading", name="Everyone has chosen")).to_be_visible()
        press(laptop, "Next phase")
        press(laptop, "Roll Positioning")
        enter(phone, 2)
        enter(laptop, 20)
        press(phone, and_then)

    press(phone, "At the Helm: pilot")
    win_the_weather_gage("A third attack")
    expect(laptop.get_by_text("attacks left").first).to_be_visible()
    press(laptop, "Undo")
    press(phone, "Prepare to board")

    press(phone, "Fire at her hull")
    enter(laptop, 1)
    new_site.stop()
    expect(phone.locator("#offline")).to_be_visible()
    new_site.start()
    for page in (laptop, phone):
        expect(page.locator("#offline")).to_be_hidden()
    enter(laptop, 1)
    expect(laptop.get_by_role("img", name="6 of 7 Hits")).to_be_visible()
    press(laptop, "Next phase")
    while laptop.locator(".asking").count():
        enter(laptop, 6)
    expect(phone.get_by_role("heading", name="No ship is alongside")).to_be_visible()
    press(laptop, "Next phase")

    press(phone, "At the Helm: pilot")
    win_the_weather_gage("Close and board")
    expect(laptop.get_by_text("Will board")).to_be_visible()
    press(laptop, "Skip this phase")
    press(laptop, "Grapple and board")
    enter(laptop, "1 1 1", "2 2 2")
    press(laptop, "Roll crew against crew")
    enter(laptop, "6 6")
    press(laptop, "Wren wins the melee")
    press(laptop, "Confirm the aftermath")

    for page in (laptop, phone):
        expect(page.locator(".report")).to_contain_text("is Wren's prize")
        assert page.evaluate("window.neverReloaded")
    follow(phone, "Ships")
    expect(phone.get_by_role("img", name="6 of 7 Hits")).to_be_visible()
    follow(laptop, "Home")
    laptop.locator(".errand a").first.click()
    expect(laptop.get_by_text("A navigation roll is owed")).to_be_visible()
    search_until_she_is_in_port(laptop)
    sell_the_prize_and_share_out(laptop)
    follow(phone, "Journal")
    expect(phone.get_by_text("Anne: $500")).to_be_visible()
    assert "Traceback" not in new_site.log


def test_a_first_broadside_is_six_clicks_from_the_first_page(server, open_browser):
    client = Client()
    client.force_login(UserFactory())
    cookie = {"name": "sessionid", "value": client.cookies["sessionid"].value, "url": server.url}
    page = open_browser(server.url, storage_state={"cookies": [cookie]})
    page.get_by_label("Campaign name").fill("First light")
    page.get_by_role("button", name="Create the campaign").click()
    expect(page.locator(".masthead nav a")).to_have_count(7)
    page.get_by_role("link", name="Start a battle").click()
    for name in ("Beat to quarters", "Next phase", "Next phase"):
        press(page, name)
    if not page.get_by_text("fires her").count():
        press(page, "Fire")
    expect(page.locator("[data-news]")).to_contain_text("fires her")
