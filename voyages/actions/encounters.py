"""What the GM does with an encounter, and how a voyage meets a battle and resumes after it."""

from typing import NamedTuple
from uuid import UUID

from msgspec.structs import replace

from campaigns.context import ActionContext
from engine.actions.runner import action
from engine.core.state import Refusal
from engine.viewer import For
from shipyard.models import ShipRow
from shipyard.rules.ship import Ship
from tables.rules.roll_tables import RollResult
from voyages.actions import newcomers
from voyages.actions.common import (
    at_sea,
    discover,
    line_up_again,
    require_not_in_battle,
    save,
    with_ships,
    world_of,
)
from voyages.actions.traffic import sight
from voyages.models import VoyageRow
from voyages.queries.waters import described
from voyages.rules import encounters, sailing
from voyages.rules.encounters import telling
from voyages.rules.news import ENCOUNTER
from voyages.rules.voyage import Encounter, Sighting
from world.queries.gazetteer import gazetteer
from world.rules.locations import Location, Where


class Meeting(NamedTuple):
    """Two sides in sight of each other. The strangers were `rolled` for, or have been `told` of."""

    ours: list[Ship]
    theirs: list[Ship]
    bearing: float | None = None
    rolled: bool = False
    told: bool = False


@action("voyages.settle_encounter", For.GM)
def settle_encounter(ctx: ActionContext, voyage_id: UUID, place: int, verb: str) -> None:
    """A revealed row that still has effects stays, to be applied or dismissed."""
    voyage, ships, world = at_sea(ctx, voyage_id, f"{verb.title()} an encounter")
    require_not_in_battle(ships)
    waiting = list(voyage.encounters)
    if place >= len(waiting):
        raise Refusal("That encounter has been settled already.")
    met = waiting.pop(place)
    if verb == "reveal" and met.revealed:
        raise Refusal("That encounter has been revealed already.")
    if met.mutiny and verb != "reveal":
        raise Refusal("That was not rolled for. Say how the mutiny ends.")
    if met.sighting and verb != "dismiss":
        if verb != "reveal":
            raise Refusal("That was not rolled for. Reveal it, or let it pass.")
        if shown := _show(ctx, met, met.sighting):
            waiting.insert(place, shown)
    elif met.sighting:
        passing = "She is left astern." if met.revealed else f"{met.sighting.name} passes unseen."
        ctx.say(passing, secret=not met.revealed)
    elif verb == "reveal":
        met = encounters.reveal(met, ctx.roller)
        if met.row.effects or met.mutiny:
            waiting.insert(place, met)
    elif verb == "apply":
        voyage, ships = encounters.apply(met, voyage, ships, world, ctx.roller)
        bring_in(ctx, met.row, ships[0], voyage.location(Where.OPEN_SEA))
        if voyage.day.storm:
            voyage = sailing.settle_reckoning(voyage, ships, world, ctx.roller)
    elif verb == "reroll":
        line_up_again(ctx, met)
        waiting.insert(place, encounters.roll_encounter(voyage, world, ctx.roller))
    elif verb == "postpone":
        if not line_up_again(ctx, met):
            raise Refusal("Only prep that players have not heard can be kept for later.")
        ctx.say(f"{met.row.title}: kept for later.", secret=True)
    else:
        ctx.say(f"{met.row.title}: nothing comes of it.", secret=not met.revealed)
    voyage = replace(voyage, encounters=tuple(waiting))
    if voyage.day.storm and not waiting:
        voyage, ships = sailing.dusk(voyage, ships, world, ctx.roller)
    save(ctx, voyage, ships)


@action("voyages.choose_encounter", For.GM)
def choose_encounter(
    ctx: ActionContext,
    voyage_id: UUID,
    place: int | None,
    row: RollResult,
    prep: UUID | None = None,
) -> None:
    """In place of one that waits, or with no `place` out of a clear sky."""
    voyage, ships, _ = at_sea(ctx, voyage_id, "Choose an encounter")
    require_not_in_battle(ships)
    if voyage.today is None:
        raise Refusal("She has not left harbour yet. Sail a day, or line it up as the next one.")
    waiting = list(voyage.encounters)
    if place is not None:
        if place >= len(waiting):
            raise Refusal("That encounter has been settled already.")
        if (met := waiting.pop(place)).sighting or met.mutiny:
            raise Refusal("That was not rolled for, so no other can take its place.")
        line_up_again(ctx, met)
    chosen = encounters.come_upon(row, "Your prep" if prep else "Your choice", ctx.roller, prep)
    waiting.insert(len(waiting) if place is None else place, chosen)
    save(ctx, replace(voyage, encounters=tuple(waiting)), ships)


def bring_in(ctx: ActionContext, row: RollResult, ours: Ship, here: Location) -> None:
    """The places and the ships that a row names, with no battle."""
    newcomers.find_places(ctx, row, here)
    if encounters.named_by(row, "ship"):
        ctx.put(*newcomers.strangers(ctx, row, ours, here)[0])


def _show(ctx: ActionContext, met: Encounter, sighting: Sighting) -> Encounter | None:
    """Tell the players of a sighting. Ships stay in sight, to be fought or let go."""
    if sighting.is_place:
        if sighting.id not in gazetteer(ctx.campaign).places:
            raise Refusal(f"{sighting.name} is no longer on the chart. Let it pass.")
        ctx.say(telling(met.row), ENCOUNTER)
        discover(ctx, sighting.id)
        return None
    ships = described(_traffic(ctx, sighting), gazetteer(ctx.campaign).known)
    row = replace(met.row, text=f"{met.row.text} {ships}.")
    return encounters.reveal(replace(met, row=row), ctx.roller)


def _traffic(ctx: ActionContext, sighting: Sighting, far_off: bool = False) -> list[Ship]:
    """Her ships, which players have now seen, unless they are too `far_off`."""
    ships = ctx.peek(ShipRow, itinerary=sighting.id, battle=None)
    if not ships:
        raise Refusal(f"{sighting.name} is no longer there. Let her pass.")
    ships = [ctx.rely_on(ShipRow, ship.id) for ship in ships]
    return ships if far_off else sight(ctx, ships)


def take_sighting(
    ctx: ActionContext, voyage_id: UUID, place: int | None = None, *, far_off: bool = False
) -> Meeting:
    """Turn the sail at this `place` among those waiting, or else the first, into ships.

    The convoy and the strangers are all `put`. Players are told nothing of any that are `far_off`.
    """
    voyage, ships = with_ships(ctx, ctx.get(VoyageRow, voyage_id))
    chosen = voyage.encounters if place is None else voyage.encounters[place : place + 1]
    met = next(filter(encounters.is_a_sail, chosen), None)
    if met is None or not ships:
        raise Refusal("No sail is in sight.")
    require_not_in_battle(ships)
    waiting = list(voyage.encounters)
    waiting.remove(met)
    voyage = replace(voyage, encounters=tuple(waiting))
    if met.sighting:
        if not (met.revealed or far_off):
            _show(ctx, met, met.sighting)
        found = _traffic(ctx, met.sighting, far_off)
        strangers = [replace(ship, date=ships[0].date) for ship in found]
    else:
        untold = replace(met, revealed=met.revealed or far_off)
        voyage, ships = encounters.apply(untold, voyage, ships, world_of(ctx, voyage), ctx.roller)
        here = voyage.location(Where.OPEN_SEA)
        newcomers.find_places(ctx, met.row, here)
        strangers, rolled = newcomers.strangers(ctx, met.row, ships[0], here, far_off=far_off)
    save(ctx, voyage, ships)
    ctx.put(*strangers)
    ours = list(with_ships(ctx, voyage)[1])
    if met.sighting:
        return Meeting(ours, strangers, met.sighting.bearing, told=met.revealed)
    return Meeting(ours, strangers, rolled=rolled)
