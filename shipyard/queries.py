"""Dates, ports and rights, as actions and screens alike read them."""

import datetime
from collections.abc import Iterable
from uuid import UUID

from msgspec.structs import replace

from campaigns.models import Campaign, PartyRow
from campaigns.rules.characters import Character
from campaigns.rules.options import Options
from campaigns.viewer import Viewer
from engine.core.names import fold
from engine.core.state import Refusal
from engine.core.words import listing
from engine.models.stamps import cached_if_current
from shipyard import tables
from shipyard.models import ShipRow
from shipyard.rules.calendar import days_behind
from shipyard.rules.deals import Quay
from shipyard.rules.loadouts import outfit
from shipyard.rules.plans import Design
from shipyard.rules.ship import Ship
from tables.in_play import site_tables
from world.queries import markets
from world.queries.charts import harbour_at, on_itinerary
from world.queries.gazetteer import Gazetteer, gazetteer
from world.rules.charts import EARTH, paper_of
from world.rules.factions import Faction, Standing
from world.rules.locations import Location
from world.rules.markets import Market, haggled
from world.rules.places import Place
from world.rules.traffic import noon_of

# Most pages ask, so it is built once.
_DATES = (
    ShipRow.objects.filter(gone=False, party_date__isnull=False)
    .order_by("-party_date")
    .values_list("party_date", flat=True)
)


def campaign_date(campaign: Campaign) -> datetime.date:
    """The latest date that any party has reached."""
    return _latest_date(campaign) or campaign.options.first_day


def party_date(campaign: Campaign, party_id: UUID | None) -> datetime.date:
    """The latest that this party has reached, or the campaign's until it has had a ship."""
    dates = []
    if party_id and len(parties := PartyRow.all(campaign)) > 1:
        afloat = ShipRow.all(campaign, party__isnull=False, fate="")
        dates += [each.date for each in afloat if each.party == party_id]
        dates += [each.reached for each in parties if each.id == party_id and each.reached]
    return max(dates) if dates else campaign_date(campaign)


def trading_date(campaign: Campaign, ship: Ship) -> datetime.date:
    """Her own, or her party's if she has days in port to catch up."""
    today = party_date(campaign, ship.party) if ship.in_port else ship.date
    return today if days_behind(ship, today) else ship.date


def typed_date(campaign: Campaign, typed: str, field: str) -> datetime.date | None:
    """A date in the campaign's own calendar, if one was typed."""
    return campaign.options.calendar.read(typed, campaign_date(campaign), field) if typed else None


def began_calendar(campaign: Campaign) -> bool:
    return _latest_date(campaign) is not None


def _latest_date(campaign: Campaign) -> datetime.date | None:
    return cached_if_current(
        campaign, ShipRow, "date", lambda: _DATES.filter(campaign_id=campaign.pk).first()
    )


def consorts(campaign: Campaign, ship: Ship) -> list[Ship]:
    """The other ships of her party that lie in the same port, oldest first."""
    if not (ship.party and ship.in_port and ship.location.harbour):
        return []
    afloat = ShipRow.all(campaign, party__isnull=False, fate="")
    return [
        each
        for each in afloat
        if each.party == ship.party and each.id != ship.id and each.in_port
        if _port_key(each) == _port_key(ship) and not each.fit.hull.is_fort
    ]


def _port_key(ship: Ship) -> tuple[str, str]:
    return paper_of(ship.location.chart or EARTH), fold(ship.location.harbour)


def located(campaign: Campaign, ship: Ship, date: datetime.date) -> Location:
    """Where she is at noon on that date, if she keeps an itinerary; or else where she lies."""
    if ship.itinerary and (itinerary := gazetteer(campaign).traffic.get(ship.itinerary)):
        return on_itinerary(itinerary, noon_of(date))
    return ship.location


def of_the_party(viewer: Viewer, party: UUID | None, characters: Iterable[Character]) -> bool:
    """Whether the viewer plays someone in it."""
    return any(viewer.plays(it) and it.party == party and not it.lost for it in characters)


def may_act(viewer: Viewer, party: UUID | None, characters: Iterable[Character]) -> bool:
    """The GM, or one of a party that may act for itself (C3)."""
    return viewer.is_gm or (viewer.options.parties_act and of_the_party(viewer, party, characters))


def hostile(world: Gazetteer, place: Place, party: UUID | None) -> Faction | None:
    """Its holder, if that is hostile to the party."""
    faction = world.faction(place.faction)
    return faction if faction and party and faction.toward(party) is Standing.HOSTILE else None


def sized_harbour(campaign: Campaign, ship: Ship) -> Place | None:
    """Where a party's ship lies, if ports differ in this campaign (T4)."""
    if not (campaign.options.markets and ship.party):
        return None
    return harbour_at(gazetteer(campaign), ship.location)


def quay_at(
    campaign: Campaign, place: Place, market: Market, party: UUID | None, date: datetime.date
) -> Quay:
    stalls = haggled(markets.prices_at(campaign, place, market, date), market.visit(party).percent)
    return Quay(place, market, stalls, date, markets.tariff(campaign))


def may_edit(viewer: Viewer, design: Design) -> bool:
    return viewer.is_gm or (design.author == viewer.member.uid and not viewer.previewing)


def ship_from_keys(named: str) -> Ship:
    """From `hull:loadout`, or a hull alone for a merchant."""
    hull, _, loadout = named.lower().partition(":")
    site = site_tables()
    catalogue, loadouts = tables.catalogue(site), tables.loadouts(site)
    loadout = loadout or next(iter(loadouts), "")
    for kind, key, offered in (("hull", hull, catalogue.hulls), ("loadout", loadout, loadouts)):
        if key not in offered:
            raise Refusal(f"No {kind} has the key “{key[:40]}”. Use {listing(offered, 'or')}.")
    ship = outfit(catalogue.hulls[hull], loadouts[loadout], catalogue, Options())
    return replace(ship, id=UUID(int=2), name=ship.fit.hull.name)


def ransom(campaign: Campaign, ship: Ship) -> int:
    """What her prisoners fetch in port."""
    return markets.tariff(campaign).rates.ransom(ship.prisoners) if ship.prisoners else 0
