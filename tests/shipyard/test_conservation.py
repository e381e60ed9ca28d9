"""Whatever a GM does without an override, budgets hold and nothing is made or lost."""

from collections import Counter
from contextlib import suppress
from decimal import Decimal

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import asdict, replace

from campaigns.rules.party import FIRST_PARTY, Posting, Share
from engine import history
from engine.core.state import Refusal
from shipyard.actions import chest as purse
from shipyard.actions import fleet, port, yard
from shipyard.models import ShipRow
from shipyard.rules.budgets import overloads
from shipyard.rules.crew import Crew
from shipyard.rules.plans import Plan
from shipyard.rules.port import divide
from shipyard.rules.ship import Lot
from shipyard.rules.transfers import Load, transfer
from tests.shipyard.helpers import chest
from tests.support.factories import EXAMPLE_GUNS, ShipFactory, default_catalogue

few = st.integers(0, 8)
tons = st.decimals("0.01", 40, places=2)
crews = st.builds(Crew, few, few, few, few)
guns = st.dictionaries(st.sampled_from(list(EXAMPLE_GUNS)), st.integers(1, 4), max_size=2)
plans = st.builds(
    Plan,
    hull=st.sampled_from(["tiny-sloop", "small-sloop", "medium-sloop"]),
    guns=guns,
    berths=st.integers(10, 60),
    modifications=st.lists(st.sampled_from(["cramped", "deep-hold", "extra-bunks"])).map(tuple),
    crew=crews,
    provisions=st.integers(0, 4000).map(Decimal),
    shot=st.integers(0, 9000),
)
loads = st.builds(
    Load,
    crew=crews,
    provisions=st.integers(0, 500).map(Decimal),
    shot=st.integers(0, 900),
    guns=guns,
    boats=st.dictionaries(st.just("longboat"), st.integers(1, 2)),
    cargo=st.dictionaries(st.just("Rum"), tons),
)
orders = st.one_of(
    st.tuples(st.just(yard.refit), plans),
    st.tuples(st.just(port.buy_stores), st.integers(0, 900), st.integers(0, 900)),
    st.tuples(st.just(port.muster), crews, st.booleans()),
    st.tuples(st.just(port.trade), st.just("Rum"), tons, st.integers(0, 40_000), st.booleans()),
    st.tuples(st.just(fleet.move), loads),
)


def holdings(*ships):
    held = Counter()
    for ship in ships:
        held.update(asdict(ship.crew) | {"food": ship.provisions, "shot": ship.shot})
        held.update({each.key: each.count for each in ship.fit.batteries})
        held.update({lot.name: lot.tons for lot in ship.cargo})
        held.update(boat.key for boat in ship.boats)
    return held


@settings(max_examples=25)
@given(st.lists(plans, min_size=2, max_size=3), st.lists(st.tuples(few, orders), max_size=8))
def test_no_run_of_accepted_orders_breaks_a_budget_or_the_ledger(gm, rich, designs, steps):
    with transaction.atomic():
        ids = [yard.launch(gm.viewer, Plan(hull="tiny-sloop", berths=30), "", FIRST_PARTY).result]
        for plan in designs:
            with suppress(Refusal):
                ids.append(yard.launch(gm.viewer, plan, "", FIRST_PARTY).result)
        for pick, (order, *arguments) in steps:
            if order is fleet.move:
                arguments.insert(0, ids[(pick + 1) % len(ids)])
            with suppress(Refusal):
                order(gm.viewer, ids[pick % len(ids)], *arguments)
        for ship in ShipRow.all(gm.campaign):
            assert overloads(ship, gm.campaign.options) == {}
        ledger = history.paragraphs(history.events(gm.viewer, kind=purse.LEDGER))
        balance = 0
        for posting in (each.data(Posting) for each in ledger):
            balance += posting.dollars
            assert balance == posting.balance >= 0
        assert balance == chest(gm)
        transaction.set_rollback(True)


@given(loads)
def test_a_transfer_conserves_people_and_tons(load):
    boats = (default_catalogue().hulls["longboat"],) * 2
    giver = ShipFactory(guns=dict.fromkeys(EXAMPLE_GUNS, 4), crew=Crew(8, 8, 8, 8), boats=boats)
    giver, taker = replace(giver, cargo=(Lot("Rum", Decimal(40)),)), ShipFactory()
    lighter, heavier, _ = transfer(giver, taker, load)
    assert holdings(lighter, heavier) == holdings(giver, taker)
    assert heavier.crew == taker.crew + load.crew


@given(
    st.integers(0, 10**9),
    st.lists(st.builds(Share, st.just(""), st.integers(1, 300), tons), min_size=1, max_size=8),
)
def test_shares_never_overpay_and_leave_less_than_a_dollar_a_head(dollars, shares):
    each = divide(dollars, shares)
    paid = sum(share.heads * taken for share, taken in zip(shares, each, strict=True))
    assert 0 <= dollars - paid < sum(share.heads for share in shares)


@given(crews, st.integers(0, 40))
def test_losses_spread_over_the_hands_and_never_exceed_them(crew, wanted):
    lost = crew.share(wanted)
    assert (lost.hands, lost.passengers) == (min(wanted, crew.hands), 0)
    for role in ("sailors", "gunners", "marines"):
        fair = getattr(crew, role) * lost.hands / (crew.hands or 1)
        assert getattr(lost, role) == pytest.approx(fair, abs=0.999)
