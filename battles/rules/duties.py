"""PC actions (B3): what may be declared, and what comes of it."""

from uuid import UUID

from msgspec.structs import replace

from battles.rules import losses
from battles.rules.battle import Declaration, Duty, Edge, Move, Phase, Side
from battles.rules.fight import Fight, Scene, Vessel
from battles.rules.losses import BROKEN, DEAD, FIT, INCAPACITATED, OVERBOARD
from campaigns.rules.characters import CAPTAIN, Attribute, Character, Skill
from campaigns.rules.checks import Check, check, luck_check
from engine.core.state import Refusal
from engine.core.words import count

NAMES = {
    Duty.PILOT: "At the Helm: pilot",
    Duty.ASSIST: "At the Helm: assist",
    Duty.BOARD: "Boarding",
    Duty.DEFEND: "Defensive Actions",
    Duty.LOOKOUT: "Lookout",
    Duty.PATCH: "Patch 'em Up",
    Duty.HEAL: "Patch 'em Up: with a kit",
    Duty.RALLY: "Rally Crew",
    Duty.REPAIR: "Repairs",
    Duty.RIGGING: "Repairs: rigging",
    Duty.RUDDER: "Repairs: rudder",
    Duty.RESCUE: "Rescue",
    Duty.AIM: "Take Aim",
    Duty.COVER: "Take Cover",
}
_REPAIRS = (Duty.REPAIR, Duty.RIGGING, Duty.RUDDER)


def on_duty(scene: Scene) -> list[tuple[Character, Vessel]]:
    """The PCs whose ships are still in."""
    return [(scene.latest(pc), ship) for pc in scene.pcs if (ship := scene.still_in(pc.ship))]


def obstacle(scene: Scene, pc: Character, vessel: Vessel, duty: Duty) -> str:
    """Why a PC may not declare this now; nothing, if they may."""
    ship, swimming = vessel.ship, scene.battle.swimming
    if pc.id in swimming:
        return "" if duty is Duty.RESCUE else f"{pc.name} is in the water."
    if duty in (Duty.PILOT, Duty.ASSIST) and vessel is not scene.lead(Side.PARTY):
        return "Only the lead ship makes the Positioning test."
    if rival := _rival(scene, pc, duty):
        post = "making repairs" if duty in _REPAIRS else f"the {duty}"
        return f"{rival.name} is already {post}."
    match duty:
        case Duty.AIM | Duty.DEFEND if not pc.rerolls:
            return f"{pc.name} has no Reroll die left."
        case Duty.PATCH | Duty.HEAL if not vessel.status.dead.hands:
            return "No one has fallen."
        case Duty.HEAL if not pc.kit_uses:
            return f"{pc.name} has no healing kit."
        case Duty.RALLY if not ship.broken.hands:
            return "No one is broken."
        case Duty.REPAIR if not losses.can_mend(scene.battle.gun_by_gun, vessel):
            return "Nothing can be shored up."
        case Duty.RIGGING if not ship.rigging_cut:
            return "The rigging is whole."
        case Duty.RUDDER if not ship.rudder_jammed:
            return "The rudder is free."
        case Duty.RESCUE if not (ship.overboard.hands or _swimmers(scene, vessel)):
            return "No one is overboard."
    return ""


def _rival(scene: Scene, pc: Character, duty: Duty) -> Character | None:
    """Whoever else holds a post that is for one PC: of the side, or for Repairs of the ship."""
    if duty in (Duty.PILOT, Duty.LOOKOUT, *_REPAIRS):
        for other, _ in on_duty(scene):
            held = scene.duty(other)
            mending = held in _REPAIRS and other.ship == pc.ship
            if other.id != pc.id and (mending if duty in _REPAIRS else held is duty):
                return other
    return None


def _swimmers(scene: Scene, vessel: Vessel) -> list[Character]:
    return [pc for pc in scene.pcs if pc.ship == vessel.id and pc.id in scene.battle.swimming]


def declare(scene: Scene, pc_id: UUID, order: Declaration) -> None:
    scene.expect(Phase.ACTIONS)
    for pc, vessel in on_duty(scene):
        if pc.id == pc_id:
            if reason := obstacle(scene, pc, vessel, order.duty):
                raise Refusal(reason)
            if scene.now.orders.get(pc.id) == order:
                raise Refusal(f"{pc.name} has already declared {NAMES[order.duty]}.")
            scene.update_turn(orders=scene.now.orders | {pc.id: order})
            scene.update_battle(habits=scene.battle.habits | {pc.id: order})
            return
    raise Refusal("That character is not aboard a ship that is still in this battle.")


def fallback(scene: Scene, pc: Character, vessel: Vessel) -> Declaration:
    """For a PC who declares nothing: their last action if they may, or else the most useful."""
    habit = scene.battle.habits.get(pc.id)
    if habit and not obstacle(scene, pc, vessel, habit.duty):
        return habit
    prepared = scene.now.prepared
    wanted = [Duty.RESCUE, Duty.RALLY, Duty.RUDDER, Duty.RIGGING, Duty.REPAIR, Duty.LOOKOUT]
    if pc.intelligence + (Skill.SAILING in pc.skills) > CAPTAIN.intelligence:
        wanted.insert(0, Duty.PILOT)
    elif prepared and prepared.move is Move.BOARD and vessel.id in (prepared.ship, prepared.target):
        wanted.insert(0, Duty.BOARD)
    wanted += [Duty.PATCH, Duty.COVER]
    return Declaration(next(duty for duty in wanted if not obstacle(scene, pc, vessel, duty)))


def resolve_duties(fight: Fight) -> None:
    crew = on_duty(fight)
    for pc, vessel in crew:
        order = fight.now.orders.get(pc.id)
        # A correction since the declaration may have made it pointless.
        if order is None or obstacle(fight, pc, vessel, order.duty):
            fight.update_turn(orders=fight.now.orders | {pc.id: fallback(fight, pc, vessel)})
    for pc, vessel in crew:
        order = fight.now.orders[pc.id]
        fight.say(f"{pc.name}: {NAMES[order.duty]}{order.place and f' ({order.place})'}.", None, pc)
        _carry_out(fight, pc, vessel, order.duty)


def _carry_out(fight: Fight, pc: Character, vessel: Vessel, duty: Duty) -> None:
    match duty:
        case Duty.ASSIST:
            result = _check(fight, pc, Attribute.INT, Skill.SAILING)
            if result.success:
                _edge(fight, Edge(Side.PARTY, f"{pc.name}'s help"))
            elif result.terrible:
                _edge(fight, Edge(Side.PARTY, f"{pc.name}'s blunder", -3))
        case Duty.LOOKOUT:
            if _check(fight, pc, Attribute.PERC, Skill.DETECTION).success:
                _edge(fight, Edge(Side.PARTY, "Lookout", 2))
                fight.update_turn(warner=pc.id)
        case Duty.PATCH | Duty.HEAL:
            _patch_up(fight, pc, vessel, with_kit=duty is Duty.HEAL)
        case Duty.RALLY:
            if _check(fight, pc, Attribute.CHA, Skill.LEADERSHIP).success:
                many = _roll(fight, pc, "Broken crew who listen", "2d6")
                if losses.morale_holds(fight, vessel):
                    rallied = losses.shift(vessel, many, BROKEN, FIT)
                    fight.tell(vessel, f"{count(rallied, 'hand')} back at their posts.")
        case Duty.REPAIR | Duty.RIGGING | Duty.RUDDER:
            if _check(fight, pc, Attribute.CON, Skill.ATHLETICS).success:
                _repair(fight, vessel, duty)
        case Duty.RESCUE:
            if luck_check(fight.dice_of(Side.PARTY), f"{pc.name}'s Luck", pc).success:
                _rescue(fight, vessel, _roll(fight, pc, "Hauled from the water", "1d6"))


def _check(fight: Fight, pc: Character, attribute: Attribute, skill: Skill) -> Check:
    prompt = f"{pc.name}'s {attribute.short} ({skill})"
    return check(fight.dice_of(Side.PARTY), prompt, pc, attribute, skill)


def _roll(fight: Fight, pc: Character, prompt: str, dice: str) -> int:
    return max(fight.dice_of(Side.PARTY).roll(prompt, dice, by=pc), 0)


def _edge(fight: Fight, edge: Edge) -> None:
    fight.update_battle(edges=(*fight.battle.edges, edge))
    fight.say(f"{f'{edge.value:+}' if edge.value else 'Advantage'} on Positioning.")


def _patch_up(fight: Fight, pc: Character, vessel: Vessel, with_kit: bool) -> None:
    healed = False
    if with_kit:
        fight.roller.update(replace(fight.latest(pc), kit_uses=pc.kit_uses - 1))
        healed = _check(fight, pc, Attribute.INT, Skill.APOTHECARY).success
    many = _roll(fight, pc, "Fallen who still breathe", "1d6")
    saved = losses.shift(vessel, many, DEAD, FIT if healed else INCAPACITATED)
    state = "fit to fight" if healed else "incapacitated until the battle ends"
    fight.tell(vessel, f"{count(saved, 'hand')} saved, and {state}.")


def _repair(fight: Fight, vessel: Vessel, duty: Duty) -> None:
    if duty is Duty.RIGGING:
        vessel.change(rigging_cut=False)
        fight.say(f"{vessel.name}'s rigging is spliced.")
    elif duty is Duty.RUDDER:
        vessel.change(rudder_jammed=False)
        fight.say(f"{vessel.name}'s rudder is freed.")
    else:
        losses.mend(fight, vessel, 1)


def _rescue(fight: Fight, vessel: Vessel, many: int) -> None:
    """PCs come out of the water first."""
    for pc in _swimmers(fight, vessel)[:many]:
        many -= 1
        fight.update_battle(swimming=tuple(each for each in fight.battle.swimming if each != pc.id))
        fight.say(f"{pc.name} is back aboard.", None, pc)
    if hauled := losses.shift(vessel, many, OVERBOARD, FIT):
        fight.tell(vessel, f"{count(hauled, 'hand')} back aboard.")
