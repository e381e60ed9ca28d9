"""Giving ships of the GM's an itinerary, and keeping it in step with what befalls them (W4)."""

import datetime
from collections.abc import Iterable
from contextlib import suppress
from uuid import UUID, uuid4

from msgspec.structs import replace

from campaigns.context import ActionContext
from engine.actions.runner import action
from engine.core.names import same_name
from engine.core.state import Refusal
from engine.core.words import count, listing
from engine.viewer import For
from shipyard.actions.common import out_of_battle
from shipyard.actions.lading import for_her_leg
from shipyard.models import ShipRow
from shipyard.queries import campaign_date, located
from shipyard.rules.ship import Ship, Sight
from voyages.queries.waters import described, traffic_afloat, traffic_sailer
from voyages.rules.convoy import MAX_SHIPS
from voyages.rules.news import ENCOUNTER
from voyages.rules.voyage import Ships
from world.actions.common import rely_on_chart
from world.models import ItineraryRow
from world.queries.gazetteer import gazetteer
from world.rules.calls import read_calls
from world.rules.charts import Chart, Port, Sea, charts_of, paper_of, sea_of
from world.rules.locations import Location, Where
from world.rules.traffic import Call, Itinerary, NoWay, Repeat, date_at, noon_of, timed
from world.rules.usual import SLOWEST

MAX_ITINERARIES = 500
DAYS_IN_PORT = 366


@action("voyages.set_itinerary", For.GM)
def set_itinerary(
    ctx: ActionContext,
    ship_ids: list[UUID],
    chart: str,
    calls: str,
    begins: datetime.date | None = None,
    repeat: Repeat = Repeat.NEVER,
    name: str = "",
    itinerary_id: UUID | None = None,
) -> UUID:
    """A new one, or with an id in place of that one. `calls` are as the GM typed them."""
    world, afloat = gazetteer(ctx.campaign), traffic_afloat(ctx.campaign)
    if world.surface(chart) is None:
        raise Refusal("Choose one of the charts shown.", "calls")
    if len(ship_ids) > MAX_SHIPS:
        raise Refusal(f"A convoy has {MAX_SHIPS} ships at most, not {len(ship_ids)}.", "ships")
    if itinerary_id is None and len(afloat) >= MAX_ITINERARIES:
        raise Refusal(f"A campaign holds {MAX_ITINERARIES} itineraries at most.", "calls")
    ships = tuple(_free(ctx, ship_id) for ship_id in ship_ids)
    begins = begins or campaign_date(ctx.campaign)
    uid = ctx.get(ItineraryRow, itinerary_id).id if itinerary_id else uuid4()
    ctx.begin(f"Give {name or ships[0].name} an itinerary", uid, secret=True)
    # The last chart is the one that holds every place.
    whole = charts_of(paper_of(chart))[-1]
    wanted = read_calls(calls, world.sea(whole), ctx.options.calendar, begins)
    blank = Itinerary(
        uid, name or ships[0].name, chart=whole, calls=tuple(wanted), begins=begins, repeat=repeat
    )
    itinerary = laid(ctx, blank, ships)
    rely_on_chart(ctx, whole)
    for call in itinerary.calls:
        if place := world.place(whole, call.name):
            ctx.rely_on_id(place.id)
    _part(ctx, (s for s in ctx.all(ShipRow, itinerary=uid) if s.id not in ship_ids))
    ctx.put(*(replace(s, itinerary=uid, location=Location(Where.ITINERARY)) for s in ships))
    ctx.put(itinerary)
    ctx.put(*(for_her_leg(ctx, ctx.get(ShipRow, ship.id), begins) for ship in ships))
    ends = ctx.viewer.day(date_at(itinerary.start + itinerary.calls[-1].arrives))
    days = count(round(itinerary.calls[-1].arrives), "day")
    ctx.say(f"{itinerary.name} takes {days} over it, and is at its end on {ends}.")
    return uid


def _free(ctx: ActionContext, ship_id: UUID) -> Ship:
    ship = out_of_battle(ctx, ship_id)
    if ship.party or ship.voyage:
        why = "is a party's" if ship.party else "is on a voyage"
        raise Refusal(f"{ship.name} {why}, so she cannot keep an itinerary.", "ships")
    return ship


def laid(
    ctx: ActionContext, itinerary: Itinerary, ships: Ships, rescaled: Chart | None = None
) -> Itinerary:
    """Timed on the most detailed chart that has a way."""
    world, (*detailed, whole) = gazetteer(ctx.campaign), charts_of(paper_of(itinerary.chart))
    sailer = traffic_sailer(ctx.campaign, whole, ships)
    if sailer.run <= SLOWEST:
        raise Refusal(f"{itinerary.name} can make no way: see to her sails or her crew.", "ships")

    def on(key: str) -> Itinerary:
        sea = sea_of(rescaled) if rescaled else world.sea(key)
        calls = tuple(_anchored(call, sea) for call in itinerary.calls)
        return timed(replace(itinerary, chart=key, calls=calls), sea, sailer)

    for key in detailed:
        if all(world.sea(key).holds(call.point) for call in itinerary.calls):
            with suppress(NoWay):
                return on(key)
    return on(whole)


def _anchored(call: Call, sea: Sea) -> Call:
    port = sea.anchorage(Port(call.name, call.point, offshore=not call.name))
    return replace(call, point=port.point)


@action("voyages.end_itinerary", For.GM)
def end_itinerary(ctx: ActionContext, itinerary_id: UUID) -> None:
    """Her ships stay where they are on the campaign's date."""
    itinerary = ctx.get(ItineraryRow, itinerary_id)
    ctx.begin(f"End the itinerary of {itinerary.name}", itinerary.id, secret=True)
    _part(ctx, ctx.all(ShipRow, itinerary=itinerary.id))
    ctx.say(f"{itinerary.name} keeps no itinerary now.")
    ctx.remove(itinerary)


def _part(ctx: ActionContext, ships: Iterable[Ship]) -> None:
    for ship in ships:
        here = located(ctx.campaign, ship, campaign_date(ctx.campaign))
        ctx.put(replace(ship, itinerary=None, location=here))


def resume(ctx: ActionContext, itinerary_ids: set[UUID], date: datetime.date) -> None:
    """Those that are left go on from where they are on that date, at their present speed."""
    for itinerary in ctx.all(ItineraryRow, uid__in=itinerary_ids):
        ships = ctx.all(ShipRow, itinerary=itinerary.id, fate="", party=None, voyage=None)
        if not ships:
            ctx.remove(itinerary)
            continue
        run = traffic_sailer(ctx.campaign, itinerary.chart, tuple(ships)).run
        if run != itinerary.run:
            ctx.put(itinerary.at_new_speed(run, noon_of(date), ctx.options.calendar))


def sight(ctx: ActionContext, ships: Iterable[Ship]) -> list[Ship]:
    seen = [ship if ship.seen else replace(ship, sight=Sight.SEEN) for ship in ships]
    ctx.put(*seen)
    return seen


def look_round_the_harbour(
    ctx: ActionContext, here: Location, date: datetime.date, since: datetime.date | None = None
) -> None:
    """A party sees the traffic that it finds in port, or that has come in `since` a date.

    A hidden ship needs the GM's word.
    """

    def lies_here(itinerary: Itinerary, day: int) -> bool:
        return itinerary.at(day + 0.5).lies_at(here.place)

    last = date.toordinal()
    days = range(max(since.toordinal() if since else last, last - DAYS_IN_PORT), last + 1)
    lying = [
        each.id
        for each in gazetteer(ctx.campaign).traffic.values()
        if paper_of(each.chart) == paper_of(here.chart)
        and any(call.name and same_name(call.name, here.place) for call in each.calls)
        and not (since and lies_here(each, days[0]))
        and any(lies_here(each, day) for day in days)
    ]
    ships = ctx.peek(ShipRow, itinerary__in=lying) if lying else []
    if hidden := [ship for ship in ships if not ship.seen]:
        names = listing(ship.name for ship in hidden)
        options = {"yes": "They see", "keep": "Keep it from them"}
        question = f"At {here.place}, and hidden from the players: {names}."
        if ctx.viewer.is_gm and ctx.ask_gm(question, options, "yes") == "yes":
            sight(ctx, [ctx.rely_on(ShipRow, ship.id) for ship in hidden])
        else:
            ships = [ship for ship in ships if ship.seen]
    if ships:
        ctx.say(f"In the harbour: {described(ships, gazetteer(ctx.campaign).known)}.", ENCOUNTER)
