"""Planning a voyage, and changing its route at any time."""

import datetime
from uuid import UUID, uuid4

from msgspec.structs import replace

from campaigns.context import ActionContext
from campaigns.models import CharacterRow
from engine.actions.runner import action
from engine.core.names import same_name
from engine.core.state import Refusal
from engine.core.words import count
from engine.viewer import For
from voyages.actions.common import made_known, open_voyage, save, sea_of_voyage, with_ships
from voyages.actions.convoy import free_ship
from voyages.rules import routes, search
from voyages.rules.convoy import MAX_SHIPS
from voyages.rules.posts import best_posts
from voyages.rules.routes import TypedLeg
from voyages.rules.voyage import CourseChange, Halt, Ships, Stage, Voyage, Waypoint
from world.queries.gazetteer import gazetteer
from world.rules.charts import BUILT_IN, GRID, Sea
from world.rules.geometry import Point, bearing
from world.rules.places import Place
from world.rules.wind import Wind


@action("voyages.plan_voyage", For.GM)
def plan_voyage(
    ctx: ActionContext, ship_ids: list[UUID], chart: str, wind: Wind, name: str = ""
) -> UUID:
    """The first ship is the flagship. If she lies at a known place here, it is the start."""
    voyage, ships = new_voyage(ctx, ship_ids, chart, wind, name)
    # Players see a plan of the party's, so it takes nothing from a ship that may be hidden.
    lead, sea = next((s for s in ships if s.party), ships[0]), sea_of_voyage(ctx, voyage)
    if port := sea.port(lead.location.place):
        voyage = routes.with_start(voyage, routes.waypoint_at(port), sea)
    elif chart == GRID:
        voyage = routes.with_start(voyage, Waypoint((0.0, 0.0), lead.location.place), sea)
    ctx.begin(f"Plan {voyage.name}", voyage.id, secret=not voyage.public)
    save(ctx, voyage, ships)
    return voyage.id


def new_voyage(
    ctx: ActionContext, ship_ids: list[UUID], chart: str, wind: Wind, name: str = ""
) -> tuple[Voyage, Ships]:
    if len(ship_ids) > MAX_SHIPS:
        raise Refusal(f"A convoy has {MAX_SHIPS} ships at most, not {len(ship_ids)}.", "ships")
    ships = tuple(free_ship(ctx, ship_id, "ships") for ship_id in ship_ids)
    own = gazetteer(ctx.campaign).charts.get(chart)
    if not own and chart != GRID and chart not in BUILT_IN:
        raise Refusal("Choose one of the charts shown.", "chart")
    if own and not own.scale:
        raise Refusal(f"{own.name} has no scale yet. Set it on the chart's own page.", "chart")
    characters = ctx.all(CharacterRow, ship__in=ship_ids)
    lead = next((ship for ship in ships if ship.party), ships[0])
    voyage = Voyage(
        uuid4(),
        name or f"Voyage of {lead.name}",
        named=bool(name),
        chart=chart,
        convoy=tuple(best_posts(ship, characters, ctx.options.life_aboard) for ship in ships),
        common_stores=ctx.options.trade_or_life,
        public=any(ship.party for ship in ships),
        wind=wind,
    )
    return voyage, ships


def _plotting(ctx: ActionContext, voyage_id: UUID, label: str) -> tuple[Voyage, Sea]:
    voyage = open_voyage(ctx, voyage_id, label)
    return voyage, sea_of_voyage(ctx, voyage)


def plotted(ctx: ActionContext, voyage: Voyage) -> None:
    """Until the GM names it, a voyage is called after its ports."""
    if not voyage.named and voyage.start and voyage.destination:
        start, end = voyage.start.name, voyage.destination
        voyage = replace(voyage, name=f"{start[:75]} to {end[:75]}" if start else f"To {end}")
    elif not voyage.named and voyage.start and voyage.route and voyage.route[-1].until:
        start = voyage.start.name
        voyage = replace(voyage, name=f"A cruise from {start[:60]}" if start else "A cruise")
    save(ctx, *with_ships(ctx, replace(voyage, choices=voyage.route_choices)))


def bound_for(ctx: ActionContext, voyage: Voyage, place: Place, sea: Sea) -> Waypoint:
    """A party's route names no place that is secret."""
    ctx.rely_on_id(place.id)
    if voyage.public:
        made_known(ctx, place, "to put it on the party's route")
    return routes.waypoint_at(sea.anchorage(place.port))


def _water(
    ctx: ActionContext, voyage: Voyage, sea: Sea, point: Point | None, port: str
) -> Waypoint:
    if point and not port:
        routes.check_water(point, sea)
        return Waypoint(point)
    place = gazetteer(ctx.campaign).place(voyage.chart, port)
    if place is None or not sea.holds(place.point):
        raise Refusal("Choose one of this chart's ports.", "port")
    return bound_for(ctx, voyage, place, sea)


@action("voyages.add_waypoint", For.GM, concurrent=True)
def add_waypoint(
    ctx: ActionContext, voyage_id: UUID, point: Point | None = None, port: str = ""
) -> None:
    voyage, sea = _plotting(ctx, voyage_id, f"Plot {port or 'a waypoint'}")
    waypoint = _water(ctx, voyage, sea, point, port)
    at_sea, ahead = voyage.stage is Stage.AT_SEA, [leg for leg in voyage.route if not leg.search]
    if at_sea and port and len(ahead) == 1 and same_name(ahead[0].name, port):
        ctx.say(f"She steers for {waypoint.name} again.")
        plotted(ctx, search.ready(routes.put_to_sea(replace(voyage, route=tuple(ahead)))))
    else:
        plotted(ctx, routes.with_waypoint(voyage, waypoint, sea))


@action("voyages.add_legs", For.GM)
def add_legs(
    ctx: ActionContext, voyage_id: UUID, legs: list[TypedLeg], destination: str = ""
) -> None:
    """Typed legs go on the end of the route. With a `destination`, the last ends at a port."""
    voyage, sea = _plotting(ctx, voyage_id, f"Plot {count(len(legs), 'leg')}")
    if voyage.start is None:
        raise Refusal("Choose where she starts first.", "legs")
    route = list(voyage.route)
    for place, leg in enumerate(legs, 1):
        here = route[-1].point if route else voyage.reckoned
        point = sea.surface.ahead(here, leg.heading, leg.miles)
        try:
            routes.check_leg(here, point, sea)
        except Refusal as refusal:
            raise Refusal(f"Leg {place}: {refusal}", "legs") from None
        route.append(Waypoint(point, coastal=leg.coastal, uncharted=leg.uncharted))
    if destination and sea.coasts:
        raise Refusal("On this chart, end the route at one of its ports.", "destination")
    route[-1] = replace(route[-1], name=destination)
    plotted(ctx, routes.with_route(voyage, route, sea))


@action("voyages.steer", For.GM)
def steer(
    ctx: ActionContext,
    voyage_id: UUID,
    heading: float,
    miles: float,
    turn: CourseChange = CourseChange.BY_ANGLE,
) -> None:
    """Turn now, and take up the rest of the route afterwards."""
    voyage, sea = _plotting(ctx, voyage_id, f"Steer {bearing(heading)}")
    if voyage.stage is not Stage.AT_SEA:
        raise Refusal("She has not weighed anchor yet.")
    point = sea.surface.ahead(voyage.reckoned, heading, miles)
    if voyage.halt is Halt.NO_LAND or voyage.search:
        # Her reckoning is known to be wrong, so the leg may end on what the chart shows as land.
        if not sea.holds(point):
            raise Refusal("That point is off the edge of the chart.", "miles")
        voyage = replace(voyage, route=tuple(leg for leg in voyage.route if not leg.search))
        voyage = search.ready(search.stand_on(voyage, heading, miles, sea))
    else:
        routes.check_leg(voyage.reckoned, point, sea, "miles")
        voyage = routes.with_route(voyage, [Waypoint(point), *voyage.route], sea)
    ctx.say(f"New course: {bearing(heading)}, for {count(miles, 'mile')}.")
    plotted(ctx, replace(voyage, turn=turn))


def _points(voyage: Voyage, place: int) -> list[Waypoint]:
    """The start and then the route, if the one at `place` can still be changed."""
    first = 0 if voyage.stage is Stage.PLOTTING else 1
    if voyage.start is None or not first <= place <= len(voyage.route):
        raise Refusal("That waypoint is no longer on the route.")
    return [voyage.start, *voyage.route]


def _replotted(ctx: ActionContext, voyage: Voyage, points: list[Waypoint], sea: Sea) -> None:
    if voyage.stage is Stage.AT_SEA:
        voyage = routes.with_route(voyage, points[1:], sea)
    elif points:
        voyage = routes.with_start(replace(voyage, route=tuple(points[1:])), points[0], sea)
    else:
        voyage = replace(voyage, start=None)
    plotted(ctx, voyage)


@action("voyages.move_waypoint", For.GM)
def move_waypoint(ctx: ActionContext, voyage_id: UUID, place: int, point: Point) -> None:
    voyage, sea = _plotting(ctx, voyage_id, "Move a waypoint")
    points = _points(voyage, place)
    routes.check_water(point, sea)
    name = "" if sea.bounds else points[place].name
    points[place] = replace(points[place], point=point, name=name, bend=False, offshore=False)
    _replotted(ctx, voyage, points, sea)


@action("voyages.mark_waypoint", For.GM)
def mark_waypoint(
    ctx: ActionContext,
    voyage_id: UUID,
    place: int,
    coastal: bool,
    uncharted: bool,
    turn: CourseChange,
    prevailing: int | None = None,
    until: datetime.date | None = None,
) -> None:
    voyage, sea = _plotting(ctx, voyage_id, "Mark a leg")
    points = _points(voyage, place)
    if until and points[place].name:
        raise Refusal("To lie in a port, end the voyage there.", "until")
    marked = replace(points[place], coastal=coastal, uncharted=uncharted, turn=turn)
    marked = replace(marked, prevailing=prevailing, until=until)
    # Once the GM has marked a bend it is theirs, and no new way round takes it out.
    points[place] = marked if marked == points[place] else replace(marked, bend=False)
    _replotted(ctx, voyage, points, sea)


@action("voyages.drop_waypoint", For.GM)
def drop_waypoint(ctx: ActionContext, voyage_id: UUID, place: int) -> None:
    voyage, sea = _plotting(ctx, voyage_id, "Remove a waypoint")
    points = _points(voyage, place)
    if not place and sea.bounds is None:
        raise Refusal("With no chart, the legs are measured from the start, so it stays.")
    del points[place]
    _replotted(ctx, voyage, points, sea)


@action("voyages.clear_route", For.GM)
def clear_route(ctx: ActionContext, voyage_id: UUID) -> None:
    voyage, sea = _plotting(ctx, voyage_id, "Clear the route")
    plotted(ctx, routes.with_route(voyage, [], sea))
