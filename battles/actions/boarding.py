"""The steps of the Boarding phase."""

from uuid import UUID

from battles.actions.common import in_play, require_foe
from battles.rules import boarding, muster
from battles.rules.battle import Approach, Move, Phase, Side
from campaigns.actions.characters import own_character
from campaigns.context import ActionContext
from engine.actions.runner import action
from engine.core.state import Refusal
from engine.viewer import For


@action("battles.lay_alongside", For.GM)
def lay_alongside(
    ctx: ActionContext, battle_id: UUID, move: Move, ship: UUID, target: UUID
) -> None:
    """The GM lets a ship ram or board without having won the position."""
    with in_play(ctx, battle_id, "Lay alongside") as fight:
        fight.expect(Phase.BOARDING)
        vessel, foe = muster.find(fight, ship), muster.find(fight, target)
        if boarding.grappled(fight):
            raise Refusal("Two ships are grappled already. Settle their melee first.")
        require_foe(vessel, foe)
        if vessel.ship.fit.hull.is_fort:
            raise Refusal(f"{vessel.name} is a fort, and cannot move to {move}.", "ship")
        if move is Move.RAM and foe.ship.fit.hull.is_fort:
            raise Refusal(f"{foe.name} is a fort. It can be stormed, but not rammed.", "target")
        if vessel.ship.stranded:
            raise Refusal(f"{vessel.name} is stranded, and cannot close.", "ship")
        fight.update_turn(closing=Approach(move, ship, target), alongside=None)
        ctx.say(f"{vessel.name} bears down to {move} {foe.name}.")


@action("battles.ram", For.GM)
def ram(ctx: ActionContext, battle_id: UUID) -> None:
    with in_play(ctx, battle_id, "Ram") as fight:
        boarding.ram(fight)


@action("battles.board", For.GM)
def board(ctx: ActionContext, battle_id: UUID, ours: int = 0, theirs: int = 0) -> None:
    with in_play(ctx, battle_id, "Board") as fight:
        boarding.board(fight, {Side.PARTY: ours, Side.ENEMY: theirs})


@action("battles.join_melee", For.MEMBERS)
def join_melee(ctx: ActionContext, battle_id: UUID, character_id: UUID) -> None:
    pc = own_character(ctx, character_id)
    with in_play(ctx, battle_id, f"{pc.name} boards") as fight:
        boarding.join(fight, pc)


@action("battles.skirmish", For.MEMBERS)
def skirmish(ctx: ActionContext, battle_id: UUID, below: bool) -> None:
    with in_play(ctx, battle_id, "Skirmish") as fight:
        pc = boarding.skirmisher(fight)
        if not (ctx.viewer.is_gm or (pc and ctx.viewer.plays(pc))):
            raise Refusal("It is not your character's round to roll.")
        boarding.skirmish(fight, below)


@action("battles.crew_against_crew", For.GM)
def crew_against_crew(ctx: ActionContext, battle_id: UUID, modifier: int) -> None:
    with in_play(ctx, battle_id, "Crew against crew") as fight:
        boarding.crew_against_crew(fight, modifier)


@action("battles.name_victor", For.GM)
def name_victor(ctx: ActionContext, battle_id: UUID, side: Side) -> None:
    with in_play(ctx, battle_id, "Name the victor") as fight:
        boarding.carry(fight, side)
