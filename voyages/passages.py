"""What worker processes are handed for a voyage, and what they run. No Django."""

from campaigns.rules.characters import Character
from engine.core.roller import Roller
from engine.core.state import State
from tables.rules.roll_tables import RollTable
from voyages.rules import sea_room
from voyages.rules.passage import PassageOutcome, run_passage
from voyages.rules.voyage import Ships, Voyage, World
from world.atlas import find_sea
from world.rules.charts import Chart


class Passage(State, frozen=True):
    voyage: Voyage
    ships: Ships
    characters: tuple[Character, ...]
    chart: Chart | None
    encounters: RollTable
    deviation: RollTable
    track_stores: bool


def play(passage: Passage, roller: Roller) -> PassageOutcome:
    world = World(
        find_sea(passage.voyage.chart, passage.chart),
        {each.id: each for each in passage.characters},
        passage.encounters,
        passage.deviation,
        passage.track_stores,
    )
    return run_passage(passage.voyage, passage.ships, world, roller)


def cleared(voyage: Voyage) -> Voyage:
    """With its route on a built-in chart bent round the land."""
    return sea_room.cleared(voyage, find_sea(voyage.chart))
