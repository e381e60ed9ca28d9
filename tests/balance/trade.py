"""The targets of trade. Each year is seeded by its number, and the years share the cores."""

import multiprocessing
import random
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from statistics import mean, median

from django.db import connections
from msgspec.structs import replace

from campaigns.rules.options import FULL_CAMPAIGN
from campaigns.rules.party import FIRST_PARTY
from engine.core.state import Refusal
from shipyard.rules import deals
from shipyard.rules.earnings import earnings, usual_run
from tests.balance.years import Year, by_the_ranking, on_a_round, setting
from tests.benchmarks.report import Figure
from world.rules.markets import Visit

BRIG = "small-brig"
# Among the best that a search of every round of up to five ports found, by their repute.
ROUND = ("Willemstad", "Santa Marta", "Port Royal", "Charles Town", "Cartagena")
SHUTTLE = ("Willemstad", "La Guaira")
CRUISE = ("Nassau", "Port Royal")


def figures(runs):
    setting()
    connections.close_all()
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("fork")) as pool:

        def years(many, play, *terms, **more):
            return list(
                pool.map(partial(_seeded, play, terms, more), range(max(many, 4)), chunksize=2)
            )

        yield from trader(years, runs)
        yield from pirate(years(runs, on_a_round, "medium-sloop", "pirate", CRUISE, pcs=4))
        gains = years(runs, without_sailing)
        note = f"the best of {len(gains):,} spells of 60 moves gains {max(gains):+,}"
        yield Figure("Gain without sailing", max(*gains, 0), 0, "dollars", note)


def _seeded(play, terms, more, seed):
    return play(seed, *terms, **more)


def cleared(books):
    """After wages and stores, as a percent of what she cost."""
    return 100 * median((each.profit + each.repairs) / each.cost for each in books)


def takings(books):
    return median(365 * sum(each.margins) / each.days for each in books if not each.lost)


def trader(years, runs):
    books = years(runs, on_a_round, BRIG, "merchant", ROUND)
    mended = 100 * median(each.profit / each.cost for each in books)
    note = f"{mended:.0f}% after repairs too; {mean(it.lost for it in books):.0%} founder"
    what = "A merchant Small Brig's year on a good round"
    yield Figure(what, cleared(books), 100, "% of her cost", note, least=30)
    few = runs // 10
    haggling = years(few, on_a_round, BRIG, "merchant", ROUND, charisma=14)
    yield Figure("The same, with a PC of Cha 14 haggling", cleared(haggling), None, "% of her cost")
    roaming = years(few, by_the_ranking, BRIG, "merchant", "Port Royal")
    what = "The same, always taking the run that is ranked first"
    yield Figure(what, cleared(roaming), 100, "% of her cost", least=30)
    shuttles = [
        it.margins for it in years(few, on_a_round, BRIG, "merchant", SHUTTLE) if not it.lost
    ]
    first, fifth = (mean(sum(each[at : at + 2]) for each in shuttles) for at in (0, 8))
    note = f"${fifth:,.0f} against ${first:,.0f}, from {' to '.join(SHUTTLE)} and back"
    yield Figure("The fifth time over one run", 100 * fifth / first, 50, "% of the first", note)
    it = setting()
    for loadout in list(it.loadouts)[1:]:
        armed = years(few, on_a_round, BRIG, loadout, ROUND)
        note = f"she clears {cleared(armed):.0f}% of her cost"
        share, most = 100 * takings(armed) / takings(books), 80 if loadout == "warship" else None
        yield Figure(
            f"Her takings with the loadout {loadout}", share, most, "% of the merchant's", note
        )
    guess = earnings(
        it.ship(BRIG, "merchant"), usual_run(it.tariff), it.catalogue.prices, FULL_CAMPAIGN
    )
    note = f"${guess.takings:,} against ${takings(books):,.0f}"
    out = 100 * abs(guess.takings / takings(books) - 1)
    yield Figure("The designer's guess at her takings", out, 25, "% out", note)


def pirate(books):
    days, fights = sum(each.days for each in books), sum(each.fights for each in books)
    prizes = [prize for each in books for prize in each.prizes]
    costs = sum(each.upkeep + each.repairs for each in books)
    note = f"{365 * len(prizes) / days:.1f} a year, of ${median(prizes):,.0f} at the median"
    what = "A pirate Medium Sloop's wages, stores and repairs"
    yield Figure(what, 100 * costs / sum(prizes), 100, "% of her prizes", note)
    lost = sum(each.lost for each in books)
    note = f"one for every {fights / max(lost, 1):.1f} fights"
    yield Figure("Pirates who are lost within the year", 100 * lost / len(books), None, "%", note)


def without_sailing(seed):
    """Buy, sell, wait and haggle at random in one port, with no wages, and then sell all."""
    dice = random.Random(seed)
    name = dice.choice(setting().waters.sea.ports).name
    year = Year(seed, "huge-clipper", "merchant", name)
    goods, began = dice.sample(sorted(year.it.tariff.goods), 2), year.chest
    best = Visit("", 2 * year.rates.haggle_percent)
    year.keep(year.quay().market.with_visit(FIRST_PARTY, best))
    for _ in range(60):
        how, tons = (
            dice.choice((deals.buy, deals.sell, None)),
            dice.choice(("0.01", "1", "7", "60")),
        )
        if how is None:
            year.ship = replace(year.ship.after(dice.randrange(1, 40)), unpaid=0)
            continue
        with suppress(Refusal):
            year.ship, _ = year.deal(how, year.ship, {dice.choice(goods): tons})
    year.sell_all(year.ship)
    return year.chest - began
