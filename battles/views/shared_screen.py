"""A battle on the shared screen."""

from uuid import UUID

from battles.display import cards
from battles.views.pages import scene_context
from campaigns.viewer import Viewer
from engine.screens import Screen


def shared_screen(viewer: Viewer, battle_id: UUID) -> Screen:
    viewer = viewer.as_player()
    context = scene_context(viewer, cards.scene_of(viewer, cards.get_battle(viewer, battle_id)))
    return Screen("battles/shared_screen.html", context, as_player=True)
