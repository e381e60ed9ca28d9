"""Reading the world that a voyage is sailed in, for actions and screens alike."""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

from msgspec.structs import replace

from campaigns.models import Campaign
from campaigns.rules.characters import Character
from campaigns.rules.options import Options
from engine.core.names import named
from engine.models.stamps import by_stamp
from shipyard.models import ShipRow
from shipyard.queries import campaign_date, party_date
from shipyard.rules.ship import Ship
from tables.in_play import Tables, tables_of
from voyages.forecasts.pace import usual_pace
from voyages.models import DEVIATION, ENCOUNTERS, PlayedRow, PrepRow
from voyages.rules.prep import Prep
from voyages.rules.voyage import Characters, EncounterTables, Posts, Ships, Stage, Voyage, World
from world.queries.charts import place_at
from world.queries.gazetteer import Gazetteer, gazetteer
from world.queries.markets import life_aboard, tariff
from world.rules.belts import Belt, Winds
from world.rules.charts import Sea, paper_of
from world.rules.lookout import Lookout
from world.rules.places import Place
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
        columns = ("itinerary", "battle", "uid", "name", "seen", "faction")
        for itinerary, battle, *sail in ShipRow.listed(campaign, *columns, itinerary__isnull=False):
            if itinerary in traffic and (fighting or not battle):
                found[itinerary].append(Sail(*sail))
    return dict(found)


def world_for(
    campaign: Campaign, voyage: Voyage, characters: Iterable[Character], *, watching: bool = False
) -> World:
    """Only a party's voyage keeps watch, and only while it is sailed or forecast for the GM."""
    world, tables, options = gazetteer(campaign), tables_of(campaign), campaign.options
    [deviation] = tables.roll_tables(options.roll_tables, DEVIATION)
    watching = watching and voyage.public
    lookout = world.lookout(voyage.chart) if watching else None
    prep = lined_up(campaign) if watching else {}
    return World(
        sea_for(campaign, voyage),
        {each.id: each for each in characters},
        encounter_tables(world, tables, options, voyage.chart),
        deviation,
        campaign.options.track_stores,
        winds_for(campaign, voyage.chart),
        lookout,
        frozenset(traffic_afloat(campaign, fighting=False) if lookout else ()),
        campaign.options.trade_or_life and voyage.public,
        life_aboard(campaign),
        tariff(campaign) if campaign.options.markets else None,
        prep,
        _prep_lookout(world, voyage.chart, prep.values()),
    )


def naming_tables(world: Gazetteer, options: Options, chart: str) -> list[Belt]:
    """The regions whose encounters are rolled, each ahead of any that it overrules."""

    def find() -> list[Belt]:
        naming = (belt for belt in world.belts_on(chart) if belt.encounters)
        return [it for it in naming if options.by_region or it.own or not it.windless]

    return world.cached(("naming", chart, options.by_region), find)


def encounter_tables(
    world: Gazetteer, tables: Tables, options: Options, chart: str
) -> EncounterTables:
    """A region whose table is gone is passed over."""
    [usual], held = tables.roll_tables(options.roll_tables, ENCOUNTERS), tables.of_kind(ENCOUNTERS)
    regions = tuple(it for it in naming_tables(world, options, chart) if it.encounters in held)
    others = {it.encounters: tables.for_rules(held[it.encounters]) for it in regions}
    return EncounterTables(usual, Winds(regions, options.calendar), others)


@by_stamp(PrepRow, PlayedRow)
def lined_up(campaign: Campaign) -> dict[UUID, Prep]:
    """The prep that is still to come, oldest first."""
    played = PlayedRow.rows(campaign).values("prep")
    waiting = PrepRow.rows(campaign).exclude(uid__in=played).values_list("uid", flat=True)
    return {each.id: each for each in PrepRow.all(campaign, uid__in=list(waiting))}


def _prep_lookout(world: Gazetteer, chart: str, prep: Iterable[Prep]) -> Lookout | None:
    spots = [
        replace(place, id=each.id, point=world.sea(chart).anchorage(place.port).point)
        for each in prep
        if each.place and (place := world.places.get(each.place)) and place.chart == paper_of(chart)
    ]
    return Lookout(world.sea(chart).surface, tuple(spots), ()) if spots else None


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
        dates = (party_date(campaign, ship.party) for ship in ships)
        return max(dates, default=None) or campaign_date(campaign)
    return ships[0].date


def described(ships: Iterable[Ship], world: Gazetteer) -> str:
    """As a lookout would. Their colours are named only if the faction is in this `world`."""

    def each(ship: Ship) -> str:
        flag = world.faction(ship.faction)
        colours = f" under the colours of {flag.called}" if flag else ""
        state = "" if ship.hits == ship.fit.hits else f", {ship.condition}"
        return f"{ship.name}, a {ship.fit.hull.name}{colours}{state}"

    return "; ".join(map(each, ships))


def afloat_named(campaign: Campaign, name: str) -> Ship | None:
    """A ship of the GM's. One of a party's is never the stranger."""
    return named(ShipRow.all(campaign, party=None, fate=""), name)


def forts_at(campaign: Campaign, place: Place) -> list[Ship]:
    world, afloat = gazetteer(campaign), ShipRow.all(campaign, fate="", itinerary=None)
    forts = (each for each in afloat if each.fit.hull.is_fort)
    return [it for it in forts if (at := place_at(world, it.location)) and at.id == place.id]
