"""Where a lot would likely sell best, by the prices that the party has seen and by repute."""

import datetime
from collections.abc import Iterable, Mapping
from decimal import Decimal
from itertools import islice
from uuid import UUID

from campaigns.models import Campaign
from shipyard.queries import hostile
from world.queries.gazetteer import gazetteer
from world.queries.markets import repute, tariff
from world.rules.markets import Market, Seen, likely
from world.rules.places import Place

PORTS_ASKED = 20

Outlets = list[tuple[Place, Seen | None]]


def open_to(campaign: Campaign, party: UUID | None, nearest: Iterable[Place]) -> list[Place]:
    known = gazetteer(campaign).known
    return list(islice((it for it in nearest if not hostile(known, it, party)), PORTS_ASKED))


def as_seen(places: list[Place], markets: Mapping[UUID, Market]) -> Outlets:
    return [(it, markets[it.id].seen if it.id in markets else None) for it in places]


def best_sale(
    campaign: Campaign, outlets: Outlets, key: str, tons: Decimal, date: datetime.date
) -> tuple[int, str] | None:
    """What it should fetch, sold whole, and the port's name."""
    rates, sales = tariff(campaign).rates, []
    for place, seen in outlets:
        there = likely(repute(campaign, place)[key], seen, date, rates)
        sales.append((there.proceeds(tons), place.name))
    return max(sales, default=None)
