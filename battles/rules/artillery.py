"""Who fires when, with what and at whom, and what an attack does (B6, B8-B11, B18-B20)."""

from typing import NamedTuple

from msgspec.structs import replace

from battles.rules import ending, losses, metal, nerve
from battles.rules.battle import Aim, Broadside, Phase, Side
from battles.rules.effects import roll_effect
from battles.rules.fight import Fight, Scene, Vessel
from battles.rules.metal import Blow
from battles.rules.news import ATTACK, MISS
from battles.rules.weapons import Weapon, band
from campaigns.rules.characters import CREW
from campaigns.rules.options import Gunnery
from campaigns.rules.traits import trait_roll
from engine.core.dice import dice
from engine.core.state import Refusal
from engine.core.words import count, listing
from shipyard.rules.catalogue import Cannon

ATTACKS = 2
FREE_ATTACKS = 2
SHOOTING_DIE = 6
DAMAGE_PER_HIT = 4
MAX_AIMED_EFFECTS = 2
_BANDS = (("short range", 0), ("medium range", -2), ("long range", -4))


class Firing(NamedTuple):
    """The ship whose attack it is, and those that she can fire on."""

    vessel: Vessel
    free: bool
    targets: list[Vessel]


def open_fire(fight: Fight, third: Vessel | None = None, spared: Vessel | None = None) -> None:
    """Begin Artillery. With a ship `spared`, the rest of her side are suppressed."""
    order = _initiative(fight)
    for vessel in order:
        attacks = ATTACKS + (vessel is third)
        if spared and vessel.side is spared.side and vessel is not spared:
            attacks = 1
        if not fight.by_weight and metal.served(vessel.ship) < 1:
            attacks = max(attacks - 1, 1)
        free = fight.battle.turn == 1 and _targets(fight, vessel, free=True)
        vessel.update_status(attacks=attacks, free=FREE_ATTACKS if free else 0)
    fight.update_turn(decision=None, order=tuple([each.id for each in order]))
    fight.update_battle(phase=Phase.ARTILLERY)


def _initiative(fight: Fight) -> list[Vessel]:
    first = fight.now.victor
    if first:
        return fight.side(first) + fight.side(first.other)

    def nimbleness(vessel: Vessel) -> tuple[int, int]:
        return -vessel.ship.speed_class, -vessel.ship.fit.handling

    ours, theirs = fight.side(Side.PARTY), fight.side(Side.ENEMY)
    if set(map(nimbleness, ours)) & set(map(nimbleness, theirs)):
        prompt = "Who fires first (1-3 the party, 4-6 the enemy)"
        if fight.dice_of(Side.PARTY).roll(prompt, "1d6") > 3:
            ours, theirs = theirs, ours
    return sorted(ours + theirs, key=nimbleness)


def _at_quarters(vessel: Vessel) -> bool:
    status = vessel.status
    return not (status.out or status.holds_fire or status.sinks_on) and vessel.ship.hits > 0


def can_fire(scene: Scene, vessel: Vessel) -> bool:
    return _at_quarters(vessel) and bool(weapons(scene, vessel))


def _held_off(scene: Scene, vessel: Vessel) -> bool:
    """By weight of metal, a side that has lost Positioning is too far off for its short guns."""
    return scene.by_weight and scene.now.victor is vessel.side.other


def weapons(scene: Scene, vessel: Vessel, outranged: Vessel | None = None) -> list[Weapon]:
    """What she can fire now; for a free attack, at the ship that she has `outranged`."""
    battle = scene.battle
    yards = (battle.opening if outranged else battle.range) if battle.gun_by_gun else 0
    if _held_off(scene, vessel):
        yards = scene.figures.short_gun_yards + 1
    if outranged:
        yards = max(yards, outranged.longest + 1)
    shot = vessel.ship.shot if scene.track_stores else None
    return [w for each in vessel.weapons(scene.gunnery) if (w := each.loaded(yards, shot))]


def short_guns_idle(scene: Scene, vessel: Vessel) -> bool:
    if not _held_off(scene, vessel):
        return False
    reach = scene.figures.short_gun_yards
    return any(each.reach <= reach for each in vessel.weapons(scene.gunnery))


def _targets(scene: Scene, vessel: Vessel, free: bool) -> list[Vessel]:
    if not _at_quarters(vessel):
        return []
    foes, chosen = scene.side(vessel.side.other), vessel.status.target
    if chosen and vessel.ship.crew.gunners < vessel.ship.fit.gunners_needed:
        foes = [foe for foe in foes if foe.id == chosen]
    if free:
        exposed = [foe for foe in foes if not foe.ship.fit.bonus["extended-range"]]
        return [foe for foe in exposed if weapons(scene, vessel, foe)]
    return foes if weapons(scene, vessel) else []


def firing(scene: Scene) -> Firing | None:
    """Whose attack is next. It is worked out afresh, so no loss or removal can upset the order."""
    if scene.battle.phase is Phase.ARTILLERY:
        for free in (True, False) if scene.battle.turn == 1 else (False,):
            for ship_id in scene.now.order:
                vessel = scene.by_id.get(ship_id)
                left = vessel and (vessel.status.free if free else vessel.status.attacks)
                if vessel and left and (targets := _targets(scene, vessel, free)):
                    return Firing(vessel, free, targets)
    return None


def hold(fight: Fight, turn: Firing) -> None:
    """Pass up the rest of her free attacks, or of her usual ones."""
    turn.vessel.update_status(**{"free" if turn.free else "attacks": 0})
    fight.say(f"{turn.vessel.name} holds her fire.")


def aims(scene: Scene, target: Vessel) -> list[Aim]:
    if scene.gunnery is Gunnery.BOOK:
        return [Aim.HULL]
    return list(Aim) if target.ship.masts else [Aim.HULL, Aim.DECK]


def edge(scene: Scene, vessel: Vessel) -> int:
    """What her drill, and a PC's eye, add to her next attack."""
    return (vessel.status.drilled and scene.battle.turn == 1) + vessel.status.laid


def attack(
    fight: Fight,
    turn: Firing,
    weapon: Weapon,
    target: Vessel,
    modifier: int = 0,
    aim: Aim = Aim.HULL,
) -> None:
    """One attack. A positive `modifier` favours the attacker."""
    vessel, status = turn.vessel, turn.vessel.status
    modifier += edge(fight, vessel)
    left = (
        {"free": status.free - 1} if turn.free else {"attacks": status.attacks - 1, "fired": True}
    )
    vessel.update_status(target=target.id, laid=False, **left)
    if fight.track_stores:
        vessel.update_ship(shot=vessel.ship.shot - weapon.pounds)
    if fight.roller.recording:
        at = f"on {target.name}" if aim is Aim.HULL else f"at {target.name}'s {aim}"
        at += ", a free attack for superior range." if turn.free else "."
        text = f"{vessel.name} fires her {weapon.name} ({weapon.listed}) {at}"
        fight.tell(vessel, text, f"{vessel.name} fires {at}", ATTACK)
    if fight.battle.gun_by_gun:
        yards = fight.battle.opening if turn.free else fight.battle.range
        hits = _gun_by_gun(fight, vessel, weapon, target, yards, modifier)
    elif fight.by_weight:
        blow = metal.blow(fight.figures, vessel.ship, weapon, target.ship.fit.hull)
        hits = blow.hits * _fails_save(fight, target, modifier, blow, vessel.secret)
    else:
        hits = _fails_save(fight, target, modifier)
    _strike_home(fight, vessel, target, hits, aim)


def no_summons(turn: Firing) -> str:
    """Why she cannot call on anyone to strike now, if she cannot."""
    if turn.free or turn.vessel.status.fired:
        return "A summons comes after any free attacks, and in place of all her others."
    return ""


def summon(fight: Fight, turn: Firing, target: Vessel) -> None:
    if reason := no_summons(turn) or nerve.unheeded(target):
        raise Refusal(reason)
    turn.vessel.update_status(attacks=0)
    nerve.summon(fight, turn.vessel, target)
    ending.decide(fight)


def casters(scene: Scene) -> list[Vessel]:
    """The ships that may cast a spell now. Spells are for close range, after any free attacks."""
    turn = firing(scene)
    if scene.battle.phase is not Phase.ARTILLERY or (turn and turn.free):
        return []
    return [each for each in scene.present if _at_quarters(each) and not each.status.cast]


def cast(fight: Fight, vessel: Vessel, target: Vessel, spell: str, like: Cannon) -> None:
    """Gun by gun, a spell strikes `like` a hit from that cannon."""
    fight.expect(Phase.ARTILLERY)
    if vessel.status.cast:
        raise Refusal(f"{vessel.name} has had her one spell this turn.")
    if vessel not in casters(fight):
        raise Refusal(f"No spell can be cast from {vessel.name} just now.")
    vessel.update_status(cast=True)
    fight.say(
        f"{spell or 'A spell'} flies from {vessel.name} at {target.name}.", ATTACK, vessel, target
    )
    if fight.battle.gun_by_gun:
        hits = _damage(fight, vessel, target, "Spell", like.damage, like.ap)
    else:
        hits = _fails_save(fight, target, 0)
    _strike_home(fight, vessel, target, hits)


def _strike_home(
    fight: Fight, vessel: Vessel, target: Vessel, hits: int, aim: Aim = Aim.HULL
) -> None:
    effect = ""
    if not hits:
        fight.say(f"{target.name} takes no harm.", MISS, target)
    elif aim is Aim.HULL:
        losses.hole(fight, target, hits)
        effect = roll_effect(fight, vessel, target)
    else:
        for _ in range(min(hits, MAX_AIMED_EFFECTS)):
            effect = roll_effect(fight, vessel, target, aim)
    if fight.roller.recording:
        fight.broadsides.append(Broadside(vessel.id, target.id, aim, effect))
    if hits:
        ending.decide(fight)


def _fails_save(
    fight: Fight, target: Vessel, modifier: int, blow: Blow | None = None, secret: bool = False
) -> int:
    """The roll is `secret` if the blow would give away the attacker's guns."""
    save, prompt = target.ship.save, f"{target.name}: Save, on {target.ship.save}+"
    terms = [(f"{blow.name} metal", blow.bonus)] if blow else []
    total, faces = fight.dice_of(target.side).roll_faces(
        prompt, "1d6", [*terms, ("modifier", -modifier)], secret=secret or target.secret
    )
    if total < save or (blow and faces[0] <= metal.sure_faces(modifier)):
        return 1
    if not target.status.saved:
        target.update_status(saved=True)
    return 0


def _gun_by_gun(
    fight: Fight, vessel: Vessel, weapon: Weapon, target: Vessel, yards: int, modifier: int
) -> int:
    drill = (("gun drill", vessel.ship.fit.bonus["shooting"]), ("modifier", modifier))
    hits = 0
    for gun in weapon.guns:
        modifiers = (("rolling deck", -2), _BANDS[band(gun, yards)], *drill, fight.spirit(vessel))
        roller, prompt = fight.dice_of(vessel.side), f"{gun.name}, Shooting"
        if trait_roll(roller, prompt, CREW, SHOOTING_DIE, modifiers, secret=vessel.secret).success:
            hits += _damage(fight, vessel, target, gun.name, gun.damage, gun.ap)
    return hits


def _damage(fight: Fight, vessel: Vessel, target: Vessel, what: str, notation: str, ap: int) -> int:
    kind = dice(notation)
    damage = fight.roll(vessel, f"{what} damage", replace(kind, acing=kind.sides > 1))
    fit = target.ship.fit
    armor = max(fit.armor - ap, 0)
    hits = max(damage - fit.toughness - armor, 0) // DAMAGE_PER_HIT
    if fight.roller.recording:
        against = listing([f"Toughness {fit.toughness}", f"Armor {armor} after AP"])
        text = f"{damage} against {against}: {count(hits, 'Hit')}."
        fight.roller.say(text, secret=vessel.secret or target.secret)
    return hits
