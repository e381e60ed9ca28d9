"""Lists of what is over are paged, so that they cost no more after years."""

import html
import re
import uuid

import pytest

from tests.support.cast import words
from tests.support.factories import ShipFactory, place
from voyages.rules.voyage import Stage, Voyage


def lost_ship(name):
    return ShipFactory(name=name, fate="sunk")


def ended_voyage(name):
    return Voyage(uuid.uuid4(), name, chart="grid", convoy=(), stage=Stage.ENDED, ending="Port")


@pytest.mark.parametrize(
    ("page", "query", "make"),
    [("shipyard:fleet", "?gone", lost_ship), ("voyages:list", "", ended_voyage)],
)
def test_the_links_lead_through_every_one_once_newest_first(gm, page, query, make):
    place(gm.campaign, *(make(f"Number {each}") for each in range(45)))
    pages = []
    while query is not None:
        response = gm.client.get(gm.url(page) + query)
        pages.append([int(each) for each in re.findall(r"Number (\d+)", words(response))])
        link = re.search(r'href="([^"]+)">Earlier', response.text)
        query = link and html.unescape(link[1])
    assert pages == [[*range(44, 24, -1)], [*range(24, 4, -1)], [*range(4, -1, -1)]]
