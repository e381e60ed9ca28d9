"""What comes out of the printer."""

import re
import zlib
from decimal import Decimal

import pytest

from shipyard.rules.crew import Crew
from shipyard.rules.ship import Lot
from tests.battles.support import Fray, hand
from tests.support.browser import visit
from tests.support.factories import ShipFactory, default_catalogue, place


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
