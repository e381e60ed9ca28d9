"""A real browser: the Chromium or Chrome on PATH, driven by Playwright."""

import os
import shutil
from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.db import connections
from django.test import Client
from playwright.sync_api import expect, sync_playwright

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
# The same engine with no window around it, which opens a page for a third of the work.
SHELLS = ("chromium-headless-shell", "chrome-headless-shell")
# Tests read layout and styles, never pixels, so the browser gets next to no room to draw them in.
FEW_PIXELS = ("--disable-gpu", "--force-gpu-mem-available-mb=1")
# No script runs long enough to repay being optimised.
PLAIN_SCRIPTS = ("--js-flags=--no-opt",)
DESKTOP = {"width": 1440, "height": 900}
PHONE = {"width": 390, "height": 844}
NARROW = {"width": 360, "height": 740}
WIDE_FONT = "DejaVu Sans"
AXE = Axe().axe_script
# A new line's glow would otherwise have its page painted sixty times a second, for four seconds.
NO_GLOW = """addEventListener("animationstart", ({ target }) => {
  for (const each of target.getAnimations()) each.finish();
})"""
NO_BROWSER = (
    "Browser tests need Chromium or Chrome on PATH: `apt install chromium`, or your system's like."
)


def launch(playwright, names=BROWSERS + SHELLS, flags=()):
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
    return playwright.chromium.launch(executable_path=found, args=["--disable-quic", *flags])


@pytest.fixture(scope="session")
def chromium():
    expect.set_options(timeout=15_000)
    # Django keeps other connections while Playwright's event loop runs, and would leave these open.
    connections.close_all()
    with sync_playwright() as playwright:
        yield launch(playwright, SHELLS + BROWSERS, FEW_PIXELS + PLAIN_SCRIPTS)
        connections.close_all()


@pytest.fixture
def open_browser(chromium):
    """Opens an address in a browser with cookies of its own. A script error fails the test."""
    contexts, faults = [], []

    def open_browser(url, viewport=DESKTOP, **options):
        contexts.append(chromium.new_context(viewport=viewport, **options))
        contexts[-1].add_init_script(NO_GLOW)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "console", lambda line: "Content Security" in line.text and faults.append(line.text)
        )
        page.goto(url)
        return page

    yield open_browser
    for context in contexts:
        context.close()
    assert faults == []


def signed_in(open_browser, server, person, viewport=DESKTOP, **options):
    """Sign a person in to a browser of their own, by a link and its button."""
    page = open_browser(server.url + person.link(), viewport, **options)
    page.get_by_role("button", name="Sign in as").click()
    page.wait_for_url(server.url + person.url("campaign"))
    return page


def visit(open_browser, server, person, name, *ids, **options):
    """Open one of a person's pages, with the cookies that their link gives."""
    client = Client()
    client.post(person.link(), follow=True)
    cookies = [
        {"name": key, "value": each.value, "url": server.url, "httpOnly": bool(each["httponly"])}
        for key, each in client.cookies.items()
        if each.value
    ]
    address = server.url + person.url(name, *ids)
    return open_browser(address, storage_state={"cookies": cookies}, **options)


def button(page, name, within=None):
    """Undo and Redo carry the name of the last button pressed, and must not be taken for it."""
    found = (within or page).get_by_role("button", name=name)
    if not name.startswith(("Undo", "Redo")):
        found = found.and_(page.locator(":not(.undo *, .redo *)"))
    return found.first


def pause(page):
    """Stands in for the half second that a person leaves between two presses that they mean."""
    page.evaluate("lastPress = null")


@contextmanager
def sending(page):
    """Waits until the answer to the command that is sent within is on screen."""
    pause(page)
    with page.expect_response(lambda response: response.request.method == "POST") as answer:
        yield
    if "hx-redirect" in answer.value.headers:
        page.wait_for_url(f"**{answer.value.headers['hx-redirect']}")
    expect(page.locator("form.htmx-request")).to_have_count(0)
    pause(page)


def press(page, name, within=None):
    """Click a command's button."""
    with sending(page):
        button(page, name, within).click()


def catch_up(page):
    """Waits until this page shows all that has been done on any other."""
    pages = [each for context in page.context.browser.contexts for each in context.pages]
    newest = max(int(each.locator("#screen").get_attribute("data-revision")) for each in pages)
    expect(page.locator("#screen")).to_have_attribute("data-revision", str(newest))


def enter(page, *answers):
    """Answer the questions as they come; a trait roll's answer is a pair, for its two dice."""
    # A GM is shown every question, so the last one stays up for a moment after a player answers.
    catch_up(page)
    for answer in answers:
        for place, typed in enumerate(answer if isinstance(answer, tuple) else [answer]):
            page.locator(f".asking [name=typed{place}]").fill(str(typed))
        press(page, "Enter")


def accessibility_faults(page):
    """What axe finds, and whether the page scrolls sideways."""
    # Preloading copies imported style sheets inline, which the page's policy reports as a fault.
    options = {"resultTypes": ["violations"], "preload": False}
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    # Sending back all that passed too would take longer than the checks.
    found = page.evaluate("async (options) => (await axe.run(options)).violations", options)
    faults = [f"{each['id']}: {node['html']}" for each in found for node in each["nodes"]]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        faults.append("scrolls sideways")
    return faults


SPILLS = """() => {
  const frames = ".panel, .masthead, nav";
  const exempt = "svg, .scrolls:not(.hulls), .leaflet-container, .ships-log thead";
  const spills = (each) => {
    const { width, right } = each.getBoundingClientRect();
    const room = each.parentElement.closest(frames).getBoundingClientRect();
    return width > 1 && right > room.right + 1 && getComputedStyle(each).position !== "absolute";
  };
  return [...document.querySelectorAll(`:is(${frames}) *`)]
    .filter((each) => each.checkVisibility() && !each.closest(exempt) && spills(each))
    .slice(0, 2)
    .map((each) => `spills over: ${each.outerHTML.slice(0, 150)}`);
}"""


def large_text_faults(page):
    """What no longer fits in the widest common font, at the 130% that a phone may be set to."""
    page.evaluate(
        """font => {
          const root = document.documentElement;
          root.style.setProperty("--sans", `"${font}"`);
          root.style.fontSize = `${1.3 * parseFloat(getComputedStyle(root).fontSize)}px`;
        }""",
        WIDE_FONT,
    )
    sideways = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return page.evaluate(SPILLS) or ["scrolls sideways"] * sideways
