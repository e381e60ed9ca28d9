"""The present decision, as a viewer may see it and act on it. The rules say what is legal."""

from copy import copy
from uuid import UUID

from msgspec.structs import replace

from battles.display.wording import ACTIONS, MOVES
from battles.rules import artillery, boarding, duties, manoeuvres, positioning, tactics
from battles.rules.battle import Decision, Declaration, Duty, Move, Phase, Side
from battles.rules.fight import Scene, Vessel
from campaigns.rules.characters import Character, Skill
from campaigns.rules.checks import BEST_TARGET
from campaigns.viewer import Viewer
from engine.core.lines import Modifier
from engine.core.state import State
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


class Option(State, frozen=True):
    move: Move
    name: str
    does: str
    targets: Named
    best: bool
    best_target: UUID | None


class Positions(State, frozen=True):
    sums: list[Sum]
    victor: str
    very: bool
    decision: Decision | None
    options: list[Option]


class Volley(State, frozen=True):
    """Targets that the same weapons can reach. A weapon is its key, its name and its guns."""

    targets: Named
    weapons: list[tuple[str, str, str]]


class Guns(State, frozen=True, kw_only=True):
    order: list[tuple[str, bool]]
    ship: tuple[UUID, str] | None
    free: bool
    volleys: list[Volley]
    best_target: UUID | None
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


def in_hand(shown: Panel) -> str:
    """Changes whenever a phase moves on to another ship's or side's decision."""
    if isinstance(shown, Guns) and shown.ship:
        return str(shown.ship[0])
    return str(shown.decision) if isinstance(shown, Positions) else ""


def _named(vessels: list[Vessel]) -> Named:
    return [(each.id, each.name) for each in vessels]


def _usual(scene: Scene) -> dict[UUID, Declaration]:
    """What silence gives each PC. They fall in one by one, since some posts are for one alone."""
    scene, found = copy(scene), {}
    for pc, vessel in duties.on_duty(scene):
        found[pc.id] = duties.fallback(scene, pc, vessel)
        scene.now = replace(scene.now, orders=found | scene.now.orders)
    return found


def _hand(viewer: Viewer, scene: Scene, pc: Character, vessel: Vessel, usual: Declaration) -> Hand:
    order = scene.now.orders.get(pc.id)
    tiles = []
    for duty, (attribute, skill, does) in ACTIONS.items() if viewer.may_act_for(pc) else ():
        obstacle = duties.obstacle(scene, pc, vessel, duty)
        # The rarer ways of doing an action show only when they are open.
        if not (obstacle and duty in (Duty.HEAL, Duty.RIGGING, Duty.RUDDER)):
            check = f"Luck {pc.luck}" if duty is Duty.RESCUE else ""
            if attribute:
                check = f"{attribute.short} ({skill}) {pc.score(attribute) + (skill in pc.skills)}"
            if duty is Duty.REPAIR and scene.battle.gun_by_gun:
                does = "Restore 1 Hit lost in this battle. One PC a ship."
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
        pools=f"Luck {pc.luck} · Reroll dice {pc.rerolls} · kit uses {pc.kit_uses}",
        tiles=tiles,
    )


def _sum(viewer: Viewer, scene: Scene, side: Side) -> Sum:
    lead, pilot, modifiers, advantage, disadvantage = positioning.stance(scene, side)
    if not knows(viewer, lead.ship):
        return Sum(lead.name, pilot.name, [], 0, 0, [])
    skill = [("Sailing", 1)] if Skill.SAILING in pilot.skills else []
    terms = [(f"{pilot.name}'s Int", pilot.intelligence), *skill, *modifiers]
    edges = [f"Advantage: {each}" for each in advantage]
    edges += [f"Disadvantage: {each}" for each in disadvantage]
    target = min(sum(value for _, value in terms), BEST_TARGET)
    return Sum(lead.name, pilot.name, terms, target, min(pilot.intelligence // 2, target), edges)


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
            options.append(Option(move, name, does, _named(targets), advised, aim))
    return Positions([], lead.name, now.very, now.decision, options)


def _guns(viewer: Viewer, scene: Scene) -> Guns:
    attack = artillery.firing(scene)
    volleys: list[Volley] = []
    if attack and viewer.commands(scene.aboard(attack.vessel)):
        for target in attack.targets:
            ready = artillery.weapons(scene, attack.vessel, target if attack.free else None)
            weapons = [(each.key, each.name, each.listed) for each in ready]
            if not (same := next((each for each in volleys if each.weapons == weapons), None)):
                volleys.append(same := Volley([], weapons))
            same.targets.append((target.id, target.name))
    best = tactics.best_target(attack) if attack and viewer.is_gm else None
    casters = [each for each in artillery.casters(scene) if viewer.commands(scene.aboard(each))]
    order = filter(None, map(scene.still_in, scene.now.order))
    return Guns(
        order=[(each.name, attack is not None and each is attack.vessel) for each in order],
        ship=(attack.vessel.id, attack.vessel.name) if attack else None,
        free=attack is not None and attack.free,
        volleys=volleys,
        best_target=best.id if best else None,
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
