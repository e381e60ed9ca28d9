"""Goods, people and words go only when someone meant them to."""

import html
import json
import re
from decimal import Decimal

import pytest
from msgspec.structs import replace

from engine.models import Event
from shipyard.models import ProposalRow
from shipyard.rules.crew import Crew
from shipyard.rules.ship import Lot, Sight
from tests.shipyard.helpers import chest, fields_of, now
from tests.support.dice import seeded_roller
from tests.support.factories import ShipFactory, place
from tests.support.staging import answer_all
from tests.voyages.support import Trip, encounter
from voyages.rules.voyage import OnEncounter

SUGAR = (Lot("Sugar", Decimal(62)),)


def buy(gm, ship, name, tons):
    gm.do("shipyard:trade", ship.id, way="buy", name=name, tons=tons, price=1)


def held(gm, ship):
    return {lot.name: lot.tons for lot in now(gm, ship).cargo}


def test_salvage_joins_the_lot_of_that_name_in_any_case(gm, rich):
    ship = ShipFactory(cargo=(Lot("salvage", Decimal(20)),))
    trip = Trip((0, 1000), ships=[ship])
    trip.sail(roller=seeded_roller(), on_encounter=OnEncounter.LOG)
    [wreck] = [
        row
        for row in trip.world.encounters.usual.rows
        if any(effect.word == "salvage" for effect in row.effects)
    ]
    trip.change(encounters=(encounter(wreck.title),))
    voyage = trip.save(gm.campaign)
    gm.set_options(ask_dice=True)
    gm.do("voyages:encounter", voyage, 0, verb="apply")
    gm.answer(3)
    answer_all(gm)
    buy(gm, ship, "Rum", 1)
    assert held(gm, ship) == {"salvage": 23, "Rum": 1}


def test_a_proposed_lot_joins_one_that_was_bought_meanwhile(gm, player, brig):
    rum = {"lot.new1.name": "rum", "lot.new1.tons": 2}
    player.do("shipyard:propose", brig.id, **fields_of(brig) | rum)
    buy(gm, brig, "Rum", 20)
    gm.do("shipyard:approve", ProposalRow.all(gm.campaign)[0].id)
    buy(gm, brig, "Sugar", 1)
    assert held(gm, brig) == {"Rum": 22, "Sugar": 1}


def test_twin_lots_that_an_earlier_version_left_are_added_together(gm, brig):
    place(gm.campaign, replace(brig, cargo=(Lot("Rum", Decimal(20)), Lot("rum", Decimal(2)))))
    buy(gm, brig, "RUM", 1)
    assert held(gm, brig) == {"Rum": 23}


def test_a_ships_cargo_is_sold_with_her_only_on_purpose(gm, brig):
    place(gm.campaign, replace(brig, cargo=SUGAR))
    assert "She carries 62 t of Sugar" in gm.refused("shipyard:sell", brig.id)["with_cargo"]
    gm.do("shipyard:sell", brig.id, with_cargo="on")
    assert "62 t of Sugar" in gm.read("journal")


@pytest.mark.parametrize(("purse", "gain"), [("chest", 5000), ("own", 0)])
def test_a_sale_from_anothers_ship_says_whose_money_it_is(gm, purse, gain):
    ship = place(gm.campaign, ShipFactory(party=None, sight=Sight.KNOWN, cargo=SUGAR))
    sale = {"way": "sell", "name": "sugar", "tons": 62, "price": "$5,000"}
    assert "Whose money is it?" in gm.read("shipyard:port", ship.id)
    assert "whose money" in gm.refused("shipyard:trade", ship.id, **sale)["purse"]
    gm.do("shipyard:trade", ship.id, **sale, purse=purse)
    assert (chest(gm), held(gm, ship)) == (gain, {})


@pytest.mark.parametrize(
    ("helper", "field", "least", "more"),
    [
        ("gunners", "gunners", 57, None),
        ("provisions", "provisions", 9000, {"days": 200}),
        ("shot", "shot", 9000, {"broadsides": 200}),
    ],
)
def test_a_refits_helpers_only_top_up(gm, brig, helper, field, least, more):
    stocked = replace(brig, crew=Crew(14, 57), provisions=Decimal(9000), shot=9000)
    place(gm.campaign, stocked)

    def after(**asked):
        query = (
            fields_of(stocked, helper=helper, days=30, broadsides=20) | asked | {"ship": brig.id}
        )
        reply = gm.client.get(gm.url("shipyard:draft"), query).text
        return int(json.loads(html.unescape(re.search(r"data-values=.(.*?).>", reply)[1]))[field])

    assert after() == least
    assert after(**more or {"gun.long-8.broadside": 30}) > least


def test_a_note_keeps_its_lines(gm, player):
    gm.do("campaigns:note", text="Rum & sugar\r\n\r\n  Two casks  short\r\n")
    assert "Rum &amp; sugar\n\nTwo casks short<" in player.get("journal").text
    assert Event.objects.count() == 1


@pytest.mark.parametrize(
    ("command", "form"),
    [
        ("trade", {"name": "Rum", "tons": 1, "price": 1}),
        ("muster", {"sailors": 1}),
        ("adjust_chest", {"dollars": 1, "purpose": "Rum"}),
    ],
)
def test_enter_does_not_choose_between_opposites(gm, brig, command, form):
    ids = () if command == "adjust_chest" else (brig.id,)
    assert "Choose “" in gm.refused(f"shipyard:{command}", *ids, **form)["way"]
