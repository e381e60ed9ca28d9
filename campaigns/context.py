"""What this game's actions are handed."""

from functools import cached_property
from uuid import UUID

from campaigns.models import Campaign
from campaigns.rules.options import Options
from campaigns.viewer import Viewer
from engine.actions.context import BaseContext
from tables.in_play import Tables, tables_for


class ActionContext(BaseContext):
    viewer: Viewer
    campaign: Campaign

    @cached_property
    def idle_days(self) -> dict[UUID, int]:
        """The days of wages that each ship has come to owe in this action by catching up."""
        return {}

    @property
    def options(self) -> Options:
        return self.campaign.options

    @property
    def tables(self) -> Tables:
        return tables_for(self.campaign, is_gm=self.viewer.is_gm)
