"""The GM's ways out: skipping, modifying, ordering, correcting and ending."""

from typing import Any
from uuid import UUID

from msgspec.structs import replace

from battles.actions.common import in_play, open_battle
from battles.rules import ending, losses, muster, turn
from battles.rules.battle import CLOSEST_RANGE, Edge, Side
from battles.rules.fight import Fight, Vessel
from battles.rules.muster import Signal
from campaigns.context import ActionContext
from engine.actions.runner import action
from engine.core.state import Refusal
from engine.core.words import changes, count, listing
from engine.viewer import For

MAX_EDGES = 20
_STATES = (losses.DEAD, losses.BROKEN, losses.OVERBOARD, losses.INCAPACITATED)
_MARKS = ("on_fire", "captain_in_sight", "steady", "rerolls", "handicap", "attacks", "sinks_on")


@action("battles.skip_phase", For.GM, overrules=True)
def skip_phase(ctx: ActionContext, battle_id: UUID) -> None:
    with in_play(ctx, battle_id, "Skip the phase") as fight:
        if fight.battle.fighting:
            turn.skip_phase(fight)


@action("battles.end_battle", For.GM, overrules=True)
def end_battle(ctx: ActionContext, battle_id: UUID, holder: Side | None) -> None:
    with open_battle(ctx, battle_id, "End the battle") as fight:
        ctx.say("The GM calls the battle.")
        ending.end(fight, holder)


@action("battles.play_the_enemy", For.GM)
def play_the_enemy(ctx: ActionContext, battle_id: UUID, on: bool) -> None:
    label = "The app plays the enemy" if on else "The GM plays the enemy"
    with in_play(ctx, battle_id, label) as fight:
        fight.update_battle(auto_enemy=on)


@action("battles.add_modifier", For.GM, overrules=True)
def add_modifier(ctx: ActionContext, battle_id: UUID, edge: Edge) -> None:
    with open_battle(ctx, battle_id, "Add a modifier") as fight:
        if len(fight.battle.edges) >= MAX_EDGES:
            raise Refusal(f"Positioning takes {MAX_EDGES} modifiers at most. Clear some first.")
        fight.update_battle(edges=(*fight.battle.edges, edge))
        amount = f"{edge.value:+}" if edge.value else "Advantage"
        text = f"{amount} to {edge.side.label}'s Positioning: {edge.reason}."
        ctx.say(text, secret=edge.side is Side.ENEMY)


@action("battles.drop_modifier", For.GM, overrules=True)
def drop_modifier(ctx: ActionContext, battle_id: UUID, place: int) -> None:
    with open_battle(ctx, battle_id, "Drop a modifier") as fight:
        fight.update_battle(
            edges=tuple(e for at, e in enumerate(fight.battle.edges) if at != place)
        )


@action("battles.signal_ship", For.GM, overrules=True)
def signal_ship(ctx: ActionContext, battle_id: UUID, ship_id: UUID, signal: Signal) -> None:
    with open_battle(ctx, battle_id, "Order a ship") as fight:
        vessel = _any_vessel(fight, ship_id)
        ctx.label = f"{vessel.name} {signal}"
        muster.obey(fight, vessel, signal)
        # She may no longer be among the battle's ships.
        ctx.put(vessel.ship)


@action("battles.correct_battle", For.GM, overrules=True)
def correct_battle(ctx: ActionContext, battle_id: UUID, figures: dict[str, Any], note: str) -> None:
    with open_battle(ctx, battle_id, "Correct the battle") as fight:
        before = _battle_figures(fight)
        yards = figures["range"] or fight.battle.range
        if not CLOSEST_RANGE <= yards <= fight.battle.opening:
            limits = f"{CLOSEST_RANGE} to {fight.battle.opening}"
            raise Refusal(f"The range runs from {limits} yards, not {yards}.", "range")
        swimming = tuple(pc.id for pc in fight.pcs if pc.id in figures["swimming"])
        fight.update_battle(name=figures["name"], range=yards, swimming=swimming)
        fight.update_turn(gambit=figures["gambit"], gambit_next=figures["gambit_next"])
        if changed := changes(before, _battle_figures(fight)):
            ctx.say(f"The GM changes {listing(changed)}. {note}".strip())


def _battle_figures(fight: Fight) -> dict[str, object]:
    return {
        "the name": fight.battle.name,
        "the range": fight.battle.range,
        "a Gambit this turn": fight.now.gambit,
        "a Gambit next turn": fight.now.gambit_next,
        "PCs overboard": listing(pc.name for pc in fight.pcs if pc.id in fight.battle.swimming),
    }


@action("battles.correct_status", For.GM, overrules=True)
def correct_status(
    ctx: ActionContext, battle_id: UUID, ship_id: UUID, figures: dict[str, Any], note: str
) -> None:
    """People move to or from the fit crew, so that none is made or lost."""
    with open_battle(ctx, battle_id, "Correct a ship's state") as fight:
        vessel = _any_vessel(fight, ship_id)
        before = _ship_figures(vessel)
        for state in sorted(_STATES, key=lambda state: figures[state] - before[state]):
            more = figures[state] - before[state]
            if more < 0:
                losses.shift(vessel, -more, state, losses.FIT)
            elif (moved := losses.shift(vessel, more, losses.FIT, state)) < more:
                raise Refusal(f"That takes {count(more, 'fit hand')}, and she has {moved}.", state)
        if figures["sinks_on"] and vessel.ship.hits and not before["sinks_on"]:
            raise Refusal("Only a ship with no Hits sinks. Correct her Hits first.", "sinks_on")
        vessel.status = replace(vessel.status, **{name: figures[name] for name in _MARKS})
        if changed := changes(before, _ship_figures(vessel)):
            said = listing(changed)
            fight.tell(vessel, f"For {vessel.name}, the GM changes {said}. {note}".strip())


def _ship_figures(vessel: Vessel) -> dict[str, Any]:
    people = {state: losses.people(vessel, state).hands for state in _STATES}
    return people | {name: getattr(vessel.status, name) for name in _MARKS}


def _any_vessel(fight: Fight, ship_id: UUID) -> Vessel:
    for vessel in fight.vessels:
        if vessel.id == ship_id:
            return vessel
    raise Refusal("That ship is not in this battle.")
