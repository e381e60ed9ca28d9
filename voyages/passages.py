"""What a forecast's worker is handed, and what it runs. No Django."""

from campaigns.rules.characters import Character
from campaigns.rules.roll_tables import Results
from campaigns.rules.state import State
from campaigns.rules.table import Table
from voyages.atlas import find_sea
from voyages.rules.charts import Chart
from voyages.rules.passage import Outcome, run_passage
from voyages.rules.voyage import Ships, Voyage, World


class Passage(State, frozen=True):
    voyage: Voyage
    ships: Ships
    characters: tuple[Character, ...]
    chart: Chart | None
    encounters: Results
    deviation: Results
    track_stores: bool


def play(passage: Passage, table: Table) -> Outcome:
    world = World(
        find_sea(passage.voyage.chart, passage.chart),
        {each.id: each for each in passage.characters},
        passage.encounters,
        passage.deviation,
        passage.track_stores,
    )
    return run_passage(passage.voyage, passage.ships, world, table)
