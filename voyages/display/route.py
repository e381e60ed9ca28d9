"""The route that remains, by reckoning."""

from engine.core.state import State
from voyages.display.situation import Situation
from voyages.rules import routes
from voyages.rules.voyage import CourseChange
from world.rules.geometry import Point, bearing
from world.rules.wind import PointOfSail, point_of_sail, quarter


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

    @property
    def remarks(self) -> str:
        applies = {
            str(self.sail): True,
            "along the coast": self.coastal,
            "uncharted": self.uncharted,
            "looking for land": self.search,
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


def route(now: Situation) -> Route:
    voyage, sea, start = now.voyage, now.sea, now.voyage.start
    legs = routes.legs(voyage, sea)
    along, coast = routes.coast_ahead(voyage, sea)
    cards = []
    for leg in legs:
        end, miles, by_coast = leg.end, leg.miles, bool(coast) and leg is legs[0]
        if by_coast:
            miles = along + sea.surface.miles(coast[-1], end.point)
        card = LegCard(
            point=end.point,
            name=end.name,
            where=end.name or sea.surface.describe(end.point),
            heading=leg.heading,
            bearing=bearing(leg.heading),
            miles=miles,
            sail=point_of_sail(leg.heading, voyage.wind.prevailing),
            coastal=end.coastal,
            uncharted=end.uncharted,
            turn=end.turn,
            search=end.search,
            crosses_land=not by_coast and routes.crosses_land(leg, sea),
        )
        cards.append(card)
    return Route(
        start=(start.name or sea.surface.describe(start.point)) if start else "",
        start_uncharted=bool(start and start.uncharted),
        prevailing=quarter(voyage.wind.prevailing),
        legs=cards,
        miles=sum(card.miles for card in cards),
        ports=[port.name for port in sea.ports],
        has_coasts=bool(sea.coasts),
        has_edges=bool(sea.bounds),
        blocked=any(routes.needs_bending(voyage, leg, sea) for leg in legs),
    )
