"""Prices on the Chart: what the parties have seen, and for the GM a port's true ones (T3)."""

import datetime
from typing import Any, NamedTuple
from uuid import UUID

from shipyard.display.market import news_of
from voyages.display.survey import Survey
from world.queries import markets
from world.rules.charts import paper_of
from world.rules.goods import has_market
from world.rules.markets import ROLES, Role, untouched
from world.rules.places import Place

MAX_UNSEEN = 12


class Quoted(NamedTuple):
    """One good in one port."""

    id: UUID | str
    name: str
    role: Role
    buy: int
    sell: int
    note: str = ""
    date: datetime.date | None = None


def of_the_good(now: Survey) -> list[Quoted]:
    """On this chart, where it fetches most first."""
    key, found = now.view.good, []
    for uid, seen in now.seen_prices.items() if key else ():
        place = now.world.places[uid]
        if key in seen.prices and place.chart == paper_of(now.view.key):
            role = markets.repute(now.viewer.campaign, place)[key].role
            found.append(Quoted(uid, place.name, role, *seen.prices[key], date=seen.date))
    return sorted(found, key=lambda each: -each.sell)


def shelf(now: Survey) -> dict[str, Any]:
    tariff, quoted = markets.tariff(now.viewer.campaign), of_the_good(now)
    good, visited = tariff.goods.get(now.view.good), {each.id for each in quoted}
    ports = sorted(now.world.places_on(now.view.key), key=lambda place: -place.size)
    unseen = [place for place in ports if place.id not in visited] if good else []
    reputed = {
        "Said to want it": [it for it in unseen if good in tariff.listed(it.wants)],
        "Said to export it": [it for it in unseen if good in tariff.listed(it.exports)],
    }
    return {
        "goods": [(each.key, each.name) for each in tariff.goods.values()],
        "good": good and good.name,
        "quoted": quoted,
        "reputed": {
            heading: [(it.id, it.name) for it in places[:MAX_UNSEEN]]
            for heading, places in reputed.items()
            if places
        },
    }


def of_the_port(now: Survey, place: Place) -> tuple[datetime.date, list[Quoted]] | None:
    """With their date. Its own trade comes first."""
    viewer = now.viewer
    if not (viewer.options.markets and has_market(place)):
        return None
    market, seen = now.markets.get(place.id) or untouched(place), None
    if viewer.is_gm:
        stalls = markets.prices_at(viewer.campaign, place, market, now.view.date)
        seen = untouched(place).noted(stalls, now.view.date).seen
    if (seen := seen or now.seen_prices.get(place.id)) is None:
        return None
    lines = [
        Quoted(key, usual.good.name, usual.role, *seen.prices[key], news)
        for key, usual in markets.repute(viewer.campaign, place).items()
        if key in seen.prices
        for news in [news_of(viewer, market.ruling(key, seen.date)) if viewer.is_gm else ""]
    ]
    return seen.date, sorted(lines, key=lambda line: ROLES.index(line.role))
