"""Finding a campaign's charts, and places on them."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from campaigns.models import Campaign
from engine.core.state import Refusal
from world.queries.gazetteer import Gazetteer, gazetteer
from world.rules.charts import BUILT_IN, EARTH, GRID, WORLD, paper_of
from world.rules.geometry import Surface
from world.rules.locations import Location, Where, miles_apart
from world.rules.places import Place
from world.rules.traffic import Itinerary


def own_chart_id(key: str) -> UUID | None:
    """The id of the GM's own map, if that is what a chart's key names."""
    return None if key == GRID or key in BUILT_IN else UUID(key)


def chosen_chart(campaign: Campaign, sent: Mapping[str, Any]) -> str:
    """The key of the chart that a form was drawn beside."""
    key, own = sent.get("chart", WORLD), gazetteer(campaign).charts
    if key not in BUILT_IN and not (key in own and own[key].scale):
        raise Refusal("That map is not in this campaign, or has no scale yet.")
    return str(key)


def miles_between(campaign: Campaign, one: Location, other: Location) -> float | None:
    """None if they are apart, but no chart holds both."""
    world = gazetteer(campaign)

    def shared(first: str, second: str) -> Surface | None:
        return world.surface(first) if paper_of(first) == paper_of(second) else None

    miles = miles_apart(one, other, shared)
    if miles is None:
        return miles_apart(charted(world, one), charted(world, other), shared)
    return miles


def charted(world: Gazetteer, location: Location) -> Location:
    """A place that is known only by name may be on some chart."""
    place = None if location.point else place_at(world, location)
    return lying_at(world, place) if place else location


def place_at(world: Gazetteer, location: Location) -> Place | None:
    """On her own chart, or with none on the GM's own maps and then the built-in ones."""
    charts = [location.chart] if location.chart else [*world.charts, EARTH]
    found = (world.place(chart, location.place) for chart in charts if location.place)
    return next(filter(None, found), None)


def lying_at(world: Gazetteer, place: Place) -> Location:
    key = world.chart_at(place.chart, place.point)
    return Location(Where.PLACE, place.name, key, world.sea(key).anchorage(place.port).point)


def place_named(campaign: Campaign, name: str, chart: str) -> Location:
    """The place of that name, on this chart for choice, or else a place on no chart."""
    world = gazetteer(campaign)
    if place := world.place(chart, name):
        return lying_at(world, place)
    return charted(world, Location(Where.PLACE, name)) if name else Location()


def on_itinerary(itinerary: Itinerary, time: float) -> Location:
    now = itinerary.at(time)
    if now.in_port:
        return Location(Where.PLACE, now.call.name, itinerary.chart, now.call.point)
    return Location(Where.OPEN_SEA, "", itinerary.chart, now.point)


def harbour_at(world: Gazetteer, location: Location) -> Place | None:
    """Where she lies, whether her voyage has ended there or only calls."""
    if location.call:
        location = Location(Where.PLACE, location.call, location.chart)
    return place_at(world, location)
