"""Whose turn it is among the PCs, for those who play by post."""

from collections.abc import Iterator

from battles.display.cards import scene_of
from battles.models import BattleRow
from battles.rules import artillery, duties, manoeuvres
from battles.rules.battle import Phase, Side
from battles.rules.chase.sides import aboard
from battles.rules.fight import Scene
from campaigns.rules.characters import Character
from campaigns.viewer import Viewer


def awaited(viewer: Viewer) -> Iterator[tuple[str, list[Character], str]]:
    """For each battle: a key for the step in hand, who may take it, and what it is."""
    for battle in BattleRow.all(viewer.campaign, over=False):
        who, what = _step_in_hand(scene_of(viewer, battle))
        yield (
            f"{battle.id} {battle.heading} {what}",
            who,
            f"{what}. {battle.name}: {battle.heading}.",
        )


def _step_in_hand(scene: Scene) -> tuple[list[Character], str]:
    phase, chase = scene.battle.phase, scene.battle.chase
    if phase is Phase.CHASE and chase:
        what = "she is within hail" if chase.within_hail else "run, or close with her"
        return list(aboard(scene, Side.PARTY)), what
    if phase is Phase.ACTIONS:
        silent = [pc for pc, _ in duties.on_duty(scene) if pc.id not in scene.now.orders]
        return silent, "declare your action"
    if phase is Phase.POSITIONING and scene.now.victor is Side.PARTY and manoeuvres.choices(scene):
        return scene.aboard(scene.lead(Side.PARTY)), "choose a manoeuvre"
    if phase is Phase.ARTILLERY and (turn := artillery.firing(scene)):
        return scene.aboard(turn.vessel), f"fire the guns of {turn.vessel.name}"
    return [], ""
