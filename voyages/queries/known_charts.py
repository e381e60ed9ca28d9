"""Which of the GM's own maps players have seen."""

from campaigns.models import Campaign
from campaigns.viewer import Viewer
from shipyard.models import ShipRow
from voyages.models import VoyageRow
from world.queries.gazetteer import gazetteer
from world.rules.charts import BUILT_IN, EARTH


def maps_known(campaign: Campaign) -> set[str]:
    """Those on which a party has had a voyage, or has a ship."""
    if not (maps := set(gazetteer(campaign).charts)):
        return maps
    sailed = VoyageRow.rows(campaign, chart__in=maps, public=True).values_list("chart", flat=True)
    lying = {ship.location.chart for ship in ShipRow.all(campaign, party__isnull=False, fate="")}
    return set(sailed.distinct()) | (lying & maps)


def chart_is_known(campaign: Campaign, chart: str) -> bool:
    return chart == EARTH or chart in BUILT_IN or chart in maps_known(campaign)


def charts_for(viewer: Viewer) -> dict[str, str]:
    """The name of each chart that the viewer may open, by its key. Their own maps come first."""
    maps = gazetteer(viewer.campaign).charts
    known = maps.keys() if viewer.is_gm else maps_known(viewer.campaign)
    own = {key: each.name for key, each in maps.items() if key in known and each.scale}
    return own if viewer.options.own_world else own | BUILT_IN


def uncharted(viewer: Viewer) -> bool:
    """Whether there is no chart at all for the viewer to open."""
    return viewer.options.own_world and not charts_for(viewer)
