"""A voyage in real browsers: the GM plots and sails it, and a player follows on a phone."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect
from pytest import approx

from shipyard.models import ShipRow
from tests.support.browser import PHONE, enter, press, signed_in, visit
from tests.support.factories import CharacterFactory, ShipFactory, default_world, place
from tests.voyages.support import on_earth
from voyages.models import VoyageRow
from voyages.rules.voyage import Stage
from world.models import ChartRow, PlaceRow

CARIBBEAN = default_world().sea("caribbean")
# Both legs are well clear of a round hundred miles, so a pixel either way changes no dice.
OFF_THE_CAPE = on_earth(16.1, -80)
NO_HELP, SUCCESS, FAILURE = (1, 2), (4, 1), (2, 1)


def click_chart(page, x, y):
    """Click a spot of the window, and wait for the command that it sends."""
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.mouse.click(x, y)
    expect(page.locator("form.htmx-request")).to_have_count(0)


def port_mark(page, name):
    return page.get_by_role("region", name="Chart").locator(
        ".port", has_text=re.compile(f"^{name}$")
    )


def spot_of(page, name):
    """Where a port's dot is in the window."""
    return port_mark(page, name).evaluate(
        "mark => { const {x, y} = mark.getBoundingClientRect(); return [x, y]; }"
    )


def spot_at(page, point):
    """Where a point of the Caribbean is in the window, going by two of its ports."""
    ports = [CARIBBEAN.port(name).point for name in ("Cancun", "Panama")]
    spots = [spot_of(page, name) for name in ("Cancun", "Panama")]
    return [
        start + (end - start) * (wanted - first) / (last - first)
        for wanted, first, last, start, end in zip(point, *ports, *spots, strict=True)
    ]


def answer(page, prompt, *typed):
    """Answer the open question, which must be this one."""
    expect(page.get_by_role("heading", name=prompt)).to_be_visible()
    enter(page, typed)


def overheard(page):
    """A list that grows with the text of every response and live event that a browser gets."""
    texts = []

    def relay(route):
        if route.request.resource_type == "eventsource":
            route.continue_()
            return
        response = route.fetch(max_redirects=0)
        texts.append(f"{response.headers} {response.body().decode(errors='replace')}")
        route.fulfill(response=response)

    page.context.route("**/*", relay)
    network = page.context.new_cdp_session(page)
    network.on("Network.eventSourceMessageReceived", lambda event: texts.append(str(event["data"])))
    network.send("Network.enable")
    return texts


# The forecasts are searched for the track too, so they run in full.
@pytest.mark.cold
@pytest.mark.long
def test_cancun_to_panama_while_a_player_never_gets_the_true_track(
    server, open_browser, gm, player
):
    wren = ShipFactory(name="Wren")
    anne = CharacterFactory(name="Anne", player=player.member.uid, ship=wren.id, bennies=0)
    place(gm.campaign, wren, anne)
    gm.set_options(ask_dice=True)

    def now():
        return VoyageRow.all(gm.campaign)[0]

    def day_begins(card):
        press(laptop, "Sail a day")
        answer(laptop, "Wind card", card)

    def she_sails():
        answer(laptop, "Helmsman helps", 1)
        answer(laptop, "Crew helps", *NO_HELP)
        answer(phone, "Anne sails her", *SUCCESS)

    def anne_navigates(purpose, faces):
        answer(laptop, "Crew helps the navigator", *NO_HELP)
        answer(phone, purpose, *faces)

    def she_strays_right(faces):
        answer(laptop, "Miles off course", faces)
        answer(laptop, "Which side", 6)

    laptop = visit(open_browser, server, gm, "voyages:list")
    laptop.get_by_label("Prevailing wind").select_option(label="north")
    laptop.locator("select[name=chart]").select_option("caribbean")
    press(laptop, "Open the chart")
    phone = signed_in(open_browser, server, player, viewport=PHONE)
    heard = overheard(phone)
    phone.goto(server.url + player.url("voyages:voyage", now().id))

    for name in ("Cancun", "Panama"):
        click_chart(laptop, *spot_of(laptop, name))
    expect(laptop.get_by_text("crosses land", exact=True)).to_be_visible()
    click_chart(laptop, *spot_at(laptop, OFF_THE_CAPE))
    expect(laptop.get_by_text("crosses land", exact=True)).to_have_count(0)
    assert now().route[0].point == approx(OFF_THE_CAPE, abs=0.1)
    expect(phone.get_by_role("heading", name="Cancun to Panama")).to_be_visible()
    press(laptop, "Weigh anchor")

    day_begins("7 of clubs")
    answer(laptop, "Encounter", 20)
    expect(laptop.get_by_role("heading", name="A man-of-war")).to_be_visible()
    press(laptop, "Reroll")
    answer(laptop, "Encounter", 11)
    press(laptop, "Apply")
    answer(laptop, "Castaways", 3)
    expect(phone.locator("#log").get_by_text("Wren takes 3 castaways aboard")).to_be_attached()
    press(laptop, "Sail a day")
    she_sails()
    assert now().miles == approx(14 * 24)

    day_begins("7s")
    she_sails()
    anne_navigates("for the change of course", FAILURE)
    she_strays_right("5 5 5 5 5 2")
    assert (now().error, CARIBBEAN.surface.miles(now().true, now().reckoned)) == approx(
        (27, 27), 0.02
    )

    day_begins("8s")
    she_sails()
    day_begins("9s")
    she_sails()
    anne_navigates("at landfall", SUCCESS)
    she_strays_right("3 3 3 2 1")
    anne_navigates("looks for landmarks", FAILURE)
    expect(phone.locator("#log").get_by_text("No landmark is certain")).to_be_attached()
    lost = now()
    for page in ("voyages:log", "voyages:log_csv", "voyages:log_markdown", "voyages:forecast"):
        phone.evaluate("url => fetch(url).then(r => r.text())", player.url(page, lost.id))
    phone.evaluate("url => fetch(url).then(r => r.text())", player.url("journal"))

    day_begins("10s")
    she_sails()
    anne_navigates("looks for landmarks", SUCCESS)
    [fix] = now().fixes
    assert fix.true[0] < CARIBBEAN.port("Panama").point[0] and 30 < fix.miles < 60
    expect(phone.get_by_text(f"Fix: {round(fix.miles)} mi out")).to_be_attached()
    for page in (laptop, phone):
        expect(page.get_by_role("heading", name="The voyage is over")).to_be_visible()
    assert (now().stage, now().day.number) == (Stage.ENDED, 5)
    assert ShipRow.find(gm.campaign, wren.id).location.place == "Panama"

    reckoned = {point[:2] for point in now().track}
    astray = [f"{x},{y}" for x, y, _ in lost.true_track if (x, y) not in reckoned]
    secrets = [*astray, "truth", "27 miles right", "Miles off course", "man-of-war"]
    gms_view = laptop.content() + gm.get("voyages:log", lost.id).text
    assert len(astray) >= 4 and [each for each in secrets if each not in gms_view] == []
    secrets.append(CARIBBEAN.surface.describe(lost.true))
    # The scripts and styles are the same for everyone, and know the word for what they draw.
    pages = [text for text in heard if not re.search(r"'content-type': '[^']*(script|css)", text)]
    # A forecast scatters guesses along the coast, and by chance one may land on the truth.
    pages = [re.sub(r'data-landfalls="[^"]*"', "", text) for text in pages]
    assert [each for each in secrets for text in pages if each in text] == []
    x, y = now().track[3][:2]
    assert any(f"{x},{y}" in text for text in pages) and str(gm.campaign.revision) in heard


def test_a_gm_scales_their_own_map_and_places_a_port(server, open_browser, gm, tmp_path):
    Image.new("RGB", (800, 600), "tan").save(tmp_path / "isles.png")
    page = visit(open_browser, server, gm, "voyages:list")
    page.get_by_text("Upload a map").click()
    page.get_by_label("Name of the map").fill("The Shattered Isles")
    page.locator("input[type=file]").set_input_files(tmp_path / "isles.png")
    press(page, "Upload")

    def click_map(across, down):
        box = page.get_by_role("region", name="Chart").locator("img").bounding_box()
        page.mouse.click(box["x"] + across * box["width"], box["y"] + down * box["height"])

    click_map(0.25, 0.5)
    click_map(0.75, 0.5)
    page.get_by_label("Miles between them").fill("1,000")
    press(page, "Set the scale")
    assert ChartRow.all(gm.campaign)[0].scale == approx(2.5, rel=0.01)

    page.get_by_role("link", name="Place its ports").click()
    for across, name in ((0.25, "Señora de Atocha"), (0.75, "<b>Bold</b>")):
        click_map(across, 0.25)
        page.get_by_label("Name", exact=True).fill(name)
        press(page, "Add the place")
        expect(port_mark(page, name)).to_be_attached()
    assert {port.name: port.point for port in PlaceRow.all(gm.campaign)} == {
        "Señora de Atocha": approx((200, 450), abs=3),
        "<b>Bold</b>": approx((600, 450), abs=3),
    }
