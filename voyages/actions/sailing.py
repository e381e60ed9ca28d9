"""Weighing anchor, sailing, and what the GM decides along the way."""

from uuid import UUID

from msgspec.structs import replace

from campaigns.context import ActionContext
from campaigns.rules.news import NOTE
from engine.actions.runner import action
from engine.core.state import Refusal
from engine.core.words import count, listing
from engine.viewer import For
from shipyard.actions.calendar import bring_together
from shipyard.rules.ship import Ship
from voyages.actions.common import (
    at_sea,
    confirm_revealing,
    made_public,
    open_voyage,
    require_not_in_battle,
    save,
    with_ships,
    world_of,
    write_log,
)
from voyages.models import VoyageRow
from voyages.rules import landfall, sailing
from voyages.rules.departure import depart
from voyages.rules.encounters import on_known_coast
from voyages.rules.log import setting_out
from voyages.rules.navigation import navigate
from voyages.rules.news import ARRIVAL, DEPARTURE
from voyages.rules.orders import Order, obey, orders
from voyages.rules.voyage import HOURS, OnEncounter, SailOn, Ships, Stage, Voyage, World
from world.queries.charts import miles_between
from world.rules.charts import GRID
from world.rules.locations import SIGHT, Where


def _check_ready(voyage: Voyage, ships: Ships, world: World) -> None:
    if reason := sailing.hindrance(voyage, ships, world.characters):
        raise Refusal(reason)


@action("voyages.weigh_anchor", For.GM)
def weigh_anchor(ctx: ActionContext, voyage_id: UUID) -> None:
    voyage, ships = with_ships(ctx, open_voyage(ctx, voyage_id, "Weigh anchor: {}"))
    if voyage.stage is not Stage.PLOTTING:
        raise Refusal("She has weighed anchor already.")
    world = world_of(ctx, voyage)
    _check_ready(voyage, ships, world)
    voyage = made_public(ctx, voyage, ships)
    if voyage.public:
        confirm_revealing(ctx, ships)
        ctx.secret = False
    ships = tuple(bring_together(ctx, *ships))
    _confirm_start(ctx, voyage, ships[0])
    voyage, ships = depart(voyage, ships, world, ctx.roller)
    names = listing(ship.name for ship in ships)
    ctx.say(
        f"{names} weigh{'s' if len(ships) == 1 else ''} anchor. Wind: {voyage.wind}.", DEPARTURE
    )
    ctx.roller.retell(setting_out(voyage, ships))
    if any(ship.fit.hull.is_boat for ship in ships):
        ctx.say("An open boat with no cabin is not meant for a long voyage.")
    save(ctx, voyage, ships)


def _confirm_start(ctx: ActionContext, voyage: Voyage, ship: Ship) -> None:
    """She sails from where she lies, unless the GM moves her."""
    assert voyage.start
    start = voyage.location(Where.PLACE if voyage.start.name else Where.OPEN_SEA, voyage.start.name)
    miles = 0 if voyage.chart == GRID else miles_between(ctx.campaign, ship.location, start)
    if miles is None:
        far = f"{ship.name} lies somewhere that is not on this chart."
    elif miles > SIGHT:
        far = f"{ship.name} lies {count(round(miles), 'mile')} from the start of this route."
    else:
        return
    ctx.confirm(f"{far} Go on?", "Move her there")


@action("voyages.sail_day", For.GM)
def sail_day(ctx: ActionContext, voyage_id: UUID, hours: float = HOURS) -> None:
    label = "Sail a day" if hours == HOURS else f"Sail {count(hours, 'hour')}"
    voyage, ships, world = at_sea(ctx, voyage_id, label, watching=True)
    _check_ready(voyage, ships, world)
    save(ctx, *sailing.sail(voyage, ships, world, ctx.roller, hours))


@action("voyages.sail_on", For.GM)
def sail_on(
    ctx: ActionContext,
    voyage_id: UUID,
    days: int,
    on_encounter: OnEncounter = OnEncounter.STOP,
    remember: bool = False,
) -> str:
    """Sail until something happens, and return a sentence on what did."""
    voyage, ships, world = at_sea(ctx, voyage_id, "Sail on", watching=True)
    _check_ready(voyage, ships, world)
    if remember:
        voyage = replace(voyage, sail_on=SailOn(days, on_encounter))
    # She has stopped for the news of this day already.
    voyage = landfall.with_news(voyage, "")
    # While the app rolls, it does not stop to offer a Benny.
    asks_choices, ctx.roller.asks_choices = ctx.roller.asks_choices, ctx.roller.asks_dice
    sailed, stop = 0, ""
    while sailed < days and not stop:
        before = ships
        # A Benny can change the last day, but not the weeks that led to it.
        ctx.roller.last_rolls.clear()
        voyage, ships = sailing.sail(voyage, ships, world, ctx.roller, on_encounter=on_encounter)
        write_log(ctx, voyage, ships)
        sailed += voyage.day.over
        news = sailing.reason_to_stop(voyage, before, ships, world)
        stop = sailing.hindrance(voyage, ships, world.characters) or (
            news and f"Stopped for {news}."
        )
    if sailed:
        ctx.label = f"Sail on for {count(sailed, 'day')}"
    ctx.roller.asks_choices = asks_choices
    save(ctx, voyage, ships)
    return f"{count(sailed, 'day')} sailed. {stop}".strip() if sailed else stop


@action("voyages.roll_navigation", For.GM)
def roll_navigation(ctx: ActionContext, voyage_id: UUID) -> None:
    """The roll that is owed, or one that the GM calls for."""
    voyage, ships, world = at_sea(ctx, voyage_id, "Navigation roll")
    require_not_in_battle(ships)
    if voyage.owed_roll:
        voyage = sailing.settle_reckoning(voyage, ships, world, ctx.roller)
    elif on_known_coast(voyage):
        raise Refusal("With the coast alongside, there is no reckoning to roll for.")
    else:
        voyage = navigate(voyage, ships, "at the GM's call", world, ctx.roller)
    save(ctx, voyage, ships)


@action("voyages.sight_land", For.GM)
def sight_land(ctx: ActionContext, voyage_id: UUID, charted: bool, destination: bool) -> None:
    """Where the chart has no coasts, the GM says when land is reached."""
    voyage, ships, world = at_sea(ctx, voyage_id, "Landfall")
    require_not_in_battle(ships)
    if world.sea.coasts:
        raise Refusal("On this chart, she makes landfall by herself when she meets land.")
    if voyage.today is None or voyage.landfall:
        raise Refusal("She is on a coast already.")
    voyage = landfall.make_landfall(voyage, ships, charted, world, ctx.roller, destination)
    save(ctx, voyage, ships)


@action("voyages.give_order", For.GM)
def give_order(ctx: ActionContext, voyage_id: UUID, order: str) -> None:
    """One of the `orders` that are offered now."""
    voyage, ships, world = at_sea(ctx, voyage_id, "")
    require_not_in_battle(ships)
    offered = orders(voyage, world.sea)
    if order not in offered:
        raise Refusal("That order does not fit how things stand now.")
    ctx.label = offered[Order(order)]
    voyage = obey(Order(order), voyage, ships, world, ctx.roller)
    if voyage.stage is Stage.ENDED and voyage.mid_day and voyage.day.hour:
        voyage, ships = sailing.dusk(voyage, ships, world, ctx.roller)
    save(ctx, voyage, ships)


@action("voyages.set_rations", For.GM)
def set_rations(ctx: ActionContext, voyage_id: UUID, half: bool) -> None:
    rations = "half" if half else "full"
    voyage, ships = with_ships(ctx, open_voyage(ctx, voyage_id, f"Go on {rations} rations"))
    if half == voyage.half_rations:
        raise Refusal(f"All hands are on {rations} rations already.")
    ctx.say(f"All hands go on {rations} rations.")
    save(ctx, replace(voyage, half_rations=half), ships)


@action("voyages.note_in_log", For.GM, concurrent=True, play=False)
def note_in_log(ctx: ActionContext, voyage_id: UUID, text: str, secret: bool = False) -> None:
    voyage, ships = with_ships(ctx, ctx.get(VoyageRow, voyage_id))
    ctx.begin(f"Note in the log of {voyage.name}", voyage.id, secret=secret or not voyage.public)
    ctx.say(text, NOTE)
    write_log(ctx, voyage, ships)


@action("voyages.end_voyage", For.GM, overrules=True)
def end_voyage(ctx: ActionContext, voyage_id: UUID, place: str = "") -> None:
    """Wherever she is. A voyage that never sailed is simply forgotten."""
    voyage, ships = with_ships(ctx, open_voyage(ctx, voyage_id, "End {}"))
    if voyage.stage is Stage.PLOTTING:
        ctx.remove(voyage)
        return
    require_not_in_battle(ships)
    place = place or (ships[0].location.call if ships else "")
    if voyage.mid_day and voyage.day.hour:
        voyage, ships = sailing.dusk(voyage, ships, world_of(ctx, voyage), ctx.roller)
    ctx.say(f"The voyage ends: {place or 'An anchorage'}.", ARRIVAL)
    save(ctx, sailing.ended(voyage, place), ships)
