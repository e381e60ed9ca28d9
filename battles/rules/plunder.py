"""Stripping a ship that has struck, and what becomes of her people (T5)."""

import math
from uuid import UUID

from msgspec.structs import replace

from battles.rules.battle import Plunder, Quarter
from engine.core.state import Refusal
from engine.core.words import count, listing
from shipyard.rules.cargo import at_cost
from shipyard.rules.catalogue import Prices
from shipyard.rules.crew import Crew
from shipyard.rules.port import sale_price
from shipyard.rules.ship import Ship
from shipyard.rules.transfers import transfer
from world.rules.goods import Tariff

ON_THE_SPOT = 0.5


def stripped(prize: Ship, captor: Ship, plunder: Plunder) -> tuple[Ship, Ship, str]:
    """Both ships once the goods are across, and a sentence on what went. Plunder costs nothing."""
    try:
        free = replace(prize, cargo=at_cost(prize.cargo, ()))
        prize, captor, moved = transfer(free, captor, plunder.load)
    except Refusal as refusal:
        raise Refusal(str(refusal), field_of(prize.id, refusal.field)) from None
    return prize, captor, f"{captor.name} takes {listing(moved)} out of her." if moved else ""


def field_of(prize: UUID, what: str) -> str:
    return f"take-{prize}.{what}"


def signed_on(prize: Ship, many: int) -> tuple[Ship, Crew]:
    """The ship without those who go over to their captors, and those hands."""
    if many > prize.crew.hands:
        has = count(prize.crew.hands, "hand")
        raise Refusal(f"{prize.name} has only {has}.", field_of(prize.id, "signing"))
    hands = prize.crew.share(many)
    return replace(prize, crew=prize.crew - hands), hands


def people_story(signed: int, rest: int, quarter: Quarter, captor: Ship) -> list[str]:
    fates = {
        Quarter.HELD: f"Prisoners aboard {captor.name}: {rest:,}.",
        Quarter.RANSOMED: f"Ransomed: {rest:,} of her people.",
        Quarter.LANDED: f"Put ashore, or into a boat: {rest:,} of her people.",
    }
    story = [f"Signing on: {count(signed, 'hand')}."] if signed else []
    return story + ([fates[quarter]] if rest and quarter in fates else [])


def ship_ransom(ship: Ship, prices: Prices, tariff: Tariff) -> int:
    """Of her as she is left."""
    cargo = sum(good.price * lot.tons for lot in ship.cargo if (good := tariff.good(lot.name)))
    worth = sale_price(ship, prices) + float(cargo)
    return math.floor(worth * tariff.rates.ship_ransom_percent / 100)


def people_ransom(heads: int, tariff: Tariff) -> int:
    return tariff.rates.ransom(heads, ON_THE_SPOT)
