"""What this game's actions are handed."""

from campaigns.models import Campaign
from campaigns.rules.options import Options
from campaigns.viewer import Viewer
from engine.actions.context import BaseContext


class ActionContext(BaseContext):
    viewer: Viewer
    campaign: Campaign

    @property
    def options(self) -> Options:
        return self.campaign.options
