"""The table screen, which nobody is there to scroll."""

import pytest
from playwright.sync_api import expect

from tests.battles.support import Fray, foe, friend
from tests.support.browser import visit

TV = {"width": 1920, "height": 1080}


@pytest.mark.parametrize(("a_side", "least_px"), [(1, 24), (8, 12)])
def test_every_ship_and_the_newest_line_are_in_sight(server, open_browser, gm, a_side, least_px):
    ours = [friend(name=f"Petrel {each}") for each in range(a_side)]
    fray = Fray(gm, ours, [foe(name=f"Vixen {each}") for each in range(a_side)])
    tv = visit(open_browser, server, gm, "table_screen", viewport=TV)
    fray.do("play_out")
    expect(tv.locator(".strip")).to_contain_text("Turn 2")
    for each in [*tv.locator(".combatant, .decision").all(), tv.locator(".log li").last]:
        expect(each).to_be_in_viewport(ratio=0.99)
    size = tv.evaluate("parseFloat(getComputedStyle(document.documentElement).fontSize)")
    assert size >= least_px
