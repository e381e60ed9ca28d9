"""The main path in Firefox and in WebKit. `test_end_to_end.py` takes it, and more, in Chromium."""

import pytest

from tests.support.browser import DESKTOP, PHONE
from tests.support.remote import PASSWORD, links_in

SLOOP = {"gun.long-8.broadside": "6", "berths": "60", "gunners": "30", "provisions": "3000"}
ROUTE = "return document.querySelector('#route').innerText"
NAME_BELOW_HULL = """
const box = (part) => document.querySelector(`.seascape .sail ${part}`).getBoundingClientRect();
return box("> p").top >= box(".hull").bottom - 1;
"""
# As a finger would. The chart's own script then sends its form.
TAP_PORT = """
const port = [...document.querySelectorAll(".chart .port")].find((it) => it.textContent === "%s");
const { x, y } = port.getBoundingClientRect();
port.dispatchEvent(new MouseEvent("click", { bubbles: true, clientX: x, clientY: y }));
return true;
"""


def found_a_campaign(laptop):
    laptop.type("username", "gm")
    laptop.type("password1", PASSWORD)
    laptop.type("password2", PASSWORD)
    laptop.press("Make the account")
    laptop.type("name", "The Spanish Main")
    laptop.press("Create the campaign")
    laptop.press("Invite players")
    laptop.see("Invitation link")
    return laptop.run("return document.querySelector('[readonly]').value")


def join(phone):
    phone.type("name", "Mary")
    phone.press("Come aboard")
    phone.see("Character's name")
    phone.type("name", "Anne")
    phone.press("Sign on")


def design(laptop):
    laptop.press("Home")
    laptop.press("Design a ship")
    laptop.press("Medium Sloop")
    for name, count in (SLOOP | {"shot": "4000", "name": "Wren"}).items():
        laptop.type(name, count)
    laptop.see("6/20 GE")
    laptop.press("S2")
    laptop.see("Back to")
    laptop.run("history.back()")
    laptop.see("6/20 GE")
    assert laptop.value("name") == "Wren"
    laptop.until(lambda: not laptop.run("return document.querySelector('[data-held]')"), "a total")
    laptop.press("Launch")


def set_sail(laptop):
    laptop.press("Voyages")
    laptop.press("Open the chart")
    for port in ("Old Providence", "Grand Cayman"):
        laptop.until(lambda port=port: laptop.run(TAP_PORT % port), port)
        laptop.until(lambda port=port: port in laptop.run(ROUTE), f"a leg to {port}")
    laptop.press("Weigh anchor")
    laptop.see("Anchor weighed")
    laptop.run("document.querySelector('details.menu').open = true")
    laptop.press("Use real dice and cards")


def enter(window, *answers):
    for answer in answers:
        for place, typed in enumerate(answer.split(",")):
            window.type(f"typed{place}", typed)
        window.press("Enter")


def revision(window):
    return window.run("return document.getElementById('screen').dataset.revision")


def land(window):
    return window.run("return getComputedStyle(document.querySelector('.chart .land')).fill")


@pytest.mark.long
def test_join_design_sail_and_fight(new_site, open_window):
    laptop = open_window(links_in(new_site.start().greeting)[0], DESKTOP)
    phone = open_window(found_a_campaign(laptop), PHONE)
    join(phone)
    design(laptop)
    phone.see("Wren")

    set_sail(laptop)
    phone.press("Journal")
    phone.type("q", "half a thought")
    laptop.press("Sail a day")
    enter(laptop, "queen of spades", "1", "1,2", "4,1")
    phone.see("288 miles")
    assert phone.value("q") == "half a thought"
    assert land(laptop) == "rgb(239, 226, 191)"
    laptop.run("switchTheme()")
    assert land(laptop) == "rgb(61, 60, 49)"

    laptop.press("Battles")
    laptop.press("Beat to quarters")
    phone.press("Home")
    phone.press("Declare your action")
    phone.see("Turn 1")
    assert phone.run(NAME_BELOW_HULL)
    phone.run("window.neverReloaded = true")
    phone.press("At the Helm: pilot")
    laptop.see("Everyone has chosen")
    laptop.press("Next phase")
    laptop.press("Roll Positioning")
    enter(phone, "2")
    laptop.until(lambda: revision(laptop) == revision(phone), "the next question")
    enter(laptop, "20")
    phone.press("A third attack")
    laptop.see("3 attacks left")
    phone.press("Fire at her hull")
    enter(laptop, "6")
    phone.see("2 attacks left")
    laptop.press("Undo")
    phone.see("3 attacks left")
    assert phone.run("return window.neverReloaded")
    assert "Traceback" not in new_site.log
