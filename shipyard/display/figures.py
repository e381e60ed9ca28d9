"""A ship's figures, each with its working and its rule, and the gauges of her budgets."""

from fractions import Fraction
from typing import NamedTuple

from campaigns.rules.options import Options
from engine.core.state import State
from engine.core.words import Quantity, count, number, signed
from engine.figures import Figure
from shipyard.display.ships import ShipFigures
from shipyard.rules import budgets
from shipyard.rules.catalogue import describe
from shipyard.rules.fit import Fit
from shipyard.rules.ship import Ship


class Gauge(NamedTuple):
    label: str
    used: Quantity
    room: Quantity
    words: str
    see: str


class Hold(State, frozen=True):
    """Every use has its place in `uses`, so that each keeps its colour."""

    tons: Fraction
    uses: list[tuple[str, Fraction]]
    free: Fraction

    @property
    def words(self) -> str:
        """A pound over must not read as nothing over."""
        return f"{number(-self.free, 3)} t over" if self.free < 0 else f"{number(self.free)} t free"


def hold(ship: Ship, options: Options) -> Hold:
    taken = budgets.hold(ship, options)
    uses = [(use, taken.get(use, Fraction(0))) for use in budgets.HOLD_USES]
    return Hold(ship.fit.cargo, uses, ship.fit.cargo - sum(taken.values()))


def gauges(ship: Ship) -> list[Gauge]:
    fit, most = ship.fit, ship.fit.hull.max_guns
    gunners, wanted = ship.crew.gunners, fit.gunners_needed
    needed, berths = budgets.berths_needed(ship), budgets.berths_available(ship)
    room = "Seats" if fit.hull.is_boat else "Berths"
    return [
        Gauge("Guns", fit.ge, most, f"{number(fit.ge)} of {most} GE", "S3"),
        Gauge("Gunners", min(gunners, wanted), wanted, f"{gunners} of {wanted}", "S7"),
        Gauge(room, needed, berths, f"{needed} of {berths}", "S3"),
    ]


def fighting(fit: Fit, it: ShipFigures) -> list[Figure]:
    hull = fit.hull
    save = _working(fit, hull.save_on, "save")
    if it.save > fit.save:
        save.append(f"Worn by {it.save - fit.save} in battle.")
    speed = _working(fit, hull.speed or hull.rowed, "mph", "speed-class")
    if hull.rowed:
        speed.append(f"Rowed: {hull.rowed} mph, with {hull.rowers} at the oars.")
    armor = _working(fit, hull.armor, "armor")
    armor.append("Any Armor above 0 is Heavy Armor at personal scale.")
    return [
        it.hits_figure(_working(fit, hull.hits, "hits"), "S13"),
        Figure("Save", f"{it.save}+", save, "B8"),
        Figure(f"mph, {it.speed_class}", it.speed, speed, "S13"),
        Figure("Handling", signed(it.handling), _working(fit, hull.handling, "handling"), "V3"),
        Figure("Heavy Armor" if fit.armor else "Armor", fit.armor, armor, "S1"),
        Figure("Toughness", fit.toughness, _working(fit, hull.toughness, "toughness"), "B18"),
    ]


def stores(ship: Ship, it: ShipFigures) -> list[Figure]:
    fit = ship.fit
    broadside = [
        f"{each.firing} of {each.count} × {each.cannon.name}, {each.cannon.pounds} lb each."
        for each in fit.broadside
    ] + ["Half of each type, rounded up. Chasers are left out."]
    crew = [
        *_working(fit, fit.hull.full_crew, "crew"),
        "Characters aboard count as sailors.",
        f"She surrenders if a loss leaves fewer than {it.min_crew} fit crew.",
    ]
    found = [
        Figure("Rated guns", fit.rating, ["The rating counts barrels."], "S6"),
        Figure(
            f"Broadside, {number(fit.broadside_pounds)} lb", fit.broadside_guns, broadside, "S6"
        ),
        Figure("Sailors", f"{it.sailors}/{it.full_crew}", crew, "S8", it.short_crew),
    ]
    if food := it.food:
        fed = f"{count(ship.provisions, 'man-day')} for {count(ship.aboard.heads, 'head')}"
        working = [f"{fed}, at {food.rations} rations."]
        found.append(Figure("Days of food", number(food.days), working, "V16", food.low))
    if (left := it.broadsides_of_shot) is not None:
        working = [f"{number(ship.shot)} lb, at {number(fit.salvo_pounds)} lb a broadside."]
        found.append(Figure("Broadsides of shot", number(left), working, "S5", not left))
    return found


def _working(fit: Fit, base: int, *words: str) -> list[str]:
    """How a figure comes from the hull's own, by way of the effects with these words."""
    return [f"{fit.hull.name}: {base}."] + [
        f"{each.name}: {describe(effect)}."
        for each in fit.modifications
        for effect in each.effects
        if effect.word in words
    ]
