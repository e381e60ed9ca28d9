"""A ship's whole sheet, for a viewer who knows her figures or is designing her."""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal

from campaigns.rules.characters import Character
from campaigns.rules.options import Options
from campaigns.viewer import Viewer
from engine.core.state import State
from engine.core.words import number, shown
from engine.figures import Figure
from shipyard.display import figures
from shipyard.display.deck import DeckPlan, deck
from shipyard.display.ships import ShipCard, card
from shipyard.rules import budgets
from shipyard.rules.cargo import merged
from shipyard.rules.catalogue import Cannon, Modification, describe
from shipyard.rules.crew import Crew
from shipyard.rules.fit import Fit, Mount
from shipyard.rules.inventory import inventory
from shipyard.rules.ship import Lot, Ship
from world.queries.gazetteer import gazetteer


class ShipSheet(State, frozen=True, kw_only=True):
    card: ShipCard
    fit: Fit
    hold: figures.Hold
    gauges: list[figures.Gauge]
    fighting_figures: list[Figure]
    store_figures: list[Figure]
    out_of_action: list[tuple[str, Crew]]
    provisions: Decimal
    shot: int
    boats: list[str]
    cargo: tuple[Lot, ...]
    coin: int
    passage: str
    modifications: list[tuple[Modification, str]]
    overloads: dict[str, str]
    warnings: list[tuple[str, str]]
    override: str

    @property
    def deck(self) -> DeckPlan:
        return deck(self.fit)

    @property
    def mounts(self) -> list[Mount]:
        return list(dict.fromkeys(each.mount for each in self.fit.batteries))

    @property
    def guns(self) -> dict[Cannon, Counter[Mount]]:
        """How many of each type stand on each mount."""
        found: dict[Cannon, Counter[Mount]] = {}
        for each in self.fit.batteries:
            found.setdefault(each.cannon, Counter())[each.mount] += each.count
        return found


def sheet(viewer: Viewer, ship: Ship, characters: Iterable[Character] = ()) -> ShipSheet | None:
    """None for a viewer who does not know her figures."""
    glance = card(viewer, ship, characters)
    if glance.figures is None:
        return None
    options = viewer.options
    overloads = budgets.overloads(ship, options)
    states = {
        "broken": ship.broken,
        "overboard": ship.overboard,
        "incapacitated": ship.incapacitated,
    }
    return ShipSheet(
        card=glance,
        fit=ship.fit,
        hold=figures.hold(ship, options),
        gauges=figures.gauges(ship),
        fighting_figures=figures.fighting(ship.fit, glance.figures),
        store_figures=figures.stores(ship, glance.figures),
        out_of_action=[(state, crew) for state, crew in states.items() if crew.heads],
        provisions=ship.provisions,
        shot=ship.shot,
        boats=[
            f"{many} × {name}" if many > 1 else name
            for name, many in Counter(boat.name for boat in ship.boats).items()
        ],
        cargo=merged(ship.cargo),
        coin=ship.coin if options.markets else 0,
        passage=_passage(viewer, ship),
        modifications=[(each, effects_of(each)) for each in ship.fit.modifications],
        overloads={name: budgets.explain(ship, name, over) for name, over in overloads.items()},
        warnings=budgets.warnings(ship, options, glance.figures.characters),
        override=ship.override if overloads else "",
    )


def _passage(viewer: Viewer, ship: Ship) -> str:
    """For the GM: where a ready-made ship's cargo comes from, and where it is going."""
    if not (viewer.is_gm and viewer.options.markets and ship.lading and ship.cargo):
        return ""
    ends = {"From": ship.lading.origin, "for": ship.lading.bound_for}
    places = gazetteer(viewer.campaign).places
    return " ".join(f"{word} {places[uid].name}" for word, uid in ends.items() if uid in places)


def effects_of(modification: Modification) -> str:
    return ", ".join(map(describe, modification.effects))


class Difference(State, frozen=True):
    name: str
    before: str
    after: str


def side_by_side(before: Ship, after: Ship, options: Options) -> list[Difference]:
    """Her chief figures, changed or not, and whatever else a refit would change."""
    chief = [_chief_figures(each, options) for each in (before, after)]
    old, new = inventory(before), inventory(after)
    changed = [name for name in {**old, **new} if old.get(name) != new.get(name)]
    return [
        *(Difference(name, shown(chief[0][name]), shown(chief[1][name])) for name in chief[0]),
        *(Difference(name, shown(old.get(name)), shown(new.get(name))) for name in changed),
    ]


def _chief_figures(ship: Ship, options: Options) -> dict[str, object]:
    fit = ship.fit
    return {
        "Guns": fit.rating,
        "Gun equivalents": fit.ge,
        "Broadside": f"{fit.broadside_guns} guns, {number(fit.broadside_pounds)} lb",
        "Gunners needed": fit.gunners_needed,
        "Tons free": budgets.free_tons(ship, options),
        "Hits": fit.hits,
        "Save": f"{fit.save}+",
        "Speed": f"{fit.speed or fit.hull.rowed} mph, {fit.speed_class.label}",
        "Handling": fit.handling,
    }
