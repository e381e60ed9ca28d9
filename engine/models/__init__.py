from engine.models.campaigns import BaseCampaign, BaseMember
from engine.models.entities import EntityRow
from engine.models.history import Concern, Event, PendingActionRow, Replay, Step, Touch

__all__ = [
    "BaseCampaign",
    "BaseMember",
    "Concern",
    "EntityRow",
    "Event",
    "PendingActionRow",
    "Replay",
    "Step",
    "Touch",
]
