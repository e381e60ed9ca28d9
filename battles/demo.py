"""The sample campaign's chase and battle."""

from uuid import UUID

from battles.actions import chase, play, setup
from battles.display.cards import get_battle
from battles.rules.battle import Side
from battles.rules.chase.state import Intent
from battles.rules.squadrons import Squadron
from campaigns.viewer import Viewer
from engine.actions import undo
from engine.actions.pending import pending_actions


def give_chase(viewer: Viewer, ours: UUID, hull: str, loadout: str) -> None:
    """Sight a ready-made ship and make after her, with the first round still to be sailed."""
    stranger = Squadron((), hull, loadout)
    battle_id = setup.start_battle(viewer, Squadron((ours,)), stranger, chase=True).result
    assert battle_id is not None
    chase.give_orders(viewer, battle_id, Side.PARTY, 1, {"intent": Intent.CLOSE})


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
