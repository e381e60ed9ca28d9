"""Firefox and WebKit as Debian builds them, which Playwright cannot drive."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from uuid import uuid4

import pytest
from marionette_driver import errors
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.common import exceptions

from tests.support.remote import eventually

MINI_BROWSERS = ("lib/*/webkit2gtk-4.*/MiniBrowser", "libexec/webkit2gtk-4.*/MiniBrowser")
# What a page in the middle of a change may answer.
PASSING = (errors.MarionetteException, exceptions.WebDriverException)
# A second press within half a second is taken for a slip.
BETWEEN_PRESSES = 0.5
SETTLED = """
if (!window.faults) {
  window.faults = [];
  addEventListener("error", ({ message }) => window.faults.push(message));
  addEventListener("beforeunload", () => (window.going = true));
  addEventListener("htmx:beforeOnLoad", ({ detail }) => {
    window.going ||= detail.xhr.getResponseHeader("HX-Redirect");
  });
}
const busy = window.going || document.querySelector("form.htmx-request");
return document.readyState === "complete" && !busy;
"""


class Window:
    """The part of WebDriver that both drivers share. Each step waits, as a person would."""

    def __init__(self, driver, go_to):
        self.driver, self.go_to = driver, go_to
        self._pressed = 0

    def run(self, script):
        """Firefox would otherwise hide what a script leaves on `window` from the next."""
        own = {"sandbox": None} if isinstance(self.driver, Marionette) else {}
        return self.driver.execute_script(script, **own)

    def until(self, holds, what):
        faults = []

        def tried():
            with suppress(*PASSING):
                settled = self.run(SETTLED)
                faults.extend(self.run("return window.faults || []"))
                return settled and holds()

        try:
            eventually(tried)
        except AssertionError:
            pytest.fail(f"Never happened: {what}. The page reads:\n{self.text}")
        assert faults == []

    @property
    def text(self):
        return " ".join(self.run("return document.body.innerText").split())

    def see(self, words):
        self.until(lambda: words in self.text, words)

    def _use(self, path, use):
        def used():
            for found in self.driver.find_elements("xpath", path):
                if found.is_displayed() and found.is_enabled():
                    # A driver scrolls it only to the edge, where the page's bars lie over it.
                    self.driver.execute_script(
                        'arguments[0].scrollIntoView({ block: "center" })', *self._one(found)
                    )
                    use(found)
                    return True
            return False

        self.until(used, path)

    def _one(self, element):
        return [[element]] if isinstance(self.driver, Marionette) else [element]

    def press(self, name):
        """A button, link, label or drawer, by how its words begin."""
        kinds = "self::button or self::a or self::label or self::summary"
        path = f'//*[{kinds}][starts-with(normalize-space(), "{name}")]'
        time.sleep(max(self._pressed + BETWEEN_PRESSES - time.monotonic(), 0))
        self._use(path, lambda found: found.click())
        self.until(lambda: True, f"an answer to {name}")
        self._pressed = time.monotonic()

    def type(self, name, text):
        """Into the field with this name, in place of what it holds."""
        self._use(f'//*[@name="{name}"]', lambda found: (found.clear(), found.send_keys(text)))

    def value(self, name):
        return self.run(f"return document.querySelector('[name=\"{name}\"]').value")


def _installed(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This needs {names[0]} on PATH.")
    return found


def _start(stack, command, **options):
    process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, **options))
    stack.callback(process.terminate)
    return process


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def firefox(stack, home):
    program, port = _installed("firefox-esr", "firefox"), _free_port()
    (home / "user.js").write_text(f'user_pref("marionette.port", {port});')
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", home]
    _start(stack, command, env=os.environ | {"HOME": str(home)}, stdout=subprocess.DEVNULL)
    driver = Marionette(port=port)
    driver.raise_for_port(timeout=120)
    driver.start_session()
    stack.callback(driver.delete_session)
    return Window(driver, driver.navigate)


def webkit(stack, home):
    program = _installed("WebKitWebDriver")
    command = [
        _installed("Xvfb"),
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1440x1000x24",
        "-nolisten",
        "tcp",
    ]
    display = _start(stack, command, stdout=subprocess.PIPE, text=True).stdout.readline().strip()
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(
        next(it for each in MINI_BROWSERS for it in Path("/usr").glob(each))
    )
    options.add_argument("--automation")
    own = {"DISPLAY": f":{display}", "HOME": str(home), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    service = webdriver.WebKitGTKService(program, env=os.environ | own)
    driver = webdriver.WebKitGTK(options, service)
    stack.callback(driver.quit)
    return Window(driver, driver.get)


@pytest.fixture(params=[firefox, webkit], ids=lambda engine: engine.__name__)
def open_window(request, tmp_path):
    """Opens an address in a browser of its own."""
    with ExitStack() as stack:

        def open_window(url, size):
            (home := tmp_path / uuid4().hex).mkdir()
            window = request.param(stack, home)
            window.driver.set_window_rect(**size)
            window.go_to(url)
            return window

        yield open_window
