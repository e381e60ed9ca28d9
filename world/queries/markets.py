"""A campaign's markets, for actions and screens alike. What seldom changes is kept."""

import datetime
from uuid import UUID

import msgspec

from campaigns.models import Campaign
from tables.in_play import tables_of
from world.models import GoodRow, HarbourRow, MarketRow, RateRow
from world.queries.gazetteer import Gazetteer, gazetteer
from world.rules.geometry import Point, Surface
from world.rules.goods import Good, Harbour, Rates, Tariff, has_market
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


def tariff(campaign: Campaign) -> Tariff:
    """No market deals in a secret good."""
    tables = tables_of(campaign)

    def read() -> Tariff:
        goods, sizes = tables.known.offered(GoodRow), tables.offered(HarbourRow)
        return Tariff(
            {row.key: msgspec.convert(vars(row), Good) for row in goods},
            {Size[row.key.upper()]: msgspec.convert(vars(row), Harbour) for row in sizes},
            tables.amounts(RateRow, Rates),
        )

    return tables.cached(Tariff, read)


def life_aboard(campaign: Campaign) -> Rates | None:
    """The rates, if the campaign plays with mood and duties."""
    return tariff(campaign).rates if campaign.options.life_aboard else None


def repute(campaign: Campaign, place: Place) -> Stalls:
    return repute_in(gazetteer(campaign), tariff(campaign), place)


def repute_in(world: Gazetteer, tariff: Tariff, place: Place) -> Stalls:
    """No secret place counts as a source, or prices would give it away."""

    def sources() -> Sources:
        ports = (each for each in world.known.places.values() if each.chart == place.chart)
        return Sources(ports, tariff, world.surface(place.chart) or Surface())

    def find() -> Stalls:
        miles = world.cached(("sources", place.chart), sources).miles_from(place.point)
        return by_repute(place, tariff, miles)

    return world.cached(("repute", place.id), find)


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


def nearest_markets(world: Gazetteer, paper: str, point: Point) -> list[Place]:
    """Every market of that chart, the nearest first."""
    surface = world.surface(paper) or Surface()
    ports = (each for each in world.places.values() if each.chart == paper and has_market(each))
    return sorted(ports, key=lambda it: surface.miles_apart(point, it.point))


def neighbours(campaign: Campaign, place: Place) -> list[Place]:
    """The other markets that players know of, the nearest first."""
    world = gazetteer(campaign)

    def find() -> list[Place]:
        near = nearest_markets(world.known, place.chart, place.point)
        return [each for each in near if each.id != place.id]

    return world.cached(("neighbours", place.id), find)
