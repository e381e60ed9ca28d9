"""Lots of cargo. Every ton that comes aboard or leaves goes through here, so none is dropped."""

from collections.abc import Iterable
from decimal import Decimal

from msgspec.structs import replace

from engine.core.names import fold, named
from engine.core.state import Refusal
from engine.core.words import number
from shipyard.rules.ship import Lot, Ship

MAX_LOTS = 40


def merged(lots: Iterable[Lot]) -> tuple[Lot, ...]:
    """One lot for each good, under the first spelling of its name. Tons below 0 take away."""
    found: dict[str, Lot] = {}
    for lot in lots:
        held = found.get(fold(lot.name))
        found[fold(lot.name)] = Lot(held.name, held.tons + lot.tons) if held else lot
    return tuple(lot for lot in found.values() if lot.tons > 0)


def with_cargo(ship: Ship, name: str, tons: Decimal, field: str = "tons") -> Ship:
    """Add tons to the lot of that name, or with a negative number take them."""
    held = named(merged(ship.cargo), name) or Lot(name, Decimal(0))
    if held.tons + tons < 0:
        raise Refusal(f"{ship.name} carries only {number(held.tons)} t of {held.name}.", field)
    cargo = merged((*ship.cargo, Lot(name, tons)))
    if len(cargo) > max(MAX_LOTS, len(ship.cargo)):
        raise Refusal(f"A ship carries {MAX_LOTS} lots of cargo at most.", field)
    return replace(ship, cargo=cargo)


def manifest(lots: Iterable[Lot]) -> list[str]:
    return [f"{number(lot.tons)} t of {lot.name}" for lot in lots]
