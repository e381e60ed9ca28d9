"""The PC actions phase: what each PC may do, and its chance."""

from copy import copy
from uuid import UUID

from msgspec.structs import replace

from battles.display.wording import ACTIONS, LAYING, PATCHING
from battles.rules import duties, positioning
from battles.rules.battle import Declaration, Duty, Side
from battles.rules.fight import Scene, Vessel
from campaigns.rules.characters import CAPTAIN, Character, Skill
from campaigns.rules.checks import BEST_TARGET, chance_of, target_for
from campaigns.viewer import Viewer
from engine.core.state import NOBODY, State
from engine.figures import percent


class Tile(State, frozen=True):
    duty: Duty
    name: str
    check: str
    does: str
    obstacle: str


class Hand(State, frozen=True, kw_only=True):
    """A PC's declaration. `tiles` are for whoever may make it; `usual` is what silence gives."""

    id: UUID
    name: str
    mine: bool
    declared: str
    duty: Duty | None
    usual: Duty
    usual_name: str
    place: str
    pools: str
    tiles: list[Tile]


def hands(viewer: Viewer, scene: Scene) -> list[Hand]:
    """The viewer's own first."""
    usual = _usual(scene)
    found = [_hand(viewer, scene, pc, v, usual[pc.id]) for pc, v in duties.on_duty(scene)]
    return sorted(found, key=lambda hand: not hand.mine)


def _usual(scene: Scene) -> dict[UUID, Declaration]:
    """What silence gives each PC. They fall in one by one, since some posts are for one alone."""
    scene, found = copy(scene), {}
    for pc, vessel in duties.on_duty(scene):
        found[pc.id] = duties.fallback(scene, pc, vessel)
        scene.now = replace(scene.now, orders=found | scene.now.orders)
    return found


def _check(scene: Scene, pc: Character, vessel: Vessel, duty: Duty) -> str:
    if duty is Duty.RESCUE:
        return f"Luck {pc.luck}: {percent(chance_of(pc.luck))}"
    if duty not in duties.CHECKS or (duty is Duty.AIM and not scene.by_weight):
        return ""
    attribute, skill = duties.CHECKS[duty]
    roll = f"{attribute.short} ({skill})" if skill else attribute.short
    if duty is Duty.PILOT:
        return f"{roll} {_at_the_helm(scene, pc, vessel)}"
    target = target_for(pc, attribute, skill)
    return f"{roll} {target}: {percent(chance_of(target))}"


def _at_the_helm(scene: Scene, pc: Character, vessel: Vessel) -> str:
    """Their target, and who would do better. An ally's secret figures are left out of both."""
    known = vessel.ship.known
    ours = positioning.stance(scene, Side.PARTY)
    bonus = sum(value for why, value in ours.modifiers if known and why != "faster")

    def target(who: Character) -> int:
        score = positioning.helm_score(scene, ours.lead, who) if known else who.intelligence
        return min(score + (Skill.SAILING in who.skills) + bonus, BEST_TARGET)

    best = max([pc, vessel.ship.skipper if known else CAPTAIN, *scene.able(vessel)], key=target)
    name = "The ship's own master" if best.id == NOBODY else best.name
    better = f". {name} would do better: {percent(chance_of(target(best)))}" * (best is not pc)
    return f"{target(pc)}: {percent(chance_of(target(pc)))}{better}"


def _hand(viewer: Viewer, scene: Scene, pc: Character, vessel: Vessel, usual: Declaration) -> Hand:
    order = scene.now.orders.get(pc.id)
    tiles = []
    for duty, does in ACTIONS.items() if viewer.may_act_for(pc) else ():
        obstacle = duties.obstacle(scene, pc, vessel, duty)
        # The rarer ways of doing an action show only when they are open.
        if not (obstacle and duty in (Duty.HEAL, Duty.RIGGING, Duty.RUDDER)):
            if duty is Duty.REPAIR and scene.battle.gun_by_gun:
                does = PATCHING
            elif duty is Duty.AIM and scene.by_weight:
                does = LAYING
            check = "" if obstacle else _check(scene, pc, vessel, duty)
            tiles.append(Tile(duty, duties.NAMES[duty], check, does, obstacle))
    return Hand(
        id=pc.id,
        name=pc.name,
        mine=viewer.plays(pc),
        declared=duties.NAMES[order.duty] if order else "",
        duty=order.duty if order else None,
        usual=usual.duty,
        usual_name=duties.NAMES[usual.duty],
        place=(order or usual).place,
        pools=f"Luck {pc.luck} · Reroll dice {pc.rerolls} · kit uses {pc.kit_uses}"
        + f" · hit points {pc.hit_points} of {pc.full_hit_points}" * bool(pc.full_hit_points),
        tiles=tiles,
    )
