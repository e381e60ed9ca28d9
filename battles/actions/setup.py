"""Starting a battle, and bringing ships into one."""

from collections.abc import Sequence
from uuid import UUID, uuid4

from msgspec.structs import replace

from battles.actions.common import open_battle, record_event, save
from battles.actions.sighting import begin_chase
from battles.rules import muster
from battles.rules.battle import Battle, Side
from battles.rules.life import beat_to_quarters
from battles.rules.news import ENGAGEMENT
from battles.rules.squadrons import Squadron, brought_aboard, check_sides, in_line
from battles.tables import figures
from campaigns.context import ActionContext
from campaigns.models import CharacterRow, PartyRow
from campaigns.rules.party import FIRST_PARTY
from engine.actions.context import missing
from engine.actions.runner import action
from engine.core.state import Refusal
from engine.core.words import listing, some_of
from engine.viewer import For
from shipyard.actions.calendar import bring_together
from shipyard.actions.common import out_of_battle, ready_made
from shipyard.actions.lading import for_her_leg
from shipyard.models import ShipRow
from shipyard.queries import party_date
from shipyard.rules.ship import Ship
from voyages.actions.encounters import Meeting, take_sighting
from voyages.models import VoyageRow
from world.models import FactionRow
from world.queries.gazetteer import gazetteer


@action("battles.start_battle", For.GM)
def start_battle(
    ctx: ActionContext,
    ours: Squadron,
    theirs: Squadron,
    name: str = "",
    auto_enemy: bool = False,
    bring: Sequence[UUID] = (),
    party: UUID = FIRST_PARTY,
    chase: bool = False,
) -> UUID:
    """A ready-made ship on our side is a gift to the `party`. The characters in `bring` join."""
    check_sides(ours, theirs)
    # Nobody wants to fetch a d6 for a loadout before the battle has a page.
    ctx.roller.asks_dice = False
    ctx.begin("Start a battle")
    friends, chosen = _mustered(ctx, ours, []), len(ours.ships)
    friends[chosen:] = [
        replace(ship, party=party, date=party_date(ctx.campaign, party))
        for ship in friends[chosen:]
    ]
    met = bring_together(ctx, *friends, *_mustered(ctx, theirs, friends))
    friends, foes = met[: len(friends)], met[len(friends) :]
    if ours.hull and (given := ctx.rely_on(PartyRow, party)).flagship is None:
        ctx.put(replace(given, flagship=friends[chosen].id))
    coming = [ctx.get(CharacterRow, uid) for uid in bring]
    for each in coming:
        if each.ship and ctx.get(ShipRow, each.ship).battle:
            raise Refusal(f"{each.name} is in another battle.", "bring")
    if aboard := brought_aboard(coming, in_line(friends, ctx.peek(PartyRow))):
        ctx.say(f"Come aboard: {listing(each.name for each in aboard)}.")
        ctx.put(*aboard)
    return _begin(ctx, Meeting(friends, foes), name, auto_enemy, chase)


@action("battles.engage", For.GM)
def engage(
    ctx: ActionContext,
    voyage_id: UUID,
    place: int | None = None,
    chase: bool = False,
    flag: UUID | None = None,
) -> UUID:
    """Turn a sighted sail into a battle with the convoy, or into a `chase`."""
    ctx.roller.asks_dice = False
    if not ctx.get(VoyageRow, voyage_id).public:
        raise Refusal("Only a voyage of the party's can give battle here. Start one from Battles.")
    ctx.begin("Sail ho" if chase else "Give battle", voyage_id)
    met = take_sighting(ctx, voyage_id, place, far_off=chase)
    if flag:
        if flag not in gazetteer(ctx.campaign).known.factions:
            raise missing(FactionRow)
        ctx.rely_on_id(flag)
        met = met._replace(theirs=[replace(it, faction=flag) for it in met.theirs], rolled=False)
    return _begin(ctx, met, chase=chase)


def _begin(
    ctx: ActionContext, met: Meeting, name: str = "", auto_enemy: bool = False, chase: bool = False
) -> UUID:
    ours = in_line(met.ours, ctx.peek(PartyRow))
    battle = replace(
        Battle.under(
            ctx.options, figures(ctx.tables), uuid4(), name or muster.title(ours, met.theirs)
        ),
        auto_enemy=auto_enemy,
        voyage=next((ship.voyage for ship in ours if ship.party and ship.voyage), None),
    )
    theirs = [for_her_leg(ctx, ship, ours[0].date) for ship in met.theirs]
    if chase:
        return begin_chase(ctx, battle, met._replace(ours=ours, theirs=theirs), named=bool(name))
    scene = muster.drawn_up(battle, ours, theirs)
    ctx.begin(f"Begin {battle.name}", battle.id)
    for ships in (ours, theirs):
        verb = "clears" if len(ships) == 1 else "clear"
        ctx.say(f"{listing(ship.name for ship in ships)} {verb} for action.", ENGAGEMENT)
    ctx.roller.retell(f"{ours[0].name} gives battle to {some_of([it.name for it in theirs], 3)}.")
    if battle.life_aboard:
        aboard = ctx.peek(CharacterRow, ship__in=[ship.id for ship in ours])
        beat_to_quarters(scene, aboard, ctx.roller)
    record_event(ctx, "Beat to quarters")
    save(ctx, scene)
    return battle.id


@action("battles.reinforce", For.GM, overrules=True)
def reinforce(
    ctx: ActionContext, battle_id: UUID, side: Side, squadron: Squadron, hidden: bool
) -> None:
    if not squadron.size:
        raise Refusal("Tick a ship, or choose a ready-made one.", "hull")
    ctx.roller.asks_dice = False
    with open_battle(ctx, battle_id, "Ships join") as fight:
        ctx.secret = hidden
        coming = _mustered(ctx, squadron, [])
        for ship in bring_together(ctx, *coming, fight.vessels[0].ship)[:-1]:
            ship = for_her_leg(ctx, ship, fight.vessels[0].ship.date)
            muster.enlist(fight, ship, side, hidden=hidden)
            ctx.say(f"{ship.name} {'lies hidden' if hidden else 'joins'}, for {side.label}.")
        muster.resume(fight)


def _mustered(ctx: ActionContext, squadron: Squadron, beside: Sequence[Ship]) -> list[Ship]:
    ships = [out_of_battle(ctx, ship_id) for ship_id in squadron.ships]
    while len(ships) < squadron.size:
        ships.append(ready_made(ctx, squadron.hull, squadron.loadout, sisters=(*beside, *ships)))
    return ships
