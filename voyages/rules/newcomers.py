"""Reading the name of a ship or a place that an encounter brings in (W6)."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from engine.core.names import NAME_LENGTH, fold
from shipyard.rules.catalogue import Hull, Listed, Loadout
from world.rules.places import Kind

L = TypeVar("L", bound=Listed)


class NewShip(NamedTuple):
    """What is left unsaid is rolled for."""

    name: str
    hull: Hull | None
    loadout: Loadout | None


def new_ship(typed: str, hulls: Iterable[Hull], loadouts: Iterable[Loadout]) -> NewShip:
    """`Revenge`, `Medium Brig`, `Medium Brig (pirate)` or `Revenge (Medium Brig pirate)`."""
    (name, details), hulls = _split(typed), list(hulls)
    bare = next((it for it in hulls if fold(name) in (fold(it.name), it.key)), None)
    return NewShip(
        "" if bare else name, bare or _within(details, hulls), _within(details, loadouts)
    )


def new_place(typed: str) -> tuple[str, Kind]:
    """`Gull Rock`, which is an island, or `Santa Rosa (wreck)`."""
    name, details = _split(typed)
    return (name, Kind(details)) if details in set(Kind) else (typed[:NAME_LENGTH], Kind.ISLAND)


def _split(typed: str) -> tuple[str, str]:
    name, _, details = typed.partition("(")
    return (name.strip() or typed)[:NAME_LENGTH], fold(details.rstrip(") "))


def _within(words: str, rows: Iterable[L]) -> L | None:
    """The one with the longest name, since Sloop is in Small Sloop."""
    found = [
        (len(n), it) for it in rows for n in (fold(it.name), it.key) if f" {n} " in f" {words} "
    ]
    return max(found, key=lambda each: each[0])[1] if found else None
