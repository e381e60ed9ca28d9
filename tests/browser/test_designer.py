"""The designer and the refit, in Chromium."""

from playwright.sync_api import expect

from shipyard.actions.chest import adjust_chest
from shipyard.models import DesignRow
from shipyard.rules.crew import Crew
from tests.shipyard.helpers import chest, now
from tests.support.browser import PHONE, press, visit
from tests.support.factories import ShipFactory, place


def type_in(page, **figures):
    for name, figure in figures.items():
        page.get_by_role("textbox", name=name, exact=True).fill(str(figure))


def test_the_refit_example_to_the_dollar_and_the_ton(server, open_browser, gm):
    adjust_chest(gm.viewer, 30_000, "Plunder")
    merchant = {"hull": "small-brig", "guns": {"long-8.broadside": 16}, "berths": 28}
    brig = place(gm.campaign, ShipFactory(**merchant, crew=Crew(14, 28), provisions=0, shot=0))
    page = visit(open_browser, server, gm, "shipyard:refit", brig.id)
    draft = page.locator("[data-shows=draft]")
    expect(draft).to_contain_text("265 t free")

    guns = {"Long 8, broadside": 8, "Long 16, broadside": 4, "Short 32, broadside": 12}
    type_in(page, **guns, Berths=158)

    expect(draft.get_by_role("row", name="Tons free")).to_have_text("Tons free 265 219")
    expect(draft.get_by_role("row", name="Gun equivalents")).to_have_text("Gun equivalents 16 40")
    expect(page.locator(".bill td:last-child")).to_have_text(
        ["$400", "$1,200", "$1,050", "$24,000", "$26,650"]
    )
    expect(draft.locator(".deck g")).to_have_count(24)
    page.get_by_label("Waive: New cannon").check()
    expect(page.locator(".bill tfoot")).to_contain_text("$2,650")
    page.get_by_label("Waive: New cannon").uncheck()
    press(page, "Refit her")

    expect(page.get_by_text("219 t free")).to_be_visible()
    assert (chest(gm), now(gm, brig).fit.rating) == (3350, 24)


def test_a_player_drafts_a_design_on_a_phone_while_play_goes_on(server, open_browser, gm, player):
    page = visit(open_browser, server, player, "shipyard:designer", viewport=PHONE)
    page.get_by_label("Guns from").fill("30")
    expect(page.get_by_role("radio", name="Tiny Sloop")).to_have_count(0)
    page.get_by_role("radio", name="Small Brig").check()
    expect(page.get_by_role("textbox", name="Sailors")).to_have_value("14")
    page.get_by_role("button", name="More: Long 8, broadside").dblclick()
    page.get_by_role("button", name="Berth and hire the gunners").click()
    expect(page.get_by_role("textbox", name="Gunners")).to_have_value("10")
    type_in(page, Marines="lots")
    expect(page.get_by_text("“lots” is not a number.")).to_be_visible()
    type_in(page, Marines=0, Name="Mine")

    adjust_chest(gm.viewer, 60_000, "A patron")

    expect(page.get_by_text("The chest holds $60,000")).to_be_attached()
    expect(page.locator(".tally")).to_contain_text("4/40 GE 280 t free $54,000")
    press(page, "Save the design")
    [design] = DesignRow.all(gm.campaign)
    assert (design.name, design.plan.hull, design.plan.crew) == ("Mine", "small-brig", Crew(14, 10))
