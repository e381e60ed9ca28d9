"""Reading the world that a voyage is sailed in, for actions and screens alike."""

from collections.abc import Iterable
from uuid import UUID

from campaigns.models import Campaign
from campaigns.rules.characters import Character
from tables.loading import roll_tables
from voyages.models import DEVIATION, ENCOUNTERS
from voyages.rules.voyage import World
from world.atlas import BUILT_IN, find_sea
from world.models import ChartRow
from world.rules.charts import GRID, Chart, Sea


def own_chart(campaign: Campaign, key: str) -> Chart | None:
    """The GM's own map, if that is what a voyage's `chart` names."""
    return None if key == GRID or key in BUILT_IN else ChartRow.find(campaign, UUID(key))


def sea_for(campaign: Campaign, key: str) -> Sea:
    return find_sea(key, own_chart(campaign, key))


def world_for(campaign: Campaign, sea: Sea, characters: Iterable[Character]) -> World:
    encounters, deviation = roll_tables(campaign.options.roll_tables, ENCOUNTERS, DEVIATION)
    aboard = {each.id: each for each in characters}
    return World(sea, aboard, encounters, deviation, campaign.options.track_stores)
