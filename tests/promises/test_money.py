"""Under Full campaign, no dollar or ton comes or goes but by a door that the step has opened."""

import random
from collections import Counter
from decimal import Decimal

import pytest
from msgspec.structs import replace

from battles.models import BattleRow
from campaigns.actions.parties import add_party
from campaigns.models import CharacterRow, PartyRow
from campaigns.rules.party import Posting, share_key
from engine import history
from engine.core.names import fold
from shipyard.actions import chest as chests
from shipyard.models import MotionRow, ShipRow
from shipyard.rules.ship import Lot
from tests.battles.support import foe
from tests.support.factories import place
from tests.support.trade import MERCHANT, aboard, move_to, quay, terms
from tests.world.support import in_port, now

MONEY = "dollars"
GOODS = ("rum", "sugar", "cloth")


def holdings(gm):
    """Chests, purses and coin; and the tons in every hold."""
    campaign = gm.campaign
    ships = ShipRow.all(campaign, fate="")
    held = Counter({MONEY: sum(ship.coin for ship in ships)})
    held[MONEY] += sum(party.chest for party in PartyRow.all(campaign))
    held[MONEY] += sum(each.purse for each in CharacterRow.all(campaign))
    for lot in (lot for ship in ships for lot in ship.cargo):
        assert lot.tons > 0 and lot.cost >= 0
        held[fold(lot.name)] += lot.tons
    return held


def steps(gm, player, rng, ships, people):
    """Each is who presses what, its ids and form, and what it should bring into play."""
    ship, other = rng.sample(ships, 2)
    who, good, dollars = rng.choice(people), rng.choice(GOODS), rng.randint(1, 300)
    tons, anyone = Decimal(rng.choice(["0.25", "1", "9", "40"])), rng.choice([gm, player])
    stall = quay(gm, ship).stalls[good]
    bought, sold = (
        {good: tons, MONEY: -stall.cost(tons)},
        {good: -tons, MONEY: stall.proceeds(tons)},
    )
    yield anyone, "shipyard:deal", [ship.id], terms(gm, ship, good, tons, "buy"), bought
    yield anyone, "shipyard:deal", [ship.id], terms(gm, ship, good, tons, "sell"), sold
    yield gm, "shipyard:move", [ship.id], {"to": other.id, f"cargo.{good}": tons}, {}
    for way, gain in (("spend", -dollars), ("gain", dollars), ("to-chest", 0), ("from-chest", 0)):
        yield (
            anyone,
            "shipyard:use_purse",
            [who.id],
            {"way": way, "dollars": dollars},
            {MONEY: gain},
        )
    # Of 17 shares the hands take 14, which leave play.
    rows = {share_key(people[0]): (1, 2), share_key(people[1]): (1, 1), share_key(ship): (14, 1)}
    form = {
        f"share.{key}.{n}": v
        for key, it in rows.items()
        for n, v in zip(("heads", "weight"), it, strict=True)
    }
    yield (
        gm,
        "shipyard:divide_loot",
        [],
        form | {"dollars": dollars},
        {MONEY: -14 * (dollars // 17)},
    )
    yield player, "shipyard:propose_deal", [ship.id], terms(gm, ship, good, tons, "buy"), {}
    haggler = {"place": quay(gm, ship).place.id, "character": who.id}
    yield player, "shipyard:haggle", [ship.id], haggler, {}
    for motion in MotionRow.all(gm.campaign, ship=ship.id)[:1]:
        [(key, asked)] = motion.goods.items()
        cost = quay(gm, ship).stalls[key].cost(asked)
        yield gm, "shipyard:carry_purchase", [motion.id], {}, {key: asked, MONEY: -cost}


def a_prize(gm, rng, ship):
    """A step that plunders one, which has just struck."""
    prey = foe(hull="small-brig", cargo=(Lot("RUM", Decimal(50)),), coin=700)
    place(gm.campaign, prey := replace(prey, location=now(gm, ship).location))
    gm.do("battles:start", ours=[ship.id], ships=[prey.id])
    gm.go_on()
    battle = BattleRow.all(gm.campaign)[-1]
    gm.do("battles:signal", battle.id, prey.id, signal="strikes her colours")
    fate, start = rng.choice(["keep", f"prize:{ship.id}"]), f"take-{prey.id}."
    form = {"listed": [prey.id], f"fate-{prey.id}": fate, f"{start}taker": ship.id}
    form |= {f"{start}cargo.RUM": rng.randint(0, 3), f"{start}coin": rng.choice(["on", ""])}
    return gm, "battles:settle", [battle.id], form, {}


@pytest.mark.parametrize("seed", range(3))
def test_money_and_goods_are_conserved_across_chests_purses_and_holds(gm, player, trader, seed):
    rng, done = random.Random(seed), set()
    gm.set_options(players_act=True)
    rivals = add_party(gm.viewer, "The Brethren").result
    chests.adjust_chest(gm.viewer, 900, "Their all", party=rivals)
    ships = [
        trader,
        *(in_port(gm, "Port Royal", **MERCHANT, party=p) for p in (trader.party, rivals)),
    ]
    people = [
        aboard(player, trader),
        aboard(player, trader),
        aboard(player, ships[2], party=rivals),
    ]
    for turn in range(110):
        if turn % 40 == 39:
            for ship in ships:
                move_to(gm, ship, ("Havana", "Bridgetown")[turn // 40 % 2])
        step = a_prize(gm, rng, trader) if turn % 30 == 9 else None
        person, name, ids, form, brings = step or rng.choice(
            [*steps(gm, player, rng, ships, people)]
        )
        before = holdings(gm)
        taken = person.post(name, *ids, **form).status_code == 200
        gm.go_on()
        expected = before.copy()
        expected.update(brings if taken else {})
        assert +holdings(gm) == +expected and (taken or not step), (turn, name)
        if taken and rng.random() < 0.2:
            gm.undo()
            assert holdings(gm) == before, (turn, name)
            gm.redo()
        done |= {name} if taken else set()
    assert len(done) == 8
    for party in PartyRow.all(gm.campaign):
        lines = history.paragraphs(history.events(gm.viewer, subject=party.id, kind=chests.LEDGER))
        assert sum(each.data(Posting).dollars for each in lines) == party.chest >= 0
