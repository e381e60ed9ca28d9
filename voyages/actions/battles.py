"""Taking a voyage up again, after a chase or a battle."""

from collections.abc import Sequence
from uuid import UUID

from msgspec.structs import replace

from campaigns.context import ActionContext
from campaigns.models import CharacterRow
from shipyard.models import ShipRow
from shipyard.rules.ship import Ship
from voyages.actions.common import (
    save,
    with_ships,
    world_of,
)
from voyages.actions.traffic import resume
from voyages.models import VoyageRow
from voyages.rules import landfall, running, sailing
from voyages.rules.convoy import mustered, officers_in_the_boats
from voyages.rules.news import INTERRUPTION
from voyages.rules.posts import best_posts
from voyages.rules.stores import pooled
from voyages.rules.voyage import Loss, Stage, Voyage
from world.rules.locations import Where


def chase_over(
    ctx: ActionContext, voyage_id: UUID, legs: Sequence[tuple[int, float, float]], haven: str = ""
) -> None:
    """Count a chase's hours and miles for the voyage, and bring her into any `haven` (K2)."""
    voyage, ships = with_ships(ctx, ctx.rely_on(VoyageRow, voyage_id))
    if legs and ships and voyage.today and voyage.stage is Stage.AT_SEA:
        world, mid_day = world_of(ctx, voyage), voyage.mid_day
        voyage = running.led_off(voyage, legs, world.sea, ctx.roller)
        # A voyage does not end while its ships are in a battle.
        ends = bool(ships[0].battle) and [it.name for it in voyage.route if it.name] == [haven]
        if haven and not ends and (port := world.sea.port(haven)):
            voyage = landfall.put_in(voyage, port, world.sea, ctx.roller)
        if mid_day and (voyage.day.over or voyage.stage is Stage.ENDED):
            voyage, ships = sailing.dusk(voyage, ships, world, ctx.roller)
        save(ctx, voyage, ships)


def battle_over(ctx: ActionContext, ships: list[Ship], what: str = "battle") -> None:
    """Bring each voyage that had ships in a finished battle in line with what became of them."""
    ctx.record(ctx.label)
    fought = {ship.id: ship for ship in ships}
    secret = ctx.secret
    # Only the voyages that had a part in it, since any other may have moved on meanwhile.
    before = (ctx.read.get(uid) for uid in fought)
    involved = {each.voyage for each in (*ships, *before) if isinstance(each, Ship) and each.voyage}
    for voyage in ctx.all(VoyageRow, stage=Stage.AT_SEA, uid__in=involved):
        ctx.secret = not voyage.public
        _resume(ctx, voyage, fought, what)
    ctx.secret = secret
    if kept := {ship.itinerary for ship in ships if ship.itinerary}:
        resume(ctx, kept, max(ship.date for ship in ships))


def _resume(ctx: ActionContext, voyage: Voyage, fought: dict[UUID, Ship], what: str) -> None:
    voyage = officers_in_the_boats(voyage, fought.values())
    posted = [posts.ship for posts in voyage.convoy]
    others = {ship.id: ship for ship in ctx.all(ShipRow, uid__in=posted)}
    everyone = others | {uid: ship for uid, ship in fought.items() if ship.voyage == voyage.id}
    staying, characters = [], ctx.peek(CharacterRow)
    for ship in everyone.values():
        before = ctx.read.get(ship.id)
        changed_hands = isinstance(before, Ship) and bool(before.party) != bool(ship.party)
        if ship.voyage != voyage.id:
            continue
        if ship.fate or (changed_hands and bool(ship.party) != voyage.public):
            ctx.put(ship.parted(voyage.location(Where.OPEN_SEA)))
        else:
            staying.append(ship)
    prizes = [ship for ship in staying if ship.id not in posted]
    duties = ctx.options.life_aboard
    convoy = (*voyage.convoy, *(best_posts(it, characters, duties) for it in prizes))
    voyage, ships = mustered(replace(voyage, convoy=convoy), staying)
    if not ships:
        ctx.say("No ship is left to her, and the voyage ends.", INTERRUPTION)
        save(ctx, sailing.ended(voyage, loss=Loss.IN_BATTLE), ships)
        return
    for prize in prizes:
        ctx.say(f"{prize.name} joins the convoy.")
    ctx.say(f"The {what} is over, and the voyage resumes.", INTERRUPTION)
    ships = pooled(voyage, tuple(replace(ship, date=ships[0].date) for ship in ships))
    save(ctx, replace(voyage, owed_roll="" if voyage.calling else f"after the {what}"), ships)
