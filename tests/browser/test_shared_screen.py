"""The shared screen, which nobody is there to scroll."""

import pytest
from playwright.sync_api import expect

from tests.battles.support import Fray, foe, friend
from tests.support.browser import visit
from tests.voyages.support import to_panama

TV = {"width": 1920, "height": 1080}


@pytest.mark.parametrize(("a_side", "least_px"), [(1, 24), (8, 12)])
def test_every_ship_and_the_newest_line_are_in_sight(server, open_browser, gm, a_side, least_px):
    ours = [friend(name=f"Petrel {each}") for each in range(a_side)]
    fray = Fray(gm, ours, [foe(name=f"Vixen {each}") for each in range(a_side)])
    tv = visit(open_browser, server, gm, "shared_screen", viewport=TV)
    fray.do("play_out")
    expect(tv.locator(".strip")).to_contain_text("Turn 2")
    for each in [*tv.locator(".combatant, .decision").all(), tv.locator(".log li").last]:
        expect(each).to_be_in_viewport(ratio=0.99)
    size = tv.evaluate("parseFloat(getComputedStyle(document.documentElement).fontSize)")
    assert size >= least_px


def test_it_leaves_a_chart_that_was_just_resized_with_no_script_error(server, open_browser, gm):
    voyage_id = to_panama().save(gm.campaign)
    gm.do("voyages:note", voyage_id, text="Dolphins")
    fray = Fray(gm)
    gm.do("voyages:note", voyage_id, text="Whales")
    tv = visit(open_browser, server, gm, "shared_screen", viewport=TV)
    expect(tv.locator(".chart .land")).to_be_attached()
    tv.evaluate("""setInterval(() => {
        const paper = document.querySelector(".chart");
        if (paper) paper.style.width = `${600 + Math.random() * 200}px`;
        dispatchEvent(new Event("resize"));
    }, 30)""")
    fray.do("next_phase")
    expect(tv.locator(".strip")).to_be_visible()
    tv.wait_for_timeout(400)


WAKE_LOCK = """
window.locks = [];
navigator.wakeLock.request = async (type) => locks[locks.push({ type, released: false }) - 1];
"""


def test_it_stays_awake_and_asks_again_once_the_browser_has_let_go(server, open_browser, gm):
    tv = visit(open_browser, server, gm, "shared_screen", viewport=TV)
    tv.add_init_script(WAKE_LOCK)
    tv.reload()
    back_in_sight = "document.dispatchEvent(new Event('visibilitychange'))"
    tv.evaluate(back_in_sight)
    assert tv.evaluate("locks.map((it) => it.type)") == ["screen"]
    tv.evaluate(f"locks[0].released = true; {back_in_sight}")
    assert tv.evaluate("locks.length") == 2
    # As over plain HTTP. A script error would fail the test.
    tv.add_init_script("delete Navigator.prototype.wakeLock")
    tv.reload()
    tv.locator("main").click()
