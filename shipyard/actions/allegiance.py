"""The GM's own people, and whose flag and captain a ship of the GM's has (W3)."""

from uuid import UUID, uuid4

from msgspec.structs import replace

from campaigns.context import ActionContext
from engine.actions.runner import action
from engine.core.state import Refusal
from engine.viewer import For
from shipyard.actions.common import afloat
from shipyard.models import ShipRow
from shipyard.rules.ship import Ship
from world.actions.common import check_faction, refuse_twin
from world.models import NpcRow
from world.queries.gazetteer import gazetteer
from world.rules.factions import Npc

MAX_PEOPLE = 1000


@action("shipyard.add_person", For.GM, concurrent=True)
def add_person(ctx: ActionContext, wanted: Npc) -> UUID:
    if len(gazetteer(ctx.campaign).people) >= MAX_PEOPLE:
        raise Refusal(f"A campaign holds {MAX_PEOPLE:,} people of the GM's at most.", "name")
    person = replace(wanted, id=uuid4(), secret=True)
    ctx.begin(f"Add {person.name}", person.id, secret=True)
    ctx.say(f"{person.name} is in the world, hidden.")
    _put(ctx, None, person)
    return person.id


@action("shipyard.change_person", For.GM)
def change_person(ctx: ActionContext, person_id: UUID, wanted: Npc) -> None:
    before = ctx.get(NpcRow, person_id)
    after = replace(wanted, id=before.id, secret=before.secret)
    if after == before:
        raise Refusal(f"Nothing changes: {before.name} is as before.")
    ctx.begin(f"Change {before.name}", before.id, secret=True)
    ctx.say(f"{after.name} is changed.")
    _put(ctx, before, after)


@action("shipyard.show_person", For.GM, overrules=True)
def show_person(ctx: ActionContext, person_id: UUID, secret: bool) -> None:
    person = ctx.get(NpcRow, person_id)
    if person.secret == secret:
        raise Refusal(f"{person.name} is {'hidden' if secret else 'known'} already.")
    ctx.begin(f"{'Hide' if secret else 'Reveal'} {person.name}", person.id, secret=secret)
    who = f"{person.name}, {person.role}," if person.role else person.name
    ctx.say(f"{who} is {'hidden' if secret else 'known to the party'}.")
    _with_their_ship(ctx, replace(person, secret=secret))


@action("shipyard.remove_person", For.GM)
def remove_person(ctx: ActionContext, person_id: UUID) -> None:
    person = ctx.get(NpcRow, person_id)
    ctx.begin(f"Remove {person.name}", person.id, secret=True)
    ctx.say(f"{person.name} is gone from the world.")
    ctx.reserve(f"Npc {person.name}")
    ctx.put(*(replace(ship, captain=None) for ship in _commanded(ctx, person.id)))
    ctx.remove(person)


def _put(ctx: ActionContext, before: Npc | None, person: Npc) -> None:
    world = gazetteer(ctx.campaign)
    refuse_twin(ctx, person, before, world.people.values())
    check_faction(ctx, person.faction)
    _with_their_ship(ctx, person)


def _with_their_ship(ctx: ActionContext, person: Npc) -> None:
    ctx.put(person, *(replace(ship, captain=person) for ship in _commanded(ctx, person.id)))


def _commanded(ctx: ActionContext, person_id: UUID) -> list[Ship]:
    ships = ctx.peek(ShipRow, captain_id=person_id, fate="")
    return [ctx.rely_on(ShipRow, ship.id) for ship in ships]


@action("shipyard.set_allegiance", For.GM)
def set_allegiance(
    ctx: ActionContext, ship_id: UUID, faction: UUID | None, captain: UUID | None = None
) -> None:
    """A captain leaves any other ship that they had."""
    ship = afloat(ctx, ship_id)
    if ship.party:
        raise Refusal(f"{ship.name} is a party's. Take her from them first.")
    check_faction(ctx, faction)
    person = ctx.get(NpcRow, captain) if captain else None
    if (faction, person) == (ship.faction, ship.captain):
        raise Refusal(f"Nothing changes: {ship.name} is as before.")
    ctx.begin(f"The flag and captain of {ship.name}", ship.id, secret=True)
    for other in _commanded(ctx, person.id) if person else ():
        if other.id != ship.id:
            ctx.say(f"{other.name} is left without a captain.")
            ctx.put(replace(other, captain=None))
    flag = gazetteer(ctx.campaign).faction(faction)
    under = f", under {person.name}" if person else ""
    ctx.say(f"{ship.name} sails for {flag.name if flag else 'nobody'}{under}.")
    ctx.put(replace(ship, faction=faction, captain=person))
