"""Port and purse, through the screens."""

import datetime
from decimal import Decimal

from msgspec.structs import replace

from campaigns.models import CharacterRow
from campaigns.rules.options import Currency
from shipyard.rules.crew import Crew
from shipyard.rules.ship import Lot
from tests.shipyard.helpers import chest, now, party
from tests.support.factories import CharacterFactory, ShipFactory, place


def test_repairs_cost_money_and_days_and_the_rest_comes_free(gm, brig):
    damage = {"hits_lost": 3, "masts_lost": 1, "save_lost": 2, "rigging_cut": True}
    place(gm.campaign, replace(brig, **damage))
    assert "All of it: $5,500 and 3 days" in gm.read("shipyard:port", brig.id)
    assert "only 3 Hits" in gm.refused("shipyard:repair", brig.id, hits=4)["hits"]
    gm.do("shipyard:repair", brig.id, hits=3, masts=1)
    assert now(gm, brig) == brig.after(3)
    assert chest(gm) == 94_500


def test_the_yard_waits_for_port(gm, brig):
    place(gm.campaign, replace(brig, hits_lost=1, voyage=brig.id))
    assert "at sea" in gm.refused("shipyard:repair", brig.id, hits=1)[""]


def test_time_in_port_moves_the_calendar_and_earns_wages_for_those_then_aboard(gm, brig):
    gm.do("shipyard:lie_in_port", brig.id, days=30)
    gm.do("shipyard:muster", brig.id, way="discharge", gunners=40)
    gm.do("shipyard:lie_in_port", brig.id, days=60)
    gm.do("shipyard:pay_wages", brig.id)
    assert now(gm, brig).date == datetime.date(1715, 5, 30)
    assert chest(gm) == 100_000 - 54 * 15 - 14 * 30
    assert "No wages" in gm.refused("shipyard:pay_wages", brig.id)[""]


def test_hiring_needs_berths_and_discharging_needs_people(gm, brig):
    assert (
        "2 berths short" in gm.refused("shipyard:muster", brig.id, way="hire", marines=2)["marines"]
    )
    assert (
        "only 0 marines"
        in gm.refused("shipyard:muster", brig.id, way="discharge", marines=1)["marines"]
    )


def test_stores_are_topped_up_at_the_tables_prices(gm, brig):
    gm.do("shipyard:buy_stores", brig.id, days=70, broadsides=75)
    ship = now(gm, brig)
    assert (ship.days_of_food(False), ship.broadsides_of_shot) == (70, 75)
    assert chest(gm) == 100_000 - 540 - 100


def test_cargo_is_bought_and_sold_at_a_typed_price(gm, brig):
    gm.do("shipyard:trade", brig.id, way="buy", name="Sugar", tons="20", price="$2,000")
    refusal = gm.refused("shipyard:trade", brig.id, way="sell", name="sugar", tons=21, price=1)
    assert "only 20 t of Sugar" in refusal["tons"]
    gm.set_options(currency=Currency.GOLD)
    gm.do("shipyard:trade", brig.id, way="sell", name="sugar", tons="12,5", price="1000")
    assert (now(gm, brig).cargo, chest(gm)) == ((Lot("Sugar", Decimal("7.5"), 750),), 101_000)
    assert "33,666.67 gp" in gm.read("shipyard:chest")


def test_a_ship_sells_for_half_less_repairs_and_her_flag_moves_on(gm, brig):
    consort = place(gm.campaign, ShipFactory())
    place(gm.campaign, replace(brig, hits_lost=2), CharacterFactory(ship=brig.id))
    gm.do("shipyard:make_flagship", brig.id)
    gm.do("shipyard:sell", brig.id)
    assert chest(gm) == 100_000 + (50_000 + 16_000) // 2 - 2000
    assert (now(gm, brig).fate, party(gm.viewer).flagship) == ("sold", consort.id)
    assert CharacterRow.all(gm.campaign)[0].ship is None
    assert "has been sold" in gm.refused("shipyard:sell", brig.id)[""]
    assert "Fair Wind" in gm.read("shipyard:fleet", gone="")


def test_the_remainder_of_a_share_out_stays_in_the_chest(gm, player):
    gm.do("shipyard:adjust_chest", way="in", dollars="1,000", purpose="Ransom")
    shares = {"share.0.name": "Hands", "share.0.heads": 7, "share.0.weight": 1}
    assert "$1 more than" in gm.refused("shipyard:divide_loot", dollars=1001, **shares)["dollars"]
    gm.do("shipyard:divide_loot", dollars=1000, **shares)
    assert chest(gm) == 6
    assert "Hands: 7 × $142" in player.read("journal")
    assert "Loot shared out 1 March 1715 -$994 $6 Ransom" in player.read("shipyard:chest")


def test_a_transfer_moves_people_guns_and_stores_within_the_takers_budgets(gm, brig):
    sloop = place(gm.campaign, ShipFactory(guns={}, name="Kestrel"))
    load = {"to": sloop.id, "gunners": 10, "gun.long-8.broadside": 4, "shot": 800}
    assert (
        "only 16"
        in gm.refused("shipyard:move", brig.id, **load | {"gun.long-8.broadside": 17})[
            "gun.long-8.broadside"
        ]
    )
    assert (
        "GE over"
        in gm.refused(
            "shipyard:move", brig.id, **load | {"to": place(gm.campaign, ShipFactory()).id}
        )[""]
    )
    gm.do("shipyard:move", brig.id, **load)
    ships = [now(gm, each) for each in (brig, sloop)]
    assert [(s.crew, s.fit.rating, s.shot) for s in ships] == [
        (Crew(14, 30), 12, 3200),
        (Crew(10, 10), 4, 4800),
    ]


def test_a_transfer_from_a_hidden_ship_does_not_name_her(gm, player, brig):
    secret = place(gm.campaign, ShipFactory(name="ZZSECRET", party=None))
    gm.do("shipyard:move", secret.id, to=brig.id, shot=80)
    assert "From elsewhere to Fair Wind: 80 lb of shot" in player.read("journal")


def test_untracked_stores_are_out_of_the_way(gm, brig):
    gm.set_options(track_stores=False)
    for page in ("ship", "refit", "port"):
        shown = gm.read(f"shipyard:{page}", brig.id).lower()
        assert "days of food" not in shown
        assert "of shot" not in shown
