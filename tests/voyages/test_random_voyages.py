"""Seeded voyages in which the GM presses anything at all."""

import random

import pytest

from engine.actions import runner
from shipyard.models import ShipRow
from shipyard.rules.crew import Crew
from tests.support.factories import ShipFactory, default_catalogue
from tests.voyages.support import Trip, any_order, saved, to_panama
from voyages.rules.voyage import Stage

STEPS = 70


@pytest.mark.parametrize("seed", range(4))
def test_no_order_breaks_a_voyage_or_puts_her_inland_and_undo_restores_it(gm, monkeypatch, seed):
    rng = random.Random(seed)
    monkeypatch.setattr(runner, "chance", rng.random)
    boat = default_catalogue().hulls["longboat"]
    ships = [ShipFactory(boats=(boat,), crew=Crew(10)), ShipFactory(hull="small-brig")]
    on_the_grid = Trip((200, 300), (270, 300, {"name": "Nassau"}), ships=ships)
    trip = to_panama(ships=ships) if seed % 2 else on_the_grid
    sea, voyage_id = trip.world.sea, trip.save(gm.campaign)
    first = saved(gm, voyage_id), ShipRow.all(gm.campaign)
    gm.get("voyages:voyage", voyage_id)
    for _ in range(STEPS):
        voyage = saved(gm, voyage_id)
        assert not (sea.coasts and sea.coasts.inland(voyage.true))
        if voyage.stage is Stage.ENDED:
            break
        name, ids, form = any_order(rng, voyage, sea)
        assert gm.post(f"voyages:{name}", voyage_id, *ids, **form).status_code in (200, 409, 422)
    while gm.steps.back:
        gm.undo()
    assert (saved(gm, voyage_id), ShipRow.all(gm.campaign)) == first
