"""A campaign's markets, for actions and screens alike. What seldom changes is kept."""

import datetime
from uuid import UUID

import msgspec

from campaigns.models import Campaign
from tables.in_play import Tables, tables_of
from world.charts import place_at
from world.gazetteer import Gazetteer, gazetteer
from world.models import GoodRow, HarbourRow, MarketRow, RateRow
from world.rules.geometry import Point, Surface
from world.rules.goods import Good, Harbour, Rates, Tariff, has_market
from world.rules.locations import Location, Where
from world.rules.markets import (
    Market,
    Seen,
    Stalls,
    by_repute,
    likely,
    market_id,
    on_the_day,
    untouched,
)
from world.rules.places import Place, Size
from world.rules.sources import Sources


def tariff_of(tables: Tables) -> Tariff:
    """No market deals in a secret good."""

    def read() -> Tariff:
        goods, sizes = tables.known.offered(GoodRow), tables.offered(HarbourRow)
        return Tariff(
            {row.key: msgspec.convert(vars(row), Good) for row in goods},
            {Size[row.key.upper()]: msgspec.convert(vars(row), Harbour) for row in sizes},
            tables.amounts(RateRow, Rates),
        )

    return tables.keep(Tariff, read)


def tariff(campaign: Campaign) -> Tariff:
    return tariff_of(tables_of(campaign))


def life_aboard(campaign: Campaign) -> Rates | None:
    """The rates, if the campaign plays with mood and duties."""
    return tariff(campaign).rates if campaign.options.life_aboard else None


def repute(campaign: Campaign, place: Place) -> Stalls:
    return repute_in(gazetteer(campaign), tariff(campaign), place)


def repute_in(world: Gazetteer, tables: Tariff, place: Place) -> Stalls:
    """No secret place counts as a source, or prices would give it away."""

    def sources() -> Sources:
        ports = (each for each in world.known.places.values() if each.chart == place.chart)
        return Sources(ports, tables, world.surface(place.chart) or Surface())

    def find() -> Stalls:
        miles = world.keep(("sources", place.chart), sources).miles_from(place.point)
        return by_repute(place, tables, miles)

    return world.keep(("repute", place.id), find)


def prices_at(campaign: Campaign, place: Place, market: Market, date: datetime.date) -> Stalls:
    """Players get these only for a port where one of their ships lies."""
    secret, rates = campaign.options.secret, tariff(campaign).rates
    return on_the_day(repute(campaign, place), market, date, secret, rates)


def likely_at(campaign: Campaign, place: Place, seen: Seen | None, date: datetime.date) -> Stalls:
    """What a party could expect to sell for, from what it knows alone."""
    usual, rates = repute(campaign, place), tariff(campaign).rates
    if seen is None:
        return usual
    return {key: likely(it, seen, date, rates) for key, it in usual.items()}


def market_of(campaign: Campaign, place: Place) -> Market:
    return MarketRow.find(campaign, market_id(place.id)) or untouched(place)


def markets(campaign: Campaign, *places: UUID) -> dict[UUID, Market]:
    """By place: those of these places, or else all."""
    lookups = {"uid__in": [market_id(uid) for uid in places]} if places else {}
    return {each.place: each for each in MarketRow.all(campaign, **lookups)}


def harbour_at(world: Gazetteer, location: Location) -> Place | None:
    """Where she lies, whether her voyage has ended there or only calls."""
    if location.call:
        location = Location(Where.PLACE, location.call, location.chart)
    return place_at(world, location)


def nearest_markets(world: Gazetteer, paper: str, point: Point) -> list[Place]:
    """Every market of that chart, the nearest first."""
    surface = world.surface(paper) or Surface()
    ports = (each for each in world.places.values() if each.chart == paper and has_market(each))
    return sorted(ports, key=lambda it: surface.miles(point, surface.beside(it.point, point)))


def neighbours(campaign: Campaign, place: Place) -> list[Place]:
    """The other markets that players know of, the nearest first."""
    world = gazetteer(campaign)

    def find() -> list[Place]:
        near = nearest_markets(world.known, place.chart, place.point)
        return [each for each in near if each.id != place.id]

    return world.keep(("neighbours", place.id), find)
