"""The targets of battle and of the chase, on every hull. Each run is seeded by its number."""

import multiprocessing
import random
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache
from itertools import combinations, pairwise, product

from django.db import connections
from msgspec.structs import replace

from battles import forecasts
from battles.rules import odds
from battles.rules.chase.state import Intent
from campaigns.rules.callings import CALLINGS
from campaigns.rules.options import FULL_CAMPAIGN
from engine.core.cards import DECK
from engine.core.roller import Roller
from shipyard import tables
from shipyard.queries import ship_from_keys
from shipyard.rules.fit import Battery, Mount
from tables.in_play import site_tables
from tests.balance.chases import play_chase, pursuit
from tests.benchmarks.report import Figure
from world.rules.wind import Wind

FOUR = tuple(forecasts.callings_in_turn(4))
# Shares of a hull's Maximum Guns. Each is twice the last.
ARMAMENTS = (0.125, 0.25, 0.5, 1)
# As a Medium Sloop is faster than a Small Brig.
FASTER = 3
ship = cache(ship_from_keys)


def _rollers(runs):
    return (Roller(random.Random(seed).random, recording=False) for seed in range(runs))


def fight(job):
    wager, runs = job
    return forecasts.summed_up([odds.play(wager, roller) for roller in _rollers(runs)])


def _chase(job):
    """The wind is that of a voyage's first card."""
    wager, intent, runs = job
    winds = {wind: pursuit(wager, intent, wind) for wind in map(Wind().after, DECK)}
    cards = [winds[Wind().after(DECK[run % len(DECK)])] for run in range(runs)]
    return sum(map(play_chase, cards, _rollers(runs))) / runs


class Yard:
    """Plays many pairings at once. Each takes a dict of them, and gives one with the same keys."""

    def __init__(self, pool, runs):
        self.pool, self.runs = pool, runs

    def fights(self, pairings, callings=()):
        jobs = [(duel(*pair, callings), self.runs) for pair in pairings.values()]
        return dict(zip(pairings, self.pool.map(fight, jobs), strict=True))

    def chases(self, pairings, intent):
        jobs = [(duel(*pair), intent, self.runs) for pair in pairings.values()]
        return dict(zip(pairings, self.pool.map(_chase, jobs), strict=True))


def duel(ours, theirs, callings=()):
    ours, theirs = (ship(each) if isinstance(each, str) else each for each in (ours, theirs))
    return forecasts.duel(ours, theirs, callings, FULL_CAMPAIGN)


@contextmanager
def yard(runs):
    connections.close_all()
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("fork")) as pool:
        yield Yard(pool, runs)


def ships_hulls():
    return {
        key: it for key, it in tables.hulls(site_tables()).items() if not (it.is_boat or it.is_fort)
    }


def worst(what, found, least=None, most=None, unit="%", times=100):
    """The case that is nearest to missing, or that misses by most."""
    low, high = (pick(found, key=found.get) for pick in (min, max))
    shown = {key: round(times * found[key], 1) for key in (low, high)}
    room = [(shown[low] - least, low)] if least is not None else []
    room += [(most - shown[high], high)] if most is not None else []
    _, key = min(room, default=(0, low))
    note = f"{key}; {len(found):,} cases, from {shown[low]:g} to {shown[high]:g}"
    bounds = {} if least is None else {"least": least}
    top = 100 if most is None and least is not None else most
    return Figure(what, shown[key], top, unit, note if len(found) > 1 else key, **bounds)


def of(found, figure):
    return {key: getattr(trial, figure) for key, trial in found.items()}


def figures(runs):
    with yard(runs) as it:
        yield from piracy(it)
        yield from even_fights(it)
        yield from more_guns(it)
        yield from chases(it)


def piracy(it):
    named = {"small-brig:merchant": ("medium-sloop:pirate", "small-brig:merchant")}
    found = it.fights(named, FOUR)
    what = "A pirate Medium Sloop with four PCs"
    yield worst(f"{what} takes a merchant Small Brig", of(found, "prize"), least=85)
    yield worst(f"{what} is sunk trying", of(found, "sunk"), most=3)
    # As that sloop does, each hull preys on the largest of up to twice her guns that is no faster.
    hulls, pairs = ships_hulls(), {}
    for key, hull in hulls.items():
        slower = (each for each in hulls.values() if each.speed <= hull.speed)
        within = (each for each in slower if each.max_guns <= 2 * hull.max_guns)
        prey = max(within, key=lambda each: each.max_guns, default=hull).key
        pairs[f"{key} against {prey}"] = (f"{key}:pirate", f"{prey}:merchant")
    found = it.fights(pairs, FOUR)
    what = "Any pirate with four PCs, against a merchant of up to twice her size"
    yield worst(f"{what}: takes her", of(found, "prize"), least=85)
    yield worst(f"{what}: is sunk", of(found, "sunk"), most=3)


def even_fights(it):
    def twins(hulls):
        keys = (
            f"{hull}:{loadout}" for hull, loadout in product(hulls, tables.loadouts(site_tables()))
        )
        return {key: (key, key) for key in keys if ship(key).fit.batteries}

    equal = twins(ships_hulls())
    alone, led = it.fights(equal), it.fights(equal, FOUR)
    merchants = {key: trial for key, trial in alone.items() if "merchant" in key}
    prizes = {key: trial.prize / trial.won for key, trial in led.items()}
    turns = of(alone, "median_turns") | {f"{k} with PCs": t.median_turns for k, t in led.items()}
    yield worst("Equal ships, four PCs against none: wins", of(led, "won"), 65, 80)
    yield worst("Equal ships, no PCs: wins", of(alone, "won"), 45, 55)
    yield worst("Two merchants: draws", of(merchants, "drawn"), most=24.9)
    yield worst("Of even fights won with four PCs, those that give a prize", prizes, least=50)
    yield worst("Even fights with four PCs in which their ship sinks", of(led, "sunk"), most=20)
    yield worst("Turns in an even fight, median", turns, 4, 8, "turns", times=1)
    sloops = {"": ("medium-sloop:pirate",) * 2}
    companies = {
        ", ".join(some): it.fights(sloops, some)[""].won for some in combinations(CALLINGS, 4)
    }
    yield worst("Pirate Medium Sloops, any four callings against none: wins", companies, 65, 80)
    boats = twins(key for key, hull in tables.hulls(site_tables()).items() if hull.is_boat)
    alone, led = it.fights(boats), it.fights(boats, FOUR)
    yield worst("Equal armed boats, no PCs: wins", of(alone, "won"), 45, 55)
    yield worst("Equal armed boats, four PCs against none: wins", of(led, "won"), 65, 80)
    yield worst(
        "Equal armed boats: turns, median", of(alone, "median_turns"), unit="turns", times=1
    )


def armed(hull, share):
    """A warship's crew and shot, with a broadside of the lightest long gun."""
    made, gun = ship(f"{hull}:warship"), tables.cannon(site_tables())["long-4"]
    pairs = round(made.fit.hull.max_guns * share / float(gun.ge) / 2)
    batteries = (Battery(gun, Mount.BROADSIDE, 2 * pairs),) if pairs else ()
    return replace(made, fit=replace(made.fit, batteries=batteries))


def more_guns(it):
    doubled = {}
    for hull, share in product(ships_hulls(), ARMAMENTS[1:]):
        fewer = armed(hull, share / 2)
        for battery in fewer.fit.batteries:
            more = replace(fewer.fit, batteries=(replace(battery, count=2 * battery.count),))
            if more.ge <= more.hull.max_guns:
                doubled[f"{hull}, {more.rating} guns"] = (replace(fewer, fit=more), fewer)
    found = of(it.fights(doubled), "won")
    yield worst("Twice the guns on the same hull and crew: wins", found, least=70)
    cases = list(product(ships_hulls(), (0, *ARMAMENTS)))
    won = it.fights({case: (armed(*case), f"{case[0]}:pirate") for case in cases})
    losses = {
        f"{hull}, from {fewer:.0%} to {more:.0%}": won[hull, fewer].won - won[hull, more].won
        for hull, (fewer, more) in product(ships_hulls(), pairwise((0, *ARMAMENTS)))
    }
    what = "More guns, against a pirate of the same hull: wins lost"
    yield worst(what, {key: max(lost, 0) for key, lost in losses.items()}, most=0, unit="points")


def chases(it):
    brig = {"small-brig:merchant": ("medium-sloop:pirate", "small-brig:merchant")}
    yield worst("A Medium Sloop runs down a merchant brig", it.chases(brig, Intent.CLOSE), least=75)
    hulls = ships_hulls()
    sloops = {
        k: (f"{k}:pirate", "huge-galleon:warship") for k in hulls if hulls[k].family == "Sloop"
    }
    yield worst("A Huge Galleon runs down a fleeing sloop", it.chases(sloops, Intent.FLEE), most=15)
    # Speed, Handling and rig are all that a chase asks of a hull.
    kinds = {
        (it.speed, it.handling, it.fore_and_aft, it.rowed): it for it in hulls.values()
    }.values()
    pairs = [(a.key, b.key) for a, b in product(kinds, kinds) if a.speed >= b.speed + FASTER]
    hunts = {f"{a} after {b}": (f"{a}:pirate", f"{b}:merchant") for a, b in pairs}
    what = f"Any pirate runs down a merchant {FASTER} mph slower, or more"
    found = it.chases(hunts, Intent.CLOSE)
    # The rig is meant to decide these: a square rig cannot follow to windward.
    outsailed = {
        f"{a} after {b}": found.pop(f"{a} after {b}")
        for a, b in pairs
        if hulls[b].fore_and_aft > hulls[a].fore_and_aft
    }
    yield worst(f"{what}, and no more weatherly", found, least=75)
    yield worst("The same, square-rigged after fore-and-aft", outsailed)
    flights = {f"{b} after {a}": (f"{a}:pirate", f"{b}:warship") for a, b in pairs}
    what = f"Any warship runs down a pirate {FASTER} mph faster, or more"
    yield worst(what, it.chases(flights, Intent.FLEE), most=15)
