"""PC actions (B3): what may be declared, and what comes of it."""

from functools import lru_cache
from uuid import UUID

from msgspec.structs import replace

from battles.rules import losses
from battles.rules.battle import Declaration, Duty, Edge, Move, Phase, Side
from battles.rules.fight import Fight, Scene, Vessel
from battles.rules.losses import BROKEN, DEAD, FIT, INCAPACITATED, OVERBOARD
from campaigns.rules.characters import CAPTAIN, Attribute, Character, Skill
from campaigns.rules.checks import Check, check, luck_check, target_for
from campaigns.rules.news import DEED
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
CHECKS = {
    Duty.PILOT: (Attribute.INT, Skill.SAILING),
    Duty.ASSIST: (Attribute.INT, Skill.SAILING),
    Duty.LOOKOUT: (Attribute.PERC, Skill.DETECTION),
    Duty.HEAL: (Attribute.INT, Skill.APOTHECARY),
    Duty.RALLY: (Attribute.CHA, Skill.LEADERSHIP),
    Duty.REPAIR: (Attribute.CON, Skill.ATHLETICS),
    Duty.RIGGING: (Attribute.CON, Skill.ATHLETICS),
    Duty.RUDDER: (Attribute.CON, Skill.ATHLETICS),
    # By weight of metal only.
    Duty.AIM: (Attribute.DEX, None),
}
# What a PC turns to by weight of metal, among those that they are equally good at.
_BY_TALENT = (
    *(Duty.HEAL, Duty.PILOT, Duty.RALLY, Duty.RUDDER, Duty.RIGGING, Duty.LOOKOUT),
    *(Duty.REPAIR, Duty.AIM, Duty.ASSIST),
)
# How a recap tells a great success. Each says what was done, and not what came of it.
_DEEDS = {
    Duty.ASSIST: "works wonders beside the helm",
    Duty.LOOKOUT: "reads the enemy's every move from the masthead",
    Duty.HEAL: "does fine work among the wounded",
    Duty.RALLY: "makes a rousing speech under fire",
    Duty.REPAIR: "shores up the hull as the shot comes in",
    Duty.RIGGING: "goes aloft and splices the rigging",
    Duty.RUDDER: "frees the jammed rudder",
    Duty.AIM: "lays the guns to a hair",
}
_REPAIRS = (Duty.REPAIR, Duty.RIGGING, Duty.RUDDER)


def on_duty(scene: Scene) -> list[tuple[Character, Vessel]]:
    """The PCs whose ships are still in."""
    return [(scene.latest(pc), ship) for pc in scene.pcs if (ship := scene.still_in(pc.ship))]


def obstacle(scene: Scene, pc: Character, vessel: Vessel, duty: Duty) -> str:
    """Why a PC may not declare this now; nothing, if they may."""
    ship, swimming = vessel.ship, scene.battle.swimming
    if pc.down and duty is not Duty.COVER and pc.id not in swimming:
        return f"{pc.name} is down, with no hit points."
    if pc.id in swimming:
        return "" if duty is Duty.RESCUE else f"{pc.name} is in the water."
    if duty in (Duty.PILOT, Duty.ASSIST) and vessel is not scene.lead(Side.PARTY):
        return "Only the lead ship makes the Positioning test."
    if rival := _rival(scene, pc, duty):
        post = "laying the guns" if duty is Duty.AIM else f"the {duty}"
        return f"{rival.name} is already {'making repairs' if duty in _REPAIRS else post}."
    match duty:
        case Duty.AIM if scene.by_weight:
            return "" if ship.fit.batteries else "She has no guns."
        case Duty.AIM | Duty.DEFEND if not pc.rerolls:
            return f"{pc.name} has no Reroll die left."
        case Duty.PATCH | Duty.HEAL if not (vessel.status.dead.hands or _down(scene, vessel)):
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
    """Whoever else holds a post that is for one PC: of the side, or else of the ship."""
    of_ship = _REPAIRS if duty in _REPAIRS else [duty] * (duty is Duty.AIM and scene.by_weight)
    if scene.now.orders and (of_ship or duty in (Duty.PILOT, Duty.LOOKOUT)):
        for other, _ in on_duty(scene):
            held = scene.duty(other)
            same = held in of_ship and other.ship == pc.ship if of_ship else held is duty
            if other.id != pc.id and same:
                return other
    return None


def _swimmers(scene: Scene, vessel: Vessel) -> list[Character]:
    return [pc for pc in scene.pcs if pc.ship == vessel.id and pc.id in scene.battle.swimming]


def _down(scene: Scene, vessel: Vessel) -> list[Character]:
    return [pc for pc in scene.aboard(vessel) if pc.down]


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
    boarding = (prepared.ship, prepared.target) if prepared and prepared.move is Move.BOARD else ()
    wanted = [Duty.RESCUE, Duty.RALLY, Duty.RUDDER, Duty.RIGGING, Duty.REPAIR, Duty.LOOKOUT]
    if scene.by_weight:
        wanted = [Duty.RESCUE] * bool(_swimmers(scene, vessel)) + _talents(pc)
    elif pc.intelligence + (Skill.SAILING in pc.skills) > CAPTAIN.intelligence:
        wanted.insert(0, Duty.PILOT)
    if vessel.id in boarding and wanted[0] is not Duty.PILOT:
        wanted.insert(0, Duty.BOARD)
    wanted += [Duty.PATCH, Duty.COVER]
    return Declaration(next(duty for duty in wanted if not obstacle(scene, pc, vessel, duty)))


@lru_cache(maxsize=256)
def _talents(pc: Character) -> list[Duty]:
    """The best first. Only a sailor takes the helm unasked, since a blunder there costs dear."""
    helm = (Duty.PILOT, Duty.ASSIST)
    duties = (each for each in _BY_TALENT if each not in helm or Skill.SAILING in pc.skills)
    return sorted(duties, key=lambda duty: -target_for(pc, *CHECKS[duty]))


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
            result = _check(fight, pc, duty)
            if result.success:
                _edge(fight, Edge(Side.PARTY, f"{pc.name}'s help"))
            elif result.terrible:
                _edge(fight, Edge(Side.PARTY, f"{pc.name}'s blunder", -3))
        case Duty.LOOKOUT:
            if _check(fight, pc, duty).success:
                _edge(fight, Edge(Side.PARTY, "Lookout", 2))
                fight.update_turn(warner=pc.id)
        case Duty.PATCH | Duty.HEAL:
            _patch_up(fight, pc, vessel, with_kit=duty is Duty.HEAL)
        case Duty.RALLY:
            if _check(fight, pc, duty).success:
                many = _roll(fight, pc, "Broken crew who listen", "2d6")
                if losses.morale_holds(fight, vessel):
                    rallied = losses.shift(vessel, many, BROKEN, FIT)
                    fight.tell(vessel, f"{count(rallied, 'hand')} back at their posts.")
        case Duty.REPAIR | Duty.RIGGING | Duty.RUDDER:
            if _check(fight, pc, duty).success:
                _repair(fight, vessel, duty)
        case Duty.AIM if fight.by_weight:
            if _check(fight, pc, duty).success:
                vessel.update_status(laid=True)
                fight.say(f"{pc.name} lays the guns: +1 to her first attack this turn.", None, pc)
        case Duty.RESCUE:
            if luck_check(fight.dice_of(Side.PARTY), f"{pc.name}'s Luck", pc).success:
                _rescue(fight, vessel, _roll(fight, pc, "Hauled from the water", "1d6"))


def _check(fight: Fight, pc: Character, duty: Duty) -> Check:
    attribute, skill = CHECKS[duty]
    prompt = f"{pc.name}'s {attribute.short} ({skill or 'to lay the guns'})"
    result = check(fight.dice_of(Side.PARTY), prompt, pc, attribute, skill)
    if result.great:
        fight.roller.retell(f"{pc.name} {_DEEDS[duty]}.", DEED)
    return result


def _roll(fight: Fight, pc: Character, prompt: str, dice: str) -> int:
    return max(fight.dice_of(Side.PARTY).roll(prompt, dice, by=pc), 0)


def _edge(fight: Fight, edge: Edge) -> None:
    fight.update_battle(edges=(*fight.battle.edges, edge))
    fight.say(f"{f'{edge.value:+}' if edge.value else 'Advantage'} on Positioning.")


def _patch_up(fight: Fight, pc: Character, vessel: Vessel, with_kit: bool) -> None:
    healed = False
    if with_kit:
        fight.roller.update(replace(fight.latest(pc), kit_uses=pc.kit_uses - 1))
        healed = _check(fight, pc, Duty.HEAL).success
    many = _roll(fight, pc, "Fallen who still breathe", "1d6")
    for patient in _down(fight, vessel)[:1]:
        fight.roller.update(patient := patient.harmed(-many))
        fight.say(f"{patient.name} is up again, with {count(patient.hit_points, 'hit point')}.")
        return
    saved = losses.shift(vessel, many, DEAD, FIT if healed else INCAPACITATED)
    state = "fit to fight" if healed else "incapacitated until the battle ends"
    fight.tell(vessel, f"{count(saved, 'hand')} saved, and {state}.")


def _repair(fight: Fight, vessel: Vessel, duty: Duty) -> None:
    if duty is Duty.RIGGING:
        vessel.update_ship(rigging_cut=False)
        fight.say(f"{vessel.name}'s rigging is spliced.")
    elif duty is Duty.RUDDER:
        vessel.update_ship(rudder_jammed=False)
        fight.say(f"{vessel.name}'s rudder is freed.")
    else:
        losses.mend(fight, vessel, 1)


def _rescue(fight: Fight, vessel: Vessel, many: int) -> None:
    """PCs come out of the water first."""
    for pc in _swimmers(fight, vessel)[:many]:
        many -= 1
        fight.update_battle(swimming=tuple(each for each in fight.battle.swimming if each != pc.id))
        fight.say(f"{pc.name} is back aboard.", None, pc)
        fight.roller.retell(f"{pc.name} goes overboard, and is hauled back.", DEED)
    if hauled := losses.shift(vessel, many, OVERBOARD, FIT):
        fight.tell(vessel, f"{count(hauled, 'hand')} back aboard.")
