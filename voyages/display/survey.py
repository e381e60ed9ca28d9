"""The campaign at one date, read once for the Chart's map and for its panel."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import NamedTuple
from uuid import UUID

from campaigns.display.company import parties
from campaigns.models import CharacterRow
from campaigns.rules.calendar import later
from campaigns.rules.party import Party
from campaigns.viewer import Viewer
from engine.core.state import Refusal, State
from shipyard.display.ships import visible as visible_ships
from shipyard.queries import campaign_date, trading_date
from shipyard.rules.ship import Ship
from voyages.display import summaries
from voyages.display.directory import Directory
from voyages.models import VoyageRow
from voyages.queries.known_charts import chart_is_known
from voyages.queries.waters import Sail, sailer_for, sailing_date, traffic_afloat
from voyages.rules.convoy import mustered
from voyages.rules.meetings import Meeting, foretold
from voyages.rules.sea_room import projected
from voyages.rules.voyage import UNDER_WAY, Ships, Stage, Voyage
from world.queries.charts import harbour_at, place_at
from world.queries.gazetteer import Gazetteer, gazetteer, seen_by
from world.queries.markets import markets, prices_at, tariff
from world.rules.charts import charts_of, paper_of
from world.rules.geometry import Point
from world.rules.goods import has_market
from world.rules.markets import Market, Seen, untouched
from world.rules.places import Place
from world.rules.traffic import Itinerary, Whereabouts, noon_of

DAYS_ON_THE_SLIDER = 90

COURSES_KEPT = 16


class ChartView(State, frozen=True, kw_only=True):
    """The chart that is open, the date, and the good whose prices it shows.

    `query` keeps them from one card to the next.
    """

    key: str
    charts: dict[str, str]
    globe: bool
    known: bool
    today: datetime.date
    date: datetime.date
    refusal: str
    good: str
    query: str

    @property
    def ahead(self) -> int:
        return (self.date - self.today).days

    @property
    def reach(self) -> int:
        return max(DAYS_ON_THE_SLIDER, self.ahead)


class Convoy(NamedTuple):
    """`course` is where her usual speed would take her. Only a GM gets it."""

    voyage: Voyage
    ships: Ships
    course: Itinerary | None


class Traffic(NamedTuple):
    itinerary: Itinerary
    sails: list[Sail]
    now: Whereabouts


@dataclass
class Survey:
    """It holds secrets: it is for this package, and never for a template.

    `ships` are those afloat that the viewer knows of, but for any that keep an itinerary.
    """

    viewer: Viewer
    world: Gazetteer
    directory: Directory
    asked: Mapping[str, str]
    subject: UUID | None
    ships: dict[UUID, Ship]
    today: datetime.date

    @cached_property
    def view(self) -> ChartView:
        date, refusal, days = self.today, "", self.asked.get("days", "")
        if self.viewer.is_gm and (typed := self.asked.get("date")):
            try:
                date = self.viewer.options.calendar.read(typed, self.today)
            except Refusal as unread:
                refusal = str(unread)
        elif self.viewer.is_gm and days.isdecimal():
            date = later(self.today, int(days[:6]))
        ahead = f"&days={(date - self.today).days}" if date > self.today else ""
        key, good = self._chart(date), self.asked.get("good", "")
        if not (
            good and self.viewer.options.markets and good in tariff(self.viewer.campaign).goods
        ):
            good = ""
        return ChartView(
            key=key,
            charts=self.directory.charts,
            globe=key not in self.world.charts,
            known=not self.viewer.is_gm or chart_is_known(self.viewer.campaign, key),
            today=self.today,
            date=date,
            refusal=refusal,
            good=good,
            query=f"?chart={key}{ahead}" + (f"&good={good}" if good else ""),
        )

    def _chart(self, date: datetime.date) -> str:
        """The one asked for, if it shows the open card; or the card's; or the first party's."""
        charts, asked = self.directory.charts, self.asked.get("chart", "")
        spot = self._spot_of(self.subject, date) if self.subject else None
        if asked in charts and not (spot and not self._shows(asked, *spot)):
            return asked
        ours = (self._spot_of(ship.id, date) for ship in self.ships.values() if ship.party)
        for paper, point in filter(None, (spot, *ours)):
            keys = [key for key in charts_of(paper) if key in charts]
            if keys:
                return next((key for key in keys if self._shows(key, paper, point)), keys[-1])
        return next(iter(charts))

    def _shows(self, key: str, paper: str, point: Point | None) -> bool:
        return paper_of(key) == paper and (point is None or self.world.sea(key).holds(point))

    def _spot_of(self, uid: UUID, date: datetime.date) -> tuple[str, Point | None] | None:
        if place := self.world.places.get(uid):
            return place.chart, place.point
        if belt := self.world.belts.get(uid):
            return belt.chart, None
        if self.viewer.is_gm and (itinerary := self.itinerary_of(uid)):
            return paper_of(itinerary.chart), itinerary.at(noon_of(date)).point
        ship = self.ships.get(uid)
        if ship and ship.voyage and (voyage := self.under_way.get(ship.voyage)):
            return paper_of(voyage.chart), voyage.reckoned
        return self.resting_place(ship) if ship else None

    def itinerary_of(self, ship_id: UUID) -> Itinerary | None:
        for uid, sails in self._afloat.items():
            if any(sail.id == ship_id for sail in sails):
                return gazetteer(self.viewer.campaign).traffic[uid]
        return None

    @cached_property
    def parties(self) -> dict[UUID, Party]:
        return parties(self.viewer)

    @cached_property
    def markets(self) -> dict[UUID, Market]:
        return markets(self.viewer.campaign)

    @cached_property
    def seen_prices(self) -> dict[UUID, Seen]:
        """By place: today's where a party's ship lies, and elsewhere the last that were seen."""
        campaign, known = self.viewer.campaign, dict(self.markets)
        for ship in self.ships.values():
            place = harbour_at(self.world, ship.location) if ship.party else None
            if place and has_market(place):
                date = trading_date(campaign, ship)
                market = known.get(place.id) or untouched(place)
                known[place.id] = market.noted(prices_at(campaign, place, market, date), date)
        return {uid: it.seen for uid, it in known.items() if it.seen and uid in self.world.places}

    @cached_property
    def under_way(self) -> dict[UUID, Voyage]:
        found = summaries.visible(self.viewer, stage__in=UNDER_WAY)
        return {voyage.id: voyage for voyage, _ in found}

    @cached_property
    def past(self) -> Sequence[Voyage]:
        """The parties' latest, newest first."""
        return VoyageRow.newest(self.viewer.campaign, 0, stage=Stage.ENDED, public=True).entities

    @cached_property
    def convoys(self) -> list[Convoy]:
        """Those on this chart."""
        campaign, paper = self.viewer.campaign, paper_of(self.view.key)
        here = [each for each in self.under_way.values() if paper_of(each.chart) == paper]
        people = (
            CharacterRow.all(campaign, ship__isnull=False) if here and self.viewer.is_gm else []
        )
        found = []
        for voyage, ships in (mustered(each, self.ships.values()) for each in here):
            course = None
            if self.viewer.is_gm and ships and voyage.route:
                ids = {ship.id for ship in ships}
                aboard = {each.id: each for each in people if each.ship in ids}
                date = sailing_date(campaign, voyage, ships)
                sailer = sailer_for(campaign, voyage, ships, aboard)
                course = projected(voyage, self.world.sea(voyage.chart), sailer, date)
            found.append(Convoy(voyage, ships, course))
        return found

    @cached_property
    def _afloat(self) -> dict[UUID, list[Sail]]:
        return traffic_afloat(self.viewer.campaign)

    @cached_property
    def traffic(self) -> list[Traffic]:
        """At noon, on this chart. Players get only the ships that they see in a party's harbour."""
        whole, paper = gazetteer(self.viewer.campaign), paper_of(self.view.key)
        rounds = [whole.traffic[uid] for uid in self._afloat]
        rounds = [each for each in rounds if paper_of(each.chart) == paper]
        if self.viewer.is_gm:
            noon = noon_of(self.view.date)
            return [Traffic(each, self._afloat[each.id], each.at(noon)) for each in rounds]
        found = {}
        for itinerary in rounds:
            if seen := [sail for sail in self._afloat[itinerary.id] if sail.seen]:
                for place, date in self.harbours.values():
                    if (now := itinerary.at(noon_of(date))).lies_at(place.name):
                        found[itinerary.id] = Traffic(itinerary, seen, now)
        return list(found.values())

    @cached_property
    def harbours(self) -> dict[UUID, tuple[Place, datetime.date]]:
        """Where the parties' ships lie, and their latest date there."""
        ours = sorted((s for s in self.ships.values() if s.party), key=lambda ship: ship.date)
        lying = ((place_at(self.world, ship.location), ship.date) for ship in ours)
        return {place.id: (place, date) for place, date in lying if place}

    def place_of(self, ship: Ship) -> Place | None:
        """Players know where a fort is, but another's ship only if one of theirs is there."""
        place = place_at(self.world, ship.location)
        told = (
            self.viewer.is_gm
            or ship.party
            or ship.fit.hull.is_fort
            or (place and place.id in self.harbours)
        )
        return place if told else None

    def resting_place(self, ship: Ship) -> tuple[str, Point] | None:
        """Of a ship that is on no voyage. Away from any place, players go by her last reckoning."""
        at = ship.location
        if ship.voyage:
            return None
        if place := self.place_of(ship):
            return place.chart, place.point
        if self.viewer.is_gm and at.point:
            return paper_of(at.chart), at.point
        for voyage in self.past if ship.party and at.point else ():
            if any(posts.ship == ship.id for posts in voyage.convoy) and voyage.true == at.point:
                return paper_of(voyage.chart), voyage.reckoned
        return None

    def meetings(self, convoy: Convoy) -> list[Meeting]:
        lookout = self.world.lookout(convoy.voyage.chart)
        if not (convoy.course and convoy.voyage.public and lookout):
            return []
        kept = self.world.cached(
            ("foretold", paper_of(convoy.voyage.chart)),
            lambda: lru_cache(COURSES_KEPT)(partial(foretold, lookout)),
        )
        return kept(convoy.course, frozenset(self._afloat), frozenset(convoy.voyage.sighted))


def survey(viewer: Viewer, asked: Mapping[str, str], subject: UUID | None) -> Survey:
    ships = {ship.id: ship for ship in visible_ships(viewer, fate="", itinerary=None)}
    today = campaign_date(viewer.campaign)
    return Survey(viewer, seen_by(viewer), Directory(viewer), asked, subject, ships, today)
