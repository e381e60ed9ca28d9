"""What a GM can plan a voyage with."""

from campaigns.viewer import Viewer
from engine.core.state import State
from shipyard.display.ships import ShipCard, card
from shipyard.models import ShipRow
from voyages.display.situation import IN_PORT
from world.atlas import BUILT_IN
from world.models import ChartRow
from world.rules.charts import GRID, Chart
from world.spare_pictures import spare_bytes


class Choices(State, frozen=True):
    """The party's ships come first."""

    ships: list[ShipCard]
    charts: list[tuple[str, str]]
    own_charts: list[Chart]
    spare_megabytes: float


def choices(viewer: Viewer) -> Choices:
    ships = sorted(ShipRow.all(viewer.campaign, IN_PORT), key=lambda ship: not ship.party)
    own = ChartRow.all(viewer.campaign)
    charts = [(str(chart.id), chart.name) for chart in own if chart.scale]
    charts += [*BUILT_IN.items(), (GRID, "No chart: legs on a plain grid")]
    spare = spare_bytes(viewer.campaign) / 2**20
    return Choices([card(viewer, ship) for ship in ships], charts, own, spare)
