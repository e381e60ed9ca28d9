"""From a sighting to plunder: the GM's laptop, two phones and the shared screen."""

import pytest
from playwright.sync_api import expect

from battles.models import BattleRow
from shipyard.models import HullRow, ShipRow
from tests.battles.support import friend, hand
from tests.support.browser import PHONE, accessibility_faults, catch_up, enter, press, visit
from tests.support.cast import Person
from tests.support.factories import MemberFactory
from tests.voyages.support import Trip, encounter
from voyages.rules.voyage import Day

TV = {"width": 1920, "height": 1080}


@pytest.mark.long
def test_sighting_chase_broadside_summons_and_plunder(server, open_browser, gm, player):
    second = Person(MemberFactory(campaign=gm.campaign, name="Bart"))
    gm.set_options(weight_of_metal=True, markets=True, ask_dice=True)
    petrel = friend(provisions=600, guns={"long-8.broadside": 16})
    # The server rolls for the stranger's hull, and the dice that it then asks for depend on it.
    HullRow.objects.exclude(key="small-brig").delete()
    aboard = {"ship": petrel.id, "bennies": 0, "rerolls": 0}
    anne = hand(player=player.member.uid, boating=8, **aboard)
    bart = hand("Bart", player=second.member.uid, perception=14, **aboard)
    trip = Trip(
        "Havana", start="Cancun", chart="caribbean", ships=[petrel], characters=[anne, bart]
    )
    trip.change(today=Day(1, petrel.date, "5♣"), encounters=(encounter("A laden merchant"),))
    laptop = visit(open_browser, server, gm, "voyages:voyage", trip.save(gm.campaign))
    press(laptop, "Begin the chase")
    [battle], [prey] = BattleRow.all(gm.campaign), ShipRow.all(gm.campaign, party=None)
    annes, barts = (
        visit(open_browser, server, who, "battles:battle", battle.id, viewport=PHONE)
        for who in (player, second)
    )
    tv = visit(open_browser, server, gm, "shared_screen", viewport=TV)
    sea = tv.locator(".seascape")
    laptop.get_by_text("Correct her place, or the wind").click()
    laptop.get_by_label("She bears").select_option(label="west")
    laptop.get_by_role("textbox", name="Miles off").fill("8")
    laptop.get_by_label("Wind from the").select_option(label="east")
    press(laptop, "Put her there")
    expect(sea).to_contain_text("8 miles off, bearing W")
    expect(annes.get_by_role("button", name="Run E into the wind")).to_be_disabled()

    catch_up(annes)
    press(annes, "Close with her")
    catch_up(barts)
    press(barts, "Hoist false colours")
    expect(tv.get_by_role("heading", name="Round 1 of 4: closing")).to_be_visible()
    assert accessibility_faults(annes) == []
    catch_up(laptop)
    press(laptop, "Sail the round")
    enter(laptop, 20)
    enter(annes, (5, 1))
    enter(barts, 3)
    expect(sea).to_contain_text("5 miles off")
    expect(sea).to_contain_text(prey.fit.hull.name)
    for page in (annes, barts, tv):
        expect(page.locator("body")).not_to_contain_text(prey.name)
    catch_up(laptop)
    press(laptop, "Sail the round")
    enter(laptop, 20)
    enter(annes, (5, 1))
    expect(sea).to_contain_text(prey.name)

    catch_up(laptop)
    press(laptop, "Beat to quarters")
    expect(sea.get_by_text("Petrel has the weather gage")).to_be_visible()
    press(laptop, "Skip this phase")
    press(laptop, "Roll Positioning")
    enter(laptop, 10, 20)
    catch_up(annes)
    press(annes, "A third attack")
    expect(annes.get_by_text("Petrel · Hits 7/7")).to_be_visible()
    press(annes, "Fire at her rigging")
    enter(laptop, 1, 2)
    expect(sea.locator(".headline")).to_contain_text("Chain shot aloft")
    expect(sea.locator(".party .burst.fire")).to_have_count(1)
    for page in (annes, laptop, tv):
        assert accessibility_faults(page) == []
    assert tv.evaluate("document.documentElement.scrollHeight <= innerHeight")
    for _ in range(2):
        press(laptop, "Skip this phase")
    expect(laptop.locator(".asking")).to_contain_text(f"{prey.name}: morale")
    enter(laptop, "1 1")
    press(laptop, "Skip this phase")
    press(laptop, "Roll Positioning")
    enter(laptop, 10, 20)
    catch_up(barts)
    press(barts, "A third attack")
    press(barts, "Call on her to strike")
    enter(laptop, "20 20")
    press(laptop, "Strike her colours")
    expect(sea.locator("em")).to_have_text("struck")

    expect(annes.get_by_role("heading", name=f"In {prey.name}'s hold")).to_be_visible()
    laptop.get_by_label(f"What becomes of {prey.name}").select_option(label="Let go")
    laptop.get_by_label("Provisions, man-days").fill("300")
    expect(laptop.get_by_text("Petrel takes").first).to_be_visible()
    press(laptop, "Confirm the aftermath")
    gm.go_on()
    expect(barts.locator(".report")).to_contain_text(f"Coin from {prey.name}")
    assert ShipRow.find(gm.campaign, petrel.id).provisions == 900
