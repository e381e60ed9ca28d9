"""A chart's places and wind belts, as its script takes them."""

import datetime
import hashlib
from typing import Any

import msgspec

from campaigns.viewer import Viewer
from engine.core.state import State
from voyages.queries.waters import winds_for
from world.queries.gazetteer import Gazetteer, seen_by
from world.rules.geometry import Point
from world.rules.places import Place, Size

FEW_OF_NOTE = 30


class Features(State, frozen=True):
    """The `digest` is of this audience's own copy, so it changes with no secret."""

    json: bytes
    digest: str


def features(viewer: Viewer, chart: str) -> Features:
    world, calendar = seen_by(viewer), viewer.options.calendar

    def encode() -> Features:
        # The windless come last, since `pointers` names those that blow by their places.
        windless = [belt for belt in world.belts_on(chart) if belt.windless]
        belts = [
            (belt.id, belt.name, list(map(rounded, belt.outline)), belt.source, belt.most)
            for belt in (*world.winds(chart, calendar).belts, *windless)
        ]
        on_it = world.places_on(chart)
        few = sum(each.secret or not each.harbour for each in on_it) <= FEW_OF_NOTE
        places = [_place(each, world, few) for each in on_it]
        json = msgspec.json.encode({"places": places, "belts": belts})
        return Features(json, hashlib.sha256(json).hexdigest()[:12])

    return world.cached(("features", chart), encode)


def _place(place: Place, world: Gazetteer, few: bool) -> tuple[Any, ...]:
    """The lower its rank, the sooner it is given room for its name.

    Secrets, wrecks and the like come before most ports, so long as there are `few` of them.
    """
    faction = world.faction(place.faction)
    of_note = few and (place.secret or not place.harbour)
    rank = 2 if of_note else Size.CAPITAL + 1 - place.size
    tint = faction.flag.tint if faction else ""
    return (place.name, *rounded(place.point), rank, place.kind, tint, int(place.secret), place.id)


def pointers(viewer: Viewer, chart: str, date: datetime.date) -> dict[str, Any]:
    """Where the script finds the features, and which of the belts blow on this date."""
    winds = winds_for(viewer.campaign, chart)
    blowing = {belt.id for belt in winds.in_season(date)}
    address = f"{viewer.url('voyages:features')}?chart={chart}&v={features(viewer, chart).digest}"
    # The GM may be the one who is signed in on the shared screen.
    address += "&secrets=1" if viewer.is_gm else ""
    return {
        "features": address,
        "blowing": [place for place, belt in enumerate(winds.belts) if belt.id in blowing],
    }


def rounded(point: Point) -> Point:
    return round(point[0], 3), round(point[1], 3)
