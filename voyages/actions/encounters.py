"""What the GM does with an encounter, and how a voyage meets a battle and resumes after it."""

from uuid import UUID

from msgspec.structs import replace

from campaigns.context import ActionContext
from campaigns.models import CharacterRow
from engine.actions.runner import action
from engine.core.state import Refusal
from engine.viewer import For
from shipyard import tables
from shipyard.actions.common import ready_made
from shipyard.models import ShipRow
from shipyard.rules.ship import Ship, Sight
from voyages.actions.common import at_sea, out_of_action, save, with_ships, world_of
from voyages.models import VoyageRow
from voyages.rules import encounters, sailing
from voyages.rules.convoy import mustered, officers_in_the_boats
from voyages.rules.posts import best_posts
from voyages.rules.voyage import Loss, Stage, Voyage
from world.rules.locations import Where

VERBS = ("reveal", "apply", "reroll", "dismiss")


@action("voyages.settle_encounter", For.GM)
def settle_encounter(ctx: ActionContext, voyage_id: UUID, place: int, verb: str) -> None:
    """A revealed row that still has effects stays, to be applied or dismissed."""
    voyage, ships, world = at_sea(ctx, voyage_id, f"{verb.title()} an encounter")
    out_of_action(ships)
    waiting = list(voyage.encounters)
    if place >= len(waiting):
        raise Refusal("That encounter has been settled already.")
    met = waiting.pop(place)
    if verb == "reveal" and met.revealed:
        raise Refusal("That encounter has been revealed already.")
    if verb == "reveal":
        met = encounters.reveal(met, ctx.roller)
        if met.row.effects:
            waiting.insert(place, met)
    elif verb == "apply":
        voyage, ships = encounters.apply(met, voyage, ships, world, ctx.roller)
        if voyage.day.storm:
            voyage = sailing.settle_reckoning(voyage, ships, world, ctx.roller)
    elif verb == "reroll":
        waiting.insert(place, encounters.roll_encounter(world, ctx.roller))
    else:
        ctx.say(f"{met.row.title}: nothing comes of it.", secret=not met.revealed)
    voyage = replace(voyage, encounters=tuple(waiting))
    if voyage.day.storm and not waiting:
        voyage, ships = sailing.dusk(voyage, ships, world, ctx.roller)
    save(ctx, voyage, ships)


def take_sighting(ctx: ActionContext, voyage_id: UUID) -> tuple[list[Ship], list[Ship]]:
    """Turn a waiting sighting into a ship. Returns the convoy and the stranger, all `put`."""
    voyage, ships = with_ships(ctx, ctx.get(VoyageRow, voyage_id))
    met = next((each for each in voyage.encounters if encounters.sighted(each)), None)
    if met is None or not ships:
        raise Refusal("No sail is in sight.")
    out_of_action(ships)
    voyage, ships = encounters.apply(met, voyage, ships, world_of(ctx, voyage), ctx.roller)
    kind = encounters.sighted(met)
    hulls = encounters.likely_hulls(kind, ships[0].fit.hull, tables.hulls().values())
    if not hulls:
        raise Refusal("The ship tables offer no hull for the stranger.")
    hull = hulls[(ctx.roller.roll("Her hull", "1d6", secret=True) - 1) % len(hulls)]
    stranger = ready_made(
        ctx, hull.key, kind if kind in tables.loadouts() else "", sight=Sight.SEEN
    )
    stranger = replace(stranger, date=ships[0].date, location=voyage.location(Where.OPEN_SEA))
    ctx.say(f"She is {stranger.name}, a {hull.name}.")
    waiting = list(voyage.encounters)
    waiting.remove(met)
    save(ctx, replace(voyage, encounters=tuple(waiting)), ships)
    ctx.put(stranger)
    return list(with_ships(ctx, voyage)[1]), [stranger]


def battle_over(ctx: ActionContext, ships: list[Ship]) -> None:
    """Bring each voyage that had ships in a finished battle in line with what became of them."""
    ctx.record(ctx.label)
    fought = {ship.id: ship for ship in ships}
    secret = ctx.secret
    # Only the voyages that had a part in it, since any other may have moved on meanwhile.
    before = (ctx.read.get(uid) for uid in fought)
    involved = {each.voyage for each in (*ships, *before) if isinstance(each, Ship) and each.voyage}
    for voyage in ctx.all(VoyageRow, stage=Stage.AT_SEA, uid__in=involved):
        ctx.secret = not voyage.public
        _resume(ctx, voyage, fought)
    ctx.secret = secret


def _resume(ctx: ActionContext, voyage: Voyage, fought: dict[UUID, Ship]) -> None:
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
    convoy = (*voyage.convoy, *(best_posts(prize, characters) for prize in prizes))
    voyage, ships = mustered(replace(voyage, convoy=convoy), staying)
    if not ships:
        ctx.say("No ship is left to her, and the voyage ends.")
        save(ctx, sailing.ended(voyage, loss=Loss.IN_BATTLE), ships)
        return
    for prize in prizes:
        ctx.say(f"{prize.name} joins the convoy.")
    ctx.say("The battle is over, and the voyage resumes.")
    ships = tuple(replace(ship, date=ships[0].date) for ship in ships)
    save(ctx, replace(voyage, owed_roll="after the battle"), ships)
