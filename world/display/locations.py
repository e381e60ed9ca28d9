"""The world, in words."""

from world.rules.locations import Location, Where


def where(location: Location) -> str:
    """Nothing in it gives her position away."""
    if location.call:
        return f"Calling at {location.call}"
    if location.kind is Where.VOYAGE:
        return f"At sea, bound for {location.name}" if location.name else "At sea"
    words = {
        Where.ANCHORED: "An anchorage",
        Where.OPEN_SEA: "At sea",
        Where.ITINERARY: "On her itinerary",
    }
    return words.get(location.kind, location.name)
