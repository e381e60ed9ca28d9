"""A battle on the table screen."""

from uuid import UUID

from battles.display import cards
from battles.views.pages import battle_context
from campaigns.screens import Screen
from campaigns.viewer import Viewer


def table_screen(viewer: Viewer, battle_id: UUID) -> Screen:
    viewer = viewer.as_player()
    context = battle_context(viewer, cards.get_battle(viewer, battle_id))
    return Screen("battles/table.html", context, as_player=True)
