"""`make screenshots` plays the sample on with seeded dice, and retakes docs/screenshots/."""
# ruff: noqa: E402

import io
import os
import random
import re
from base64 import b64encode
from pathlib import Path

import django

# The play goes into a temporary folder, and never into a real site's database.
os.environ.pop("DATABASE_URL", None)
os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.test.utils import setup_test_environment
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from battles.models import BattleRow
from battles.rules.battle import Phase
from campaigns.models import Campaign, CharacterRow
from engine.actions import runner
from shipyard.models import ShipRow
from tests.battles.support import Fray, foe, friend
from tests.support.browser import DESKTOP, PHONE, launch
from tests.support.cast import Person
from tests.support.factories import UserFactory
from tests.support.routes import forms_in
from tests.support.server import ROOT, server_on_test_database
from voyages.models import VoyageRow
from weathergage import startup
from weathergage.demo import make_sample
from world.models import NationRow

FOLDER = Path(ROOT, "docs", "screenshots")
SEED = 11
SHARPNESS = 1.5
MAX_BYTES = 250_000
MILES_OUT = 760
TV = {"width": 1280, "height": 720}
PHONES = """<body style="margin: 0; background: #1f2a33">
<div style="display: flex; gap: 36px; width: max-content; padding: 36px">{}</div>"""
ONE_PHONE = """<img src="data:image/png;base64,{}" width="390"
style="border: 9px solid #0b0e11; border-radius: 30px; box-shadow: 0 0 0 1.5px #b8934a">"""


def play():
    """Leave the brig past her waypoint, and the sloop at her guns."""
    runner.chance = random.Random(SEED).random
    gm = Person(make_sample(UserFactory()).member)
    Campaign.objects.update(name="The Spanish Main")
    [voyage], [_, battle] = VoyageRow.all(gm.campaign), BattleRow.all(gm.campaign)
    while VoyageRow.find(gm.campaign, voyage.id).miles < MILES_OUT:
        gm.do("voyages:sail_on", voyage.id, days=1, on_encounter="log")
    return gm, voyage, battle


def settle(gm):
    while gm.pending_action:
        gm.answer(gm.pending_action.question.default)


def save(name, png):
    path = FOLDER / f"{name}.webp"
    Image.open(io.BytesIO(png)).save(path, quality=88, method=6)
    assert path.stat().st_size < MAX_BYTES, f"{path} is too heavy for a README."
    print(path.relative_to(ROOT))


def take(browser, server):
    gm, voyage, battle = play()
    player = Person(gm.campaign.members.get(is_gm=False))

    def seat(person, viewport):
        page = browser.new_page(viewport=viewport, device_scale_factor=SHARPNESS)
        page.goto(server.url + person.link())
        page.get_by_role("button", name="Sign in as").click()
        page.wait_for_url(server.url + person.url("campaign"))
        return page

    def show(page, name, *ids, theme="light"):
        page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        page.goto(server.url + gm.url(name, *ids))
        expect(page.locator("progress")).to_have_count(0, timeout=120_000)
        expect(page.locator(".chart:not(:has(.land))")).to_have_count(0)
        return page

    laptop, phone = seat(gm, DESKTOP), seat(player, PHONE)
    [galleon] = ShipRow.all(gm.campaign, name="San Telmo")
    expect(show(laptop, "voyages:card", galleon.id).locator(".port").first).to_be_attached()
    save("chart", laptop.screenshot())
    save("voyage", show(laptop, "voyages:voyage", voyage.id).screenshot())

    [trader] = ShipRow.all(gm.campaign, name="Patience")
    gm.do("shipyard:catch_up", trader.id, how="wages")
    show(laptop, "shipyard:port", trader.id).get_by_label("Tons of Cloth").fill("120")
    expect(laptop.locator("#good-cloth")).to_contain_text("Buy for")
    expect(laptop.locator("#runs")).to_be_visible()
    save("port", laptop.screenshot())

    show(laptop, "shipyard:designer").get_by_label("Small Brig", exact=True).check()
    laptop.get_by_label("Start from a loadout").select_option("warship")
    laptop.get_by_role("button", name="Arm, man and store her").click()
    expect(laptop.locator(".drawing h2").first).to_have_text(re.compile(r"Small Brig, [1-9]"))
    laptop.get_by_label("For").last.select_option(index=1)
    laptop.get_by_label("Name", exact=True).fill("Queen Anne's Lace")
    laptop.locator("h1").click()
    expect(laptop.get_by_text("The GM's own ships cost nothing")).to_be_attached()
    save("designer", laptop.screenshot())

    [bess] = CharacterRow.all(gm.campaign, name="Bess Harrow")
    player.do("battles:declare", battle.id, bess.id, duty="lookout", on_turn=2)
    screens = [show(phone, "voyages:voyage", voyage.id).screenshot()]
    screens += [show(phone, "battles:battle", battle.id, theme="dark").screenshot()]
    [brig] = ShipRow.all(gm.campaign, name="Fair Wind")
    screens += [show(phone, "shipyard:ship", brig.id).screenshot()]
    row = browser.new_page(device_scale_factor=SHARPNESS)
    row.set_content(
        PHONES.format("".join(ONE_PHONE.format(b64encode(s).decode()) for s in screens))
    )
    save("phones", row.locator("div").screenshot())

    for _ in range(2):
        gm.do("battles:next_phase", battle.id)
        settle(gm)
    fire = next(
        f for f in forms_in(gm.get("battles:battle", battle.id).text) if "weapon" in f.offers
    )
    gm.client.post(fire.action, fire.values | {"summons": ""})
    settle(gm)
    save("battle", show(laptop, "battles:battle", battle.id, theme="dark").screenshot())

    tv = seat(gm, TV)
    fire_on_the_treasure_ship(gm, tv, server)
    save("broadside", tv.screenshot())


def fire_on_the_treasure_ship(gm, tv, server):
    """Leave the shared screen at the flash of a broadside."""
    sloop = friend(name="Revenge", hits_lost=1, guns={"short-32.broadside": 10})
    brig = friend(name="Ranger", hull="small-brig", guns={"long-16.broadside": 20}, hits_lost=2)
    spain = {"faction": NationRow.id_for("spain"), "guns": {"long-8.broadside": 20}}
    galleon = foe(name="Urca de Lima", hull="large-galleon", hits_lost=6, **spain)
    fray = Fray(gm, [brig, sloop], [galleon], name="The plate fleet")
    fray.do("correct_ship", galleon.id, on_fire="on", captain_in_sight="on")
    gm.set_options(ask_dice=True)
    fray.skip_to(Phase.POSITIONING)
    fray.do("position", typed=(12, 20))
    tv.goto(server.url + gm.url("shared_screen"))
    fray.do("fire", brig.id, weapon="broadside", target=galleon.id, typed=(1, 19, 3, 3))
    expect(tv.locator(".burst")).to_have_count(2)
    tv.evaluate("document.getAnimations().forEach((it) => { it.pause(); it.currentTime = 440; })")


def main():
    setup_test_environment()
    startup.prepare()
    FOLDER.mkdir(exist_ok=True)
    server = server_on_test_database().start()
    try:
        with sync_playwright() as playwright:
            take(launch(playwright), server)
    finally:
        server.stop()


if __name__ == "__main__":
    main()
