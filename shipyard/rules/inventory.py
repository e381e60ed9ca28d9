"""A ship as named figures, for saying what a refit or a correction changed."""

from collections import Counter

from msgspec.structs import asdict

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
        **{f"tons of {lot.name}": lot.tons for lot in ship.cargo},
    }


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
