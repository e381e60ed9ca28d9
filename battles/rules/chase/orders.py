"""What a side may be told to do in a chase, and throwing things overboard (K2)."""

from msgspec.structs import replace

from battles.rules.battle import Phase, Side
from battles.rules.chase import captain, haven, speeds
from battles.rules.chase.sides import chase_of, company, runner, update_runner
from battles.rules.chase.state import Intent, Jettison, Orders
from battles.rules.fight import Fight, Scene
from battles.rules.news import JETTISON
from engine.core.state import Refusal
from engine.core.words import number


def under_way(scene: Scene) -> None:
    scene.expect(Phase.CHASE)
    if chase_of(scene).within_hail:
        raise Refusal("The ships are within hail, and the running is over.")


def adrift(scene: Scene, side: Side) -> bool:
    return all(each.ship.stranded for each in company(scene, side))


def give(scene: Scene, side: Side, orders: Orders) -> None:
    under_way(scene)
    fleeing = orders.intent is Intent.FLEE
    if adrift(scene, side) and orders.intent is not Intent.HOLD:
        raise Refusal(f"{company(scene, side)[0].name} cannot move, so she can only wait.")
    if fleeing and orders.heading is not None:
        speeds.check_heading(
            scene, speeds.sailer(scene, speeds.slowest(scene, side)), orders.heading
        )
    if orders.haven:
        ours = speeds.sailer(scene, speeds.slowest(scene, side))
        if side is Side.ENEMY or haven.best_heading(chase_of(scene), ours) is None:
            raise Refusal("There is no place near that she can make for.")
    if orders.scatter and len(company(scene, side)) < 2:
        raise Refusal("A ship that sails alone has no company to part from.")
    if orders.intent is Intent.HOLD:
        orders = Orders(Intent.HOLD)
    update_runner(scene, side, orders=orders if fleeing else replace(orders, heading=None))


def jettison(fight: Fight, side: Side, what: Jettison) -> None:
    """Every ship of the side does the same."""
    under_way(fight)
    if runner(fight, side).lightened:
        raise Refusal("A ship can be lightened only once in a chase.")
    if captain.intent(fight, side) is not Intent.FLEE:
        raise Refusal("Only a ship that is running throws things overboard. Pick a heading first.")
    if not (mph := speeds.gains(fight, side).get(what)):
        raise Refusal(f"She would gain nothing by throwing {what} overboard.")
    update_runner(fight, side, lightened=True)
    for vessel in company(fight, side):
        before, vessel.ship = vessel.ship, speeds.without(vessel.ship, what)
        if vessel.ship != before:
            told = f"{vessel.name} throws {speeds.jettisoned([before], what)} overboard."
            fight.roller.say(told, JETTISON, secret=side is Side.ENEMY or vessel.secret)
    if side is Side.ENEMY:
        # From another deck, nobody can weigh what goes over.
        fight.say("The stranger is throwing things overboard.", JETTISON)
    fight.roller.say(
        f"That gains {number(speeds.today(fight, mph))} mph.", secret=side is Side.ENEMY
    )
