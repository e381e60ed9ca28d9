"""Steps that bring a saved ship up from an older format."""

from typing import Any

from campaigns.rules.party import FIRST_PARTY

_BOUND = "At sea, bound for "
_KINDS = {
    "": "",
    "An anchorage": "anchored",
    "At sea": "open sea",
    "Parted company at sea": "open sea",
}


def party_and_location(ship: dict[str, Any]) -> dict[str, Any]:
    """Format 0 had a flag for the one party, and a sentence for where she was."""
    place = ship.pop("place", "")
    if ship.get("voyage"):
        bound = place.removeprefix(_BOUND) if place.startswith(_BOUND) else ""
        location = {"kind": "voyage", "name": bound}
    elif place in _KINDS or place.startswith(_BOUND):
        location = {"kind": _KINDS.get(place, "open sea")}
    else:
        location = {"kind": "place", "name": place}
    return ship | {"party": FIRST_PARTY if ship.get("party") else None, "location": location}
