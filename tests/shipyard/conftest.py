import pytest

from shipyard.actions.chest import adjust_chest
from tests.support.factories import ShipFactory, place


@pytest.fixture
def rich(gm):
    adjust_chest(gm.viewer, 100_000, "Opening chest")


@pytest.fixture
def brig(gm, rich):
    merchant = {"hull": "small-brig", "guns": {"long-8.broadside": 16}, "berths": 40}
    return place(gm.campaign, ShipFactory(name="Fair Wind", **merchant))
