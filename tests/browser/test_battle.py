"""A battle in real browsers: the GM's laptop, and two players' phones."""

import pytest
from playwright.sync_api import expect

from battles.models import BattleRow
from battles.rules.battle import Phase
from shipyard.models import ShipRow
from tests.battles.support import foe, friend, hand
from tests.support.browser import PHONE, accessibility_faults, enter, press, visit
from tests.support.cast import Person
from tests.support.factories import MemberFactory, place


@pytest.mark.long
def test_one_against_two_with_two_phones(server, open_browser, gm, player):
    second = Person(MemberFactory(campaign=gm.campaign, name="Bart"))
    petrel, vixen, adder = friend(), foe(hits_lost=6), foe(name="Adder")
    anne = hand(player=player.member.uid, ship=petrel.id)
    bart = hand("Bart", player=second.member.uid, ship=petrel.id, intelligence=16)
    place(gm.campaign, petrel, vixen, adder, anne, bart)
    gm.set_options(ask_dice=True)

    laptop = visit(open_browser, server, gm, "battles:list")
    for name in ("Vixen", "Adder"):
        laptop.get_by_role("group", name="The enemy").get_by_label(name).check()
    expect(laptop.get_by_text("runs of the real rules")).to_be_visible()
    press(laptop, "Beat to quarters")
    [battle] = BattleRow.all(gm.campaign)
    annes, barts = (
        visit(open_browser, server, who, "battles:battle", battle.id, viewport=PHONE)
        for who in (player, second)
    )
    pages = (laptop, annes, barts)
    for page in pages:
        page.evaluate("window.neverReloaded = true")

    expect(laptop.get_by_role("heading", name="Still to choose: Anne and Bart")).to_be_visible()
    annes.get_by_label("Where aboard").fill("gun deck")
    press(barts, "At the Helm: pilot")
    expect(laptop.get_by_role("heading", name="Still to choose: Anne", exact=True)).to_be_visible()
    expect(annes.get_by_role("button", name="At the Helm: pilot")).to_be_disabled()
    press(annes, "Take Aim")
    expect(laptop.get_by_text("✓ Take Aim · gun deck")).to_be_visible()
    assert accessibility_faults(annes) == []
    press(laptop, "Next phase")
    enter(laptop, 1, 1)

    press(laptop, "Roll Positioning")
    enter(barts, 8)
    enter(laptop, 20)
    barts.get_by_label("Prepare to board: which ship").select_option(label="Adder")
    press(barts, "Prepare to board")
    expect(annes.get_by_text("Preparing to board Adder")).to_be_visible()

    press(annes, "Fire the broadside")
    enter(laptop, 1, 1)
    enter(annes, 1)
    press(annes, "Spend a Reroll die")
    enter(annes, 15)
    expect(barts.locator(".log")).to_contain_text("Vixen is sinking")
    expect(laptop.locator(".log")).to_contain_text("Rudder jammed")
    assert accessibility_faults(laptop) == []
    press(laptop, "Next phase")
    enter(laptop, 6, 6, 6)
    press(laptop, "Next phase")

    expect(barts.get_by_text("otherwise At the Helm: pilot")).to_be_visible()
    press(annes, "Boarding")
    expect(laptop.get_by_text("✓ Boarding")).to_be_visible()
    press(laptop, "Next phase")
    enter(laptop, 1, 1)
    press(laptop, "Roll Positioning")
    enter(barts, 12)
    enter(laptop, 20)
    press(barts, "Close and board")
    expect(laptop.get_by_role("button", name="A third attack")).to_be_visible()
    press(laptop, "Next phase")
    press(laptop, "Skip this phase")
    press(laptop, "Grapple and board")
    enter(laptop, "1 1 1", "3 3 3")
    enter(annes, 5)
    press(annes, "Above deck")
    enter(annes, 20)
    expect(laptop.get_by_text("gives the party +2")).to_be_visible()
    press(laptop, "Roll crew against crew")
    enter(laptop, "4 4")
    press(laptop, "Petrel wins the melee")
    press(laptop, "Next phase")

    expect(annes.get_by_role("heading", name="The party holds the water")).to_be_visible()
    assert accessibility_faults(laptop) == []
    press(laptop, "Confirm the aftermath")
    for page in pages:
        expect(page.locator(".report")).to_contain_text("Adder is Petrel's prize")
        assert page.evaluate("window.neverReloaded")
    assert BattleRow.find(gm.campaign, battle.id).phase is Phase.OVER
    assert [ship.fate for ship in ShipRow.all(gm.campaign, party__isnull=False)] == ["", ""]
