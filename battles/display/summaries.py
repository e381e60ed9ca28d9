"""Battles in a line each, for lists. Nothing here depends on a secret."""

from uuid import UUID

from battles.models import BattleRow
from battles.rules.battle import Battle, Phase
from campaigns.viewer import Viewer
from engine.core.state import State
from engine.core.words import count

_NEXT_STEPS = {
    Phase.CHASE: ("Run the chase", "Run, or close with her"),
    Phase.ACTIONS: ("Gather the PCs' actions", "Declare your action"),
    Phase.POSITIONING: ("Settle Positioning", "Follow the manoeuvres"),
    Phase.ARTILLERY: ("Fire the guns", "Stand to the guns"),
    Phase.BOARDING: ("Board, or end the turn", "Stand by to board"),
    Phase.AFTERMATH: ("Confirm the aftermath", "See how it ended"),
    Phase.OVER: ("Read the report", "Read the report"),
}


class BattleSummary(State, frozen=True):
    id: UUID
    name: str
    status: str
    next_step: str
    voyage: UUID | None
    declared: frozenset[UUID]


def in_progress(viewer: Viewer) -> list[BattleSummary]:
    return [_summary(viewer, each) for each in BattleRow.all(viewer.campaign, over=False)]


def finished(viewer: Viewer, skip: int) -> tuple[list[BattleSummary], int]:
    """A page of them, and the `skip` for the next."""
    page = BattleRow.newest(viewer.campaign, skip, over=True)
    return [_summary(viewer, each) for each in page.entities], page.older


def _summary(viewer: Viewer, battle: Battle) -> BattleSummary:
    status = f"Turn {battle.turn}, {battle.phase.label}."
    if battle.chasing:
        status = f"{battle.heading}."
    elif not battle.fighting:
        took = f"It took {count(battle.turn, 'turn')}." if battle.fought else "No shot was fired."
        status = f"{battle.verdict} {took}"
    step = _NEXT_STEPS[battle.phase][not viewer.is_gm]
    declared = frozenset(battle.now.orders if battle.phase is Phase.ACTIONS else ())
    if declared:
        status += f" {len(declared)} declared."
    return BattleSummary(battle.id, battle.name, status, step, battle.voyage, declared)
