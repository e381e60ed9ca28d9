"""Ships joining, leaving and being given up, and who holds their posts."""

from uuid import UUID

from msgspec.structs import replace

from campaigns.context import ActionContext
from campaigns.models import CharacterRow
from campaigns.rules.characters import SeaDuty
from engine.actions.runner import action
from engine.core.state import Refusal
from engine.core.words import listing
from engine.viewer import For
from shipyard.actions.calendar import bring_together
from shipyard.actions.common import afloat, leave_party
from shipyard.rules.crew import Crew
from shipyard.rules.inventory import gone_with
from shipyard.rules.news import CHARACTER_LOST, SHIP_LOST
from shipyard.rules.ship import Ship
from shipyard.rules.transfers import transfer
from voyages.actions.common import (
    at_sea,
    confirm_revealing,
    made_public,
    open_voyage,
    require_not_in_battle,
    save,
    with_ships,
)
from voyages.rules import convoy, sailing
from voyages.rules.posts import best_posts, helpless
from voyages.rules.voyage import Loss, Posts, Ships, Stage, Voyage
from world.rules.locations import Where


def free_ship(ctx: ActionContext, ship_id: UUID, field: str) -> Ship:
    """A ship that could put to sea."""
    ship = afloat(ctx, ship_id)
    if ship.busy_reason:
        raise Refusal(ship.busy_reason, field)
    if ship.voyage:
        raise Refusal(f"{ship.name} is already at sea.", field)
    if ship.fit.hull.is_fort:
        raise Refusal(f"{ship.name} is a fort, and cannot put to sea.", field)
    if ship.itinerary:
        raise Refusal(f"{ship.name} keeps an itinerary. End it on the Chart first.", field)
    if not ship.crew.hands and not ctx.all(CharacterRow, ship=ship.id):
        raise Refusal(f"{ship.name} has no crew.", field)
    return ship


def _member(ships: Ships, ship_id: UUID) -> Ship:
    for ship in ships:
        if ship.id == ship_id:
            return ship
    raise Refusal("That ship is not in this convoy.")


@action("voyages.join_convoy", For.GM)
def join_convoy(ctx: ActionContext, voyage_id: UUID, ship_id: UUID) -> None:
    voyage, ships = with_ships(ctx, open_voyage(ctx, voyage_id, ""))
    ship = free_ship(ctx, ship_id, "ship")
    if any(each.id == ship.id for each in ships):
        raise Refusal(f"{ship.name} is in this convoy already.", "ship")
    if len(ships) >= convoy.MAX_SHIPS:
        raise Refusal(f"A convoy has {convoy.MAX_SHIPS} ships at most.", "ship")
    aboard = ctx.all(CharacterRow, ship=ship.id)
    posts = convoy.embarked(best_posts(ship, aboard, ctx.options.life_aboard), ship)
    ctx.label, ships = f"{ship.name} joins the convoy", (*ships, ship)
    voyage = made_public(ctx, voyage, ships)
    if voyage.public and voyage.stage is Stage.AT_SEA:
        confirm_revealing(ctx, ships)
    ctx.secret = _kept_secret(voyage, ship)
    if voyage.stage is Stage.AT_SEA:
        *others, ship = bring_together(ctx, *ships)
        today = others[0].date if others else ship.date
        if ship.date != today:
            ctx.say(f"{ship.name} takes the convoy's date, {ctx.viewer.day(today)}.")
        ships = (*others, replace(ship, date=today))
    ctx.say(f"{ctx.label}.")
    voyage = replace(voyage, convoy=(*voyage.convoy, posts))
    save(ctx, voyage, ships)


def _kept_secret(voyage: Voyage, ship: Ship) -> bool:
    """Until she sails, a ship that players do not know is in the party's plan unseen."""
    return not voyage.public or (voyage.stage is Stage.PLOTTING and not ship.known)


@action("voyages.leave_convoy", For.GM)
def leave_convoy(ctx: ActionContext, voyage_id: UUID, ship_id: UUID, place: str = "") -> None:
    voyage, ships = with_ships(ctx, open_voyage(ctx, voyage_id, ""))
    ship = _member(ships, ship_id)
    if len(ships) == 1:
        raise Refusal(f"{ship.name} is the only ship. End the voyage instead.")
    ctx.label, ctx.secret = f"{ship.name} leaves the convoy", _kept_secret(voyage, ship)
    ctx.say(f"{ctx.label}.")
    if voyage.stage is Stage.AT_SEA:
        require_not_in_battle([ship])
        ctx.put(ship.parted(voyage.location(Where.PLACE if place else Where.OPEN_SEA, place)))
    left = [each for each in ships if each is not ship]
    if voyage.stage is Stage.PLOTTING:
        voyage = replace(voyage, public=voyage.public and any(each.party for each in left))
    save(ctx, *convoy.mustered(voyage, left))


@action("voyages.set_posts", For.GM)
def set_posts(ctx: ActionContext, voyage_id: UUID, posts: Posts, flagship: bool = False) -> None:
    voyage, ships = with_ships(ctx, open_voyage(ctx, voyage_id, ""))
    ship = _member(ships, posts.ship)
    aboard = {each.id: each.name for each in ctx.all(CharacterRow, ship=ship.id)}
    held = {"captain": posts.captain, "helmsman": posts.helmsman, "navigator": posts.navigator}
    if posts.mage:
        held["mage"] = posts.mage.who
    for post, who in held.items():
        if who and who not in aboard:
            raise Refusal(f"That character is not aboard {ship.name}.", post)
    if posts.captain and posts.captain == posts.helmsman:
        raise Refusal("The helmsman helps the captain, so they are two people.", "helmsman")
    place = ships.index(ship)
    before = voyage.convoy[place]
    posts = replace(posts, jury_rigged=before.jury_rigged, hungry_days=before.hungry_days)
    everyone = [each for each in voyage.convoy if each is not before]
    everyone.insert(0 if flagship else place, posts)
    if tuple(everyone) == voyage.convoy:
        raise Refusal(f"Nothing changes: the posts aboard {ship.name} are as before.")
    ctx.label, ctx.secret = f"Posts aboard {ship.name}", _kept_secret(voyage, ship)
    names = [f"{aboard[who] if who else 'a hand'} as {post}" for post, who in held.items()]
    ctx.say(f"{ship.name}{', flagship,' if everyone[0] is posts else ''} has {listing(names)}.")
    for officer in ctx.all(CharacterRow, uid__in=[who for who in held.values() if who]):
        ctx.put(replace(officer, duty=SeaDuty.NONE))
    save(ctx, *convoy.mustered(replace(voyage, convoy=tuple(everyone)), ships))


@action("voyages.send_hands", For.GM)
def send_hands(ctx: ActionContext, voyage_id: UUID, ship_id: UUID) -> None:
    """Man a ship that cannot go on, from the consort that can best spare the hands."""
    voyage, ships, world = at_sea(ctx, voyage_id, "")
    require_not_in_battle(ships)
    ship = _member(ships, ship_id)
    spared = convoy.hands_across(ship, ships)
    if not (spared and helpless(ship, world.characters)):
        raise Refusal(f"No hands can be sent across to {ship.name}, or she needs none.")
    lighter, heavier, moved = transfer(spared[0], ship, spared[1])
    ctx.label = f"Send hands to {ship.name}"
    ctx.say(f"From {lighter.name} to {heavier.name}: {listing(moved)}.")
    if (sent := spared[1].crew).hands > sent.sailors:
        ctx.say("They will all serve as sailors.")
        heavier = replace(heavier, crew=ship.crew + Crew(sailors=sent.hands))
    save(ctx, *convoy.mustered(voyage, [*ships, lighter, heavier]))


@action("voyages.abandon_ship", For.GM, overrules=True)
def abandon_ship(
    ctx: ActionContext,
    voyage_id: UUID,
    ship_id: UUID,
    rescuer: UUID | None = None,
    boats: bool = False,
    note: str = "",
) -> None:
    """Her people go to another ship of the convoy, or to her boats, or are lost with her (V9)."""
    voyage, ships, _ = at_sea(ctx, voyage_id, "")
    ship = _member(ships, ship_id)
    require_not_in_battle([ship])
    ctx.label = f"Abandon {ship.name}"
    ctx.say(f"{ship.name} {'is abandoned' if ship.hits else 'founders'}. {note}".strip(), SHIP_LOST)
    left = [each for each in ships if each is not ship]
    berth = None
    if rescuer:
        berth = _member(tuple(left), rescuer)
        if not berth.hits:
            raise Refusal(f"{berth.name} is foundering too.", "people")
        held = berth.prisoners + ship.prisoners
        left[left.index(berth)] = replace(berth, crew=berth.crew + ship.aboard, prisoners=held)
        if ship.aboard.heads:
            ctx.say(f"{berth.name} takes off her people: {ship.aboard}.")
    elif boats:
        if not ship.boats:
            raise Refusal(f"{ship.name} carries no boat.", "people")
        launched = convoy.take_to_the_boats(ship)
        berth = launched[0]
        voyage = convoy.officers_in_the_boats(voyage, launched)
        posts = (Posts(boat.id) for boat in launched[1:])
        voyage = replace(voyage, convoy=(*voyage.convoy, *posts))
        left += launched
        ctx.say(f"Her people take to the boats: {ship.aboard}.")
    if gone := gone_with(replace(ship, crew=Crew()) if berth else ship):
        ctx.say(gone)
    for character in () if berth else ctx.all(CharacterRow, ship=ship.id):
        ctx.say(f"{character.name} is lost with her.", CHARACTER_LOST)
        ctx.put(replace(character, ship=None, lost=f"went down with {ship.name}"))
    ctx.put(convoy.abandoned(ship))
    leave_party(ctx, ship, berth)
    voyage, ships = convoy.mustered(voyage, left)
    save(ctx, voyage if ships else sailing.ended(voyage, loss=Loss.AT_SEA), ships)
