"""A PC's duty at sea (C2), a convoy's stores, and the end of a mutiny (C1)."""

from uuid import UUID

from msgspec.structs import replace

from campaigns.actions.characters import own_character
from campaigns.context import ActionContext
from campaigns.models import CharacterRow
from campaigns.rules.characters import Character, SeaDuty
from campaigns.rules.sea_duties import TASKS
from engine.actions.runner import action
from engine.core.state import Refusal
from engine.viewer import For
from shipyard.actions.common import leave_party
from shipyard.actions.company import require_life_aboard
from shipyard.models import ShipRow
from shipyard.rules import mood
from shipyard.rules.news import CHANGE_OF_HANDS
from shipyard.rules.ship import Sight
from voyages.actions.common import at_sea, open_voyage, require_not_in_battle, save, with_ships
from voyages.models import VoyageRow
from voyages.rules import encounters, life, sailing
from voyages.rules.convoy import mustered
from voyages.rules.life import MutinyEnding
from voyages.rules.posts import GENERIC
from voyages.rules.stores import pooled
from voyages.rules.voyage import UNDER_WAY, Loss, Voyage
from world.rules.locations import Where


@action("voyages.take_duty", For.MEMBERS, concurrent=True)
def take_duty(ctx: ActionContext, character_id: UUID, duty: SeaDuty) -> None:
    """Any post that they hold goes to a hand."""
    require_life_aboard(ctx)
    who = own_character(ctx, character_id)
    if who.lost:
        raise Refusal(f"{who.name} is lost.")
    if who.ship and ctx.peek(ShipRow, uid=who.ship, battle__isnull=False):
        raise Refusal(f"{who.name} is in a battle, and can change duty when it is over.")
    if duty is who.duty:
        raise Refusal(f"That is what {who.name} does already.")
    ctx.begin(f"{who.name} {TASKS[duty].doing if duty else 'has no duty'}", who.id)
    ctx.say(f"At sea, {ctx.label}.")
    for voyage in _voyages_of(ctx, who) if duty else ():
        posts = next(each for each in voyage.convoy if each.ship == who.ship)
        for post in (post for post in GENERIC if getattr(posts, post) == who.id):
            ctx.say(f"A hand takes over as {post}.", secret=not voyage.public)
            _appoint(ctx, voyage.id, who, post, None)
    ctx.put(replace(who, duty=duty))


@action("voyages.take_post", For.MEMBERS, concurrent=True)
def take_post(ctx: ActionContext, voyage_id: UUID, character_id: UUID, post: str) -> None:
    """One that only a hand holds, in place of their duty."""
    require_life_aboard(ctx)
    who = own_character(ctx, character_id)
    found = (each for each in _voyages_of(ctx, who) if each.id == voyage_id and each.public)
    if (voyage := next(found, None)) is None or post not in GENERIC:
        raise Refusal(f"{who.name} is not on that voyage.")
    posts = next(each for each in voyage.convoy if each.ship == who.ship)
    aboard = {each.id for each in ctx.peek(CharacterRow, ship=who.ship)}
    if getattr(posts, post) in aboard:
        raise Refusal(f"She has a {post} already. The GM can change the posts.")
    if post != "navigator" and who.id in (posts.captain, posts.helmsman):
        _appoint(ctx, voyage.id, who, "helmsman" if post == "captain" else "captain", None)
    ctx.begin(f"{who.name} takes over as {post}", voyage.id)
    ctx.say(f"{ctx.label}.")
    _appoint(ctx, voyage.id, who, post, who.id)
    ctx.put(replace(who, duty=SeaDuty.NONE))


def _voyages_of(ctx: ActionContext, who: Character) -> list[Voyage]:
    found = ctx.peek(VoyageRow, stage__in=UNDER_WAY)
    return [it for it in found if any(posts.ship == who.ship for posts in it.convoy)]


def _appoint(
    ctx: ActionContext, voyage_id: UUID, who: Character, post: str, holder: UUID | None
) -> None:
    voyage = ctx.rely_on(VoyageRow, voyage_id)
    convoy = (replace(it, **{post: holder}) if it.ship == who.ship else it for it in voyage.convoy)
    ctx.put(replace(voyage, convoy=tuple(convoy)))


@action("voyages.set_common_stores", For.GM)
def set_common_stores(ctx: ActionContext, voyage_id: UUID, common: bool) -> None:
    told = "The convoy eats from common stores" if common else "Each ship eats her own stores"
    voyage, ships = with_ships(ctx, open_voyage(ctx, voyage_id, told))
    if common == voyage.common_stores:
        raise Refusal(f"{told} already.")
    require_not_in_battle(ships)
    ctx.say(f"{told}.")
    voyage = replace(voyage, common_stores=common)
    save(ctx, voyage, pooled(voyage, ships))


@action("voyages.settle_mutiny", For.GM)
def settle_mutiny(
    ctx: ActionContext, voyage_id: UUID, ship_id: UUID, outcome: MutinyEnding
) -> None:
    """The table plays it out, and the GM says how it ends."""
    voyage, ships, world = at_sea(ctx, voyage_id, "Settle the mutiny")
    require_not_in_battle(ships)
    met = next((each for each in voyage.encounters if each.mutiny == ship_id), None)
    ship = next((each for each in ships if each.id == ship_id), None)
    if not (met and ship):
        raise Refusal("That mutiny is over.")
    encounters.reveal(met, ctx.roller)
    voyage = replace(voyage, encounters=tuple(it for it in voyage.encounters if it is not met))
    others = [each for each in ships if each is not ship]
    if outcome is MutinyEnding.SEIZED:
        ctx.say(f"The mutineers take {ship.name}, and sail off in her.", CHANGE_OF_HANDS)
        berth = next((each for each in others if each.party), None)
        ctx.say(f"Her officers are {f'put aboard {berth.name}' if berth else 'set adrift'}.")
        taken = ship.parted(voyage.location(Where.OPEN_SEA))
        ctx.put(replace(taken, party=None, sight=Sight.SEEN, unpaid=0))
        leave_party(ctx, ship, berth)
    elif outcome is MutinyEnding.SIMMERS:
        ctx.say("They go forward again, muttering. It is not over.")
        others.append(mood.counted(ship, simmers=mood.DAYS_A_WEEK))
    else:
        settle = life.talked_round if outcome is MutinyEnding.TALKED else life.put_down
        others.append(settle(ship, ctx.roller))
    voyage, ships = mustered(voyage, others)
    if ships and voyage.day.storm and not voyage.encounters:
        voyage, ships = sailing.dusk(voyage, ships, world, ctx.roller)
    save(ctx, voyage if ships else sailing.ended(voyage, loss=Loss.TO_MUTINY), ships)
