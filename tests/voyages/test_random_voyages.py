"""Seeded voyages in which the GM presses anything at all."""

import random

import pytest

from campaigns.journal import door
from shipyard.models import ShipRow
from shipyard.rules.crew import Crew
from tests.support.factories import ShipFactory, default_catalogue
from tests.voyages.support import Trip, saved, to_panama
from voyages.rules.orders import orders as offered_orders
from voyages.rules.voyage import Stage

STEPS = 70


def any_order(rng, voyage, sea):
    """A command, its ids after the voyage's, and its form."""
    ship = rng.choice(voyage.convoy).ship
    heading, miles = rng.randrange(360), rng.choice([3, 40, 300])
    if voyage.encounters and rng.random() < 0.8:
        return "encounter", [0], {"verb": rng.choice(["apply", "apply", "reveal", "reroll"])}
    if (orders := offered_orders(voyage, sea)) and rng.random() < 0.5:
        return "order", [], {"order": rng.choice(list(orders))}
    usual = [
        ("sail", [], {"hours": rng.choice([1, 7, 24])}),
        ("sail_on", [], {"days": 4, "on_encounter": rng.choice(["stop", "apply"])}),
    ]
    rare = [
        ("steer", [], {"heading": heading, "miles": miles}),
        ("navigate", [], {}),
        ("sight_land", [], {"charted": rng.choice(["on", ""]), "destination": "on"}),
        ("mark_leg", [1], {"coastal": rng.choice(["on", ""]), "uncharted": rng.choice(["on", ""])}),
        ("drop_point", [1], {}),
        ("move_point", [], {"place": 1, "x": voyage.reckoned[0] + 1, "y": voyage.reckoned[1]}),
        ("add_port", [], {"port": rng.choice(["Panama", "Cartagena", "Port Royal"])}),
        ("correct", [], {"error": rng.randint(-40, 40)}),
        ("correct", [], {"reckoned_heading": heading, "reckoned_miles": miles}),
        ("correct", [], {"true_heading": heading, "true_miles": miles}),
        ("rations", [], {"half": rng.choice(["yes", ""])}),
        ("abandon", [ship], {"people": "boats"}),
    ]
    return rng.choice(usual if rng.random() < 0.55 else rare)


@pytest.mark.parametrize("seed", range(4))
def test_no_order_breaks_a_voyage_or_puts_her_inland_and_undo_restores_it(gm, monkeypatch, seed):
    rng = random.Random(seed)
    monkeypatch.setattr(door, "chance", rng.random)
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
