"""The route that remains, by reckoning."""

import datetime
from collections.abc import Iterator

from campaigns.rules.calendar import later
from engine.core.state import State
from voyages.display.situation import Situation
from voyages.queries.waters import sailer_for, winds_for
from voyages.rules import routes
from voyages.rules.routes import Leg
from voyages.rules.voyage import CourseChange, RouteChoice
from voyages.rules.weather import prevailing_at
from world.rules.geometry import Point, bearing
from world.rules.wind import PointOfSail, point_of_sail, quarter

MILES_IN_ONE_SEASON = 2000


class LegCard(State, frozen=True, kw_only=True):
    """`sail` is the point of sail under the prevailing wind."""

    point: Point
    name: str
    where: str
    heading: float
    bearing: str
    miles: float
    sail: PointOfSail
    coastal: bool
    uncharted: bool
    turn: CourseChange
    search: bool
    crosses_land: bool
    prevailing: int | None
    until: datetime.date | None
    waits: str

    @property
    def on_station(self) -> bool:
        return bool(self.until) and self.miles < 0.5

    @property
    def remarks(self) -> str:
        applies = {
            str(self.sail): not self.on_station,
            "along the coast": self.coastal,
            "uncharted": self.uncharted,
            "looking for land": self.search,
            f"wind from the {quarter(self.prevailing or 0)}": self.prevailing is not None,
            f"{'' if self.on_station else 'then '}lies to until {self.waits}": self.until,
            f"roll {self.turn}d": self.turn,
        }
        return ", ".join(words for words, said in applies.items() if said)


class Route(State, frozen=True, kw_only=True):
    start: str
    start_uncharted: bool
    prevailing: str
    legs: list[LegCard]
    miles: float
    ports: list[str]
    has_coasts: bool
    has_edges: bool
    blocked: bool
    choices: list[tuple[RouteChoice, bool]]


def route(now: Situation) -> Route:
    voyage, sea, start = now.voyage, now.sea, now.voyage.start
    legs = routes.legs(voyage, sea)
    along, coast = routes.coast_ahead(voyage, sea)
    cards, winds = [], winds_for(now.viewer.campaign, voyage.chart)
    for leg, date in zip(legs, _dates(now, legs, bool(winds.belts)), strict=True):
        end, miles, by_coast = leg.end, leg.miles, bool(coast) and leg is legs[0]
        if by_coast:
            miles = along + sea.surface.miles(coast[-1], end.point)
        middle = ((leg.start[0] + end.point[0]) / 2, (leg.start[1] + end.point[1]) / 2)
        blows = prevailing_at(middle, end, winds, date)
        card = LegCard(
            point=end.point,
            name=end.name,
            where=end.name or sea.surface.describe(end.point),
            heading=leg.heading,
            bearing=bearing(leg.heading),
            miles=miles,
            sail=point_of_sail(leg.heading, blows.source if blows else voyage.usual_wind),
            coastal=end.coastal,
            uncharted=end.uncharted,
            turn=end.turn,
            search=end.search,
            prevailing=end.prevailing,
            until=end.until,
            waits=now.viewer.day(end.until) if end.until else "",
            crosses_land=not by_coast and routes.crosses_land(leg, sea),
        )
        cards.append(card)
    return Route(
        start=(start.name or sea.surface.describe(start.point)) if start else "",
        start_uncharted=bool(start and start.uncharted),
        prevailing="by region" if winds.belts else quarter(voyage.wind.prevailing),
        legs=cards,
        miles=sum(card.miles for card in cards),
        ports=[port.name for port in sea.ports] if now.viewer.is_gm else [],
        has_coasts=bool(sea.coasts),
        has_edges=bool(sea.bounds),
        choices=[(each, each.route == voyage.route) for each in voyage.route_choices],
        blocked=any(routes.needs_bending(voyage, leg, sea) for leg in legs),
    )


def _dates(now: Situation, legs: list[Leg], seasons: bool) -> Iterator[datetime.date]:
    """When she would be half way along each. The winds may have turned by then."""
    far = seasons and now.ships and sum(leg.miles for leg in legs) > MILES_IN_ONE_SEASON
    sailer = far and sailer_for(now.viewer.campaign, now.voyage, now.ships, now.characters)
    date, surface = now.date, now.sea.surface
    for leg in legs:
        days = sailer.marks([leg.start, leg.end.point], date, surface)[-1][0] if sailer else 0
        yield later(date, days / 2)
        date = later(date, days)
