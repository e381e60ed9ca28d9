"""Drawing up the aftermath's sheet, and confirming it."""

from collections import defaultdict
from uuid import UUID

from msgspec.structs import asdict, replace

from battles.actions.common import open_battle, record_event
from battles.rules import aftermath
from battles.rules.aftermath import Settlement
from battles.rules.battle import Phase, Side, Tally, Terms
from battles.rules.fight import Fight, Vessel
from battles.rules.life import after_the_fight
from battles.rules.news import VERDICT
from battles.rules.terms import agree, can_fly_flag
from campaigns.context import ActionContext
from campaigns.models import CharacterRow, PartyRow
from campaigns.rules.party import UNNAMED
from engine.actions.runner import action
from engine.core.words import changes, listing
from engine.viewer import For
from shipyard import tables
from shipyard.actions.chest import coin_stowed, post
from shipyard.actions.common import hoist_flag, leave_party
from shipyard.rules.inventory import gone_with
from shipyard.rules.news import CHANGE_OF_HANDS, CHARACTER_LOST, PLUNDER, SHIP_LOST
from shipyard.rules.ship import Ship
from shipyard.rules.transfers import Load
from voyages.actions.battles import battle_over
from world.actions.factions import offer_a_step_down
from world.queries.markets import tariff


@action("battles.draft_terms", For.GM)
def draft_terms(
    ctx: ActionContext, battle_id: UUID, terms: dict[UUID, Terms], flagship: UUID | None
) -> None:
    with open_battle(ctx, battle_id, "Update the sheet") as fight:
        agree(fight, terms, flagship, ctx.options)


@action("battles.confirm_aftermath", For.GM)
def confirm_aftermath(
    ctx: ActionContext, battle_id: UUID, terms: dict[UUID, Terms], flagship: UUID | None
) -> None:
    with open_battle(ctx, battle_id, "Confirm the aftermath") as fight:
        shown = fight.battle.terms
        done = agree(fight, terms, flagship, ctx.options)
        if fight.battle.terms != shown:
            # The sheet has not shown what these terms would do.
            for warning in aftermath.short_handed(fight, done, fight.battle.terms).values():
                ctx.confirm(f"{warning} Go on?", "Send them anyway")
        for vessel in fight.present:
            if story := done.stories.get(vessel.id):
                ctx.say(story, SHIP_LOST if done.ships[vessel.id].fate else CHANGE_OF_HANDS)
                ctx.roller.retell(story.replace(done.manning.get(vessel.id, ""), ""))
            ship = done.ships[vessel.id]
            vessel.secret = vessel.secret and not ship.known
            if cost := changes(_figures(vessel.status.before), _figures(Tally.of(ship))):
                ctx.say(f"{ship.name}: {listing(cost)}.", secret=vessel.secret)
            if ship.fate and (gone := gone_with(ship)):
                ctx.say(gone, secret=vessel.secret)
            for pc in aftermath.lost_characters(fight, vessel):
                ctx.say(f"{pc.name} is lost: {pc.lost}.", CHARACTER_LOST)
                ctx.roller.retell()
                ctx.put(replace(pc, ship=None))
            if fight.battle.terms[vessel.id].advance:
                done.ships[vessel.id] = aftermath.advance(fight, vessel, ship)
        if fight.battle.plunder:
            _count_the_spoils(ctx, fight, done)
        if fight.battle.life_aboard:
            _see_to_the_crews(ctx, fight, done)
        ctx.say(f"The battle is over. {fight.battle.verdict}".strip(), VERDICT)
        fight.update_battle(phase=Phase.OVER, swimming=(), habits={})
    done.ships.update({uid: coin_stowed(ctx, ship) for uid, ship in done.ships.items()})
    ctx.put(*done.ships.values())
    _move_the_party(ctx, done, flagship)
    _answer_for(ctx, fight, done)
    record_event(ctx, "Aftermath")
    battle_over(ctx, list(done.ships.values()))


def _count_the_spoils(ctx: ActionContext, fight: Fight, done: Settlement) -> None:
    lines = aftermath.takings(
        done, fight.battle.terms, tables.prices(ctx.tables), tariff(ctx.campaign)
    )
    for party, purpose, dollars in lines:
        ctx.say(f"{purpose}: {ctx.viewer.money(dollars)}.", PLUNDER)
        ctx.roller.retell()
        ctx.rely_on(PartyRow, party)
        post(ctx, party, dollars, purpose)


def _robbed(fight: Fight, done: Settlement, vessel: Vessel) -> bool:
    """Whether a party has had anything of her."""
    terms, ship = fight.battle.terms[vessel.id], done.ships[vessel.id]
    loaded = terms.plunder and terms.plunder.load != Load()
    paid = terms.fate == aftermath.RANSOM or any(done.spoils.get(vessel.id, ()))
    return bool(vessel.side is Side.ENEMY and (ship.party or loaded or paid))


def _see_to_the_crews(ctx: ActionContext, fight: Fight, done: Settlement) -> None:
    rates, prize = tariff(ctx.campaign).rates, any(_robbed(fight, done, v) for v in fight.present)
    for vessel in fight.present:
        if vessel.ship.party and (ship := done.ships[vessel.id]).party and not ship.fate:
            done.ships[ship.id] = after_the_fight(fight, vessel, ship, prize, rates)


def _answer_for(ctx: ActionContext, fight: Fight, done: Settlement) -> None:
    """Each faction that has lost a ship to a party may think the worse of it (W3)."""
    party = next((each.ship.party for each in fight.present if each.ship.party), None)
    lost: dict[UUID, list[Ship]] = defaultdict(list)
    for vessel in fight.present:
        ship = done.ships[vessel.id]
        if ship.faction and (
            _robbed(fight, done, vessel) or (vessel.side is Side.ENEMY and ship.fate)
        ):
            lost[ship.faction].append(ship)
    for faction, ships in lost.items():
        if taker := next((ship.party for ship in ships if ship.party), party):
            ends = ((it.name, it.fate or ("taken" if it.party else "plundered")) for it in ships)
            deeds = listing(f"{name} is {end}" for name, end in ends)
            offer_a_step_down(ctx, faction, taker, f"{deeds}.")


def _figures(tally: Tally) -> dict[str, object]:
    figures = asdict(tally)
    return {"Hits": figures.pop("hits"), "Save": figures.pop("save"), **figures}


def _move_the_party(ctx: ActionContext, done: Settlement, flagship: UUID | None) -> None:
    """PCs leave lost ships with the survivors, and follow the flag to a new flagship."""
    for ship_id, berth in done.berths.items():
        leave_party(ctx, done.ships[ship_id], done.ships[berth] if berth else None)
    fleets = [ship for ship in done.ships.values() if can_fly_flag(ship)]
    for party in ctx.peek(PartyRow):
        ours, old = [ship.id for ship in fleets if ship.party == party.id], party.flagship
        new = flagship if flagship in ours else old or next(iter(ours), None)
        if new and new != old:
            ctx.rely_on(PartyRow, party.id)
            hoist_flag(ctx, done.ships[new])
            pcs = ctx.all(CharacterRow, ship__in=list(done.ships))
            ctx.put(*(replace(pc, ship=new) for pc in pcs if pc.ship == old and not pc.lost))
            flag = "The party's flag" if party.name == UNNAMED else f"The flag of {party.called}"
            ctx.say(f"{flag} moves to {done.ships[new].name}.")
