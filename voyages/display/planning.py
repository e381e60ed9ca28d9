"""What a GM can plan a voyage with."""

from campaigns.viewer import Viewer
from engine.core.state import State
from shipyard.display.ships import ShipCard, card
from shipyard.models import ShipRow
from voyages.display.situation import IN_PORT
from voyages.queries.known_charts import charts_for
from voyages.queries.waters import winds_for
from world.queries.gazetteer import gazetteer
from world.rules.charts import GRID, Chart
from world.spare_pictures import spare_bytes


class Choices(State, frozen=True):
    """The party's ships come first. Each map has its count of places.

    On a `windless` chart no belt may cover her route, so the GM is asked for the prevailing wind.
    """

    ships: list[ShipCard]
    charts: list[tuple[str, str]]
    own_charts: list[tuple[Chart, int]]
    windless: list[str]
    spare_megabytes: float


def choices(viewer: Viewer, first: str = "") -> Choices:
    """`first` is the id of the ship that the GM has come to sail."""
    in_port = (it for it in ShipRow.all(viewer.campaign, IN_PORT) if not it.fit.hull.is_fort)
    ships = sorted(in_port, key=lambda ship: (not ship.party, str(ship.id) != first))
    world = gazetteer(viewer.campaign)
    own = list(world.charts.values())
    charts = [*charts_for(viewer).items(), (GRID, "No chart: legs on a plain grid")]
    spare = spare_bytes(viewer.campaign) / 2**20
    maps = [(chart, len(world.places_on(str(chart.id)))) for chart in own]
    windless = [
        key for key, _ in charts if not winds_for(viewer.campaign, key).belts or key in world.charts
    ]
    return Choices([card(viewer, ship) for ship in ships], charts, maps, windless, spare)
