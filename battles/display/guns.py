"""The Artillery phase: whose attack it is, and what she may do with it."""

from typing import NamedTuple
from uuid import UUID

from msgspec.structs import replace

from battles.display import chances
from battles.display.cards import Named, named
from battles.rules import artillery, nerve, tactics
from battles.rules.artillery import Firing
from battles.rules.battle import Aim, Side
from battles.rules.fight import Scene, Vessel
from campaigns.viewer import Viewer
from engine.core.state import State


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


def _choices(
    viewer: Viewer, scene: Scene, attack: Firing, best: Vessel | None
) -> tuple[list[Volley], Named]:
    """Except by weight of metal, the summonses are listed apart from the volleys."""
    volleys: list[Volley] = []
    summonses = []
    for target in sorted(attack.targets, key=lambda it: scene.by_weight and it is not best):
        one = _volley(viewer, scene, attack, target)
        if one.summons and not scene.by_weight:
            summonses.append((target.id, f"{target.name}: {one.summons}"))
            one = replace(one, summons="")
        if same := next((it for it in volleys if replace(it, targets=one.targets) == one), None):
            same.targets.extend(one.targets)
        else:
            volleys.append(one)
    return volleys, summonses


def guns(viewer: Viewer, scene: Scene) -> Guns:
    attack = artillery.firing(scene)
    best = tactics.best_target(attack) if attack and viewer.is_gm else None
    commands = attack and viewer.commands(scene.aboard(attack.vessel))
    volleys, summonses = _choices(viewer, scene, attack, best) if attack and commands else ([], [])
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
        casters=named(casters),
        marks=named(scene.side(Side.ENEMY) + (scene.side(Side.PARTY) if viewer.is_gm else [])),
    )
