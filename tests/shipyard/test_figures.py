"""A ship's figures and budgets: the worked examples, and the tables that they rest on."""

import math
from decimal import Decimal
from fractions import Fraction

import pytest
from msgspec.structs import replace

from campaigns.rules.options import Options
from engine.core.state import Refusal
from shipyard.rules.bills import quote
from shipyard.rules.budgets import berths_available, enforce, free_tons, overloads, warnings
from shipyard.rules.catalogue import SpeedClass
from shipyard.rules.crew import Crew
from shipyard.rules.loadouts import outfit
from shipyard.rules.plans import Plan, build, manned
from shipyard.rules.port import sale_price
from tests.support.factories import EXAMPLE_GUNS, default_catalogue, default_loadouts

CATALOGUE = default_catalogue()
DOWN, UP = Options(), Options(berths_round_up=True)
MERCHANT = {"hull": "small-brig", "guns": {"long-8.broadside": 16}, "berths": 28}
PIRATE = {
    "hull": "small-brig",
    "guns": {"long-8.broadside": 8, "long-16.broadside": 4, "short-32.broadside": 12},
    "berths": 158,
}


def ship(**plan):
    return build(Plan(**plan), CATALOGUE)


def prices_of(before, after, options=DOWN):
    return [each.dollars for each in quote(before, after, CATALOGUE.prices, options).charges]


def test_the_example_sloop():
    sloop = ship(hull="medium-sloop", guns=EXAMPLE_GUNS)
    fit = sloop.fit
    assert (fit.ge, fit.rating, fit.broadside_guns, fit.gunners_needed) == (20, 16, 7, 50)
    assert free_tons(sloop, DOWN) == 85
    assert sum(prices_of(None, sloop)) == 38_000
    one_more = ship(hull="medium-sloop", guns=EXAMPLE_GUNS | {"long-4.broadside": 5})
    with pytest.raises(Refusal, match=r"0\.5 GE over"):
        enforce(None, one_more, DOWN)


@pytest.mark.parametrize(
    ("options", "before", "berth_work", "after"), [(DOWN, 265, 1050, 219), (UP, 264, 1100, 218)]
)
def test_the_example_refit(options, before, berth_work, after):
    merchant, pirate = ship(**MERCHANT), ship(**PIRATE)
    assert (free_tons(merchant, options), free_tons(pirate, options)) == (before, after)
    assert (pirate.fit.ge, pirate.fit.rating) == (40, 24)
    assert sorted(prices_of(merchant, pirate, options)) == [400, berth_work, 1200, 24_000]


def test_undoing_the_example_refit_pays_for_the_tons_out_and_sells_guns_at_half():
    assert sorted(prices_of(ship(**PIRATE), ship(**MERCHANT))) == [-12_000, 400, 1050, 1200]


@pytest.mark.parametrize(
    ("change", "prices"),
    [
        ({"guns": {"long-8.broadside": 14, "long-8.bow": 2}}, []),
        ({"guns": {"short-16.broadside": 16}}, [800]),
        ({"guns": {"long-8.broadside": 17}}, [50, 1000]),
        ({"berths": 29}, [50]),
        ({"modifications": ("ram", "sleek-design")}, [2500, 25_000]),
        ({"modifications": ("crank",)}, []),
        ({"provisions": Decimal(300), "shot": 1200}, [300, 150]),
        ({"boats": {"longboat": 1}}, [3000]),
    ],
)
def test_what_a_refit_costs(change, prices):
    assert prices_of(ship(**MERCHANT), ship(**MERCHANT | change)) == prices


def test_a_hindrance_lowers_a_new_ships_price_and_costs_as_much_to_cure():
    crank = ship(hull="small-brig", modifications=("crank",))
    assert prices_of(None, crank) == [50_000, -7500]
    assert prices_of(crank, ship(hull="small-brig")) == [7500]


def test_halves_and_man_days_are_exact():
    assert free_tons(ship(hull="cockboat", guns={"long-4.bow": 1}), DOWN) == 1
    sloop = ship(hull="tiny-sloop")
    for _ in range(150):
        sloop = replace(sloop, provisions=sloop.provisions + 1)
    assert free_tons(sloop, DOWN) == 47


def test_a_ship_that_is_exactly_full_is_legal_and_one_man_day_more_is_not():
    full = ship(
        hull="tiny-sloop",
        guns={"long-8.broadside": 12},
        berths=30,
        shot=800,
        provisions=Decimal(4500),
    )
    assert (free_tons(full, DOWN), overloads(full, DOWN)) == (0, {})
    with pytest.raises(Refusal, match=r"0\.007 t over"):
        enforce(full, replace(full, provisions=Decimal(4501)), DOWN)


def test_a_gun_and_a_boat_are_each_counted_once():
    assert free_tons(ship(hull="tiny-sloop", guns={"long-32.bow": 1}), DOWN) == 44
    assert free_tons(ship(hull="tiny-sloop", boats={"longboat": 1}), DOWN) == 42


def test_only_the_hulls_own_crew_goes_without_berths():
    assert overloads(ship(hull="small-sloop", crew=Crew(5)), DOWN) == {}
    assert overloads(ship(hull="small-sloop", crew=Crew(6, 1, 1, 1)), DOWN) == {"berths": 4}
    assert overloads(ship(hull="small-sloop", crew=Crew(1, 1)), DOWN) == {"berths": 1}
    assert overloads(ship(hull="longboat", crew=Crew(1, 0, 0, 10)), DOWN) == {"berths": 1}


def test_an_overload_blocks_only_what_makes_it_worse():
    crowded = ship(hull="small-sloop", crew=Crew(5, 0, 20))
    enforce(crowded, replace(crowded, provisions=Decimal(150), crew=Crew(5, 0, 19)), DOWN)
    with pytest.raises(Refusal, match="21 berths short"):
        enforce(crowded, replace(crowded, crew=Crew(5, 0, 21)), DOWN)


def test_untracked_stores_weigh_and_cost_nothing():
    stored, off = ship(hull="tiny-sloop", provisions=Decimal(9000)), Options(track_stores=False)
    assert (free_tons(stored, off), prices_of(None, stored, off)) == (48, [8000])


@pytest.mark.parametrize(("sailors", "penalty"), [(19, 0), (18, -1), (10, -1), (9, -2)])
def test_a_short_crew_is_penalised(sailors, penalty):
    assert ship(hull="large-sloop", crew=Crew(sailors)).short_crew(0) == penalty


def test_odd_guns_and_short_gunners_earn_warnings():
    odd = ship(hull="small-sloop", guns={"long-8.broadside": 3}, crew=Crew(5, 4))
    assert (odd.fit.broadside_guns, odd.fit.gunners_needed) == (2, 8)
    assert [rule for _, rule in warnings(odd, Options(track_stores=False))] == ["S7", "S6"]


@pytest.mark.parametrize(
    ("key", "figures"),
    [
        ("sleek-design", {"speed": 11, "speed_class": SpeedClass.FAST}),
        ("armour-plating", {"save": 3, "armor": 3}),
        ("reinforced-hull", {"hits": 11}),
        ("extra-bunks", {"bunks": 21}),
        ("advanced-rigging", {"min_crew": 4, "full_crew": 7}),
        ("deep-hold", {"cargo": Fraction("327.75")}),
        ("wormy", {"toughness": 6, "hits": 7}),
        ("weatherly", {"handling": 1}),
    ],
)
def test_a_modification_changes_the_real_figures(key, figures):
    fit = ship(**MERCHANT, modifications=(key,)).fit
    assert {name: getattr(fit, name) for name in figures} == figures


def test_hiring_the_gunners_uses_extra_bunks_before_the_hold():
    sloop = manned(ship(hull="medium-sloop", guns=EXAMPLE_GUNS, modifications=("extra-bunks",)))
    assert (sloop.crew, sloop.fit.berths, berths_available(sloop)) == (Crew(10, 50), 30, 50)


def test_the_default_battle_figures_follow_from_the_printed_ones():
    assert (len(CATALOGUE.hulls), len(CATALOGUE.cannon)) == (32, 9)
    for hull in CATALOGUE.hulls.values():
        stoutness, mph = hull.toughness + hull.armor, hull.rowed if hull.is_boat else hull.speed
        assert hull.hits == hull.wounds
        assert hull.save_on == 6 - sum(stoutness >= step for step in (3, 9, 13))
        assert hull.min_crew == math.ceil(hull.full_crew / 2)
        assert hull.speed_class == sum(mph >= step for step in (6, 8, 10, 12))


@pytest.mark.parametrize("options", [DOWN, UP])
def test_every_loadout_on_every_hull_is_legal_manned_and_stored(options):
    for hull in CATALOGUE.hulls.values():
        for loadout in default_loadouts().values():
            ready = outfit(hull, loadout, CATALOGUE, options)
            assert overloads(ready, options) == {}, (hull.key, loadout.key)
            assert ready.short_crew(0) == 0
            assert 2 * ready.crew.gunners >= ready.fit.gunners_needed
            assert ready.days_of_food(False) >= 1
            assert ready.fit.rating or hull.max_guns < 3
            assert ready.broadsides_of_shot or not ready.fit.rating


@pytest.mark.parametrize(
    ("hull", "lost", "speed", "stranded"),
    [
        ("tiny-brig", 1, SpeedClass.MODERATE, False),
        ("tiny-brig", 2, SpeedClass.VERY_SLOW, True),
        ("tiny-sloop", 1, SpeedClass.VERY_SLOW, True),
        ("longship", 1, SpeedClass.VERY_SLOW, False),
    ],
)
def test_a_lost_mast_costs_a_speed_class_and_the_last_costs_them_all(hull, lost, speed, stranded):
    damaged = replace(ship(hull=hull), masts_lost=lost)
    assert (damaged.speed_class, damaged.stranded) == (speed, stranded)


def test_hindrances_lower_her_sale_price_so_that_building_to_sell_never_pays():
    flaws = tuple(key for key, each in CATALOGUE.modifications.items() if each.price_percent < 0)
    wreck = ship(hull="small-brig", modifications=flaws)
    assert (sum(prices_of(None, wreck)), sale_price(wreck, CATALOGUE.prices)) == (12_500, 6250)
    assert sale_price(ship(hull="small-brig", modifications=("ram",)), CATALOGUE.prices) == 25_000
