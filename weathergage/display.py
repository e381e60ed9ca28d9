"""What a viewer may see of a whole campaign at once."""

import datetime
from uuid import UUID

from battles.display import summaries as battles
from campaigns.discord.outbox import disowned
from campaigns.display import journal
from campaigns.display.company import CharacterCard, characters, parties
from campaigns.rules.party import Party
from campaigns.viewer import Viewer
from engine import history
from engine.core.names import fold
from engine.core.state import State
from engine.history import Paragraph
from shipyard import tables
from shipyard.display import ships
from shipyard.display.figures import Hold, hold
from shipyard.display.harbour import port_of
from shipyard.queries import campaign_date, party_date
from shipyard.rules.cargo import manifest
from shipyard.rules.harbours import repairable
from shipyard.rules.port import set_to_rights, wages_owed
from shipyard.rules.ship import Ship
from voyages.display import summaries as voyages
from voyages.display.prep import Coming, coming
from world.queries.markets import tariff
from world.rules.goods import has_market

LATELY = 5


class PartyShip(State, frozen=True):
    card: ships.ShipCard
    hold: Hold
    company: list[CharacterCard]
    market: str
    wanted: list[str]
    wages: int
    mendable: bool


class Overview(State, frozen=True, kw_only=True):
    """`fleet` has the viewer's own ships first, then the flagship."""

    date: datetime.date
    dates: dict[UUID, datetime.date]
    parties: dict[UUID, Party]
    fleet: list[PartyShip]
    aboard: set[UUID | None]
    characters: list[CharacterCard]
    voyages: list[voyages.VoyageSummary]
    battles: list[battles.BattleSummary]
    due: list[Coming]
    discord_fault: str

    @property
    def mine(self) -> list[CharacterCard]:
        return [card for card in self.characters if card.mine]

    @property
    def playing(self) -> bool:
        """Whether the viewer has a character who is still in the game."""
        return any(not card.sheet.lost for card in self.mine)

    @property
    def unclaimed(self) -> list[CharacterCard]:
        return [card for card in self.characters if not (card.player or card.sheet.lost)]

    @property
    def fleet_title(self) -> str:
        if len(self.fleet) == 1 and self.fleet[0].card.id in self.aboard:
            return "Your ship"
        return "The party's ships" if len(self.parties) == 1 else "The parties' ships"


def overview(viewer: Viewer) -> Overview:
    afloat = ships.visible(viewer, party__isnull=False, fate="")
    company, held = characters(viewer, ships.aboard(afloat)), parties(viewer)
    aboard = {card.sheet.ship for card in company if card.mine}
    flagships = {party.flagship for party in held.values()}
    afloat.sort(key=lambda ship: (ship.id not in aboard, ship.id not in flagships))
    today = campaign_date(viewer.campaign)
    return Overview(
        date=today,
        dates={uid: party_date(viewer.campaign, uid) if len(held) > 1 else today for uid in held},
        due=[each for each in coming(viewer, afloat, today) if each.due],
        discord_fault=disowned(viewer.campaign) if viewer.is_gm else "",
        parties=held,
        fleet=[_party_ship(viewer, ship, company) for ship in afloat],
        aboard=aboard,
        characters=company,
        voyages=voyages.under_way(viewer),
        battles=battles.in_progress(viewer),
    )


def _party_ship(viewer: Viewer, ship: Ship, company: list[CharacterCard]) -> PartyShip:
    aboard = [card for card in company if card.sheet.ship == ship.id]
    card = ships.card(viewer, ship, [each.sheet for each in aboard])
    place = port_of(viewer, ship) if viewer.options.markets and not ship.battle else None
    wants = {fold(each) for each in place.wants} if place else ()
    yard = tariff(viewer.campaign).harbour(place) if place else None
    return PartyShip(
        card,
        hold(ship, viewer.options),
        aboard,
        market=place.name if place and has_market(place) else "",
        wanted=manifest(lot for lot in ship.cargo if fold(lot.name) in wants),
        wages=wages_owed(ship, tables.prices(viewer.tables)),
        mendable=any(repairable(ship, yard)) or set_to_rights(ship) != ship,
    )


def lately(viewer: Viewer) -> list[Paragraph]:
    """Newest first."""
    return history.cached(viewer, "lately", lambda: history.lately(journal.events(viewer), LATELY))
