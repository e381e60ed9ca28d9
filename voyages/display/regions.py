"""Which roll table is used where. It is for the GM alone."""

from collections import defaultdict

from campaigns.viewer import Viewer
from engine.core.words import some_of
from tables.models.kinds import ROLL_KINDS
from voyages.models import ENCOUNTERS
from voyages.queries.waters import naming_tables
from world.queries.gazetteer import gazetteer
from world.rules.belts import Belt
from world.rules.charts import EARTH


def where_rolled(viewer: Viewer) -> dict[str, str]:
    """By each table's key, words to follow "Rolled". One that is not in use is left out."""
    world, options, regions = gazetteer(viewer.campaign), viewer.options, defaultdict(list)
    for chart in (EARTH, *world.charts):
        for belt in naming_tables(world, options, chart):
            regions[belt.encounters].append(belt.called)
    usual = {
        viewer.tables.in_use(kind, options.roll_tables).key: kind for kind in ROLL_KINDS.values()
    }
    elsewhere = "wherever no region names another" if regions else "everywhere"
    found = {
        key: elsewhere if it is ENCOUNTERS else f"for rule {it.rule}" for key, it in usual.items()
    }
    return {key: f"in {some_of(names)}" for key, names in regions.items()} | found


def regions_for(viewer: Viewer) -> list[Belt]:
    """Those that are meant for encounters, and the GM's own. A built-in wind is set on its card."""
    belts = gazetteer(viewer.campaign).belts.values()
    return [belt for belt in belts if belt.own or belt.encounters]


def table_choices(viewer: Viewer, chosen: str = "") -> list[tuple[str, str]]:
    tables = viewer.tables.of_kind(ENCOUNTERS).items() if viewer.is_gm else ()
    offered = [(key, it.name) for key, it in tables if key == chosen or not it.retired]
    return [("", "No table of its own"), *offered]
