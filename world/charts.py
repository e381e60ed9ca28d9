"""Finding a campaign's charts, and places on them."""

from uuid import UUID

from campaigns.models import Campaign
from world.atlas import BUILT_IN, find_sea
from world.models import ChartRow
from world.rules.charts import GRID, Chart, Sea, sea_of
from world.rules.geometry import Surface
from world.rules.locations import Location, Where, miles_apart


def own_chart_id(key: str) -> UUID | None:
    """The id of the GM's own map, if that is what a chart's key names."""
    return None if key == GRID or key in BUILT_IN else UUID(key)


def own_chart(campaign: Campaign, key: str) -> Chart | None:
    uid = own_chart_id(key)
    return ChartRow.find(campaign, uid) if uid else None


def miles_between(campaign: Campaign, one: Location, other: Location) -> float | None:
    """None if they are apart, but no chart holds both."""

    def shared(first: str, second: str) -> Surface | None:
        if first in BUILT_IN and second in BUILT_IN:
            return Surface(globe=True)
        chart = own_chart(campaign, first) if first == second else None
        return sea_of(chart).surface if chart else None

    def charted(location: Location) -> Location:
        """A place that is known only by name may be a port on some chart."""
        return (
            place_named(campaign, location.place)
            if location.place and not location.point
            else location
        )

    miles = miles_apart(one, other, shared)
    return miles_apart(charted(one), charted(other), shared) if miles is None else miles


def place_named(campaign: Campaign, name: str) -> Location:
    """The port of that name on the GM's own maps or else the built-in ones, or a place on none."""
    if not name:
        return Location()
    seas: dict[str, Sea] = {str(each.id): sea_of(each) for each in ChartRow.all(campaign)}
    for key in (*seas, *BUILT_IN):
        if port := (seas.get(key) or find_sea(key)).port(name):
            return Location(Where.PLACE, port.name, key, port.point)
    return Location(Where.PLACE, name)
