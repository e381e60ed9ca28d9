"""The chance of each choice. Against a secret ship it goes by what anyone can see of her."""

from functools import lru_cache
from itertools import product

from battles.rules import artillery, metal, nerve, positioning
from battles.rules.battle import Move, Side, Temper
from battles.rules.fight import Scene, Vessel
from battles.rules.weapons import Weapon
from campaigns.rules.characters import CAPTAIN
from campaigns.rules.checks import BEST_TARGET, Check, chance_of
from campaigns.viewer import Viewer
from engine.figures import percent
from shipyard.display.ships import knows
from shipyard.rules.fit import GUNNERS_PER_GE, WORST_SAVE
from shipyard.rules.ship import Condition

# The share of her Hits that a ship in each condition has lost, at a guess.
_HOLED = {
    Condition.SOUND: 0,
    Condition.SCARRED: 0.15,
    Condition.HOLED: 0.35,
    Condition.BADLY_HOLED: 0.65,
}
# The least and the most that a ship is likely to mount, as shares of her Maximum Guns.
_ARMED = {Temper.TRADER: 0.2, Temper.WARSHIP: 1.0}


def of_attack(viewer: Viewer, scene: Scene, vessel: Vessel, weapon: Weapon, target: Vessel) -> str:
    hull, known = target.ship.fit.hull, knows(viewer, target.ship)
    save = target.ship.save if known else min(hull.save_on + target.status.worn, WORST_SAVE)
    blow = metal.blow(scene.figures, vessel.ship, weapon, hull)
    chance = percent(metal.chance_to_tell(save, blow.bonus, artillery.edge(scene, vessel)))
    return f"{chance if known else f'About {chance}'} to tell{', twice over' * (blow.hits > 1)}"


def of_summons(viewer: Viewer, scene: Scene, vessel: Vessel, foe: Vessel) -> str:
    sides = [*scene.side(Side.PARTY), *scene.side(Side.ENEMY)]
    if all(knows(viewer, each.ship) for each in sides):
        what = "she strikes" if foe.side is Side.ENEMY else f"{foe.name}'s crew gives in"
        return f"{percent(nerve.chance_to_strike(scene, vessel, foe))} that {what}"
    tempers = [Temper.WARSHIP] if foe.ship.fit.hull.is_fort else list(_ARMED)
    guesses = [_guess(scene, vessel, foe, temper) for temper in tempers]
    low, high = min(guesses), max(guesses)
    if percent(low) == percent(high):
        return f"About {percent(low)} that she strikes"
    return f"{percent(high)} if she is a trader; {percent(low)} if a warship"


def _guess(scene: Scene, vessel: Vessel, foe: Vessel, temper: Temper) -> float:
    def force(side: Side) -> tuple[float, float]:
        pounds, hands = nerve.force(scene, [each for each in scene.side(side) if each.ship.known])
        hulls = [each.ship.fit.hull for each in scene.side(side) if not each.ship.known]
        guns = _ARMED[temper] * sum(hull.max_guns for hull in hulls)
        crews = sum(hull.full_crew for hull in hulls) + guns * float(GUNNERS_PER_GE)
        return pounds + metal.POUNDS_PER_GUN * guns, hands + crews

    ship = foe.ship
    holed = _HOLED.get(ship.condition, 1)
    plight = nerve.Plight(temper, False, False, *force(foe.side), holed, 0, ship.masts_lost > 0)
    terms = [
        *nerve.weighing(scene, plight, force(vessel.side)),
        nerve.daunted(scene, plight, force(vessel.side)),
        *nerve.pressure(scene, vessel, foe),
    ]
    return 1 - chance_of(nerve.target_of(terms), edge=1)


def of_move(viewer: Viewer, scene: Scene, side: Side, move: Move) -> str:
    """For the moves that hang on a roll."""
    if move is Move.WITHDRAW:
        return "" if scene.now.gambit else f"{percent(_luck(scene, side))} to get away"
    if move not in (Move.PREPARE_BOARD, Move.PREPARE_RAM, Move.PREPARE_WITHDRAW):
        return ""
    win, very = _contest(*_helm(viewer, scene, side), *_helm(viewer, scene, side.other))
    if move is not Move.PREPARE_WITHDRAW:
        return f"About {percent(win)}, unhelped"
    chance = win if scene.by_weight and _looks_faster(scene, side) else very
    return f"About {percent(chance * _luck(scene, side))}, unhelped"


def _class_of(vessel: Vessel) -> int:
    ship = vessel.ship
    return (
        ship.speed_class
        if ship.known
        else ship.fit.hull.speed_class.shifted(-ship.masts_lost - ship.rigging_cut)
    )


def _looks_faster(scene: Scene, side: Side) -> bool:
    return all(_class_of(scene.lead(side)) > _class_of(foe) for foe in scene.side(side.other))


def _helm(viewer: Viewer, scene: Scene, side: Side) -> tuple[int, int]:
    """The Int that a side tests with, and its target, with no help and no damage."""
    ship = scene.lead(side).ship
    faster = positioning.FASTER * _looks_faster(scene, side)
    if not knows(viewer, ship):
        return CAPTAIN.intelligence, CAPTAIN.intelligence + ship.fit.hull.handling + faster
    bare = positioning.stance(scene, side).intelligence
    return bare, bare + ship.fit.handling + ship.fit.bonus["positioning"] + faster


@lru_cache(maxsize=256)
def _contest(bare: int, target: int, their_bare: int, their_target: int) -> tuple[float, float]:
    """The chances of winning Positioning, and of winning it very favourably."""
    ours, theirs = (
        [Check(face, min(most, BEST_TARGET), score) for face in range(1, 21)]
        for score, most in ((bare, target), (their_bare, their_target))
    )
    won = [a for a, b in product(ours, theirs) if positioning.rank(a) > positioning.rank(b)]
    return len(won) / 400, sum(each.great for each in won) / 400


def _luck(scene: Scene, side: Side) -> float:
    """That at least half of a group's Luck checks pass."""
    group = [pc for each in scene.side(side) for pc in scene.aboard(each)] or [CAPTAIN]
    passes = [1.0]
    for who in group:
        one = chance_of(who.luck, _looks_faster(scene, side))
        passes = [a * (1 - one) + b * one for a, b in zip([*passes, 0], [0, *passes], strict=True)]
    return sum(passes[(len(group) + 1) // 2 :])
