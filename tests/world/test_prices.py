"""T1 and T2, as plain rules."""

import datetime
import random
from decimal import Decimal
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from campaigns.rules.calendar import later
from tests.support.factories import default_tariff, default_world
from tests.world.support import MARCH
from world.queries.markets import repute_in
from world.rules.charts import EARTH
from world.rules.markets import (
    Role,
    Ruling,
    RulingKind,
    Seen,
    by_repute,
    haggled,
    likely_bid,
    on_the_day,
    untouched,
)
from world.rules.places import Size
from world.rules.runs import best_venture
from world.rules.sources import with_likely_trade

TARIFF = default_tariff()
RATES = TARIFF.rates
PORTS = sorted(default_world().places.values(), key=lambda place: place.name)
TONS = st.decimals(Decimal("0.01"), 40, places=2)


def port(name):
    return default_world().place(EARTH, name)


def repute(name):
    return repute_in(default_world(), TARIFF, port(name))


def prices(name, market=None, date=MARCH, secret=1):
    return on_the_day(repute(name), market or untouched(port(name)), date, secret, RATES)


def test_every_port_trades_in_goods_of_the_table_and_every_good_is_exported_and_wanted():
    for side in ("exports", "wants"):
        names = {name for place in PORTS for name in getattr(place, side)}
        assert names == {good.name for good in TARIFF.goods.values()}


def test_a_good_is_cheap_at_its_source_dear_where_it_is_wanted_and_dearer_the_farther_that_is():
    sugar = [repute(name)["sugar"] for name in ("Port Royal", "Nassau", "Boston", "The Downs")]
    assert [each.role for each in sugar] == [Role.EXPORT, Role.OTHER, Role.WANT, Role.WANT]
    assert sugar[0].ask == pytest.approx(32 * 0.78 * RATES.spread**0.5, rel=0.001)
    assert all(near.bid < far.bid for near, far in pairwise(sugar))


def test_looking_twice_gives_the_same_and_another_campaign_has_other_prices():
    assert prices("Havana") == prices("Havana")
    assert all(prices("Havana", secret=2)[key] != it for key, it in prices("Havana").items())


def test_a_price_drifts_by_little_in_a_day_and_by_much_in_a_year():
    year = [prices("Havana", date=later(MARCH, day))["silk"].ask for day in range(365)]
    levels = [each / repute("Havana")["silk"].ask for each in year]
    assert max(abs(one - other) for one, other in pairwise(levels)) < 0.01
    assert 0.92 <= min(levels) < 0.97 and 1.03 < max(levels) <= 1.08


def test_each_ton_moves_the_price_less_in_a_large_port_and_it_recovers_in_two_months():
    rises = {}
    for name in ("Montego Bay", "Havana"):
        market = untouched(port(name)).after("sugar", Decimal(100), MARCH, RATES)
        rises[name] = [
            prices(name, market, date)["sugar"].ask / prices(name, date=date)["sugar"].ask - 1
            for date in (MARCH, later(MARCH, 60))
        ]
    assert rises["Montego Bay"][0] == pytest.approx(1.25 ** (100 / 240) - 1)
    assert rises["Havana"][0] < rises["Montego Bay"][0] / 5
    assert rises["Havana"][1] == pytest.approx(rises["Havana"][0] / 10, rel=0.02)


@given(st.sampled_from(PORTS), st.sampled_from(sorted(TARIFF.goods)), st.data())
def test_no_dealing_waiting_or_haggling_in_one_port_makes_money(place, good, data):
    market, date, held, dollars = untouched(place), MARCH, Decimal(0), 0
    moves = st.tuples(st.booleans(), TONS, st.integers(0, 90))
    for buying, tons, days in [*data.draw(st.lists(moves, max_size=12)), (False, None, 21)]:
        date = later(date, days)
        stall = haggled(prices(place.name, market, date), 10)[good]
        tons = min(tons or held, stall.on_offer if buying else held)
        dollars += -stall.cost(tons) if buying else stall.proceeds(tons)
        held += tons if buying else -tons
        market = market.after(good, Decimal(tons if buying else -tons), date, RATES)
    assert held == 0 and dollars <= 0


@pytest.mark.parametrize("move", [25, 100])
def test_part_of_a_ton_gains_nothing_even_in_the_thinnest_market(move):
    silk = replace(TARIFF.goods["silk"], price=10_000, tons=1)
    rates = replace(RATES, move_percent=move)
    thin = replace(TARIFF, goods={"silk": silk}, rates=rates)
    stall = haggled(by_repute(port("Havana"), thin, {}), 10)["silk"]
    assert stall.proceeds(Decimal("0.1")) < stall.cost(Decimal("0.1"))


@given(st.integers(0, 50), st.integers(0, 20))
def test_whatever_an_admin_sets_the_best_sale_is_below_the_best_purchase(drift, haggle):
    spread = replace(RATES, drift_percent=drift, haggle_percent=haggle).spread
    assert (1 + drift / 100) * (1 + haggle / 50) < spread * (1 - drift / 100) * (1 - haggle / 50)


@given(st.lists(TONS, min_size=2, max_size=6), st.sampled_from([1, -1]))
def test_splitting_a_lot_gains_nothing_and_loses_only_odd_cents(parts, way):
    def total(lots):
        market, dollars = untouched(port("Havana")), 0
        for tons in lots:
            stall = prices("Havana", market)["tobacco"]
            dollars += -stall.cost(tons) if way > 0 else stall.proceeds(tons)
            market = market.after("tobacco", way * tons, MARCH, RATES)
        return dollars

    assert 0 <= total([sum(parts)]) - total(parts) <= len(parts)


@given(st.integers(0, 60_000))
def test_what_is_affordable_is_the_last_whole_ton_within_the_money(dollars):
    stall = prices("Havana")["tobacco"]
    tons = stall.affordable(dollars)
    assert stall.cost(tons) <= dollars and (
        tons == stall.on_offer or stall.cost(tons + 1) > dollars
    )


def test_the_gms_word_holds_to_the_end_of_its_last_day():
    usual, until = prices("Havana")["rum"], later(MARCH, 10)

    def ruled(word, price=0, date=MARCH):
        rulings = {"rum": Ruling(word, price, until)}
        return prices("Havana", replace(untouched(port("Havana")), rulings=rulings), date)["rum"]

    assert (
        ruled(RulingKind.COSTS, 100).cost(1)
        == ruled(RulingKind.FETCHES, 100, until).proceeds(1)
        == 100
    )
    assert ruled(RulingKind.GLUT).ask == pytest.approx(0.7 * usual.ask)
    assert ruled(RulingKind.SHORTAGE).bid == pytest.approx(1.4 * usual.bid)
    after = later(until, 1)
    assert ruled(RulingKind.GLUT, date=after) == prices("Havana", date=after)["rum"]


def test_a_party_that_is_behind_the_times_neither_freshens_a_market_nor_overwrites_its_news():
    june = datetime.date(1715, 6, 1)
    market = untouched(port("Havana")).after("rum", Decimal(50), june, RATES)
    market = market.noted(prices("Havana", market, june), june)
    assert market.after("rum", Decimal(1), MARCH, RATES).dealt["rum"].bought == 51
    assert market.noted(prices("Havana"), MARCH).seen.date == june


def test_old_news_fades_back_to_the_ports_repute():
    usual, seen = repute("Havana")["wine"], Seen(MARCH, {"wine": (300, 200)})
    assert likely_bid(usual, seen, MARCH, RATES) == 200
    gap = likely_bid(usual, seen, later(MARCH, 60), RATES) - usual.bid
    assert gap == pytest.approx((200 - usual.bid) / 10)


@given(st.sampled_from(PORTS), st.sampled_from(PORTS), st.integers(0, 900), st.integers(0, 30_000))
def test_a_venture_keeps_within_the_hold_the_money_and_the_market(start, end, room, dollars):
    here = prices(start.name)
    venture = best_venture(here, repute(end.name), room, dollars)
    assert sum(venture.tons.values()) <= room and venture.cost <= dollars
    assert all(0 < tons <= here[key].on_offer for key, tons in venture.tons.items())


def test_a_venture_is_within_a_hundredth_of_the_best_that_could_be_found():
    here, there = repute("Port Royal"), repute("St Augustine")
    best = max(
        sum(
            there[key].proceeds(t) - here[key].cost(t)
            for key, t in (("rum", rum), ("cloth", 200 - rum))
        )
        for rum in range(201)
    )
    venture = best_venture(here, there, 200)
    assert venture.proceeds - venture.cost >= 0.99 * best > 1000


def test_a_new_port_mostly_wants_what_its_neighbour_exports_and_a_village_deals_in_no_silk():
    village = replace(port("Nassau"), size=Size.VILLAGE)
    drawn = [
        with_likely_trade(village, [port("Port Royal")], TARIFF, random.Random(seed).random)
        for seed in range(100)
    ]
    assert all(len({*each.exports, *each.wants} - {"Silk"}) == 4 for each in drawn)
    assert sum(bool({"Sugar", "Rum"} & set(each.wants)) for each in drawn) > 80
