"""Hits, casualties, morale and surrender (B2, B16, D6)."""

from collections.abc import Sequence

from battles.rules.battle import Out
from battles.rules.fight import Fight, Scene, Vessel
from battles.rules.news import OUT_OF_ACTION
from campaigns.rules.checks import morale_check
from engine.core.lines import Modifier
from engine.core.words import count
from shipyard.rules.crew import Crew
from shipyard.rules.news import CASUALTIES, DAMAGE, SHIP_LOST

DEAD, BROKEN, OVERBOARD, INCAPACITATED, FIT = "dead", "broken", "overboard", "incapacitated", "crew"

_SEEN = {
    DEAD: "Men fall on {}'s deck.",
    BROKEN: "Some of {}'s hands desert their posts.",
    OVERBOARD: "Men go over {}'s side.",
}


def hole(fight: Fight, vessel: Vessel, hits: int) -> None:
    """Take Hits. The last one starts the sinking clock."""
    if hits <= 0 or not vessel.ship.hits:
        return
    ship = vessel.ship = vessel.ship.damaged(hits)
    _bleed(fight, vessel)
    if fight.roller.recording:
        fight.tell(
            vessel,
            f"{ship.name} takes {count(hits, 'Hit')}: {ship.hits} of {ship.fit.hits} left.",
            f"{ship.name} is hit, and looks {ship.condition}.",
            DAMAGE,
        )
    if not ship.hits:
        start_sinking(fight, vessel)


def start_sinking(fight: Fight, vessel: Vessel) -> None:
    """A fort is silenced instead (B21). By weight of metal there is no clock to roll."""
    if vessel.ship.fit.hull.is_fort:
        vessel.update_status(out=vessel.status.out or Out.SILENCED)
        fight.say(f"{vessel.name} is silenced.", OUT_OF_ACTION, vessel)
        return
    if fight.by_weight:
        vessel.update_status(sinks_on=fight.battle.turn)
        fight.say(f"{vessel.name} is sinking.", SHIP_LOST, vessel)
        return
    turns = max(fight.roll(vessel, "turns until she sinks", "1d4"), 0)
    vessel.update_status(sinks_on=fight.battle.turn + turns)
    fight.tell(
        vessel,
        f"{vessel.name} is sinking, and goes down at the end of turn {vessel.status.sinks_on}.",
        f"{vessel.name} is sinking.",
        SHIP_LOST,
    )


def mend(fight: Fight, vessel: Vessel, points: int) -> None:
    """Improve her Save or, gun by gun, restore one Hit lost in this battle."""
    ship = vessel.ship
    if not can_mend(fight.battle.gun_by_gun, vessel):
        fight.tell(vessel, f"{ship.name} has nothing that can be mended.")
    elif fight.battle.gun_by_gun:
        vessel.ship = ship.damaged(-1)
        fight.tell(vessel, f"{ship.name} gets a Hit back: {vessel.ship.hits} of {ship.fit.hits}.")
    else:
        vessel.update_ship(save_lost=max(ship.save - ship.fit.save - points, 0))
        vessel.update_status(worn=max(vessel.status.worn - points, 0))
        fight.tell(vessel, f"{ship.name}'s Save is back to {vessel.ship.save}+.")


def can_mend(gun_by_gun: bool, vessel: Vessel) -> bool:
    ship = vessel.ship
    return 0 < ship.hits < vessel.status.before.hits if gun_by_gun else ship.save > ship.fit.save


def people(vessel: Vessel, state: str) -> Crew:
    found: Crew = vessel.status.dead if state == DEAD else getattr(vessel.ship, state)
    return found


def shift(vessel: Vessel, wanted: int, source: str, state: str) -> int:
    """Move hands from one state to another, and return how many there were to move."""
    had = people(vessel, source)
    moved = had.share(wanted)
    for name, crew in ((source, had - moved), (state, people(vessel, state) + moved)):
        if name == DEAD:
            vessel.update_status(dead=crew)
        else:
            vessel.update_ship(**{name: crew})
    return moved.hands


def lose(fight: Fight, vessel: Vessel, wanted: int, state: str, *, may_strike: bool = True) -> None:
    """Lose fit crew. A ship that this leaves below her minimum surrenders."""
    lost = shift(vessel, wanted, FIT, state) if wanted > 0 else 0
    if not lost:
        return
    _bleed(fight, vessel)
    if fight.roller.recording:
        fight.tell(
            vessel,
            f"{vessel.name}: {lost} {state}, {vessel.ship.crew.hands} still fit.",
            _SEEN[state].format(vessel.name),
            CASUALTIES,
        )
    if may_strike and strength(fight, vessel) < vessel.ship.fit.min_crew:
        strike(fight, vessel, "has too few hands left to work her, and strikes")


def strength(fight: Fight, vessel: Vessel) -> int:
    """Fit hands and PCs. Passengers do not count."""
    return vessel.ship.crew.hands + (len(fight.aboard(vessel)) if fight.pcs else 0)


def strike(fight: Fight, vessel: Vessel, how: str = "strikes her colours") -> None:
    if not vessel.status.out:
        vessel.update_status(out=Out.STRUCK)
        fight.say(f"{vessel.name} {how}.", OUT_OF_ACTION, vessel)


def spirit(scene: Scene, vessel: Vessel) -> list[Modifier]:
    """What counts in every one of her morale checks."""
    return [("crew's spirit", vessel.ship.fit.bonus["morale"]), scene.spirit(vessel)]


def morale_holds(
    fight: Fight, vessel: Vessel, what: str = "morale", modifiers: Sequence[Modifier] = ()
) -> bool:
    return morale_check(
        fight.dice_of(vessel.side),
        f"{vessel.name}: {what}",
        [*modifiers, *spirit(fight, vessel)],
        captain_in_sight=vessel.status.captain_in_sight,
        secret=vessel.secret,
    ).success


def _bleed(fight: Fight, vessel: Vessel) -> None:
    if vessel.status.defiant:
        vessel.update_status(defiant=False)
    if not fight.now.blood:
        fight.update_turn(blood=True)
