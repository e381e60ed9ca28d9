"""A campaign's world: the site's tables, with what its GM has added or changed laid over them.

It seldom changes and nearly every page needs it, so it is kept until it does.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar
from uuid import UUID, uuid5

from msgspec import structs

from campaigns.models import Campaign
from campaigns.rules.calendar import Calendar
from campaigns.viewer import Viewer
from engine.core.names import fold
from engine.core.state import Entity
from engine.models.stamps import Shared, by_stamp
from tables.in_play import Tables, site_tables, tables_of
from tables.models import HouseEntryRow
from world.atlas import find_sea
from world.models import (
    BeltRow,
    ChartRow,
    FactionRow,
    ItineraryRow,
    NationRow,
    NpcRow,
    PlaceRow,
    PortRow,
    RegionRow,
    WindRow,
)
from world.rules.belts import Belt, Winds
from world.rules.charts import BUILT_IN, EARTH, Chart, Sea, charts_of, paper_of, sea_of
from world.rules.factions import Faction, Npc
from world.rules.geometry import GLOBE, Point, Surface
from world.rules.lookout import Lookout
from world.rules.places import Place
from world.rules.traffic import Itinerary

E = TypeVar("E", bound=Entity)


@dataclass(frozen=True, eq=False)
class Gazetteer(Shared):
    """`charts` are the GM's own maps."""

    charts: dict[str, Chart]
    places: dict[UUID, Place]
    factions: dict[UUID, Faction]
    people: dict[UUID, Npc]
    belts: dict[UUID, Belt]
    traffic: dict[UUID, Itinerary]

    @cached_property
    def known(self) -> "Gazetteer":
        """Less what is secret. Which of its maps players have seen is for the voyages to say."""
        return replace(
            self,
            places={uid: each for uid, each in self.places.items() if not each.secret},
            factions={uid: each for uid, each in self.factions.items() if not each.secret},
            people={uid: each for uid, each in self.people.items() if not each.secret},
            belts={uid: _wind_alone(it) for uid, it in self.belts.items() if not it.windless},
            traffic={},
        )

    @cached_property
    def _by_name(self) -> dict[tuple[str, str], Place]:
        return {(each.chart, fold(each.name)): each for each in reversed(self.places.values())}

    def place(self, chart: str, name: str) -> Place | None:
        return self._by_name.get((paper_of(chart), fold(name)))

    def home_of(self, person: Npc, charts: Iterable[str]) -> Place | None:
        """On the first of these charts that has one of that name, now or before a change."""
        names = (self._by_name, self.by_former_name)
        found = (each.get((chart, fold(person.home))) for chart in charts for each in names)
        return next(filter(None, found), None)

    @cached_property
    def by_former_name(self) -> dict[tuple[str, str], Place]:
        return {(it.chart, fold(old)): it for it in self.places.values() for old in it.former_names}

    def faction(self, uid: UUID | None) -> Faction | None:
        return self.factions.get(uid) if uid else None

    def places_on(self, chart: str) -> list[Place]:
        """By name."""

        def find() -> list[Place]:
            sea, paper = find_sea(chart, self.charts.get(chart)), paper_of(chart)
            on_it = (p for p in self.places.values() if p.chart == paper and sea.holds(p.point))
            return sorted(on_it, key=lambda place: fold(place.name))

        return self.cached(("places", chart), find)

    def sea(self, chart: str) -> Sea:
        """With its places as ports."""

        def find() -> Sea:
            ports = tuple(place.port for place in self.places_on(chart))
            return replace(find_sea(chart, self.charts.get(chart)), ports=ports)

        return self.cached(("sea", chart), find)

    def sea_at(self, paper: str, point: Point) -> Sea:
        """The most detailed chart that holds the point, or if none does the largest."""
        return self.sea(self.chart_at(paper, point))

    def chart_at(self, paper: str, point: Point) -> str:
        keys = charts_of(paper)
        return next((key for key in keys if self.sea(key).holds(point)), keys[-1])

    def surface(self, chart: str) -> Surface | None:
        if chart in BUILT_IN or chart == EARTH:
            return GLOBE
        return sea_of(self.charts[chart]).surface if chart in self.charts else None

    def belts_on(self, chart: str) -> list[Belt]:
        """Each ahead of any that it overrules."""
        belts = (each for each in self.belts.values() if each.chart == paper_of(chart))
        return sorted(belts, key=lambda belt: belt.precedence)

    def winds(self, chart: str, calendar: Calendar) -> Winds:
        paper = paper_of(chart)

        def find() -> Winds:
            belts = (_wind_alone(it) for it in self.belts_on(paper) if not it.windless)
            return Winds(tuple(belts), calendar)

        return self.cached(("winds", paper, calendar), find)

    def lookout(self, chart: str) -> Lookout | None:
        """None where there is nothing to be seen."""
        paper = paper_of(chart)

        def find() -> Lookout | None:
            places = tuple(p for p in self.places.values() if p.secret and p.chart == paper)
            traffic = tuple(it for it in self.traffic.values() if paper_of(it.chart) == paper)
            surface = self.surface(chart)
            return Lookout(surface, places, traffic) if surface and (places or traffic) else None

        return self.cached(("lookout", paper), find)


@by_stamp(HouseEntryRow, ChartRow, PlaceRow, BeltRow, FactionRow, NpcRow, ItineraryRow)
def gazetteer(campaign: Campaign) -> Gazetteer:
    """Secrets and all."""
    charts = {str(each.id): each for each in ChartRow.all(campaign)}
    saved_with_maps = [
        Place(uuid5(chart.id, port.name), port.name, chart=key, point=port.point)
        for key, chart in charts.items()
        for port in chart.ports
    ]
    tables = tables_of(campaign)
    earth, ports = not campaign.options.own_world, list[Place]()
    if earth:
        ports = site_rows(tables, PortRow, lambda row: row.is_named(campaign=campaign))
    places = _laid([*ports, *saved_with_maps], PlaceRow.all(campaign))
    papers = {EARTH, *charts} if earth else set(charts)
    flags = {each.faction for each in places.values() if each.chart in papers}
    nations = site_rows(
        tables,
        NationRow,
        lambda row: row.id_for(row.key) in flags or row.is_named(campaign=campaign),
    )
    nations = [each for each in nations if earth or each.id in flags]
    belts = _laid(_site_belts(tables), BeltRow.all(campaign))
    return Gazetteer(
        charts,
        {uid: each for uid, each in places.items() if each.chart in papers},
        _laid(nations, FactionRow.all(campaign)),
        _laid((), NpcRow.all(campaign)),
        {uid: each for uid, each in belts.items() if each.chart in papers},
        _laid((), ItineraryRow.all(campaign)),
    )


def seen_by(viewer: Viewer) -> Gazetteer:
    whole = gazetteer(viewer.campaign)
    return whole if viewer.is_gm else whole.known


def site_gazetteer() -> Gazetteer:
    """The world as a new campaign finds it."""
    site = site_tables()
    places, nations = (_laid(site_rows(site, row), ()) for row in (PortRow, NationRow))
    return Gazetteer({}, places, nations, {}, _laid(_site_belts(site), ()), {})


def _site_belts(tables: Tables) -> list[Belt]:
    return [*site_rows(tables, WindRow), *site_rows(tables, RegionRow)]


def _wind_alone(belt: Belt) -> Belt:
    """Which table it names is the GM's secret."""
    return structs.replace(belt, encounters="") if belt.encounters else belt


def site_rows(
    tables: Tables, model: Any, kept: Callable[[Any], bool] = lambda _: False
) -> list[Any]:
    """As entities. A retired row is left out, unless it is `kept`."""
    return [row.as_entity for row in tables.rows[model].values() if not row.retired or kept(row)]


def _laid(base: Iterable[E], over: Iterable[E]) -> dict[UUID, E]:
    found = {each.id: each for each in (*base, *over)}
    return {uid: each for uid, each in found.items() if not getattr(each, "removed", False)}
