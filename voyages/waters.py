"""Reading the world that a voyage is sailed in, for actions and screens alike."""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

from campaigns.models import Campaign
from campaigns.rules.characters import Character
from shipyard.actions.calendar import campaign_date
from shipyard.models import ShipRow
from tables.loading import roll_tables
from voyages.models import DEVIATION, ENCOUNTERS
from voyages.pace import usual_pace
from voyages.rules.voyage import Characters, Posts, Ships, Stage, Voyage, World
from world.gazetteer import gazetteer
from world.markets import life_aboard, tariff
from world.rules.belts import Winds
from world.rules.charts import Sea
from world.rules.usual import Sailer


class Sail(NamedTuple):
    """A ship on an itinerary. There may be hundreds, so their states are left unread."""

    id: UUID
    name: str
    seen: bool
    faction: UUID | None


def sea_for(campaign: Campaign, voyage: Voyage) -> Sea:
    """The app steers a party's ship for no place that players do not know."""
    world = gazetteer(campaign)
    return (world.known if voyage.public else world).sea(voyage.chart)


def winds_for(campaign: Campaign, chart: str) -> Winds:
    calendar = campaign.options.calendar
    if not campaign.options.wind_belts:
        return Winds((), calendar)
    return gazetteer(campaign).winds(chart, calendar)


def traffic_afloat(campaign: Campaign, *, fighting: bool = True) -> dict[UUID, list[Sail]]:
    """The ships of each itinerary that has any, with or without those that are `fighting`."""
    found = defaultdict(list)
    if traffic := gazetteer(campaign).traffic:
        rows = ShipRow.rows(
            campaign, itinerary__isnull=False, **{} if fighting else {"battle": None}
        )
        for _, itinerary, *sail in sorted(
            rows.values_list("id", "itinerary", "uid", "name", "seen", "faction")
        ):
            if itinerary in traffic:
                found[itinerary].append(Sail(*sail))
    return dict(found)


def world_for(
    campaign: Campaign, voyage: Voyage, characters: Iterable[Character], *, watching: bool = False
) -> World:
    """Only a party's voyage keeps watch, and only while it is sailed or forecast for the GM."""
    encounters, deviation = roll_tables(campaign.options.roll_tables, ENCOUNTERS, DEVIATION)
    lookout = gazetteer(campaign).lookout(voyage.chart) if watching and voyage.public else None
    return World(
        sea_for(campaign, voyage),
        {each.id: each for each in characters},
        encounters,
        deviation,
        campaign.options.track_stores,
        winds_for(campaign, voyage.chart),
        lookout,
        frozenset(traffic_afloat(campaign, fighting=False) if lookout else ()),
        campaign.options.trade_or_life and voyage.public,
        life_aboard(campaign),
        tariff(campaign) if campaign.options.markets else None,
    )


def sailer_for(campaign: Campaign, voyage: Voyage, ships: Ships, characters: Characters) -> Sailer:
    """Players read the days of a party's route, so it goes by no ship that they do not know."""
    pairs = list(zip(ships, voyage.convoy, strict=True))
    known = [pair for pair in pairs if pair[0].known or not voyage.public] or pairs
    pace = usual_pace(tuple(ship for ship, _ in known), tuple(p for _, p in known), characters)
    return Sailer(pace, winds_for(campaign, voyage.chart), voyage.usual_wind)


def traffic_sailer(campaign: Campaign, chart: str, ships: Ships) -> Sailer:
    pace = usual_pace(ships, tuple(Posts(ship.id) for ship in ships), {})
    return Sailer(pace, winds_for(campaign, chart))


def sailing_date(campaign: Campaign, voyage: Voyage, ships: Ships) -> datetime.date:
    """Ships in port will most likely catch up before they sail (W2)."""
    if voyage.stage is Stage.PLOTTING or not ships:
        return campaign_date(campaign)
    return ships[0].date
