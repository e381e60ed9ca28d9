"""Ships that leave the party, are copied or belong to someone else."""

from shipyard.actions.chest import adjust_chest
from shipyard.display.chest import party
from shipyard.models import HullRow, ProposalRow, ShipRow
from shipyard.rules.ship import Sight
from tests.shipyard.helpers import fields_of
from tests.support.factories import ShipFactory, place


def test_an_enemys_whereabouts_stay_secret_when_her_figures_are_known(gm, player):
    heron = place(gm.campaign, ShipFactory(party=None, sight=Sight.KNOWN))
    gm.do("shipyard:correct", heron.id, name=heron.name, place="Skull Cove", hits=2)
    assert "Skull Cove" in gm.read("journal")
    assert "hits from 7 to 2" in player.read("journal")
    assert "Skull Cove" not in player.read("journal")


def test_a_party_in_debt_can_sell_a_ship_that_pays_her_own_wages(gm):
    ship = place(gm.campaign, ShipFactory(unpaid=300))
    adjust_chest(gm.viewer, -50_000, "A ransom", "On credit")
    assert "price" in gm.refused("shipyard:sell", ship.id, price=149)
    gm.do("shipyard:sell", ship.id, price=1000)
    assert party(gm.viewer).chest == -50_000 + 1000 - 150


def test_a_proposed_refit_lapses_when_the_party_loses_the_ship(gm, player):
    ship = place(gm.campaign, ShipFactory())
    player.do("shipyard:propose", ship.id, **fields_of(ship, berths=66))
    gm.do("shipyard:change_hands", ship.id)
    assert ProposalRow.all(gm.campaign) == []
    gm.undo()
    assert len(ProposalRow.all(gm.campaign)) == 1


def test_a_copys_name_fits_its_field(gm):
    gm.do("shipyard:copy", place(gm.campaign, ShipFactory(name="x" * 80)).id, copies=2)
    assert [ship.name[74:] for ship in ShipRow.all(gm.campaign)[1:]] == ["x 2", "x 3"]


def test_copies_count_toward_the_most_ships(gm, monkeypatch):
    monkeypatch.setattr("shipyard.actions.common.MAX_SHIPS", 3)
    ship = place(gm.campaign, ShipFactory())
    assert "3 ships afloat at most" in gm.refused("shipyard:copy", ship.id, copies=3)[""]


def test_a_ship_with_a_retired_hull_can_still_be_drafted(gm):
    ship = place(gm.campaign, ShipFactory())
    HullRow.objects.filter(key=ship.fit.hull.key).update(retired=True)
    assert gm.get("shipyard:draft", ship=ship.id, helper="hull").status_code == 200
