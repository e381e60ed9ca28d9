"""From any state of a voyage, the first order offered leads to port or to the loss of the ship."""

import random
import re

import pytest
from msgspec.structs import replace

from engine.actions import runner
from shipyard.models import ShipRow
from shipyard.rules.crew import Crew
from tests.support.dice import seeded_roller
from tests.support.factories import (
    CharacterFactory,
    ShipFactory,
    default_catalogue,
    default_world,
    place,
)
from tests.support.routes import forms_in
from tests.support.staging import own_chart
from tests.voyages.support import Trip, any_order, saved
from voyages.models import VoyageRow
from voyages.rules import sailing, sea_room
from voyages.rules.orders import obey, orders
from voyages.rules.routes import legs, needs_bending
from voyages.rules.voyage import Halt, Loss, OnEncounter, Stage
from world.queries.gazetteer import gazetteer

MAX_PRESSES = 400
SEA = default_world().sea("caribbean")


def on_the_chart(voyage, sea):
    tracks = (point[:2] for point in (*voyage.track, *voyage.true_track))
    near = [(x, y, *sea.within((x, y))) for x, y in (voyage.true, voyage.reckoned, *tracks)]
    return all(abs(x - to_x) + abs(y - to_y) < 0.002 for x, y, to_x, to_y in near)


def sailed_out(trip, seed):
    """By the rules alone, which is quick enough for many passages. Returns the halts met."""
    roller, halts = seeded_roller(seed), []
    for _ in range(3000):
        assert on_the_chart(trip.voyage, trip.world.sea)
        if trip.voyage.stage is Stage.ENDED:
            return halts
        if trip.voyage.halt:
            halts.append(trip.voyage.halt)
            first = next(iter(orders(trip.voyage, trip.world.sea)))
            trip.voyage = obey(first, trip.voyage, trip.ships, trip.world, roller)
        else:
            trip.sail(roller=roller, on_encounter=OnEncounter.LOG)
    raise AssertionError(f"She never came in: {halts[-5:]} at {trip.voyage.true}")


def well_found(*route, **how):
    return Trip(*route, ships=[ShipFactory(provisions=10**7)], **how)


def test_every_passage_from_havana_finds_bermuda():
    missed = 0
    for seed in range(60):
        trip = well_found("Bermuda", start="Havana", chart="caribbean")
        trip.voyage = sea_room.cleared(trip.voyage, SEA)
        missed += Halt.NO_LAND in sailed_out(trip, seed)
        assert trip.voyage.ending == "Bermuda"
    assert missed >= 10


@pytest.mark.parametrize("chart", ["caribbean", "world"])
def test_any_passage_between_ports_ends_bent_or_straight(chart):
    sea, rng = default_world().sea(chart), random.Random(chart)
    for seed in range(40 if chart == "caribbean" else 8):
        start, end = rng.sample([port.name for port in sea.ports], 2)
        trip = well_found(end, start=start, chart=chart)
        pacific = chart == "caribbean" and "Acapulco" in (start, end)
        if seed % 2 and not pacific and needs_bending(trip.voyage, legs(trip.voyage, sea)[0], sea):
            trip.voyage = sea_room.cleared(trip.voyage, sea)
        sailed_out(trip, seed)
        assert trip.voyage.ending == end or (pacific and sea.port(trip.voyage.ending))


def first_form(page):
    """The first of the voyage's own forms that has a button to press, as the screen draws them."""
    helm = page.partition('class="stack beside"')[2]
    for html in re.findall(r'<form method="post".*?</form>', helm, re.DOTALL):
        if re.search(r"<button(?![^>]* disabled)", html):
            return forms_in(html)[0]
    raise AssertionError("Nothing is offered.")


def somewhere(gm, rng, waters):
    """A convoy that may be short of food and hands, after a GM has pressed anything at all."""
    boat = default_catalogue().hulls[rng.choice(["longboat", "rowboat"])]
    ships = [
        ShipFactory(
            boats=(boat,), crew=Crew(10), provisions=rng.choice([0, 60, 4000]), place="Home"
        ),
        ShipFactory(hull="small-brig", crew=Crew(2), provisions=rng.choice([0, 900])),
    ]
    if waters == "own":
        place(gm.campaign, *ships)
        gm.do("voyages:plan", ships=[s.id for s in ships], chart=own_chart(gm), prevailing=90)
        voyage_id = VoyageRow.all(gm.campaign)[0].id
        gm.do("voyages:add_port", voyage_id, port="Away")
        gm.do("voyages:weigh_anchor", voyage_id)
    elif waters == "grid":
        voyage_id = Trip((200, 300), (270, 300, {"name": "Nassau"}), ships=ships).save(gm.campaign)
    else:
        trip = Trip("Bermuda", start="Nassau", chart=waters, ships=ships)
        voyage_id = trip.save(gm.campaign)
    if rng.random() < 0.5:
        place(gm.campaign, CharacterFactory(ship=ships[0].id))
    chart = saved(gm, voyage_id).chart
    sea = gazetteer(gm.campaign).sea(chart)
    for _ in range(rng.randrange(3, 20)):
        if (voyage := saved(gm, voyage_id)).stage is Stage.ENDED:
            break
        name, ids, form = any_order(rng, voyage, sea)
        if name != "sail_on" or rng.random() < 0.3:
            gm.post(f"voyages:{name}", voyage_id, *ids, **form)
        while gm.pending_action:
            gm.answer(app_rolls=True)
    return voyage_id, sea


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("waters", ["caribbean", "own", "grid"])
def test_the_first_button_on_the_screen_always_leads_somewhere(gm, monkeypatch, waters, seed):
    rng = random.Random(f"{waters} {seed}")
    monkeypatch.setattr(runner, "chance", rng.random)
    voyage_id, sea = somewhere(gm, rng, waters)
    page = gm.get("voyages:voyage", voyage_id)
    for _ in range(MAX_PRESSES):
        voyage = saved(gm, voyage_id)
        assert on_the_chart(voyage, sea)
        if voyage.stage is Stage.ENDED:
            break
        form = first_form(page.text)
        if form.action.endswith("/sail/"):
            # The same as pressing it day after day.
            page = gm.do("voyages:sail_on", voyage_id, days=365, on_encounter="apply")
            continue
        headers = {"HX-Request": "true", "HX-Current-URL": gm.at}
        page = gm.client.post(form.action, form.values, headers=headers)
        assert page.status_code == 200, form.action
        if "HX-Redirect" in page:
            # A battle: she is let alone.
            gm.undo()
            page = gm.do("voyages:encounter", voyage_id, 0, verb="dismiss")
    assert voyage.stage is Stage.ENDED, sailing.HALTS.get(voyage.halt)
    afloat = ShipRow.all(gm.campaign, party__isnull=False, fate="")
    ports = {port.name for port in sea.ports} | {"Nassau", "her starting point"}
    assert voyage.ending in ports if afloat else voyage.loss is Loss.AT_SEA


def test_a_ship_with_no_route_left_makes_for_port():
    trip = well_found((80, 60), start="Nassau", chart="caribbean")
    trip.voyage = replace(trip.voyage, route=())
    assert sailed_out(trip, 1) == [Halt.NO_ROUTE]
    assert trip.voyage.ending == "Nassau"
