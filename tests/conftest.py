"""The cast that every test shares: a GM, a player, another campaign's GM, and a stranger."""

import gc
import random

import pytest
from django.db import connection
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from engine import forecasts
from engine.actions import runner
from shipyard.actions.chest import adjust_chest
from tests.support.cast import Person
from tests.support.factories import CampaignFactory, MemberFactory, ShipFactory, place
from tests.support.forking import BRIEF
from tests.support.routes import ids_of
from tests.support.staging import stage

pytest_plugins = [
    "tests.support.omens",
    "tests.support.browser",
    "tests.support.discord",
    "tests.support.engines",
    "tests.support.server",
    "tests.support.trade",
]

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
hypothesis_settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        by_fixture = {"django_db_setup", "make_site"} & {*item.fixturenames}
        if by_fixture or item.get_closest_marker("django_db"):
            item.add_marker("database")
    yield
    # The slowest go first. A flush puts the default tables back, so any order will do.
    items.sort(
        key=lambda it: (not it.get_closest_marker("long"), "chromium" not in it.fixturenames)
    )


def pytest_collection_finish():
    """What is loaded by now lasts for the whole run, so the collector need not go through it."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    """A worker's SQLite file is in a folder of its own, under the name that a server looks for."""
    if connection.vendor != "sqlite":
        request.getfixturevalue("django_db_modify_db_settings_parallel_suffix")


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    monkeypatch.setattr(runner, "chance", random.Random(1715).random)


@pytest.fixture(autouse=True)
def brief_forecasts(monkeypatch):
    """A page that starts a forecast would otherwise keep a core busy for a thousand runs."""
    monkeypatch.setattr(forecasts, "BATCHES", BRIEF)
    monkeypatch.setattr(forecasts, "RUNS", sum(forecasts.BATCHES))


@pytest.fixture
def campaign(db):
    return CampaignFactory()


@pytest.fixture
def gm(campaign):
    return Person(campaign.members.get(is_gm=True))


@pytest.fixture
def player(campaign):
    return Person(MemberFactory(campaign=campaign, name="Anne"))


@pytest.fixture
def rival(db):
    return Person(CampaignFactory(name="Another Table").members.get())


@pytest.fixture
def stranger(client, db):
    return client


@pytest.fixture
def staged(gm, player):
    """The ids of a campaign that has something in every state."""
    stage(gm, player)
    return ids_of(gm.campaign)


@pytest.fixture
def rich(gm):
    adjust_chest(gm.viewer, 100_000, "Opening chest")


@pytest.fixture
def brig(gm, rich):
    merchant = {"hull": "small-brig", "guns": {"long-8.broadside": 16}, "berths": 40}
    return place(gm.campaign, ShipFactory(name="Fair Wind", **merchant))
