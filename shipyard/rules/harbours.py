"""What a port's size lets its yard and its tavern do (T4)."""

import datetime
import math

from engine.core.words import count, number
from shipyard.rules.catalogue import Hull
from shipyard.rules.ship import Ship
from world.rules.goods import Harbour, Tariff
from world.rules.markets import Market
from world.rules.places import Place


def cannot_build(hull: Hull, place: Place, harbour: Harbour) -> str:
    if hull.cargo <= harbour.builds:
        return ""
    most, needed = number(harbour.builds), number(hull.cargo)
    return f"{place.name} builds hulls of up to {most} t, and a {hull.name} is {needed} t."


def repairable(ship: Ship, harbour: Harbour | None) -> tuple[int, int]:
    """The Hits and the masts that this yard can give her back: all, where ports do not differ."""
    if harbour is None:
        return ship.hits_lost, ship.masts_lost
    best = math.ceil(ship.fit.hits * harbour.mends_percent / 100)
    masts = ship.masts_lost if ship.fit.hull.cargo <= harbour.steps_masts else 0
    return min(max(best - ship.hits, 0), ship.hits_lost), masts


def cannot_repair(ship: Ship, hits: int, masts: int, place: Place, harbour: Harbour) -> str:
    most_hits, most_masts = repairable(ship, harbour)
    if hits > most_hits:
        return f"The yard at {place.name} can give her back only {count(most_hits, 'Hit')}."
    if masts > most_masts:
        return f"The yard at {place.name} has no mast for so large a hull."
    return ""


def hands_for_hire(place: Place, market: Market, date: datetime.date, tariff: Tariff) -> int:
    taken = market.hands_taken(date, tariff.rates).bought
    return max(tariff.harbour(place).hands - round(taken), 0)


def cannot_hire(hands: int, there: int, place: Place) -> str:
    if hands <= there:
        return ""
    return f"{place.name} has {count(there, 'hand')} for hire, not {hands:,}."
