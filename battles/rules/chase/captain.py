"""How the app sails a side in a chase, when nobody has given it orders."""

from msgspec.structs import replace

from battles.rules import nerve
from battles.rules.battle import Side, Temper
from battles.rules.chase import haven, speeds
from battles.rules.chase.sides import chase_of, company, runner
from battles.rules.chase.speeds import Course
from battles.rules.chase.state import Colours, Intent, Jettison, Orders
from battles.rules.fight import Scene

# A fighting ship runs from so many times her own weight of metal.
_OUTMATCHED = 2


def intent(scene: Scene, side: Side) -> Intent:
    """The party keeps to what it last did. The stranger goes by what she is, and what she sees."""
    it = runner(scene, side)
    if it.orders:
        return it.orders.intent
    if side is Side.PARTY:
        return it.last.intent if it.last else Intent.HOLD
    ships = company(scene, side)
    fooled = runner(scene, side.other).colours is Colours.FALSE
    if any(each.ship.stranded for each in ships) or (fooled and not _runs(scene, side.other)):
        return Intent.HOLD
    if all(each.status.temper is Temper.TRADER for each in ships):
        return Intent.FLEE
    ours, theirs = (nerve.force(scene, company(scene, each))[0] for each in (side, side.other))
    return Intent.FLEE if theirs >= _OUTMATCHED * ours else Intent.CLOSE


def _runs(scene: Scene, side: Side) -> bool:
    """A friend would not run."""
    return intent(scene, side) is Intent.FLEE


def orders(scene: Scene, side: Side) -> Orders:
    """Those given, with a heading found if none was; or else the app's own."""
    given, wanted = runner(scene, side).orders, intent(scene, side)
    if (standing := given or runner(scene, side).last) and standing.haven:
        ours = speeds.sailer(scene, speeds.slowest(scene, side))
        if (heading := haven.best_heading(chase_of(scene), ours)) is not None:
            return replace(standing, heading=heading)
    if given and (given.heading is not None or wanted is not Intent.FLEE):
        return given
    if wanted is Intent.HOLD:
        return Orders(wanted)
    risks = scene.plays_both or (side is Side.ENEMY and not given)
    # The party's canvas stays as it was set.
    kept = bool(not risks and (last := runner(scene, side).last) and last.crowd)
    if wanted is Intent.CLOSE:
        chasing = risks and intent(scene, side.other) is Intent.FLEE
        return Orders(wanted, crowd=kept or (chasing and _worth_a_mast(scene, side.other, side)))
    ships = company(scene, side)
    traders = len(ships) > 1 and all(each.status.temper is Temper.TRADER for each in ships)
    crowd = given.crowd if given else kept or (risks and _worth_a_mast(scene, side, side))
    scatter = given.scatter if given else risks and traders and _lead(scene, side) <= 0
    more = scene.figures.crowd_mph * crowd
    return Orders(wanted, _best(scene, side, side, more)[1].heading, crowd, scatter)


def jettison(scene: Scene) -> Jettison | None:
    """Half her cargo, if that might save the stranger. She keeps the rest, to be worth taking."""
    it, side = runner(scene, Side.ENEMY), Side.ENEMY
    pursued = intent(scene, side) is Intent.FLEE and intent(scene, Side.PARTY) is Intent.CLOSE
    if pursued and not (it.orders or it.lightened) and _lead(scene, side) <= 0:
        mph = speeds.gains(scene, side).get(Jettison.HALF)
        return Jettison.HALF if mph and _lead(scene, side, mph) > 0 else None
    return None


def _best(scene: Scene, fleeing: Side, side: Side, more: float = 0) -> tuple[float, Course]:
    """The heading that leaves the most miles at nightfall, and those miles.

    That `side` has so many `more` mph, and expects the other to crowd sail if it did last round.
    """
    chase, last = chase_of(scene), runner(scene, side.other).last
    hours = (chase.rounds - chase.round) * scene.figures.round_hours
    gained = {side: more, side.other: scene.figures.crowd_mph if last and last.crowd else 0}

    def at_nightfall(it: Course) -> float:
        return it.miles + (it.fleeing - it.pursuing) * hours * (it.miles > 0)

    quarry, pursuer = (
        speeds.sailer(scene, speeds.slowest(scene, each), more=gained[each])
        for each in (fleeing, fleeing.other)
    )
    best = max(speeds.courses(scene, quarry, pursuer), key=at_nightfall)
    return at_nightfall(best), best


def _lead(scene: Scene, side: Side, more: float = 0) -> float:
    return _best(scene, side, side, more)[0]


def _worth_a_mast(scene: Scene, fleeing: Side, side: Side) -> bool:
    """Whether crowding sail would turn the chase."""
    if (_best(scene, fleeing, side)[0] > 0) == (side is fleeing):
        return False
    return (_best(scene, fleeing, side, scene.figures.crowd_mph)[0] > 0) == (side is fleeing)
