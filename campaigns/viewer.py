"""The engine's viewer, with this game's options and money."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.models import Campaign, Member
from campaigns.rules.characters import Character
from campaigns.rules.options import Options
from engine.viewer import BaseViewer
from tables.in_play import Tables, tables_for


@dataclass(frozen=True)
class Viewer(BaseViewer):
    campaign: Campaign
    member: Member

    @property
    def options(self) -> Options:
        return self.campaign.options

    @property
    def tables(self) -> Tables:
        return tables_for(self.campaign, is_gm=self.is_gm)

    def commands(self, aboard: Iterable[Character]) -> bool:
        """A player may give orders for a ship that a character of theirs is aboard."""
        return self.is_gm or any(map(self.plays, aboard))

    def money(self, dollars: int) -> str:
        return self.options.currency.show(dollars)

    def day(self, date: datetime.date) -> str:
        """A date of the game, in the campaign's calendar."""
        return self.options.calendar.show(date)

    def describe_quote(self, total: int) -> str:
        if not total:
            return "nothing"
        return f"{self.money(abs(total))} {'into' if total > 0 else 'from'} the chest"
