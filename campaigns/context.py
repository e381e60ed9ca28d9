"""What this game's actions are handed."""

from campaigns.models import Campaign
from campaigns.rules.options import Options
from campaigns.viewer import Viewer
from engine.actions.context import BaseContext
from tables.in_play import Tables, tables_of


class ActionContext(BaseContext):
    viewer: Viewer
    campaign: Campaign

    @property
    def options(self) -> Options:
        return self.campaign.options

    @property
    def tables(self) -> Tables:
        """The campaign's, less any row that is kept from whoever acts."""
        return tables_of(self.campaign) if self.viewer.is_gm else tables_of(self.campaign).known
