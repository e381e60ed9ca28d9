"""What a person waits for, in Chromium."""

from statistics import quantiles

from playwright.sync_api import sync_playwright

from tests.benchmarks import crawl
from tests.benchmarks.report import Figure
from tests.support.browser import DESKTOP, PHONE, button, launch

WARM_UP = 2
NOW = "performance.timeOrigin + performance.now()"
WATCH = f"""() => {{ window.changed = new Promise((done) =>
    document.addEventListener("screen:changed", () => done({NOW}), {{ once: true }})); }}"""
CLICK = f"(button) => {{ const at = {NOW}; button.click(); return at; }}"
STEP = """(button) => new Promise((done) => {
    const began = performance.now();
    new MutationObserver(() => done(performance.now() - began)).observe(
        document.querySelector("[data-shows=draft]"), { subtree: true, characterData: true });
    button.click();
})"""


def p95(figures):
    return quantiles(figures, n=20, method="inclusive")[-1]


def figures(site, clicks):
    client = site.client()
    battle = crawl.pages(client, 1)["battles:battle"][0]
    with sync_playwright() as playwright:
        browser = launch(playwright)

        def open_as(who, viewport):
            context = browser.new_context(viewport=viewport)
            context.add_cookies([{"name": "sessionid", "value": site.found[who], "url": site.url}])
            page = context.new_page()
            page.goto(site.url + battle)
            return page

        gm, player = open_as("gm", DESKTOP), open_as("player", PHONE)
        waits = []
        for click in range(WARM_UP + clicks):
            gm.wait_for_timeout(450)
            player.evaluate(WATCH)
            clicked = button(gm, "Undo" if click % 2 else "Next phase").evaluate(CLICK)
            waits.append(player.evaluate("window.changed") - clicked)
        gm.goto(f"{site.url}{client.home}designer/")
        more = gm.get_by_role("button", name="More: Long 8, broadside")
        steps = [more.evaluate(STEP) for _ in range(clicks)]
    yield Figure("GM's click to a player's screen changed, p95", p95(waits[WARM_UP:]), 100, "ms")
    yield Figure("A change in the designer to its screen, p95", p95(steps), 100, "ms")
