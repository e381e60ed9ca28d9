"""The steps of a turn, and the buttons that run through them."""

from uuid import UUID

from battles.actions.common import in_play, open_battle, record_event, require_foe, require_post
from battles.rules import artillery, duties, manoeuvres, muster, turn
from battles.rules.artillery import Firing
from battles.rules.battle import Aim, Declaration, Duty, Move, Phase
from battles.rules.fight import Fight
from battles.tables import spell_cannon
from campaigns.actions.characters import own_character
from campaigns.context import ActionContext
from engine.actions.runner import action
from engine.core.state import Refusal, Stale
from engine.viewer import For
from tables.in_play import tables_of


@action("battles.declare", For.MEMBERS, concurrent=True)
def declare(
    ctx: ActionContext,
    battle_id: UUID,
    character_id: UUID,
    on_turn: int,
    duty: Duty,
    place: str = "",
) -> None:
    """Any number of players may declare at once, so this goes by turn and phase, not version."""
    pc = own_character(ctx, character_id)
    with open_battle(ctx, battle_id, f"{pc.name}: {duties.NAMES[duty]}") as fight:
        if (fight.battle.turn, fight.battle.phase) != (on_turn, Phase.ACTIONS):
            raise Stale("It is too late to declare for that turn. This is how things stand now.")
        duties.declare(fight, pc.id, Declaration(duty, place))
        ctx.label += f" ({place})" if place else ""


@action("battles.next_phase", For.GM)
def next_phase(ctx: ActionContext, battle_id: UUID) -> None:
    with in_play(ctx, battle_id, "Next phase") as fight:
        turn.finish_phase(fight)


@action("battles.play_out_turn", For.GM, overrules=True)
def play_out_turn(ctx: ActionContext, battle_id: UUID) -> None:
    ctx.roller.asks_dice = False
    with in_play(ctx, battle_id, "Play out turn") as fight:
        fight.hand_over()
        number = fight.battle.turn
        while fight.battle.fighting and fight.battle.turn == number:
            heading = fight.battle.heading
            turn.finish_phase(fight)
            record_event(ctx, heading, fight)


@action("battles.roll_positioning", For.GM)
def roll_positioning(ctx: ActionContext, battle_id: UUID) -> None:
    with in_play(ctx, battle_id, "Roll Positioning") as fight:
        # A correction may have just ended it.
        if fight.battle.fighting:
            manoeuvres.roll_positioning(fight)


@action("battles.manoeuvre", For.MEMBERS)
def manoeuvre(ctx: ActionContext, battle_id: UUID, move: Move, target: UUID | None = None) -> None:
    with in_play(ctx, battle_id, "The victor's choice") as fight:
        fight.expect(Phase.POSITIONING)
        if fight.now.victor:
            require_post(ctx, fight, fight.lead(fight.now.victor))
        for choice in manoeuvres.choices(fight):
            if (choice.move, choice.target.id if choice.target else None) == (move, target):
                manoeuvres.choose(fight, choice)
                break
        else:
            raise Refusal("That manoeuvre is not open now.")


@action("battles.fire", For.MEMBERS)
def fire(
    ctx: ActionContext,
    battle_id: UUID,
    ship_id: UUID,
    weapon: str,
    target: UUID | None,
    modifier: int = 0,
    aim: Aim = Aim.HULL,
) -> None:
    """With no `weapon`, she passes up her attacks."""
    with in_play(ctx, battle_id, "Fire" if weapon else "Hold fire") as fight:
        attack = _her_attack(ctx, fight, ship_id)
        vessel = attack.vessel
        if modifier and not ctx.viewer.is_gm:
            raise Refusal("Only the GM can modify an attack.", "modifier")
        if not weapon:
            artillery.hold(fight, attack)
            return
        foe = muster.find(fight, target)
        if foe not in attack.targets:
            raise Refusal(f"{vessel.name} cannot fire on {foe.name} now.", "target")
        ready = {w.key: w for w in artillery.weapons(fight, vessel, foe if attack.free else None)}
        if weapon not in ready:
            raise Refusal("That weapon is not aboard, has no shot, or does not reach.")
        if aim not in artillery.aims(fight, foe):
            raise Refusal(f"She cannot aim at {foe.name}'s {aim}.")
        artillery.attack(fight, attack, ready[weapon], foe, modifier, aim)


def _her_attack(ctx: ActionContext, fight: Fight, ship_id: UUID) -> Firing:
    fight.expect(Phase.ARTILLERY)
    vessel, attack = muster.find(fight, ship_id), artillery.firing(fight)
    require_post(ctx, fight, vessel)
    if attack is None or attack.vessel is not vessel:
        raise Refusal(f"It is not {vessel.name}'s attack.")
    return attack


@action("battles.summon", For.MEMBERS)
def summon(ctx: ActionContext, battle_id: UUID, ship_id: UUID, target: UUID | None) -> None:
    with in_play(ctx, battle_id, "The summons") as fight:
        attack, foe = _her_attack(ctx, fight, ship_id), muster.find(fight, target)
        if not (fight.by_weight or ctx.viewer.is_gm):
            raise Refusal("Under this gunnery rule, a summons is the GM's to make.")
        require_foe(attack.vessel, foe)
        artillery.summon(fight, attack, foe)


@action("battles.cast_spell", For.MEMBERS)
def cast_spell(
    ctx: ActionContext, battle_id: UUID, ship: UUID, target: UUID, spell: str = ""
) -> None:
    with in_play(ctx, battle_id, "Cast a spell") as fight:
        vessel = muster.find(fight, ship)
        require_post(ctx, fight, vessel)
        require_foe(vessel, foe := muster.find(fight, target))
        artillery.cast(fight, vessel, foe, spell, spell_cannon(tables_of(ctx.campaign)))
