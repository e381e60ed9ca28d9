"""Whose turn it is among the PCs, for those who play by post."""

from collections.abc import Iterator

from battles.display.cards import scene_of
from battles.models import BattleRow
from battles.rules import artillery, duties, manoeuvres
from battles.rules.battle import Phase, Side
from battles.rules.chase.sides import aboard, chase_of
from battles.rules.fight import Scene
from campaigns.rules.characters import Character
from campaigns.viewer import Viewer
from engine.core.words import count, some_of

MAX_TOLD = 6


def awaited(viewer: Viewer) -> Iterator[tuple[str, list[Character] | None, str]]:
    """For each battle: a key for the step in hand, who may take it, and what it is.

    Once the players have said what they do, it is for None: the GM.
    """
    for battle in BattleRow.all(viewer.campaign, over=False):
        scene = scene_of(viewer, battle)
        who, what = _step_in_hand(scene)
        told = f"{what}. {battle.name}: {battle.heading}. {_standing(scene)}"
        yield f"{battle.id} {battle.heading} {what}", who, told


def _standing(scene: Scene) -> str:
    if scene.battle.chasing:
        chase = chase_of(scene)
        return "" if chase.within_hail else f"She is {count(chase.miles, 'mile')} off."
    ships = (
        f"{it.name} has {it.ship.hits} of {it.ship.fit.hits} Hits"
        if it.ship.party
        else f"{it.name} looks {it.ship.condition}"
        for it in scene.present
        if not it.status.out
    )
    return f"{some_of(list(ships), MAX_TOLD)}."


def _step_in_hand(scene: Scene) -> tuple[list[Character] | None, str]:
    phase, chase = scene.battle.phase, scene.battle.chase
    if phase is Phase.CHASE and chase:
        if chase.ours.orders and not chase.within_hail:
            return None, "the orders are given"
        what = "she is within hail" if chase.within_hail else "run, or close with her"
        return list(aboard(scene, Side.PARTY)), what
    if phase is Phase.ACTIONS:
        silent = [pc for pc, _ in duties.on_duty(scene) if pc.id not in scene.now.orders]
        if scene.now.orders and not any(pc.player for pc in silent):
            return None, "everyone has declared"
        return silent, "declare your action"
    if phase is Phase.POSITIONING and scene.now.victor is Side.PARTY and manoeuvres.choices(scene):
        return scene.aboard(scene.lead(Side.PARTY)), "choose a manoeuvre"
    if phase is Phase.ARTILLERY and (turn := artillery.firing(scene)):
        return scene.aboard(turn.vessel), f"fire the guns of {turn.vessel.name}"
    return [], ""
