"""Routes that the app plots: round the land, to a place on the Chart, or across a ship's track."""

import datetime
from collections.abc import Callable, Iterator
from uuid import UUID

from msgspec.structs import replace

from campaigns.context import ActionContext
from campaigns.models import CharacterRow
from engine.actions.context import missing
from engine.actions.runner import action
from engine.core.state import Refusal
from engine.core.words import count
from engine.viewer import For
from shipyard.actions.motions import carry
from shipyard.models import MotionRow, ShipRow
from shipyard.rules.motions import Business
from shipyard.rules.ship import Ship
from voyages.actions.common import open_voyage, require_not_in_battle, sea_of_voyage, with_ships
from voyages.actions.plotting import bound_for, new_voyage, plotted
from voyages.models import VoyageRow
from voyages.queries.waters import sailer_for, sailing_date, traffic_afloat
from voyages.rules import routes, sea_room
from voyages.rules.meetings import ambush
from voyages.rules.voyage import RouteChoice, Ships, Stage, Voyage, Waypoint
from world.models import ItineraryRow, PlaceRow
from world.queries.charts import charted, place_at
from world.queries.gazetteer import gazetteer
from world.rules.charts import Sea, charts_of, paper_of
from world.rules.traffic import NoWay
from world.rules.usual import Sailer
from world.rules.wind import Wind

Aim = Callable[[Voyage, Sea, Sailer, datetime.date], Waypoint | None]


@action("voyages.find_way_round", For.GM)
def find_way_round(ctx: ActionContext, voyage_id: UUID) -> None:
    """Plot the shortest, and offer the fastest beside it."""
    voyage, ships = with_ships(ctx, open_voyage(ctx, voyage_id, "Find a way round the land"))
    sea = sea_of_voyage(ctx, voyage)
    if not (sea.coasts and voyage.route and ships):
        raise Refusal("That needs a ship, and a route on a chart with coasts.")
    routed = _with_choices(ctx, voyage, sea, *_sailer_and_date(ctx, voyage, ships), take=0)
    if routed == voyage:
        raise Refusal("That way has been found already.")
    plotted(ctx, routed)


@action("voyages.choose_route", For.GM)
def choose_route(ctx: ActionContext, voyage_id: UUID, name: str) -> None:
    voyage = open_voyage(ctx, voyage_id, f"Take the {name[:10]} route")
    for choice in voyage.route_choices:
        if choice.name == name and choice.route != voyage.route:
            return plotted(ctx, _taking(voyage, voyage.choices, choice, sea_of_voyage(ctx, voyage)))
    raise Refusal("That route is not on offer now.")


@action("voyages.sail_here", For.GM)
def sail_here(ctx: ActionContext, ship_ids: list[UUID], place_id: UUID) -> UUID:
    """Plot the fastest route to a place, for ships in port or for the voyage that they are on."""
    return _sail_for(ctx, ship_ids, place_id)


@action("voyages.carry_route", For.GM, concurrent=True)
def carry_route(ctx: ActionContext, motion_id: UUID) -> UUID:
    """Plot the route that a player has proposed."""
    motion = ctx.get(MotionRow, motion_id)
    if motion.business is not Business.ROUTE or motion.place is None:
        raise Refusal("That proposal is not of a route.")
    carry(ctx, motion)
    return _sail_for(ctx, [motion.ship], motion.place)


def _sail_for(ctx: ActionContext, ship_ids: list[UUID], place_id: UUID) -> UUID:
    place = gazetteer(ctx.campaign).places.get(place_id)
    if place is None:
        raise missing(PlaceRow)

    def aim(voyage: Voyage, sea: Sea, *_: object) -> Waypoint | None:
        if voyage.stage is Stage.PLOTTING and voyage.start and voyage.start.name == place.name:
            raise Refusal(f"She is at {place.name} already.")
        return bound_for(ctx, voyage, place, sea) if sea.holds(place.point) else None

    voyage = _set_course(ctx, ship_ids, place.chart, f"Sail for {place.name}", aim)
    if voyage is None:
        raise Refusal(f"There is no way by sea to {place.name}.")
    return voyage.id


@action("voyages.intercept", For.GM)
def intercept(ctx: ActionContext, ship_ids: list[UUID], itinerary_id: UUID) -> UUID:
    """Players see the route and the wait at its end, but not whom it is for."""
    quarry = ctx.get(ItineraryRow, itinerary_id)
    if quarry.id not in traffic_afloat(ctx.campaign):
        raise missing(ItineraryRow)

    def aim(voyage: Voyage, sea: Sea, sailer: Sailer, today: datetime.date) -> Waypoint | None:
        found = ambush(quarry, voyage.reckoned, today, sea, sailer)
        return found and Waypoint(found[0], until=found[1])

    voyage = _set_course(ctx, ship_ids, paper_of(quarry.chart), "Plot a course to lie in wait", aim)
    if voyage is None:
        raise Refusal(f"There is no getting ahead of {quarry.name} at sea. Wait at a port of call.")
    waits = voyage.route[-1].until
    assert waits
    ctx.say(f"{quarry.name} is due there on {ctx.viewer.day(waits)}.", secret=True)
    return voyage.id


def _set_course(
    ctx: ActionContext, ship_ids: list[UUID], paper: str, label: str, aim: Aim
) -> Voyage | None:
    """On the most detailed chart that has a way. None if there is none."""
    voyage, ships = _voyage_of(ctx, ship_ids, paper)
    ctx.begin(label, voyage.id, secret=not voyage.public)
    for trial in _on_each_chart(ctx, voyage, ships[0], paper):
        sea = sea_of_voyage(ctx, trial)
        sailer, date = _sailer_and_date(ctx, trial, ships)
        if end := aim(trial, sea, sailer, date):
            direct = routes.put_to_sea(routes.with_route(replace(trial, route=()), [end], sea))
            try:
                routed = _with_choices(ctx, direct, sea, sailer, date, -1) if sea.coasts else direct
            except NoWay:
                continue
            plotted(ctx, routed)
            return routed
    return None


def _voyage_of(ctx: ActionContext, ship_ids: list[UUID], paper: str) -> tuple[Voyage, Ships]:
    """The voyage that they are on, or the plan that they have, or else a new plan."""
    lead = ctx.get(ShipRow, ship_ids[0])
    plans = ctx.peek(VoyageRow, stage=Stage.PLOTTING)
    same = (plan.id for plan in plans if {posts.ship for posts in plan.convoy} == set(ship_ids))
    known = lead.voyage or next(same, None)
    if known and (paper_of((voyage := ctx.get(VoyageRow, known)).chart) == paper or lead.voyage):
        voyage, ships = with_ships(ctx, voyage)
        require_not_in_battle(ships)
        return voyage, ships
    return new_voyage(ctx, ship_ids, charts_of(paper)[0], Wind())


def _on_each_chart(ctx: ActionContext, voyage: Voyage, lead: Ship, paper: str) -> Iterator[Voyage]:
    """The voyage, from where she is, on each chart of this paper that she is on."""
    world, at_sea = gazetteer(ctx.campaign), voyage.stage is Stage.AT_SEA
    here, place = charted(world, lead.location), place_at(world, lead.location)
    if here.point is None or paper_of(here.chart) != paper:
        raise Refusal(f"{lead.name} is not on this chart.")
    keys = charts_of(paper)
    if not (at_sea or place) and voyage.public:
        ctx.confirm(f"The route will show players just where {lead.name} lies. Go on?", "Plot it")
    for key in keys[keys.index(voyage.chart) if at_sea else 0 :]:
        sea, moved = world.sea(key), replace(voyage, chart=key)
        if at_sea:
            # The two built-in charts draw their coasts differently.
            yield replace(moved, true=sea.afloat(voyage.true))
        elif sea.holds(place.point if place else here.point):
            start = bound_for(ctx, moved, place, sea) if place else Waypoint(sea.afloat(here.point))
            yield routes.with_start(replace(moved, route=()), start, sea)


def _sailer_and_date(
    ctx: ActionContext, voyage: Voyage, ships: Ships
) -> tuple[Sailer, datetime.date]:
    aboard = {each.id: each for each in ctx.peek(CharacterRow, ship__in=[s.id for s in ships])}
    return sailer_for(ctx.campaign, voyage, ships, aboard), sailing_date(
        ctx.campaign, voyage, ships
    )


def _with_choices(
    ctx: ActionContext, voyage: Voyage, sea: Sea, sailer: Sailer, date: datetime.date, take: int
) -> Voyage:
    """The first is the shortest, and the last the fastest."""
    choices = sea_room.route_choices(voyage, sea, sailer, date)
    chosen = choices[take]
    miles, days = count(chosen.miles, "mile"), count(chosen.about, "day")
    ctx.say(f"The {chosen.name} route is plotted: {miles}, about {days}.")
    return _taking(voyage, choices, chosen, sea)


def _taking(
    voyage: Voyage, choices: tuple[RouteChoice, ...], chosen: RouteChoice, sea: Sea
) -> Voyage:
    return replace(routes.with_route(voyage, list(chosen.route), sea), choices=choices)
