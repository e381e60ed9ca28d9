"""Every state offers a step that makes progress, and every action is seen to happen."""

from decimal import Decimal

import pytest
from msgspec.structs import replace

from campaigns.models import CharacterRow
from shipyard.models import ProposalRow, ShipRow
from shipyard.rules.budgets import overloads
from shipyard.rules.crew import Crew
from shipyard.rules.loadouts import outfit
from tests.battles.support import Fray, friend, hand
from tests.shipyard.helpers import fields_of
from tests.support.cast import gist
from tests.support.factories import (
    CharacterFactory,
    ShipFactory,
    default_catalogue,
    default_loadouts,
    place,
)
from tests.support.remote import eventually
from tests.voyages.support import Trip, saved, saved_ship
from voyages.models import VoyageRow
from voyages.rules import sea_room
from voyages.rules.voyage import Halt, OnEncounter, SailOn, Stage

QUIETLY = {"days": 60, "on_encounter": "log"}
WELL_FED = {"provisions": Decimal(20_000)}


@pytest.fixture
def missed(gm):
    """Her reckoning puts her at Bermuda, and she is 80 miles from it."""
    trip = Trip("Bermuda", start="Havana", chart="caribbean", ships=[ShipFactory(**WELL_FED)])
    port = trip.world.sea.port("Bermuda").point
    true = trip.world.sea.surface.ahead(port, 135, 80)
    trip.change(reckoned=port, true=true, halt=Halt.NO_LAND)
    return trip.save(gm.campaign)


def test_a_missed_landfall_offers_a_search_and_the_way_back(gm, missed):
    assert "Search for land Stand on for 100 miles Turn back to Havana" in gm.read(
        "voyages:voyage", missed
    )
    gm.do("voyages:order", missed, order="back")
    assert (saved(gm, missed).destination, saved(gm, missed).halt) == ("Havana", Halt.NONE)


@pytest.mark.parametrize(
    ("command", "form"),
    [("add_port", {"port": "bermuda"}), ("steer", {"heading": "NW", "miles": 30})],
)
def test_after_a_miss_she_steers_as_she_is_told_and_does_not_halt_again(gm, missed, command, form):
    gm.do(f"voyages:{command}", missed, **form)
    for _ in range(40):
        if saved(gm, missed).stage is Stage.AT_SEA:
            gm.do("voyages:sail_on", missed, **QUIETLY)
    assert saved(gm, missed).ending == "Bermuda"


@pytest.fixture
def derelict(gm):
    empty = ShipFactory(name="Wraith", crew=Crew(), provisions=Decimal(0))
    return Trip((0, 1000), ships=[ShipFactory(), empty]).save(gm.campaign), empty


def test_hands_can_be_sent_to_a_consort_with_none(gm, derelict):
    voyage, empty = derelict
    page = gm.read("voyages:voyage", voyage)
    assert "Send hands across to Wraith" in page and "Abandon" in page
    gm.do("voyages:send_hands", voyage, empty.id)
    manned = saved_ship(gm, empty)
    assert (manned.crew, manned.provisions) == (Crew(sailors=10), 600)
    assert "Short of sailors" not in gm.read("voyages:voyage", voyage)
    gm.do("voyages:sail", voyage)


def test_a_consort_with_no_hands_can_be_abandoned(gm, derelict):
    voyage, empty = derelict
    gm.do("voyages:abandon", voyage, empty.id)
    gm.do("voyages:sail", voyage)
    assert len(saved(gm, voyage).convoy) == 1


def test_too_little_food_is_said_beside_weigh_anchor_with_a_way_to_buy(gm, rich):
    ship = place(gm.campaign, ShipFactory(provisions=Decimal(180)))
    gm.do("voyages:plan", ships=ship.id, chart="grid", prevailing=90, shift=0, strength=3)
    [voyage] = VoyageRow.all(gm.campaign)
    gm.do("voyages:add_legs", voyage.id, legs="W 3000")
    assert gm.url("voyages:food", voyage.id) in gm.get("voyages:voyage", voyage.id).text
    eventually(lambda: "hx-get" not in gm.get("voyages:food", voyage.id).text)
    warning = gm.read("voyages:food", voyage.id)
    assert f"{ship.name} has food for 3 days, and the passage is likely to take" in warning
    safe = warning.split(" days of food would be safe. Buy stores")[0].split()[-1]
    assert int(safe) > 10
    port = gm.get("shipyard:port", ship.id, days=safe, voyage=voyage.id).text
    assert f'value="{safe}"' in port and gm.url("voyages:voyage", voyage.id) in port


def test_sail_on_passes_the_apps_own_pins_and_keeps_its_settings(gm):
    trip = Trip("Port Royal", start="Nassau", chart="caribbean", ships=[ShipFactory(**WELL_FED)])
    trip.voyage = sea_room.cleared(trip.voyage, trip.world.sea)
    assert len(trip.voyage.route) > 1
    voyage = trip.save(gm.campaign)
    for _ in range(10):
        if (now := saved(gm, voyage)).stage is Stage.AT_SEA and not now.halt:
            assert "waypoint" not in gist(gm.do("voyages:sail_on", voyage, **QUIETLY))
    assert len(saved(gm, voyage).route) < len(trip.voyage.route)
    assert saved(gm, voyage).sail_on == SailOn(60, OnEncounter.LOG)
    assert "waypoint" not in gm.read("voyages:log", voyage)


def test_prisoners_sheets_say_where_they_are_and_setup_brings_them_aboard(gm, player):
    fray = Fray(gm, pcs=[hand(player=player.member.uid)])
    [anne] = fray.pcs
    fray.do("signal", fray.petrel.id, signal="strikes her colours")
    fray.do("settle")
    where = "Aboard Petrel, which is not the party's"
    assert where in player.read("campaigns:character", anne.id)
    assert f"Anne. {where}" in gm.read("battles:list")
    second = Fray(gm, ours=[friend(name="Tern")], bring=anne.id)
    assert CharacterRow.find(gm.campaign, anne.id).ship == second.petrel.id
    assert "At the Helm" in second.read(player)


def test_survivors_take_to_a_boat_only_if_she_has_one(gm):
    fray = Fray(gm, ours=[friend(hits_lost=7)])
    fray.do("end")
    assert 'value="boats"' not in gm.get("battles:battle", fray.id).text
    fate = {"listed": fray.petrel.id, f"fate-{fray.petrel.id}": "boats"}
    assert "cannot become" in fray.refused("settle", **fate)


def test_a_ready_made_ship_carries_a_boat_where_one_fits(gm):
    catalogue, options = default_catalogue(), gm.viewer.options
    for key in ("medium-sloop", "small-brig", "medium-galleon"):
        for loadout in default_loadouts().values():
            ship = outfit(catalogue.hulls[key], loadout, catalogue, options)
            assert (len(ship.boats), overloads(ship, options)) == (1, {}), (key, loadout.key)


def test_a_roll_and_a_saved_sheet_come_back_with_their_result(gm, player):
    anne = place(gm.campaign, CharacterFactory(name="Anne", player=player.member.uid))
    assert "Anne's Boating" in gist(player.do("campaigns:roll_character", anne.id, what="boating"))
    edit = player.do("campaigns:edit_character", anne.id, name="Anne", navigation=0)
    assert "Navigation from d6 to d4-2" in gist(edit)


@pytest.mark.parametrize(("command", "news"), [("approve", "approves"), ("decline", "declines")])
def test_a_proposal_and_its_answer_are_told_to_both(gm, player, brig, command, news):
    player.do("shipyard:propose", brig.id, **fields_of(brig, berths=46))
    assert "Your proposal is with the GM" in player.read("shipyard:ship", brig.id)
    gm.do(f"shipyard:{command}", ProposalRow.all(gm.campaign)[0].id)
    assert 'class="notice' in gm.get("shipyard:fleet").text
    assert f"The GM {news} your" in player.read("campaigns:company")


def test_an_approval_that_is_undone_is_not_told(gm, player, brig):
    player.do("shipyard:propose", brig.id, **fields_of(brig, berths=46))
    gm.do("shipyard:approve", ProposalRow.all(gm.campaign)[0].id)
    gm.undo()
    assert "The GM approves" not in player.read("campaigns:company")


def test_a_transfer_is_told_on_the_page_that_it_leads_to(gm, brig):
    sloop = place(gm.campaign, ShipFactory(name="Kestrel"))
    gm.do("shipyard:move", brig.id, to=sloop.id, shot=80)
    assert "From Fair Wind to Kestrel: 80 lb of shot" in gm.read("campaigns:company")


def test_a_sold_ships_forms_give_way_to_her_sheet(gm, brig):
    place(gm.campaign, replace(brig, fate="sold"))
    for page in ("port", "refit", "transfer", "correction"):
        assert gm.read(f"shipyard:{page}", brig.id) == gm.read("shipyard:ship", brig.id)
    assert ShipRow.find(gm.campaign, brig.id).fate == "sold"
