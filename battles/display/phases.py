"""The present decision, as a viewer may see it and act on it. The rules say what is legal."""

from uuid import UUID

from battles.display import chances
from battles.display.cards import Named, named
from battles.display.guns import Guns, guns
from battles.display.hands import Hand, hands
from battles.display.wording import MOVES
from battles.rules import artillery, boarding, manoeuvres, positioning, tactics
from battles.rules.battle import Decision, Move, Phase, Side
from battles.rules.fight import Scene
from campaigns.rules.characters import Skill
from campaigns.viewer import Viewer
from engine.core.lines import Modifier
from engine.core.state import State
from engine.figures import percent
from shipyard.display.ships import knows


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
            return hands(viewer, scene)
        case Phase.POSITIONING:
            return _positions(viewer, scene)
        case Phase.ARTILLERY:
            return guns(viewer, scene)
    return _deck(viewer, scene)


def in_hand(scene: Scene) -> str:
    """Changes whenever a phase moves on to another ship's or side's decision."""
    attack = artillery.firing(scene)
    return str(attack.vessel.id if attack else scene.now.decision or "")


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
            options.append(Option(move, name, does, named(targets), advised, aim, chance))
    return Positions([], lead.name, now.very, now.decision, options)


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
            odds=boarding.odds_modifier(*pair) if viewer.is_gm else 0,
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
        step="", ships=[], everyone=named(scene.side(Side.PARTY) + scene.side(Side.ENEMY))
    )
