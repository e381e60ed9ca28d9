"""A voyage on the shared screen."""

from uuid import UUID

from campaigns.viewer import Viewer
from engine.screens import Screen
from voyages.display import log
from voyages.display.situation import situation
from voyages.display.voyage import voyage_card


def shared_screen(viewer: Viewer, voyage_id: UUID) -> Screen:
    """Only what players may see, whoever opens it."""
    viewer = viewer.as_player()
    context = {
        "voyage": voyage_card(situation(viewer, voyage_id)),
        "recent": log.page(viewer, voyage_id, "", 6),
    }
    return Screen("voyages/shared_screen.html", context, as_player=True)
