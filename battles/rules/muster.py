"""Ships coming into a battle and leaving it, and the GM's orders to one of them."""

from collections.abc import Sequence
from enum import StrEnum
from uuid import UUID

from msgspec.structs import replace

from battles.rules import ending, losses
from battles.rules.battle import MAX_SHIPS, Battle, Out, Phase, Side, Status, Tally, Temper
from battles.rules.fight import Fight, Scene, Vessel
from battles.rules.figures import Figures
from engine.core.state import Refusal
from shipyard.rules.crew import Crew
from shipyard.rules.ship import Ship, Sight

_LONGEST_NAME = 120


class Signal(StrEnum):
    """What the GM can have one ship do, at any moment. Each value completes `Name …`."""

    REVEAL = "comes into sight"
    SHOW = "shows her figures"
    VEIL = "keeps her figures secret"
    LEAD = "takes the lead"
    HOLD = "holds her fire"
    FIRE = "opens fire again"
    STRIKE = "strikes her colours"
    FLEE = "flees"
    RETURN = "returns to the fight"
    REMOVE = "is removed from the battle"


def title(ours: Sequence[Ship], theirs: Sequence[Ship]) -> str:
    def named(ships: Sequence[Ship]) -> str:
        return ships[0].name + (f" and {len(ships) - 1} more" if len(ships) > 1 else "")

    return f"{named(ours)} against {named(theirs)}"[:_LONGEST_NAME]


def enlist(scene: Scene, ship: Ship, side: Side, *, hidden: bool = False) -> None:
    """Bring a ship in. Unless she is to lie hidden, players now see her."""
    if len(scene.vessels) >= MAX_SHIPS:
        raise Refusal(f"A battle holds {MAX_SHIPS} ships at most.")
    if any(each.id == ship.id for each in scene.vessels):
        raise Refusal(f"{ship.name} cannot be in the battle twice.")
    if ship.party and side is Side.ENEMY:
        raise Refusal(f"{ship.name} is the party's, and cannot fight for the enemy.")
    if hidden and ship.seen:
        raise Refusal(f"Players have seen {ship.name} already, so she cannot lie hidden.", "hidden")
    if not (hidden or ship.seen):
        ship = replace(ship, sight=Sight.SEEN)
    status = Status(ship.id, side, Tally.of(ship), rerolls=max(ship.fit.bonus["reroll"], 0))
    if figures := scene.battle.figures:
        status = replace(status, temper=temper_of(figures, ship))
    line_up(scene, [*scene.vessels, Vessel(replace(ship, battle=scene.battle.id), status)])


def temper_of(figures: Figures, ship: Ship) -> Temper:
    hull = ship.fit.hull
    percent = 100 * float(ship.fit.ge) / (hull.max_guns or 1)
    if hull.is_fort or percent >= figures.warship_percent:
        return Temper.WARSHIP
    return Temper.TRADER if percent <= figures.trader_percent else Temper.RAIDER


def drawn_up(battle: Battle, ours: Sequence[Ship], theirs: Sequence[Ship]) -> Scene:
    """A new battle's ships in their places. In a chase, one that is hidden stays so for now."""
    scene = Scene(battle, (), (), track_stores=False)
    for side, ships in ((Side.PARTY, ours), (Side.ENEMY, theirs)):
        for ship in ships:
            enlist(
                scene, ship, side, hidden=battle.chasing and side is Side.ENEMY and not ship.seen
            )
    return scene


def line_up(scene: Scene, vessels: list[Vessel]) -> None:
    """Gun by gun, the range opens at the longest gun in sight."""
    scene.line_up(vessels)
    battle = scene.battle
    opening = max([battle.opening, *(each.longest for each in scene.present)])
    unmoved = battle.turn == 1 and battle.phase <= Phase.ACTIONS
    scene.update_battle(opening=opening, range=opening if unmoved else battle.range)


def look_again(scene: Scene) -> None:
    """Line the same ships up afresh, after a change in what players can see of them."""
    line_up(scene, [Vessel(each.ship, each.status) for each in scene.vessels])


def signals(scene: Scene, vessel: Vessel) -> list[Signal]:
    """The orders that make sense for this ship now."""
    ship, status = vessel.ship, vessel.status
    if not ship.seen:
        return [Signal.REVEAL, Signal.REMOVE]
    found = [] if ship.party else [Signal.VEIL if ship.known else Signal.SHOW]
    if status.out:
        found += [Signal.RETURN] if ship.hits else []
    elif scene.battle.fighting:
        if scene.lead(vessel.side) is not vessel and not status.sinks_on:
            found.append(Signal.LEAD)
        found += [Signal.FIRE if status.holds_fire else Signal.HOLD, Signal.STRIKE]
        found += [] if ship.fit.hull.is_fort else [Signal.FLEE]
    return found if status.out is Out.SUNK else [*found, Signal.REMOVE]


def obey(fight: Fight, vessel: Vessel, signal: Signal) -> None:
    if signal not in signals(fight, vessel):
        raise Refusal(f"{vessel.name} cannot be given that order now.")
    secret = signal is not Signal.REVEAL and not vessel.ship.seen
    fight.roller.say(f"{vessel.name} {signal}.", secret=secret)
    others = [each for each in fight.vessels if each is not vessel]
    match signal:
        case Signal.REVEAL | Signal.SHOW | Signal.VEIL:
            vessel.update_ship(sight=Sight.KNOWN if signal is Signal.SHOW else Sight.SEEN)
            look_again(fight)
        case Signal.LEAD:
            fight.line_up([vessel, *others])
        case Signal.HOLD | Signal.FIRE:
            vessel.update_status(holds_fire=signal is Signal.HOLD)
        case Signal.STRIKE | Signal.FLEE:
            vessel.update_status(out=Out.STRUCK if signal is Signal.STRIKE else Out.WITHDRAWN)
        case Signal.RETURN:
            vessel.update_status(out=None, running=False, sinks_on=0)
        case Signal.REMOVE:
            vessel.ship = stood_down(vessel, holds_water=True)
            fight.line_up(others)
            fight.update_battle(terms={})
    if signal in (Signal.REVEAL, Signal.RETURN):
        resume(fight)
    ending.decide(fight)


def resume(fight: Fight) -> None:
    """A ship that comes in before the aftermath is confirmed starts the fight again."""
    if fight.battle.phase is Phase.AFTERMATH and fight.contested:
        turn = fight.battle.turn + 1
        fight.update_battle(
            phase=Phase.ACTIONS, turn=turn, holder=None, verdict="", terms={}, quiet=0
        )
        for vessel in fight.vessels:
            vessel.status = vessel.status.next_turn()
        if chase := fight.battle.chase:
            fight.update_battle(chase=replace(chase, joined=True))
        fight.say("The fight is on again.")


def stood_down(vessel: Vessel, holds_water: bool) -> Ship:
    """The ship out of battle. Her hurt and broken recover; her swimmers, if she holds the water."""
    ship = vessel.ship
    crew = ship.aboard + losses.people(vessel, losses.OVERBOARD) if holds_water else ship.aboard
    none = Crew()
    return replace(ship, crew=crew, broken=none, overboard=none, incapacitated=none, battle=None)


def find(scene: Scene, ship_id: UUID | None) -> Vessel:
    """One refusal for a ship that is out, hidden or not there at all."""
    if vessel := scene.still_in(ship_id):
        return vessel
    raise Refusal("That ship is not in the fight.")
