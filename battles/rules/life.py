"""What life aboard brings to a battle, and takes from one (C1, C2)."""

from collections.abc import Iterable

from msgspec.structs import replace

from battles.rules.battle import Edge, Side
from battles.rules.fight import Fight, Scene, Vessel
from campaigns.rules.characters import Character, SeaDuty
from campaigns.rules.sea_duties import DUTY, duty_check, on_duty, spared
from engine.core.roller import Roller
from shipyard.rules import mood
from shipyard.rules.ship import Ship
from world.rules.goods import Rates

SIGHTED_FIRST = 2


def beat_to_quarters(scene: Scene, characters: Iterable[Character], roller: Roller) -> None:
    """Duties that were done at sea tell now: the best lookout's, and each ship's drill."""
    at_sea, aboard = [v for v in scene.side(Side.PARTY) if v.ship.voyage], list(characters)
    lookouts = [who for v in at_sea for who in on_duty(SeaDuty.LOOKOUT, v.ship.id, aboard)]
    if lookouts and duty_check(lookouts[0], roller).success:
        told = f"{lookouts[0].name} saw her first: +{SIGHTED_FIRST} to the first Positioning test."
        roller.say(told, DUTY, lookouts[0])
        edge = Edge(Side.PARTY, "sighted first", SIGHTED_FIRST)
        scene.update_battle(edges=(*scene.battle.edges, edge))
    for vessel in at_sea:
        for who in on_duty(SeaDuty.DRILL, vessel.ship.id, aboard)[:1]:
            if vessel.ship.fit.batteries and duty_check(who, roller).success:
                roller.say(f"The drill tells: +1 to {vessel.name}'s attacks on turn 1.", DUTY, who)
                vessel.update_status(drilled=True)


def after_the_fight(fight: Fight, vessel: Vessel, ship: Ship, prize: bool, rates: Rates) -> Ship:
    """Her surgeon saves some of the dead. The rest are mourned, and a prize is cheered."""
    dead, roller = vessel.status.dead, fight.dice_of(vessel.side)
    saved = dead.share(spared(ship.id, dead.hands, map(fight.latest, fight.pcs), roller))
    ship = replace(ship, crew=ship.crew + saved)
    # The step up comes first, or a crew at the bottom would gain by a bloody prize.
    ship = mood.cheered(ship, "a prize", roller) if prize else ship
    return mood.bereaved(ship, (dead - saved).hands, rates, roller)
