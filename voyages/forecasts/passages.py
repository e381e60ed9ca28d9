"""What worker processes are handed for a voyage, and what they run. No Django."""

from functools import cached_property

from msgspec.structs import replace

from campaigns.rules.characters import Character
from engine.core.roller import Roller
from engine.core.state import NOBODY, State
from tables.rules.effects import Effect
from tables.rules.roll_tables import RollResult, RollTable
from voyages.rules.encounters import NEWCOMERS
from voyages.rules.passage import PassageOutcome, run_passage
from voyages.rules.voyage import EncounterTables, Ships, Voyage, World
from world.atlas import find_sea
from world.rules.belts import Winds
from world.rules.charts import Chart
from world.rules.lookout import Lookout


class Passage(State, frozen=True, dict=True):
    """All of the `lookout`'s traffic is afloat."""

    voyage: Voyage
    ships: Ships
    characters: tuple[Character, ...]
    chart: Chart | None
    encounters: EncounterTables
    deviation: RollTable
    track_stores: bool
    winds: Winds = Winds()
    lookout: Lookout | None = None
    lies_over: bool = False

    @cached_property
    def world(self) -> World:
        return World(
            find_sea(self.voyage.chart, self.chart),
            {each.id: each for each in self.characters},
            self.encounters,
            self.deviation,
            self.track_stores,
            self.winds,
            self.lookout,
            frozenset(each.id for each in self.lookout.traffic) if self.lookout else frozenset(),
            self.lies_over,
        )


def wordless(tables: EncounterTables) -> EncounterTables:
    """What the rows do to a passage, and where. Their words and names are the GM's secrets."""

    def bare(row: RollResult) -> RollResult:
        kept = (each for each in row.effects if each.word not in NEWCOMERS)
        effects = (Effect("salvage", it.values[:1]) if it.word == "cargo" else it for it in kept)
        return RollResult(row.low, row.high, "", "", tuple(effects))

    def plain(table: RollTable) -> RollTable:
        return RollTable("", table.dice, tuple(map(bare, table.rows)))

    keys = {key: str(place) for place, key in enumerate(tables.others)}
    regions = (
        replace(it, id=NOBODY, name="", encounters=keys[it.encounters])
        for it in tables.regions.belts
    )
    others = {keys[key]: plain(table) for key, table in tables.others.items()}
    return EncounterTables(
        plain(tables.usual), replace(tables.regions, belts=tuple(regions)), others
    )


def play(passage: Passage, roller: Roller) -> PassageOutcome:
    return run_passage(passage.voyage, passage.ships, passage.world, roller)
