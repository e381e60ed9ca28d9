"""Ships that leave the party, are copied or belong to someone else."""

from uuid import uuid4

import pytest

from campaigns.rules.party import Party
from shipyard.actions.chest import adjust_chest
from shipyard.actions.designs import save_design
from shipyard.models import HullRow, MotionRow, ProposalRow, ShipRow
from shipyard.rules.plans import Plan
from shipyard.rules.ship import Sight
from tests.shipyard.helpers import fields_of, party
from tests.support.factories import ShipFactory, place
from tests.support.house import add_row, change_row
from tests.support.staging import launch
from tests.support.trade import aboard, move_to, now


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


def test_a_proposal_lapses_with_its_ship_though_life_aboard_is_off(gm, player, trader):
    aboard(player, trader)
    player.do("shipyard:propose_stores", trader.id, days=200, broadsides=0)
    gm.set_options(life_aboard=False)
    gm.do("shipyard:strike_off", trader.id)
    assert MotionRow.all(gm.campaign) == []


def test_a_player_proposes_no_refit_of_another_partys_ship(gm, player, trader):
    rivals = place(gm.campaign, Party(uuid4(), "Rivals"))
    theirs = place(gm.campaign, ShipFactory(party=rivals.id))
    aboard(player, trader)
    refusal = player.refused("shipyard:propose", theirs.id, **fields_of(theirs, berths=66))
    assert "another party's" in refusal[""]


def test_a_shared_design_names_no_secret_part_to_a_player(gm, player):
    add_row(gm, "cannon", "long-8", name="Kraken", secret="on")
    plan = Plan(hull="small-brig", guns={"kraken.bow": 1})
    design = save_design(gm.viewer, "Open", plan, True).result
    assert "Kraken" in gm.read("shipyard:design", design)
    page = player.get("shipyard:design", design).text
    assert "left out" in page and "kraken" not in page.lower()


def test_the_designer_warns_that_a_port_has_too_few_hands(gm, trader):
    move_to(gm, trader, "Nassau")
    fields = fields_of(now(gm, trader), marines=40, berths=60)
    assert "Nassau has 8 hands for hire" in gm.read("shipyard:draft", **fields, ship=trader.id)


@pytest.mark.parametrize("page", ["ship", "port", "refit", "transfer", "correction"])
def test_each_of_her_pages_says_that_she_is_the_flagship(gm, page):
    ship = launch(gm)
    assert "flagship</span>" in gm.get(f"shipyard:{page}", ship).text


def test_the_chandler_gives_a_price_that_is_not_whole(gm, trader):
    change_row(gm, "prices", "provisions", amount="7.5")
    assert "Provisions are $7.5 a ton" in gm.read("shipyard:port", trader.id)
