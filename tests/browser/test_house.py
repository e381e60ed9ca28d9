"""A GM who is no admin makes the game their own, and its story leaves the app."""

from playwright.sync_api import expect

from shipyard import tables
from shipyard.rules.bills import quote
from shipyard.rules.plans import Plan, build
from tests.support.browser import PHONE, accessibility_faults, catch_up, enter, press, visit
from tests.support.house import change_row
from tests.world.support import in_port, sail_to

GUNS = {"hull": "cog", "gun.long-16.broadside": 4}
LIST = """d4 Omens
1-2. A drowned bell: it tolls under the keel.
3–4. A drowned bell: it tolls @everyone awake. [cargo 3 Bronze]"""


def cost(person):
    catalogue = tables.catalogue(person.viewer.tables)
    ship = build(Plan(hull="cog", guns={"long-16.broadside": 4}), catalogue)
    return quote(None, ship, catalogue.prices, person.viewer.options).total


def test_a_cheaper_cannon_and_a_pasted_table_are_met_at_sea_and_posted(
    discord, server, open_browser, gm, player, rival
):
    assert not gm.member.user.is_staff
    gm.set_options(by_region=True)
    theirs = [rival.read("campaign_rules"), rival.read("shipyard:draft", **GUNS)]
    assert theirs[1] == gm.read("shipyard:draft", **GUNS)
    page = visit(open_browser, server, gm, "campaigns:options")
    page.get_by_label("Discord webhook").fill(discord.address)
    press(page, "Save the webhook")
    expect(page.get_by_label("Discord webhook")).to_have_value("")

    page.get_by_role("link", name="Edit the house tables").click()
    page.get_by_role("link", name="Cannon").click()
    page.get_by_role("link", name="Long 16").click()
    page.get_by_role("textbox", name="GE Gun equivalents").fill("1")
    press(page, "Save for this campaign")
    expect(page.get_by_role("row", name="Long 16")).to_contain_text("changed")
    assert cost(gm) < cost(rival)

    page.get_by_role("link", name="All house tables").click()
    page.get_by_role("link", name="Paste in a table").click()
    page.get_by_label("Name").fill("Omens")
    page.get_by_label("The list, a row").fill(LIST.replace("3–4", "4"))
    press(page, "Make the table")
    expect(page.get_by_text("No row covers 3.")).to_be_visible()
    page.get_by_label("The list, a row").fill(LIST)
    press(page, "Make the table")
    expect(page.get_by_text("Rolled everywhere")).to_be_visible()

    voyage = sail_to(gm, in_port(gm, "Bridgetown"), "Vera Cruz")
    gm.set_options(ask_dice=True)
    phone = visit(open_browser, server, player, "voyages:voyage", voyage.id, viewport=PHONE)
    page.goto(server.url + gm.url("voyages:voyage", voyage.id))
    press(page, "Weigh anchor")
    press(page, "Sail a day")
    enter(page, "3C")
    enter(page, 4)
    expect(page.get_by_role("heading", name="A drowned bell")).to_be_visible()
    page.get_by_text("Choose another, or write one").click()
    assert accessibility_faults(page) == []
    catch_up(phone)
    expect(phone.get_by_text("drowned bell")).to_have_count(0)
    press(page, "Apply")
    expect(
        phone.get_by_text("takes in 3 tons of Bronze").filter(visible=True).first
    ).to_be_visible()

    page.get_by_role("link", name="Journal").click()
    page.get_by_role("link", name="Recap the last evening").click()
    recap = page.get_by_label("The recap")
    recap.fill(recap.input_value() + "\nNobody slept.")
    press(page, "Post to Discord")
    expect(page.get_by_role("list", name="Posts to Discord")).to_contain_text("sent")
    [message] = discord.messages
    assert "- Petrel sails from Bridgetown, bound for Vera Cruz." in message
    assert (
        "- A drowned bell. It tolls \\@everyone awake. Petrel takes in 3 tons of Bronze." in message
    )
    assert message.endswith("- Nobody slept.")

    press(page, "Keep it as a chapter")
    press(page, "Share it by a link")
    reader = open_browser(page.get_by_label("Anyone who has this link").input_value(), PHONE)
    expect(reader.get_by_text("Nobody slept.")).to_be_visible()
    assert accessibility_faults(reader) == []
    assert [rival.read("campaign_rules"), rival.read("shipyard:draft", **GUNS)] == theirs


def test_a_preview_outlasts_a_live_update_and_a_typed_row_is_not_saved_over_anothers(
    server, open_browser, gm, tmp_path
):
    (file := tmp_path / "cannon.csv").write_text("name;pounds\nLong 8;9\n")
    page = visit(open_browser, server, gm, "house_table", "cannon")
    page.get_by_text("Import or export a spreadsheet").click()
    page.get_by_label("File").and_(page.locator("input")).set_input_files(file)
    press(page, "Preview")
    gm.do("campaigns:note", text="Meanwhile")
    expect(page.locator("#screen")).to_have_attribute("data-revision", str(gm.campaign.revision))
    expect(page.locator("#preview")).to_contain_text("8 → 9")
    assert accessibility_faults(page) == []
    press(page, "Import")
    expect(page.get_by_role("row", name="Long 8")).to_contain_text("changed")

    page.get_by_role("link", name="Long 8").click()
    page.get_by_label("Damage").first.fill("3d6")
    change_row(gm, "cannon", "long-8", damage="4d6")
    expect(page.locator("#screen")).to_have_attribute("data-revision", str(gm.campaign.revision))
    press(page, "Save for this campaign")
    expect(page.get_by_text("Someone changed this")).to_be_visible()
