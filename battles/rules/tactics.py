"""How the app plays a side: its choices, and its nerve."""

from battles.rules import artillery, losses, manoeuvres, metal, nerve
from battles.rules.artillery import Firing
from battles.rules.battle import Aim, Decision, Move, Side, Temper
from battles.rules.fight import Fight, Scene, Vessel
from battles.rules.manoeuvres import Choice
from battles.rules.weapons import Weapon, band

# A gun's rough chance to hit at short, medium and long range, and beyond.
_ACCURACY = (0.31, 0.26, 0.16, 0.0)
# By the book every battery hits alike, so a ship with less shot than this fires her lightest.
_ATTACKS_IN_HAND = 12
# One attack on the hull, with its Effect, can cost her so many.
_HITS_TO_SPARE = 2
_WORTH_A_SUMMONS = 0.4


def steel_nerves(fight: Fight) -> None:
    """With half her Hits gone, and after each new one, a ship checks morale to run or strike.

    She runs if she is as fast as her foes and has not tried already. The app never strikes for PCs.
    """
    for vessel in fight.present:
        ship, status = vessel.ship, vessel.status
        tried = ship.hits_lost <= status.nerve or 2 * ship.hits > ship.fit.hits
        if tried or status.out or not ship.hits or not fight.plays(vessel.side):
            continue
        vessel.update_status(nerve=ship.hits_lost)
        foes = fight.side(vessel.side.other)
        if not foes or all(foe.status.sinks_on for foe in foes):
            continue
        if losses.morale_holds(fight, vessel, "morale, to fight on"):
            continue
        outruns = not ship.stranded and all(ship.speed_class >= f.ship.speed_class for f in foes)
        has_pcs = any(pc.ship == vessel.id for pc in fight.pcs)
        if has_pcs or (outruns and not status.running):
            vessel.update_status(running=True)
            fight.tell(vessel, f"{vessel.name} has had enough, and looks for a chance to run.")
        else:
            losses.strike(fight, vessel, "has had enough, and strikes")


def in_flight(scene: Scene, vessel: Vessel) -> bool:
    """By weight of metal a trader's one thought, against a fighting ship, is to get away."""
    status = vessel.status
    if status.running or not scene.by_weight or status.temper is not Temper.TRADER:
        return status.running
    foes = scene.side(vessel.side.other)
    return any(foe.status.temper is not Temper.TRADER for foe in foes) and not scene.aboard(vessel)


def has_the_men(scene: Scene, vessel: Vessel, foe: Vessel) -> bool:
    """Half as many again, or nothing to lose.

    By weight of metal, one who is winning with the guns risks her ship only at three to one.
    """
    if foe.status.sinks_on:
        return False
    hands, against = vessel.ship.crew.hands, foe.ship.crew.hands
    # Enough must live through an ordinary volley to work the ship.
    spare = hands - 11 >= vessel.ship.fit.min_crew
    winning = scene.by_weight and metal.weight(scene, vessel) > metal.weight(scene, foe)
    return spare and (vessel.status.sinks_on > 0 or hands >= (3 if winning else 1.5) * against)


def best_choice(scene: Scene, open_to: list[Choice]) -> Choice:
    side = scene.now.victor
    assert side is not None
    closing = scene.now.decision is Decision.CLOSING
    ship = manoeuvres.closer(scene, side) if closing else scene.lead(side)
    return max(open_to, key=lambda choice: _worth(scene, ship, choice))


def _worth(scene: Scene, vessel: Vessel, choice: Choice) -> float:
    """In attacks gained, roughly."""
    move, target = choice
    match move:
        case Move.THIRD_ATTACK:
            return 1
        case Move.SUPPRESS if target:
            held = [f for f in scene.side(target.side) if f is not target and not f.status.sinks_on]
            return 0.9 * len(held) - target.ship.fit.broadside_pounds / 100_000
        case Move.BOARD | Move.PREPARE_BOARD if target:
            odds = vessel.ship.crew.hands / (vessel.ship.crew.hands + target.ship.crew.hands + 1)
            return 3 + odds if has_the_men(scene, vessel, target) else -1
        case Move.RAM | Move.PREPARE_RAM if target:
            spoils_a_prize = scene.by_weight and not vessel.ship.fit.bonus["ram"]
            return 2 if _should_ram(vessel, target) and not spoils_a_prize else -1
        case Move.WITHDRAW | Move.PREPARE_WITHDRAW:
            if in_flight(scene, vessel) and not vessel.status.sinks_on:
                return 100
            return -1 if vessel.ship.fit.batteries else 0.5
        case Move.HALVE | Move.KEEP | Move.DOUBLE:
            yards = manoeuvres.range_after(scene, move)
            ours, theirs = (_fire(scene, side, yards) for side in (vessel.side, vessel.side.other))
            return yards if vessel.status.running else ours - theirs - yards / 100_000
    return 0


def _should_ram(vessel: Vessel, target: Vessel) -> bool:
    if target.status.sinks_on:
        return False
    beak = vessel.ship.fit.bonus["ram"] > 0
    # The worst that ramming can cost is 3 Hits.
    safe = vessel.ship.hits > 3
    return bool(vessel.status.sinks_on) or (safe and (beak or target.ship.hits <= 2))


def _fire(scene: Scene, side: Side, yards: int) -> float:
    return sum(
        each.firing * each.cannon.pounds * _ACCURACY[band(each.cannon, yards)]
        for vessel in scene.side(side)
        for each in vessel.ship.fit.batteries
    )


def best_target(turn: Firing) -> Vessel | None:
    """The weakest that is not already sinking."""
    afloat = [each for each in turn.targets if not each.status.sinks_on]
    if len(afloat) < 2:
        return afloat[0] if afloat else None
    return min(afloat, key=lambda each: (each.ship.hits, -each.ship.save))


def best_weapon(scene: Scene, vessel: Vessel, weapons: list[Weapon]) -> Weapon:
    if scene.battle.gun_by_gun:
        yards = scene.battle.range
        return max(weapons, key=lambda w: sum(g.pounds * _ACCURACY[band(g, yards)] for g in w.guns))
    if scene.by_weight:
        return max(weapons, key=lambda each: each.pounds)
    short = scene.track_stores and vessel.ship.shot < _ATTACKS_IN_HAND * weapons[0].pounds
    return weapons[-1] if short else weapons[0]


def best_aim(scene: Scene, vessel: Vessel, target: Vessel) -> Aim:
    """Slow her if she would get away, or catch us. Else hull her, but never to sink a prize."""
    ours, theirs = vessel.ship, target.ship
    if not scene.by_weight:
        return Aim.HULL
    fleeing = in_flight(scene, target) or (in_flight(scene, vessel) and not theirs.rigging_cut)
    if fleeing and theirs.masts and theirs.speed_class >= ours.speed_class:
        return Aim.RIGGING
    return Aim.HULL if theirs.hits > _HITS_TO_SPARE else Aim.DECK


def would_summon(scene: Scene, vessel: Vessel, target: Vessel) -> bool:
    if in_flight(scene, vessel) or nerve.unheeded(target):
        return False
    return nerve.chance_to_strike(scene, vessel, target) >= _WORTH_A_SUMMONS


def take_attack(fight: Fight, turn: Firing) -> None:
    vessel, target = turn.vessel, best_target(turn)
    if target is None:
        artillery.hold(fight, turn)
    elif fight.by_weight and not artillery.no_summons(turn) and would_summon(fight, vessel, target):
        artillery.summon(fight, turn, target)
    else:
        weapons = artillery.weapons(fight, vessel, target if turn.free else None)
        weapon, aim = best_weapon(fight, vessel, weapons), best_aim(fight, vessel, target)
        artillery.attack(fight, turn, weapon, target, aim=aim)
