"""What the GM can correct in a battle."""

from uuid import UUID

from battles.rules.battle import Edge, Status
from battles.rules.fight import Scene
from campaigns.viewer import Viewer
from engine.core.state import State
from shipyard.rules.ship import Ship


class Adjustable(State, frozen=True):
    """The battle's own figures, for the GM to type over."""

    gambit: bool
    gambit_next: bool
    pcs: list[tuple[UUID, str, bool]]
    ships: list[tuple[Ship, Status]]


def ledger(scene: Scene) -> Adjustable:
    return Adjustable(
        scene.now.gambit,
        scene.now.gambit_next,
        [(pc.id, pc.name, pc.id in scene.battle.swimming) for pc in scene.pcs],
        [(each.ship, each.status) for each in scene.vessels],
    )


def edges(viewer: Viewer, scene: Scene) -> tuple[Edge, ...]:
    return scene.battle.edges if viewer.is_gm else ()
