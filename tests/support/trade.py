"""A Full campaign for tests, with a secret that makes its prices the same every run."""

from decimal import Decimal

import pytest

from campaigns.models import CharacterRow, PartyRow
from campaigns.rules.party import FIRST_PARTY
from shipyard.actions.chest import adjust_chest
from shipyard.queries import quay_at, trading_date
from tests.support.factories import CharacterFactory, place
from tests.world.support import found, in_port, now
from world.queries.charts import harbour_at
from world.queries.gazetteer import gazetteer
from world.queries.markets import market_of

MERCHANT = {"hull": "small-brig", "guns": {}, "berths": 12, "shot": 0, "provisions": Decimal(750)}


@pytest.fixture
def full(gm):
    gm.set_options(wind_belts=True, markets=True, life_aboard=True, secret=1715)
    adjust_chest(gm.viewer, 50_000, "Opening chest")


@pytest.fixture
def trader(gm, full):
    """14 sailors at Port Royal, with 278 t free."""
    return in_port(gm, "Port Royal", **MERCHANT)


def aboard(person, ship, name="Nan", **figures):
    """A character of this person's."""
    who = CharacterFactory(name=name, ship=ship.id, player=person.member.uid, **figures)
    return place(person.campaign, who)


def sheet_of(person, who):
    return CharacterRow.find(person.campaign, who.id)


def chest(person):
    return PartyRow.find(person.campaign, FIRST_PARTY).chest


def quay(person, ship):
    campaign, ship = person.campaign, now(person, ship)
    port = harbour_at(gazetteer(campaign), ship.location)
    return quay_at(
        campaign, port, market_of(campaign, port), ship.party, trading_date(campaign, ship)
    )


def terms(person, ship, good, tons, way):
    return {"place": quay(person, ship).place.id, "good": good, "tons": tons, "way": way}


def deal(person, ship, good, tons, way="buy"):
    """What it did to the chest."""
    before = chest(person)
    person.do("shipyard:deal", ship.id, **terms(person, ship, good, tons, way))
    return chest(person) - before


def refusal(person, name, /, *ids, **data):
    return " ".join(person.refused(name, *ids, **data).values())


def move_to(gm, ship, port):
    gm.do("voyages:put_ship", found(gm, port).id, ship=ship.id)
