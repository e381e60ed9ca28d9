"""What a person waits for, in Chromium."""

from statistics import median, quantiles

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
# Lighthouse's slow mobile link. Its rates are in bytes a second.
SLOW_LINK = {"offline": False, "latency": 150}
SLOW_LINK |= {"downloadThroughput": 200_000, "uploadThroughput": 93_750}
FIRST_LOADS = dict.fromkeys(("campaign", "shipyard:ship", "battles:battle"), 1.5)
FIRST_LOADS |= dict.fromkeys(("voyages:chart", "voyages:voyage"), 2.5)
# Every script has run, any chart has its coasts and ports, and a frame has been painted since.
USABLE = """window.usable = new Promise((done) => addEventListener("DOMContentLoaded", () => {
    const has = (part) => document.querySelector(`.chart ${part}`);
    const look = () => requestAnimationFrame(() => {
        if (has("") && !(has(".port") && has(":is(.land, .leaflet-image-layer)"))) look();
        else setTimeout(() => done(performance.now()));
    });
    look();
}));"""


def p95(figures):
    return quantiles(figures, n=20, method="inclusive")[-1]


def first_load(browser, site, address):
    """Seconds until a phone that has nothing cached can use the page."""
    with browser.new_context(viewport=PHONE, is_mobile=True, has_touch=True) as context:
        context.add_cookies([{"name": "sessionid", "value": site.found["player"], "url": site.url}])
        context.add_init_script(USABLE)
        page = context.new_page()
        tools = context.new_cdp_session(page)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", SLOW_LINK)
        page.goto(site.url + address, wait_until="commit")
        return page.evaluate("window.usable") / 1000


def first_loads(browser, site):
    found = crawl.pages(site.client("player"), 1)
    for name, target in FIRST_LOADS.items():
        seconds = median(first_load(browser, site, found[name][0]) for _ in range(3))
        yield Figure(f"A player's first load on a slow phone: {name}", seconds, target, "s")


def figures(site, clicks):
    client = site.client()
    battles = crawl.pages(client, 2)["battles:battle"]
    battle = next(page for page in battles if f"{page}next/" in client.get(page).text)
    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield from first_loads(browser, site)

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
    yield Figure("GM's click to a player's screen changed, p95", p95(waits[WARM_UP:]), 75, "ms")
    yield Figure("A change in the designer to its screen, p95", p95(steps), 100, "ms")
