"""The turn: its four phases in order, and its end (B1, B8, B16)."""

from msgspec.structs import replace

from battles.rules import (
    artillery,
    boarding,
    duties,
    ending,
    enemy,
    hazards,
    losses,
    manoeuvres,
    nerve,
    tactics,
)
from battles.rules.battle import QUIET_TURNS, Move, Out, Phase, Side, Turn
from battles.rules.fight import Fight, Vessel
from battles.rules.news import FIRE
from battles.rules.positioning import spend_edges
from shipyard.rules.fit import WORST_SAVE


def settle(fight: Fight) -> None:
    """Catch up with corrections to the ships: one left with no Hits starts to sink."""
    if not ending.decide(fight):
        for vessel in fight.present:
            if not (vessel.ship.hits or vessel.status.sinks_on or vessel.status.out):
                losses.start_sinking(fight, vessel)
        ending.decide(fight)


def finish_phase(fight: Fight) -> None:
    """Resolve what is left of this phase, with the app's choices."""
    fight.hurried = True
    match fight.battle.phase:
        case Phase.ACTIONS:
            duties.resolve_duties(fight)
            if not fight.by_weight:
                tactics.steel_nerves(fight)
            if not ending.decide(fight):
                enemy.enemy_actions(fight)
                fight.update_battle(phase=Phase.POSITIONING)
        case Phase.POSITIONING:
            if not fight.now.decision:
                manoeuvres.roll_positioning(fight)
            _decide(fight)
        case Phase.ARTILLERY:
            while turn := artillery.firing(fight):
                tactics.take_attack(fight, turn)
            if fight.battle.fighting:
                fight.update_battle(phase=Phase.BOARDING)
        case Phase.BOARDING:
            _come_to_grips(fight)
            if fight.battle.fighting:
                end_turn(fight)


def skip_phase(fight: Fight) -> None:
    """Move on with nothing more resolved. The end of the turn still comes."""
    fight.say(f"The rest of {fight.battle.phase.label} is skipped.")
    match fight.battle.phase:
        case Phase.POSITIONING:
            spend_edges(fight)
            artillery.open_fire(fight)
        case Phase.BOARDING:
            end_turn(fight)
        case phase:
            fight.update_battle(phase=Phase(phase + 1))


def play_enemy(fight: Fight) -> None:
    """Take whatever of this phase is now the enemy's to do."""
    if fight.battle.phase is Phase.POSITIONING and fight.now.victor is Side.ENEMY:
        _decide(fight)
        return
    while (turn := artillery.firing(fight)) and turn.vessel.side is Side.ENEMY:
        tactics.take_attack(fight, turn)


def _decide(fight: Fight) -> None:
    while open_to := manoeuvres.choices(fight):
        manoeuvres.choose(fight, tactics.best_choice(fight, open_to))


def _come_to_grips(fight: Fight) -> None:
    now = fight.now
    if not (now.closing or now.alongside or now.melee):
        return
    if boarding.approaching(fight, Move.RAM):
        boarding.ram(fight)
    pair = boarding.alongside(fight)
    eager = pair and (any(tactics.has_the_men(fight, *way) for way in (pair, pair[::-1])))
    if eager or boarding.approaching(fight, Move.BOARD):
        boarding.board(fight)
    for _ in range(_MAX_DEADLOCKS):
        pair, melee = boarding.grappled(fight), fight.now.melee
        if not (pair and melee):
            return
        if melee.upper_hand:
            boarding.carry(fight, melee.upper_hand)
        else:
            boarding.crew_against_crew(fight, boarding.odds_modifier(*pair))


# An edited table might give nothing but bloodless deadlocks; the ships then drift apart.
_MAX_DEADLOCKS = 50


def end_turn(fight: Fight) -> None:
    """Saves wear, fires burn, and the sinking go down."""
    for vessel in fight.present:
        status = vessel.status
        if status.saved and vessel.ship.save < WORST_SAVE:
            vessel.update_ship(save_lost=vessel.ship.save_lost + 1)
            fight.tell(vessel, f"{vessel.name}'s Save wears to {vessel.ship.save}+.")
        if status.on_fire and not status.out:
            _burn(fight, vessel)
        if 0 < vessel.status.sinks_on <= fight.battle.turn and status.out is not Out.SUNK:
            hazards.sink(fight, vessel)
        vessel.status = replace(vessel.status.next_turn(), worn=status.worn + status.saved)
    if fight.by_weight:
        nerve.check_nerves(fight)
    if ending.decide(fight):
        return
    now, battle = fight.now, fight.battle
    sinking = any(each.status.sinks_on and not each.status.out for each in fight.present)
    quiet = 0 if now.blood or sinking else battle.quiet + 1
    if quiet >= QUIET_TURNS and fight.plays_both and not fight.by_weight:
        fight.say(f"{quiet} turns have passed without a loss, and the ships draw apart.")
        ending.end(fight, None)
        return
    fight.now = Turn(gambit=now.gambit_next, prepared=now.preparing)
    fight.update_battle(turn=battle.turn + 1, phase=Phase.ACTIONS, quiet=quiet)


def _burn(fight: Fight, vessel: Vessel) -> None:
    face = fight.roll(vessel, "fire (1-2 a Hit, 5-6 out)", "1d6")
    if face <= 2:
        fight.say(f"The fire spreads aboard {vessel.name}.", FIRE, vessel)
        losses.hole(fight, vessel, 1)
    elif face >= 5:
        vessel.update_status(on_fire=False)
        fight.say(f"The fire aboard {vessel.name} is out.")
    else:
        fight.say(f"{vessel.name} burns on.", FIRE, vessel)
