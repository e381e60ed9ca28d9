"""The three budgets of guns, hold and berths, and what is said when one is broken (S3-S7, S11)."""

from enum import StrEnum
from fractions import Fraction

from campaigns.rules.options import Gunnery, Options
from engine.core.state import Refusal
from engine.core.words import count, listing, number
from shipyard.rules.ship import Ship

BERTHS_PER_TON = 6
MAN_DAYS_PER_TON = 150
SHOT_POUNDS_PER_TON = 800
HOLD_USES = ("guns", "berths", "provisions", "shot", "boats", "cargo")


class Budget(StrEnum):
    GUNS = "guns"
    HOLD = "hold"
    BERTHS = "berths"


def berth_tons(berths: int, options: Options) -> int:
    return -(-berths // BERTHS_PER_TON) if options.berths_round_up else berths // BERTHS_PER_TON


def hold(ship: Ship, options: Options) -> dict[str, Fraction]:
    """The tons that each use of the hold takes. Stores that are not tracked weigh nothing."""
    tons = {"guns": Fraction(ship.fit.ge), "berths": Fraction(berth_tons(ship.fit.berths, options))}
    if options.track_stores:
        tons["provisions"] = Fraction(ship.provisions) / MAN_DAYS_PER_TON
        tons["shot"] = Fraction(ship.shot, SHOT_POUNDS_PER_TON)
    tons["boats"] = Fraction(sum(boat.weight for boat in ship.boats))
    tons["cargo"] = Fraction(sum(lot.tons for lot in ship.cargo))
    return tons


def free_tons(ship: Ship, options: Options) -> Fraction:
    return ship.fit.cargo - sum(hold(ship, options).values())


def berths_needed(ship: Ship) -> int:
    """A boat has a seat for everyone. In a ship, the hull's own Full Crew needs no berths."""
    people, hull = ship.aboard, ship.fit.hull
    return people.heads - (0 if hull.is_boat else min(people.sailors, hull.full_crew))


def berths_available(ship: Ship) -> int:
    return (ship.fit.hull.seats or ship.fit.berths) + ship.fit.bunks


def overloads(ship: Ship, options: Options) -> dict[Budget, Fraction]:
    """How far over each broken budget she is."""
    over = {
        Budget.GUNS: Fraction(ship.fit.ge) - ship.fit.hull.max_guns,
        Budget.HOLD: -free_tons(ship, options),
        Budget.BERTHS: Fraction(berths_needed(ship) - berths_available(ship)),
    }
    return {budget: amount for budget, amount in over.items() if amount > 0}


def worsened(before: Ship | None, after: Ship, options: Options) -> dict[Budget, Fraction]:
    """An overload that arose in play blocks only a change that makes it worse."""
    old = overloads(before, options) if before else {}
    return {b: over for b, over in overloads(after, options).items() if over > old.get(b, 0)}


def explain(ship: Ship, budget: Budget, over: Fraction) -> str:
    hull = ship.fit.hull
    if budget is Budget.GUNS:
        return f"The guns are {number(over)} GE over the hull's {hull.max_guns}."
    if budget is Budget.HOLD:
        return f"The hold is {number(over, 3)} t over its {number(ship.fit.cargo)} t."
    place = "seat" if hull.is_boat else "berth"
    return f"She is {count(over, place)} short for the people aboard."


def enforce(before: Ship | None, after: Ship, options: Options, field: str = "") -> None:
    """Refuse a change that breaks a budget, with the amount over."""
    if over := worsened(before, after, options):
        causes = " ".join(explain(after, budget, amount) for budget, amount in over.items())
        raise Refusal(f"{after.name}: {causes}", field)


def warnings(ship: Ship, options: Options, characters: int = 0) -> list[tuple[str, str]]:
    """What is legal but worth knowing: each a sentence and its rule."""
    fit, crew = ship.fit, ship.crew
    found = []
    if penalty := ship.short_crew(characters):
        short = f"{crew.sailors + characters} of {count(fit.full_crew, 'sailor')}"
        found.append((f"{short}: {penalty} to every Boating roll.", "S8"))
    if crew.gunners < fit.gunners_needed:
        cost = "one target a turn"
        if 2 * crew.gunners < fit.gunners_needed:
            by_weight = options.gunnery is Gunnery.METAL
            cost += " and a lighter broadside" if by_weight else " and one attack fewer"
        found.append((f"{crew.gunners} of {count(fit.gunners_needed, 'gunner')}: {cost}.", "S7"))
    if odd := [battery.cannon.name for battery in fit.broadside if battery.count % 2]:
        found.append((f"An odd number of {listing(odd)} on the broadside.", "S6"))
    if options.track_stores and fit.batteries and not ship.shot:
        found.append(("No shot: her guns cannot fire.", "B11"))
    if options.track_stores and crew.heads and not ship.provisions:
        found.append(("No provisions aboard.", "V16"))
    if fit.hull.is_boat:
        found.append(("An open boat with no cabin, not meant for a long voyage.", "S1"))
    return found
