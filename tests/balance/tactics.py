"""The figures of docs/battles.md that have no target."""

from unittest import mock

from msgspec.structs import replace

from battles.rules import tactics
from battles.rules.battle import Aim, Side
from campaigns.rules.callings import CALLINGS
from shipyard import tables
from shipyard.rules.fit import Battery, Mount
from tables.in_play import site_tables
from tests.balance.battles import duel, fight, ship, yard
from tests.benchmarks.report import Figure

HULLS = ("medium-sloop", "small-brig", "medium-galleon")
FORTS = ("battery", "fort", "castle")
# Each gun takes its share of a hull's Maximum Guns.
MIXES = {
    "Long 32s": {"long-32": 1},
    "Short 32s": {"short-32": 1},
    "half Short 32s and half Long 8s": {"short-32": 0.5, "long-8": 0.5},
}


def with_guns(hull, mix):
    made, guns = ship(f"{hull}:warship"), tables.cannon(site_tables())
    room = {guns[key]: share * made.fit.hull.max_guns for key, share in mix.items()}
    batteries = (
        Battery(it, Mount.BROADSIDE, 2 * int(ge / float(it.ge) / 2)) for it, ge in room.items()
    )
    return replace(made, fit=replace(made.fit, batteries=tuple(batteries)))


def _aiming(job):
    aim, *rest = job
    usual = tactics.best_aim

    def fixed(scene, vessel, target):
        open_to = aim is not Aim.RIGGING or target.ship.masts
        return aim if vessel.side is Side.PARTY and open_to else usual(scene, vessel, target)

    with mock.patch.object(tactics, "best_aim", fixed):
        return fight(rest)


def across(what, found):
    """The figure is the first hull's."""
    note = ", ".join(f"{hull} {100 * share:.0f}" for hull, share in found.items())
    return Figure(what, 100 * next(iter(found.values())), None, "%", note)


def figures(runs):
    def wins(found):
        return {hull: trial.won for hull, trial in found.items()}

    pirates = {hull: (f"{hull}:pirate",) * 2 for hull in HULLS}
    with yard(runs) as it:
        for name, mix in MIXES.items():
            pairs = {hull: (with_guns(hull, mix), with_guns(hull, {"long-8": 1})) for hull in HULLS}
            yield across(f"{name} against Long 8s: wins", wins(it.fights(pairs)))
        for aim in Aim:
            jobs = [(aim, duel(*pair), runs) for pair in pirates.values()]
            found = dict(zip(HULLS, it.pool.map(_aiming, jobs), strict=True))
            yield across(f"Always at the {aim}: wins", wins(found))
            yield across(f"Always at the {aim}: prizes", {k: v.prize for k, v in found.items()})
        for calling in CALLINGS:
            yield across(f"With a {calling} alone: wins", wins(it.fights(pirates, [calling])))
        for fort in FORTS:
            pairs = {hull: (f"{hull}:warship", f"{fort}:warship") for hull in HULLS}
            yield across(f"A warship against a {fort}: wins", wins(it.fights(pairs)))
