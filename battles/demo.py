"""The sample campaign's battle."""

from uuid import UUID

from battles.actions import play, setup
from battles.actions.setup import Squadron
from battles.display.cards import get_battle
from campaigns.viewer import Viewer
from engine.actions import undo
from engine.actions.pending import pending_actions


def give_battle(viewer: Viewer, ours: UUID, theirs: UUID) -> UUID:
    """Start a battle and play its first turn, unless that turn should end it."""
    battle_id = setup.start_battle(viewer, Squadron((ours,)), Squadron((theirs,))).result
    assert battle_id is not None
    play.play_out_turn(viewer, battle_id)
    if not get_battle(viewer, battle_id).fighting:
        campaign = viewer.campaign
        campaign.refresh_from_db()
        step = undo.offers(campaign, pending_actions(campaign), battle_id).back
        assert step is not None
        undo.undo(viewer, step.key)
    return battle_id
