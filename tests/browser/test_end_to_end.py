"""From an empty data folder to a prize taken, with nothing but a GM's browser and a player's."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, button, press
from tests.support.remote import PASSWORD, links_in

EXAMPLE_SLOOP = {
    "Long 16, bow": 2,
    "Long 8, broadside": 6,
    "Short 32, broadside": 4,
    "Long 4, broadside": 4,
}
FOR_SEA = {"Berths": 60, "Gunners": 50, "Provisions, man-days": 3000, "Shot, lb": 4000}


def enter(page, *answers):
    """Answer the questions as they come; a trait roll's answer is a pair, for its two dice."""
    for answer in answers:
        for place, typed in enumerate(answer if isinstance(answer, tuple) else [answer]):
            page.locator(f".asking [name=typed{place}]").fill(str(typed))
        press(page, "Enter")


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
    laptop.get_by_label("Name", exact=True).fill("Petrel")
    press(laptop, "Launch")


def sail_a_day(laptop):
    follow(laptop, "Voyages")
    laptop.locator("[name=chart]").select_option("grid")
    press(laptop, "Open the chart")
    laptop.locator("[name=legs]").fill("SW 1000")
    press(laptop, "Add legs")
    press(laptop, "Weigh anchor")
    laptop.locator("body").press("d")
    expect(laptop.get_by_text("Have the app roll")).to_be_attached()
    press(laptop, "Sail a day")
    # The card, then the helmsman, the crew and the captain.
    enter(laptop, "queen of spades", 1, (1, 2), (4, 1))


def test_one_ship_from_the_slipway_across_the_sea_and_through_a_battle(new_site, open_browser):
    laptop = open_browser(links_in(new_site.start().greeting)[0])
    phone = open_browser(found_a_campaign(laptop), PHONE)
    join(phone)
    launch_the_example_sloop(laptop)
    expect(phone.get_by_role("link", name="Petrel").first).to_be_visible()
    sail_a_day(laptop)
    # A success, with the wind on the quarter: (12 + 2) mph for 24 hours.
    expect(phone.get_by_text("336 miles run")).to_be_visible()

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
        enter(laptop, 1)
        press(laptop, "Roll Positioning")
        enter(phone, 2)
        enter(laptop, 20)
        press(phone, and_then)

    press(phone, "At the Helm: pilot")
    win_the_weather_gage("A third attack")
    expect(laptop.get_by_text("attacks left").first).to_be_visible()
    press(laptop, "Undo")
    press(phone, "Prepare to board")

    press(phone, "Fire the bow chasers")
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
    press(laptop, "Petrel wins the melee")
    press(laptop, "Confirm the aftermath")

    for page in (laptop, phone):
        expect(page.locator(".report")).to_contain_text("is Petrel's prize")
        assert page.evaluate("window.neverReloaded")
    follow(phone, "Ships")
    expect(phone.get_by_role("img", name="6 of 7 Hits")).to_be_visible()
    follow(laptop, "Home")
    follow(laptop, "Sail a day")
    expect(laptop.get_by_text("A navigation roll is owed")).to_be_visible()
    assert "Traceback" not in new_site.log
