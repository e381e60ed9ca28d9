"""Checking the terms that the GM gives on the aftermath's sheet."""

from uuid import UUID

from battles.rules import aftermath
from battles.rules.aftermath import Settlement
from battles.rules.battle import Phase, Terms
from battles.rules.fight import Scene
from campaigns.rules.options import Options
from engine.core.state import Refusal
from shipyard.rules.budgets import Budget, explain, worsened
from shipyard.rules.ship import Ship
from shipyard.rules.transfers import Load


def agree(
    scene: Scene, terms: dict[UUID, Terms], flagship: UUID | None, options: Options
) -> Settlement:
    """Check the terms, and keep them. A ship that they leave out gets the likeliest."""
    scene.expect(Phase.AFTERMATH)
    terms = {pk: terms.get(pk, usual) for pk, usual in aftermath.terms_for(scene).items()}
    for vessel in scene.present:
        given = terms[vessel.id]
        if not aftermath.fate_of(given, aftermath.fates(scene, vessel)):
            raise Refusal(f"That cannot become of {vessel.name}.", f"fate-{vessel.id}")
        terms[vessel.id] = aftermath.with_plunder(scene, vessel, given)
        if given.plunder not in (None, terms[vessel.id].plunder):
            raise Refusal(f"That ship cannot plunder {vessel.name}.", f"fate-{vessel.id}")
    done = aftermath.settlement(scene, terms)
    _check_room(scene, done, terms, options)
    for vessel in scene.present:
        ship = done.ships[vessel.id]
        if terms[vessel.id].advance and (ship.fate or not ship.crew.hands):
            raise Refusal(f"{ship.name} has no crew left to advance.", f"advance-{ship.id}")
    if flagship and not can_fly_flag(done.ships.get(flagship)):
        raise Refusal("The flagship must be the party's, and afloat.", "flagship")
    scene.update_battle(terms=terms, flagship=flagship)
    return done


def _check_room(scene: Scene, done: Settlement, terms: dict[UUID, Terms], options: Options) -> None:
    """Plunder must fit. People may overcrowd her, as survivors can (S11)."""
    for prize, given in terms.items():
        if given.plunder and given.plunder.load != Load():
            taker = done.ships[given.plunder.taker]
            for budget, over in worsened(scene.by_id[taker.id].ship, taker, options).items():
                if budget is not Budget.BERTHS:
                    cause = f"{taker.name}: {explain(taker, budget, over)}"
                    raise Refusal(cause, f"fate-{prize}")


def can_fly_flag(ship: Ship | None) -> bool:
    return bool(ship and ship.party and not (ship.fate or ship.fit.hull.is_fort))
