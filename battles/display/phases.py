"""The present decision, as a viewer may see it and act on it. The rules say what is legal."""

from copy import copy
from typing import NamedTuple
from uuid import UUID

from msgspec.structs import replace

from battles.display import chances
from battles.display.wording import ACTIONS, LAYING, MOVES, PATCHING
from battles.rules import artillery, boarding, duties, manoeuvres, nerve, positioning, tactics
from battles.rules.artillery import Firing
from battles.rules.battle import Aim, Decision, Declaration, Duty, Move, Phase, Side
from battles.rules.fight import Scene, Vessel
from campaigns.rules.characters import CAPTAIN, Character, Skill
from campaigns.rules.checks import BEST_TARGET, chance_of, target_for
from campaigns.viewer import Viewer
from engine.core.lines import Modifier
from engine.core.state import NOBODY, State
from engine.figures import percent
from shipyard.display.ships import knows

Named = list[tuple[UUID, str]]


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


class Sum(State, frozen=True):
    """One side's Positioning. `terms` is empty if the ship's figures are secret."""

    ship: str
    pilot: str
    terms: list[Modifier]
    target: int
    great: int
    edges: list[str]
    chance: str = ""


class Option(State, frozen=True):
    move: Move
    name: str
    does: str
    targets: Named
    best: bool
    best_target: UUID | None
    chance: str


class Positions(State, frozen=True):
    sums: list[Sum]
    victor: str
    very: bool
    decision: Decision | None
    options: list[Option]


class Ready(NamedTuple):
    """A weapon that can be fired. It has a `chance` by weight of metal."""

    key: str
    name: str
    guns: str
    chance: str


class Volley(State, frozen=True):
    """Targets against which the choices are the same. `summons` is its chance, if one is open."""

    weapons: list[Ready]
    aims: list[Aim]
    summons: str
    targets: Named


class Guns(State, frozen=True, kw_only=True):
    order: list[tuple[str, bool]]
    ship: tuple[UUID, str] | None
    free: bool
    volleys: list[Volley]
    best_target: UUID | None
    best_aim: Aim | None
    would_summon: bool
    short_guns_idle: bool
    summonses: Named
    casters: Named
    marks: Named


class MeleePanel(State, frozen=True, kw_only=True):
    """`step` is ram, board, alongside or melee, or else empty. `odds` is for the GM."""

    step: str
    ships: list[str]
    round: int = 0
    boarders: list[tuple[str, int]] = []
    roller: str = ""
    may_roll: bool = False
    bystanders: Named = []
    defending: bool = False
    sway: int = 0
    odds: int = 0
    upper_hand: Side | None = None
    everyone: Named = []


Panel = list[Hand] | Positions | Guns | MeleePanel | None


def panel(viewer: Viewer, scene: Scene) -> Panel:
    if not scene.contested:
        return None
    match scene.battle.phase:
        case Phase.ACTIONS:
            usual = _usual(scene)
            hands = [_hand(viewer, scene, pc, v, usual[pc.id]) for pc, v in duties.on_duty(scene)]
            return sorted(hands, key=lambda hand: not hand.mine)
        case Phase.POSITIONING:
            return _positions(viewer, scene)
        case Phase.ARTILLERY:
            return _guns(viewer, scene)
    return _deck(viewer, scene)


def in_hand(scene: Scene) -> str:
    """Changes whenever a phase moves on to another ship's or side's decision."""
    attack = artillery.firing(scene)
    return str(attack.vessel.id if attack else scene.now.decision or "")


def _named(vessels: list[Vessel]) -> Named:
    return [(each.id, each.name) for each in vessels]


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
    ours = positioning.stance(scene, Side.PARTY, pc)
    bonus = sum(value for why, value in ours.modifiers if known and why != "faster")

    def target(who: Character) -> int:
        score = (
            positioning.stance(scene, Side.PARTY, who).intelligence if known else who.intelligence
        )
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


def _sum(viewer: Viewer, scene: Scene, side: Side) -> Sum:
    stance = positioning.stance(scene, side)
    lead, pilot, score, modifiers, advantage, disadvantage = stance
    if not knows(viewer, lead.ship):
        return Sum(lead.name, pilot.name, [], 0, 0, [])
    skill = [("Sailing", 1)] if Skill.SAILING in pilot.skills else []
    whose = pilot.name if score == pilot.intelligence else "The master"
    terms = [(f"{whose}'s Int", score), *skill, *modifiers]
    edges = [f"Advantage: {each}" for each in advantage]
    edges += [f"Disadvantage: {each}" for each in disadvantage]
    great = min(score // 2, stance.target)
    return Sum(lead.name, pilot.name, terms, stance.target, great, edges, percent(stance.chance))


def _positions(viewer: Viewer, scene: Scene) -> Positions:
    now = scene.now
    if not now.victor:
        return Positions([_sum(viewer, scene, side) for side in Side], "", False, None, [])
    lead, options = scene.lead(now.victor), []
    if viewer.commands(scene.aboard(lead)) and (open_to := manoeuvres.choices(scene)):
        # The app's advice rests on the enemy's figures, so players get none.
        best = tactics.best_choice(scene, open_to) if viewer.is_gm else None
        for move in dict.fromkeys(choice.move for choice in open_to):
            name, does = MOVES[move]
            targets = [c.target for c in open_to if c.move is move and c.target]
            aim = best.target.id if best and best.move is move and best.target else None
            does = does.format(yards=manoeuvres.range_after(scene, move))
            advised = best is not None and best.move is move
            chance = chances.of_move(viewer, scene, now.victor, move)
            options.append(Option(move, name, does, _named(targets), advised, aim, chance))
    return Positions([], lead.name, now.very, now.decision, options)


def _volley(viewer: Viewer, scene: Scene, attack: Firing, target: Vessel) -> Volley:
    vessel, weighed = attack.vessel, scene.by_weight
    weapons = [
        Ready(
            it.key,
            it.name,
            f"{it.pounds:,} lb: {it.listed}",
            chances.of_attack(viewer, scene, vessel, it, target),
        )
        if weighed
        else Ready(it.key, it.name, it.listed, "")
        for it in artillery.weapons(scene, vessel, target if attack.free else None)
    ]
    may_call = scene.battle.figures and (weighed or viewer.is_gm)
    heeded = may_call and not (artillery.no_summons(attack) or nerve.unheeded(target))
    summons = chances.of_summons(viewer, scene, vessel, target) if heeded else ""
    return Volley(weapons, artillery.aims(scene, target), summons, [(target.id, target.name)])


def _guns(viewer: Viewer, scene: Scene) -> Guns:
    attack = artillery.firing(scene)
    best = tactics.best_target(attack) if attack and viewer.is_gm else None
    volleys: list[Volley] = []
    summonses: list[tuple[UUID, str]] = []
    if attack and viewer.commands(scene.aboard(attack.vessel)):
        for target in sorted(attack.targets, key=lambda it: scene.by_weight and it is not best):
            one = _volley(viewer, scene, attack, target)
            if one.summons and not scene.by_weight:
                summonses.append((target.id, f"{target.name}: {one.summons}"))
                one = replace(one, summons="")
            alike = (each for each in volleys if replace(each, targets=one.targets) == one)
            if same := next(alike, None):
                same.targets.extend(one.targets)
            else:
                volleys.append(one)
    advice = (scene, attack.vessel, best) if attack and best and scene.by_weight else None
    casters = [each for each in artillery.casters(scene) if viewer.commands(scene.aboard(each))]
    order = filter(None, map(scene.still_in, scene.now.order))
    return Guns(
        order=[(each.name, attack is not None and each is attack.vessel) for each in order],
        ship=(attack.vessel.id, attack.vessel.name) if attack else None,
        free=attack is not None and attack.free,
        volleys=volleys,
        best_target=best.id if best else None,
        best_aim=tactics.best_aim(*advice) if advice else None,
        would_summon=bool(advice and volleys[0].summons and tactics.would_summon(*advice)),
        short_guns_idle=bool(
            volleys and attack and artillery.short_guns_idle(scene, attack.vessel)
        ),
        summonses=summonses,
        casters=_named(casters),
        marks=_named(scene.side(Side.ENEMY) + (scene.side(Side.PARTY) if viewer.is_gm else [])),
    )


def _deck(viewer: Viewer, scene: Scene) -> MeleePanel:
    pair, melee = boarding.grappled(scene), scene.now.melee
    if pair and melee:
        roller = boarding.skirmisher(scene)
        pcs = {pc.id: pc.name for pc in scene.pcs}
        return MeleePanel(
            step="melee",
            ships=[each.name for each in pair],
            round=melee.round,
            boarders=[(pcs[pk], start) for pk, start in melee.boarders.items() if pk in pcs],
            roller=roller.name if roller else "",
            may_roll=viewer.is_gm or (roller is not None and viewer.plays(roller)),
            bystanders=[
                (p.id, p.name) for p in boarding.bystanders(scene) if viewer.may_act_for(p)
            ],
            defending=melee.defending,
            sway=melee.sway,
            odds=tactics.odds_modifier(*pair) if viewer.is_gm else 0,
            upper_hand=melee.upper_hand,
        )
    steps = {
        "ram": boarding.approaching(scene, Move.RAM),
        "board": boarding.approaching(scene, Move.BOARD),
        "alongside": boarding.alongside(scene),
    }
    for step, ships in steps.items():
        if ships:
            return MeleePanel(step=step, ships=[each.name for each in ships])
    return MeleePanel(
        step="", ships=[], everyone=_named(scene.side(Side.PARTY) + scene.side(Side.ENEMY))
    )
