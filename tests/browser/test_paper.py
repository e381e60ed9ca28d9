"""What comes out of the printer."""

import re
import zlib
from decimal import Decimal

import pytest

from shipyard.models import ShipRow
from shipyard.rules.crew import Crew
from shipyard.rules.ship import Lot
from tests.battles.support import Fray, hand
from tests.support.browser import SPILLS, visit
from tests.support.cast import Person
from tests.support.factories import ShipFactory, UserFactory, default_catalogue, place
from tests.support.house import recap_form
from weathergage.demo import make_sample

A4_INSIDE_ITS_MARGINS = {"width": 700, "height": 1030}


def sheets(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


def scale(page):
    """The first page's scaling, by which a browser shrinks whatever is too wide for the paper."""
    drawing = zlib.decompress(page.pdf(format="A4").partition(b"stream\n")[2])
    return re.findall(rb"^([\d.]+) 0 0 \S+ \S+ \S+ cm$", drawing, re.MULTILINE)[:2]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_fullest_ship_prints_on_one_page(server, open_browser, gm, paper):
    catalogue = default_catalogue()
    mounts = ("broadside", "bow", "stern")
    ship = ShipFactory(
        name="Nuestra Señora de la Santísima Trinidad y de las Ánimas",
        hull="huge-galleon",
        guns={f"{gun}.{mount}": 3 for gun in catalogue.cannon for mount in mounts},
        modifications=tuple(catalogue.modifications),
        crew=Crew(20, 20, 20, 20),
        hits_lost=5,
        cargo=tuple(Lot(f"Bales of indigo, lot {lot}", Decimal(90)) for lot in range(12)),
    )
    place(gm.campaign, ship, *(hand(f"Hand {each}", ship=ship.id) for each in range(8)))
    page = visit(open_browser, server, gm, "shipyard:ship", ship.id)
    assert sheets(page, paper) == 1


def test_a_long_report_is_printed_no_smaller_than_a_short_one(server, open_browser, gm):
    fray = Fray(gm)
    page = visit(open_browser, server, gm, "battles:report", fray.id)
    short = scale(page)
    while fray.battle.fighting:
        fray.do("play_out")
    page.reload()
    assert scale(page) == short != []
    assert sheets(page, "A4") > 1


def test_the_world_and_its_story_print_at_full_size_with_no_controls(server, open_browser):
    gm = Person(make_sample(UserFactory()).member)
    gm.do("keep_chapter", **recap_form(gm))
    [trader] = ShipRow.all(gm.campaign, name="Patience")
    page = visit(open_browser, server, gm, "shipyard:ship", trader.id)
    page.emulate_media(media="print")
    page.set_viewport_size(A4_INSIDE_ITS_MARGINS)
    for name, *ids in (("shipyard:port", trader.id), ("voyages:chart",), ("story",)):
        page.goto(server.url + gm.url(name, *ids))
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
        assert page.evaluate(SPILLS) == [] and sheets(page, "A4") <= 2, name
        assert page.locator("main :is(button, input, select):visible").count() == 0, name
