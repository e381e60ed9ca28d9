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
    """One lot for each good, under the first spelling of its name. Figures below 0 take away."""
    found: dict[str, Lot] = {}
    for lot in lots:
        held = found.get(name := fold(lot.name))
        found[name] = Lot(held.name, held.tons + lot.tons, held.cost + lot.cost) if held else lot
    return tuple(lot for lot in found.values() if lot.tons > 0)


def part_of(lot: Lot, tons: Decimal) -> Lot:
    """So many tons of it, with their share of its cost. Any more than it has were free."""
    return Lot(lot.name, tons, round(lot.cost * tons / lot.tons) if tons < lot.tons else lot.cost)


def stowed(ship: Ship, lot: Lot, field: str = "tons") -> Ship:
    cargo = merged((*ship.cargo, lot))
    if len(cargo) > max(MAX_LOTS, len(ship.cargo)):
        raise Refusal(f"A ship carries {MAX_LOTS} lots of cargo at most.", field)
    return replace(ship, cargo=cargo)


def unloaded(ship: Ship, name: str, tons: Decimal, field: str = "tons") -> tuple[Ship, Lot]:
    """The ship without so many tons of that lot, and those tons."""
    held = named(merged(ship.cargo), name) or Lot(name, Decimal(0))
    if tons > held.tons:
        raise Refusal(f"{ship.name} carries only {number(held.tons)} t of {held.name}.", field)
    part = part_of(held, tons)
    return stowed(ship, Lot(name, -tons, -part.cost)), part


def at_cost(lots: Iterable[Lot], held: Iterable[Lot]) -> tuple[Lot, ...]:
    """These lots, each at the cost of its tons among those `held`."""
    known = {fold(lot.name): lot for lot in merged(held)}
    return tuple(
        Lot(lot.name, lot.tons, part_of(had, lot.tons).cost if had else 0)
        for lot in lots
        for had in [known.get(fold(lot.name))]
    )


def manifest(lots: Iterable[Lot]) -> list[str]:
    return [f"{number(lot.tons)} t of {lot.name}" for lot in lots]
