"""What this game's actions are handed."""

from campaigns.models import Campaign
from campaigns.rules.options import Options
from campaigns.viewer import Viewer
from engine.actions.context import BaseContext
from tables.in_play import Tables, tables_for


class ActionContext(BaseContext):
    viewer: Viewer
    campaign: Campaign

    @property
    def options(self) -> Options:
        return self.campaign.options

    @property
    def tables(self) -> Tables:
        return tables_for(self.campaign, is_gm=self.viewer.is_gm)
