"""Reading the world that a voyage is sailed in, for actions and screens alike."""

from collections.abc import Iterable

from campaigns.models import Campaign
from campaigns.rules.characters import Character
from tables.loading import roll_tables
from voyages.models import DEVIATION, ENCOUNTERS
from voyages.rules.voyage import World
from world.rules.charts import Sea


def world_for(campaign: Campaign, sea: Sea, characters: Iterable[Character]) -> World:
    encounters, deviation = roll_tables(campaign.options.roll_tables, ENCOUNTERS, DEVIATION)
    aboard = {each.id: each for each in characters}
    return World(sea, aboard, encounters, deviation, campaign.options.track_stores)
