"""What a viewer may see of a whole campaign at once."""

import datetime
from uuid import UUID

from battles.display import summaries as battles
from campaigns.display import CharacterCard, characters, parties
from campaigns.journal import story
from campaigns.rules.party import Party
from campaigns.viewer import Viewer
from engine import history
from engine.core.state import State
from engine.history import Paragraph
from shipyard.actions.calendar import campaign_date
from shipyard.display import ships
from shipyard.display.sheets import ShipSheet, sheet
from voyages.display import summaries as voyages

LATELY = 5


class Overview(State, frozen=True, kw_only=True):
    """`fleet` has the viewer's own ships first, then the flagship."""

    date: datetime.date
    parties: dict[UUID, Party]
    fleet: list[ShipSheet]
    aboard: set[UUID | None]
    characters: list[CharacterCard]
    voyages: list[voyages.VoyageSummary]
    battles: list[battles.BattleSummary]

    @property
    def fleet_title(self) -> str:
        if len(self.fleet) == 1 and self.fleet[0].card.id in self.aboard:
            return "Your ship"
        return "The party's ships" if len(self.parties) == 1 else "The parties' ships"


def overview(viewer: Viewer) -> Overview:
    company, held = characters(viewer), parties(viewer)
    aboard = {card.sheet.ship for card in company if card.mine}
    afloat = ships.visible(viewer, party__isnull=False, fate="")
    sheets = [card.sheet for card in company]
    flagships = {party.flagship for party in held.values()}
    afloat.sort(key=lambda ship: (ship.id not in aboard, ship.id not in flagships))
    return Overview(
        date=campaign_date(viewer.campaign),
        parties=held,
        fleet=[shown for ship in afloat if (shown := sheet(viewer, ship, sheets))],
        aboard=aboard,
        characters=company,
        voyages=voyages.under_way(viewer),
        battles=battles.in_progress(viewer),
    )


def lately(viewer: Viewer) -> list[Paragraph]:
    """Newest first."""
    return history.lately(viewer, story(viewer), LATELY)
