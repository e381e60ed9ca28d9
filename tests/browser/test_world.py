"""The Chart in real browsers: a hunt with a player looking on, and a crowded chart by touch."""

import random
import re
from itertools import combinations
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from campaigns.models import PartyRow
from shipyard.models import ShipRow
from shipyard.queries import campaign_date
from tests.browser.test_voyage import NO_HELP, SUCCESS, overheard, port_mark, spot_at, spot_of
from tests.support.browser import PHONE, press, sending, signed_in, visit
from tests.support.factories import ShipFactory, default_world, place
from tests.voyages.support import on_earth
from tests.world.support import in_port, newest_voyage, now
from voyages.models import VoyageRow
from world.models import ItineraryRow, PlaceRow
from world.rules.places import Place
from world.rules.traffic import Repeat

ACE = (1, "6 5")
NAMES_SHOWN = """() => [...document.querySelectorAll(".port:not(.crowded) > span")].map((name) => {
  const range = document.createRange();
  range.selectNodeContents(name);
  const { left, right, top, bottom } = range.getBoundingClientRect();
  return [name.textContent, left, right, top + 2, bottom - 2];
})"""


def card(page):
    return page.get_by_role("region", name="Card")


def open_card(page, name):
    page.mouse.click(*spot_of(page, name))
    expect(card(page).get_by_role("heading", level=2)).to_contain_text(name)


def tab(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def sail_on(gm, laptop, cards):
    """With the table's own cards and dice, which bring a steady wind and a true course."""
    press(laptop, "Sail on")
    while waiting := gm.pending_action:
        prompt = waiting.question.prompt
        dice = NO_HELP if "helps" in prompt else SUCCESS if "sails her" in prompt else ACE
        faces = [next(cards)] if prompt == "Wind card" else dice
        for field, face in zip(laptop.locator(".asking [name^=typed]").all(), faces, strict=False):
            field.fill(str(face))
        press(laptop, "Enter")
        assert not gm.pending_action or gm.pending_action.asked > waiting.asked, prompt


def all_there_is(gm):
    rows = (ShipRow, VoyageRow, PlaceRow, ItineraryRow, PartyRow)
    return [each.all(gm.campaign) for each in rows], campaign_date(gm.campaign)


@pytest.mark.long
def test_a_treasure_ship_is_met_as_foretold_a_cay_is_found_and_it_is_all_undone(
    server, open_browser, gm, player
):
    gm.set_options(wind_belts=True, ask_dice=True)
    petrel = in_port(gm, "Île-à-Vache")
    treasure = place(gm.campaign, ShipFactory(name="Santa Rosa", party=None, hull="small-brig"))
    before, spades = all_there_is(gm), (f"{rank}s" for rank in "56789JQKA")
    phone = signed_in(open_browser, server, player, PHONE, has_touch=True)
    heard = overheard(phone)
    tab(phone, "Chart")
    laptop = visit(open_browser, server, gm, "voyages:chart_places")

    laptop.get_by_text("Add a place", exact=True).click()
    # Water that a name is written over can be clicked too.
    port_mark(laptop, "Port Royal").locator("span").click()
    expect(laptop.get_by_label("Latitude")).to_have_value(re.compile(r"1[78]\.\d\dN"))
    laptop.mouse.click(*spot_at(laptop, on_earth(17, -76.45)))
    laptop.get_by_label("Name", exact=True).fill("Gallows Cay")
    laptop.get_by_label("Kind").select_option("island")
    laptop.locator(".takes-clicks [name=secret]").check()
    press(laptop, "Add the place")
    expect(port_mark(laptop, "Gallows Cay")).to_be_attached()

    tab(laptop, "Traffic")
    tab(laptop, "Santa Rosa")
    laptop.get_by_text("Give her an itinerary").click()
    for call in ("Cartagena", "Santiago de Cuba"):
        laptop.mouse.click(*spot_of(laptop, call))
    expect(laptop.locator("[name=calls]")).to_have_value("Cartagena\nSantiago de Cuba\n")
    laptop.locator("[name=repeat]").select_option(Repeat.AT_ONCE.value)
    press(laptop, "Set her on her way")
    press(laptop, "Intercept")
    press(laptop, "Weigh anchor")
    tab(laptop, "Chart")
    foretold = laptop.locator(".foretold li", has_text="Sights Santa Rosa").get_by_role("link").last
    day = foretold.inner_text()
    expect(phone.locator("main")).to_contain_text("Anchor weighed")

    laptop.locator(".foretold").get_by_role("link").first.click()
    sail_on(gm, laptop, spades)
    expect(laptop.locator(".encounter")).to_contain_text("Santa Rosa")
    assert gm.viewer.day(campaign_date(gm.campaign)) == day
    expect(phone.locator("p.status")).to_have_text(day)
    assert len(heard) > 10 and not re.search("Santa Rosa|Gallows", "".join(heard))
    press(laptop, "Reveal")
    phone.goto(server.url + player.url("voyages:voyage", newest_voyage(gm).id))
    expect(phone.locator("main")).to_contain_text("Santa Rosa")
    press(laptop, "Let her pass")

    tab(phone, "Chart")
    tab(laptop, "Chart")
    open_card(laptop, "Port Royal")
    press(laptop, "Sail here")
    sail_on(gm, laptop, spades)
    expect(laptop.locator(".encounter")).to_contain_text("Gallows Cay")
    assert "Gallows" not in "".join(heard)
    press(laptop, "Reveal")
    expect(port_mark(phone, "Gallows Cay")).to_be_attached()
    sail_on(gm, laptop, spades)
    expect(phone.locator("main")).to_contain_text("At Port Royal")

    laptop.goto(f"{server.url}{gm.url('journal')}?q=Santa+Rosa+takes")
    tab(laptop, "Undo to here")
    expect(laptop.locator("ol.steps")).to_contain_text("Sail for Port Royal")
    press(laptop, "Undo ", laptop.locator("main"))
    press(laptop, "Undo Add Gallows Cay")
    assert all_there_is(gm) == before
    expect(port_mark(phone, "Gallows Cay")).to_have_count(0)
    expect(phone.locator("main")).to_contain_text("At Île-à-Vache")
    assert now(gm, treasure).itinerary is None and now(gm, petrel) == petrel


def test_a_ship_in_port_is_under_way_in_three_taps(server, open_browser, gm):
    ship = in_port(gm, "Havana")
    phone = visit(open_browser, server, gm, "voyages:chart", viewport=PHONE, has_touch=True)
    phone.touchscreen.tap(*spot_of(phone, "Nassau"))
    assert phone.get_by_role("button", name="Sail here").evaluate("inSight")
    for name in ("Sail here", "Weigh anchor"):
        with sending(phone):
            phone.get_by_role("button", name=name).tap()
    assert now(gm, ship).voyage and newest_voyage(gm).destination == "Nassau"


def test_no_name_is_written_over_another_among_500_places(server, open_browser, gm):
    dice, sea = random.Random(5), default_world().sea("caribbean")
    points = (on_earth(dice.uniform(10, 28), dice.uniform(-95, -60)) for _ in range(5000))
    afloat = [point for point in points if not sea.coasts.inland(point)][:500]
    place(gm.campaign, *(Place(uuid4(), f"Cay {n}", point=each) for n, each in enumerate(afloat)))
    page = visit(open_browser, server, gm, "voyages:chart")
    expect(port_mark(page, "Havana")).to_be_attached()
    names = page.evaluate(NAMES_SHOWN)
    assert len(names) > 60 and {"Havana", "Cartagena"} <= {name for name, *_ in names}
    for (name, *one), (other, *two) in combinations(names, 2):
        apart = one[1] <= two[0] or two[1] <= one[0] or one[3] <= two[2] or two[3] <= one[2]
        assert apart, (name, other)
