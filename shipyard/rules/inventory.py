"""A ship as named figures, for saying what a refit or a correction changed."""

from collections import Counter

from msgspec.structs import asdict

from engine.core.words import listing
from shipyard.rules.cargo import manifest, merged
from shipyard.rules.ship import Ship


def inventory(ship: Ship) -> dict[str, object]:
    """All that a refit can change."""
    fit = ship.fit
    return {
        **{f"{each.cannon.name} ({each.mount})": each.count for each in fit.batteries},
        "berths": fit.berths,
        **{each.name: "fitted" for each in fit.modifications},
        **asdict(ship.crew),
        "man-days of provisions": ship.provisions,
        "lb of shot": ship.shot,
        **Counter(f"{boat.name} stowed" for boat in ship.boats),
        **{f"tons of {lot.name}": lot.tons for lot in merged(ship.cargo)},
    }


def gone_with(ship: Ship) -> str:
    """For a ship that leaves play: a sentence on the people and cargo still aboard, if any."""
    aboard = [*[str(ship.aboard)] * bool(ship.aboard.heads), *manifest(ship.cargo)]
    return f"Gone with {ship.name}: {listing(aboard)}." if aboard else ""


def table_figures(ship: Ship) -> dict[str, object]:
    """All that she copied from the ship tables."""
    fit = ship.fit
    rows = [fit.hull, *(each.cannon for each in fit.batteries), *fit.modifications, *ship.boats]
    return {
        f"{row.key.replace('-', ' ')}: {name.replace('_', ' ')}": (
            "; ".join(map(str, value))
            if isinstance(value, tuple)
            else getattr(value, "label", value)
        )
        for row in rows
        for name, value in asdict(row).items()
    }
