"""What the victor of Positioning chooses (B6, B7, B18). Buttons and checks share `choices`."""

from typing import NamedTuple

from battles.rules import artillery, ending, positioning
from battles.rules.battle import CLOSEST_RANGE, Approach, Decision, Move, Out, Phase, Side
from battles.rules.fight import Fight, Scene, Vessel
from campaigns.rules.characters import CAPTAIN
from campaigns.rules.checks import group_passes, luck_check
from engine.core.state import Refusal
from engine.core.words import listing

_PREPARES = {
    Move.PREPARE_BOARD: Move.BOARD,
    Move.PREPARE_RAM: Move.RAM,
    Move.PREPARE_WITHDRAW: Move.WITHDRAW,
}


class Choice(NamedTuple):
    """For suppression, the `target` is the one ship that is left her usual attacks."""

    move: Move
    target: Vessel | None = None


def roll_positioning(fight: Fight) -> None:
    fight.expect(Phase.POSITIONING)
    if fight.now.decision:
        raise Refusal("Positioning has been rolled. The victor is to choose.")
    positioning.contest(fight)
    positioning.spend_edges(fight)
    prepared = fight.now.prepared
    if fight.now.victor:
        _put(fight, Decision.CLOSING)
        return
    if prepared:
        _lapse(fight)
    if fight.battle.gun_by_gun:
        _set_range(fight, Move.HALVE)
    artillery.open_fire(fight)


def choices(scene: Scene) -> list[Choice]:
    """What the victor may do about the decision in hand."""
    now = scene.now
    if not (now.decision and now.victor):
        return []
    lead, foes = scene.lead(now.victor), scene.side(now.victor.other)
    if now.decision is Decision.CLOSING:
        return [*_closings(scene, lead, foes), Choice(Move.STAND_OFF)]
    if now.decision is Decision.RANGE:
        moves = [
            m for m in (Move.HALVE, Move.DOUBLE) if range_after(scene, m) != scene.battle.range
        ]
        return [Choice(move) for move in (*moves, Move.KEEP)]
    found = [Choice(Move.THIRD_ATTACK if artillery.can_fire(scene, lead) else Move.INITIATIVE)]
    if len(foes) > 1:
        found += [Choice(Move.SUPPRESS, foe) for foe in foes]
    if not (now.closing or lead.ship.stranded):
        near = [foe for foe in foes if _commands(scene, lead, foe)]
        found += [Choice(Move.PREPARE_BOARD, foe) for foe in near]
        found += [Choice(Move.PREPARE_RAM, foe) for foe in near if not foe.ship.fit.hull.is_fort]
        if len(near) == len(foes):
            found.append(Choice(Move.PREPARE_WITHDRAW))
    return found


def _commands(scene: Scene, ship: Vessel, foe: Vessel) -> bool:
    """Whether the victor can choose her distance, as by weight of metal the faster always can."""
    faster = foe.ship.stranded or ship.ship.speed_class > foe.ship.speed_class
    return scene.now.very or (scene.by_weight and faster)


def _closings(scene: Scene, lead: Vessel, foes: list[Vessel]) -> list[Choice]:
    now = scene.now
    if now.gambit and not lead.ship.stranded:
        closings = [Choice(Move.BOARD, foe) for foe in foes]
        closings += [Choice(Move.RAM, foe) for foe in foes if not foe.ship.fit.hull.is_fort]
        return [*closings, Choice(Move.WITHDRAW)]
    ship = scene.still_in(now.prepared.ship) if now.prepared else None
    if not (now.prepared and ship) or ship.side is not lead.side or ship.ship.stranded:
        return []
    if now.prepared.move is Move.WITHDRAW:
        return [Choice(Move.WITHDRAW)] if all(_commands(scene, ship, foe) for foe in foes) else []
    target = scene.still_in(now.prepared.target)
    return [Choice(now.prepared.move, target)] if target else []


def closer(scene: Scene, side: Side) -> Vessel:
    """The ship that would ram or board: the one that prepared to, or under a Gambit the lead."""
    now, lead = scene.now, scene.lead(side)
    if not now.prepared or (now.gambit and not lead.ship.stranded):
        return lead
    return scene.still_in(now.prepared.ship) or lead


def choose(fight: Fight, choice: Choice) -> None:
    """Carry out one of `choices`, and go on to the next decision or to the guns."""
    side = fight.now.victor
    assert side is not None
    move, target = choice
    lead = fight.lead(side)
    if fight.now.decision is Decision.CLOSING:
        if move is Move.WITHDRAW:
            _withdraw(fight, side)
        elif target:
            ship = closer(fight, side)
            fight.update_turn(closing=Approach(move, ship.id, target.id))
            fight.say(f"{ship.name} bears down to {move} {target.name}, after the guns.")
        elif fight.now.prepared:
            _lapse(fight)
        if fight.now.prepared:
            fight.update_turn(prepared=None)
        if not ending.decide(fight):
            _put(fight, Decision.RANGE if fight.battle.gun_by_gun else Decision.TACTIC)
    elif fight.now.decision is Decision.RANGE:
        _set_range(fight, move)
        _put(fight, Decision.TACTIC)
    else:
        if move in _PREPARES:
            fight.update_turn(
                preparing=Approach(_PREPARES[move], lead.id, target.id if target else None)
            )
            whom = f" {target.name}" if target else ""
            fight.say(f"{lead.name} prepares to {_PREPARES[move]}{whom}.")
        elif target:
            fight.say(f"{lead.name} holds every foe but {target.name} to a single attack.")
        elif move is Move.THIRD_ATTACK:
            fight.say(f"{lead.name} takes a third attack.")
        third = lead if move is Move.THIRD_ATTACK else None
        artillery.open_fire(fight, third, target if move is Move.SUPPRESS else None)


def _put(fight: Fight, decision: Decision) -> None:
    """A decision with one answer is not worth a click."""
    fight.update_turn(decision=decision)
    open_to = choices(fight)
    if len(open_to) == 1:
        choose(fight, open_to[0])


def _lapse(fight: Fight) -> None:
    prepared = fight.now.prepared
    if prepared and (ship := fight.still_in(prepared.ship)):
        fight.say(f"{ship.name}'s chance to {prepared.move} has passed.")
    fight.update_turn(prepared=None)


def range_after(scene: Scene, move: Move) -> int:
    yards = scene.battle.range
    wanted = {Move.HALVE: (yards + 1) // 2, Move.DOUBLE: 2 * yards}.get(move, yards)
    return max(min(wanted, scene.battle.opening), CLOSEST_RANGE)


def _set_range(fight: Fight, move: Move) -> None:
    fight.update_battle(range=range_after(fight, move))
    fight.say(f"The range is {fight.battle.range} yards.")


def _withdraw(fight: Fight, side: Side) -> None:
    leaving = [each for each in fight.side(side) if not each.ship.stranded]
    if not fight.now.gambit and not _slips_away(fight, side, leaving):
        fight.say(f"{fight.lead(side).name} cannot shake off the pursuit.")
        return
    for vessel in leaving:
        vessel.update_status(out=Out.WITHDRAWN)
    verb = "withdraws" if len(leaving) == 1 else "withdraw"
    fight.say(f"{listing(each.name for each in leaving)} {verb}.")


def _slips_away(fight: Fight, side: Side, leaving: list[Vessel]) -> bool:
    slowest = min(each.ship.speed_class for each in leaving)
    faster = all(slowest > foe.ship.speed_class for foe in fight.side(side.other))
    pcs = [pc for each in leaving for pc in fight.aboard(each)]
    roller, secret = fight.dice_of(side), not pcs and leaving[0].secret
    return group_passes(
        luck_check(roller, f"{who.name}'s Luck to withdraw", who, advantage=faster, secret=secret)
        for who in pcs or [CAPTAIN]
    )
