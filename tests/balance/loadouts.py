"""What each of the six loadouts is best at, on a middling hull of each class."""

from itertools import product
from statistics import mean

from msgspec.structs import replace

from battles.rules.chase.state import Intent
from campaigns.rules.options import FULL_CAMPAIGN
from shipyard import tables
from shipyard.rules import bills, budgets
from tables.in_play import site_tables
from tests.balance.battles import ship, yard
from tests.benchmarks.report import Figure

HULLS = ("medium-sloop", "small-brig", "medium-brig", "medium-galleon", "medium-clipper")
PREY = ("small-brig:merchant", "small-brig:armed-merchant")
RAIDER = "small-sloop:pirate"


def scores(it, hull):
    """By what is measured, and then by loadout. More is better."""
    ours = {loadout: f"{hull}:{loadout}" for loadout in tables.loadouts(site_tables())}

    def against(theirs):
        return {loadout: (key, theirs) for loadout, key in ours.items()}

    hunts = [(it.chases(against(prey), Intent.CLOSE), it.fights(against(prey))) for prey in PREY]
    raided, raids = it.chases(against(RAIDER), Intent.FLEE), it.fights(against(RAIDER))
    caught = it.chases(against(f"{hull}:pirate"), Intent.FLEE)
    duels = it.fights(against(f"{hull}:pirate"))

    def of(loadout):
        made = ship(ours[loadout])
        hold = float(budgets.free_tons(replace(made, cargo=()), FULL_CAMPAIGN))
        return {
            "cost": -bills.quote(None, made, tables.prices(site_tables()), FULL_CAMPAIGN).total,
            "range": made.days_of_food(half=False),
            "profit": hold * (1 - raided[loadout] * (1 - raids[loadout].won)),
            "prizes": mean(runs[loadout] * fights[loadout].prize for runs, fights in hunts),
            "escape": 1 - caught[loadout],
            "a duel": duels[loadout].won,
        }

    found = {loadout: of(loadout) for loadout in ours}
    return {what: {k: each[what] for k, each in found.items()} for what in found["merchant"]}


def figures(runs):
    best = {loadout: {} for loadout in tables.loadouts(site_tables())}
    with yard(runs) as it:
        for hull in HULLS:
            for (what, found), loadout in product(scores(it, hull).items(), best):
                if found[loadout] == max(found.values()):
                    tied = list(found.values()).count(found[loadout]) > 1
                    best[loadout].setdefault(what + " (tied)" * tied, []).append(hull)
    for loadout, won in best.items():
        note = "; ".join(f"{what} on {len(hulls)} of {len(HULLS)}" for what, hulls in won.items())
        things = len({what.removesuffix(" (tied)") for what in won})
        yield Figure(f"The loadout {loadout} is best at", things, 6, "things", note, least=1)
