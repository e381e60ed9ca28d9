"""W3: a second party, with its own chest, flagship and characters."""

import pytest

from battles.rules.muster import Signal
from campaigns.actions.parties import add_party
from campaigns.display.company import parties
from campaigns.models import CharacterRow
from campaigns.rules.party import FIRST_PARTY
from shipyard.models import DesignRow, ShipRow
from tests.battles.support import Fray, friend
from tests.shipyard.helpers import fields_of, now
from tests.support.factories import CharacterFactory, ShipFactory, place
from tests.support.routes import forms_in


@pytest.fixture
def brethren(gm, rich):
    party = add_party(gm.viewer, "The Brethren").result
    gm.do("shipyard:adjust_chest", party=party, dollars=80_000, purpose="Backers", way="in")
    return party


def chests(gm):
    return [party.chest for party in parties(gm.viewer).values()]


def test_a_table_with_one_party_is_never_asked_which(gm, player, brig):
    anne = place(gm.campaign, CharacterFactory())
    pages = [("campaign",), ("campaigns:company",), ("campaigns:character", anne.id)]
    pages += [("shipyard:port", brig.id), ("shipyard:chest",), ("battles:list",)]
    for page in pages:
        assert '<select name="party"' not in gm.get(*page).text
    assert "Chest: $100,000" in player.read("campaign")


def test_each_party_pays_for_its_own_ships_and_keeps_its_own_ledger(gm, player, brethren):
    gm.do("campaigns:make_character", name="Ours")
    gm.do("campaigns:make_character", name="Theirs", party=brethren)
    gm.do("shipyard:launch", **fields_of(ShipFactory(), name="Tern", owner=brethren))
    [tern], (first, second) = ShipRow.all(gm.campaign), parties(gm.viewer).values()
    assert (first.chest, first.flagship, second.flagship) == (100_000, None, tern.id)
    assert second.chest < 80_000
    assert [each.ship for each in CharacterRow.all(gm.campaign)] == [None, tern.id]
    assert "Launch Tern" in player.read("shipyard:chest", party=brethren)
    assert "Launch Tern" not in player.read("shipyard:chest")
    assert "from the chest of the Brethren" in player.read("journal")
    shared = gm.get("shipyard:chest", party=brethren).text
    assert 'value="Theirs"' in shared and 'value="Ours"' not in shared


def test_a_ship_passes_between_parties_and_takes_no_flag_or_character_with_her(gm, brig, brethren):
    anne = place(gm.campaign, CharacterFactory(ship=brig.id))
    gm.do("shipyard:make_flagship", brig.id)
    gm.do("shipyard:change_hands", brig.id, party=brethren)
    assert [party.flagship for party in parties(gm.viewer).values()] == [None, brig.id]
    assert CharacterRow.find(gm.campaign, anne.id).ship is None
    gm.do("shipyard:trade", brig.id, name="Rum", tons=1, price=300, way="buy")
    assert chests(gm) == [100_000, 79_700]


def test_a_prize_goes_to_her_captors_party(gm, brethren):
    fray = Fray(gm, ours=[friend(party=brethren)])
    fray.do("signal", fray.vixen.id, signal=Signal.STRIKE)
    fray.do("settle")
    gm.go_on()
    assert now(gm, fray.vixen).party == brethren
    assert [bool(party.flagship) for party in parties(gm.viewer).values()] == [False, True]


def test_one_partys_purchase_is_undone_without_the_others(gm, brig, brethren):
    theirs = place(gm.campaign, ShipFactory(party=brethren))
    for ship in (brig, theirs):
        gm.do("shipyard:trade", ship.id, name="Rum", tons=1, price=300, way="buy")
    gm.undo(brig.id)
    assert chests(gm) == [100_000, 79_700]


def test_a_design_remembers_its_party_and_outlives_it(gm):
    party = add_party(gm.viewer, "The Brethren").result
    gm.do("shipyard:save_design", **fields_of(ShipFactory(), name="Ours", owner=party))
    [design] = DesignRow.all(gm.campaign)

    def owner():
        forms = forms_in(gm.get("shipyard:design", design.id).text)
        return next(form.values["owner"] for form in forms if "owner" in form.values)

    assert owner() == str(party)
    gm.undo()
    assert owner() == "party"


def test_parties_are_named_and_joined(gm, brethren):
    anne = place(gm.campaign, CharacterFactory(name="Anne"))
    assert "already" in gm.refused("campaigns:add_party", name="the  brethren")["name"]
    gm.do("campaigns:rename_party", FIRST_PARTY, name="The King's Men")
    gm.do("campaigns:join_party", anne.id, party=brethren)
    assert "The King's Men: $100,000" in gm.read("campaign")
    assert "Anne joins the Brethren" in gm.read("journal", about=anne.id)


def test_wages_that_are_owed_follow_a_ship_to_another_party(gm, brig, brethren):
    gm.do("shipyard:lie_in_port", brig.id, days=30)
    gm.do("shipyard:change_hands", brig.id, party=brethren)
    assert now(gm, brig).unpaid == 30 * brig.crew.hands
