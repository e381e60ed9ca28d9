"""A chase's choices, as a viewer may see them and act on them."""

from typing import NamedTuple

from msgspec.structs import replace

from battles.display import chances
from battles.rules.battle import Side
from battles.rules.chase import captain, colours, haven, rounds, speeds
from battles.rules.chase.orders import adrift
from battles.rules.chase.sides import aboard, chase_of, company, runner
from battles.rules.chase.speeds import Polar
from battles.rules.chase.state import Colours, Glimpse, Intent, Jettison, Orders
from battles.rules.fight import Scene
from campaigns.rules.characters import CREW, trait_name
from campaigns.rules.checks import chance_of
from campaigns.rules.traits import trait_chance
from campaigns.viewer import Viewer
from engine.core.state import State
from engine.core.words import count, listing, number
from engine.figures import percent
from world.rules.geometry import compass
from world.rules.wind import Wind, point_of_sail

# The compass as it is laid out, row by row, round the wind in its middle.
_ROSE = (315, 0, 45, 270, None, 90, 225, 180, 135)


class Point(NamedTuple):
    """One heading to run on. With no `speeds`, her rig cannot sail it."""

    heading: int
    name: str
    speeds: str
    leaves: str
    best: bool


class Helm(State, frozen=True, kw_only=True):
    """One side's choices. `orders` are those that she will sail by, whether `given` or not."""

    side: Side
    name: str
    orders: Orders
    given: bool
    told: str
    may_act: bool
    by: str = ""
    closing: str = ""
    haven: tuple[str, str, str] | None = None
    rose: list[Point | None] = []
    boating: str = ""
    crowding: tuple[str, str] = ("", "")
    jettisons: list[tuple[Jettison, str, float]] = []
    ruse: tuple[str, str, str] | None = None
    convoy: bool = False
    marks: list[tuple[int, str, bool]] = []
    summons: str = ""


class ChasePanel(State, frozen=True, kw_only=True):
    """`theirs` is for the GM. `known` is all that has been made out of her."""

    round: int
    rounds: int
    within_hail: bool
    bearing: int
    miles: float
    wind: Wind
    known: list[tuple[str, str]]
    ours: Helm
    theirs: Helm | None
    summoner: Side | None


def panel(viewer: Viewer, scene: Scene) -> ChasePanel:
    chase = chase_of(scene)
    return ChasePanel(
        round=chase.round,
        rounds=chase.rounds,
        within_hail=chase.within_hail,
        bearing=chase.bearing,
        miles=chase.miles,
        wind=chase.wind,
        known=_known(scene),
        ours=_helm(viewer, scene, Side.PARTY),
        theirs=_helm(viewer, scene, Side.ENEMY) if viewer.is_gm else None,
        summoner=rounds.summoner(scene),
    )


def _known(scene: Scene) -> list[tuple[str, str]]:
    chase, figures, it = chase_of(scene), scene.figures, runner(scene, Side.ENEMY)
    stages = (
        (Glimpse.SIZE, "her size", figures.size_miles),
        (Glimpse.COLOURS, "her colours", figures.colours_miles),
        (Glimpse.GUNS, "her guns", figures.guns_miles),
    )
    to_come = [f"{what} at {count(far, 'mile')}" for at, what, far in stages if at > chase.glimpse]
    found = {
        "She is": colours.report(scene, chase.glimpse),
        "She flies": colours.flown(scene) if chase.glimpse >= Glimpse.COLOURS else "",
        "Last round": _in_words(it.last) if it.last and not chase.within_hail else "",
        "To be seen": listing(to_come),
    }
    return [(label, words) for label, words in found.items() if words]


def _in_words(orders: Orders) -> str:
    doing = {Intent.CLOSE: "closing", Intent.HOLD: "holding her course", Intent.FLEE: "running"}
    heading = "" if orders.heading is None else f" {compass(orders.heading)}"
    heading += " for shelter" * orders.haven
    extras = ["crowding sail"] * orders.crowd + ["parting company"] * orders.scatter
    return listing([doing[orders.intent] + heading, *extras])


def _helm(viewer: Viewer, scene: Scene, side: Side) -> Helm:
    ships, it, hailing = company(scene, side), runner(scene, side), chase_of(scene).within_hail
    may_act = viewer.commands(aboard(scene, side))
    orders = Orders(Intent.HOLD) if hailing else captain.orders(scene, side)
    lightening = side is Side.ENEMY and not hailing and captain.jettison(scene)
    helm = Helm(
        side=side,
        name=listing(each.name for each in ships),
        orders=orders,
        given=it.orders is not None,
        told=f"throwing {lightening} over, and running" if lightening else _in_words(orders),
        may_act=may_act,
        by=it.by if it.orders else "",
    )
    if not may_act or (not scene.contested if hailing else adrift(scene, side)):
        return helm
    if hailing:
        leads = scene.lead(side), scene.lead(side.other)
        return replace(helm, summons=chances.of_summons(viewer, scene, *leads))
    vessel, crowd = speeds.slowest(scene, side), scene.figures.crowd_mph
    if orders.scatter and orders.intent is Intent.CLOSE:
        vessel = speeds.fastest(scene, side)
    ours = speeds.sailer(scene, vessel, more=crowd * orders.crowd)
    theirs = speeds.sailer(scene, speeds.slowest(scene, side.other))
    who = rounds.master(scene, vessel)
    handled = trait_chance(who, who.boating, rounds.seamanship(scene, vessel))
    weighed = viewer.is_gm or all(each.ship.known for each in ships)
    gains = speeds.gains(scene, side) if weighed and orders.intent is Intent.FLEE else {}
    others, glimpse = company(scene, side.other), chase_of(scene).glimpse
    marks = [
        (at, it.name if viewer.is_gm else colours.looks(it, glimpse), it.id == orders.mark)
        for at, it in enumerate(others if orders.intent is Intent.CLOSE and others[1:] else ())
    ]
    return replace(
        helm,
        closing=_closing(scene, ours, theirs),
        haven=_haven(scene, ours, theirs) if side is Side.PARTY else None,
        rose=_rose(scene, ours, theirs),
        boating=f"{who.name}'s Boating, {trait_name(who.boating)}: {percent(handled)}",
        crowding=(
            f"+{number(speeds.today(scene, crowd))} mph.",
            f"{percent(1 - handled)} to lose a mast",
        ),
        jettisons=[
            (what, speeds.jettisoned([it.ship for it in ships], what), speeds.today(scene, mph))
            for what, mph in gains.items()
        ],
        ruse=_ruse(scene, side),
        convoy=len(ships) > 1,
        marks=marks,
    )


def _closing(scene: Scene, ours: Polar, theirs: Polar) -> str:
    worst = max(speeds.courses(scene, theirs, ours), key=lambda it: it.miles)
    both = f"{number(worst.pursuing, 1)} mph to her {number(worst.fleeing, 1)}"
    return (
        f"If she runs {compass(worst.heading)}: {both}, which leaves {_leaves(scene, worst.miles)}."
    )


def _haven(scene: Scene, ours: Polar, theirs: Polar) -> tuple[str, str, str] | None:
    """Its button, where it lies, and whether she would get there first."""
    chase = chase_of(scene)
    if not chase.haven or (heading := haven.best_heading(chase, ours)) is None:
        return None
    (bearing, miles), hours = haven.course_to(chase), haven.hours_to(chase, ours, heading)
    course, fort = speeds.course(scene, ours, theirs, heading), chase.haven.fort
    where = f"{count(round(miles), 'mile')} {compass(bearing)}"
    if hours <= course.hours:
        outlook = "Likely to get in this round"
    elif course.miles:
        left = _leaves(scene, course.miles)
        outlook = f"{count(round(hours, 1), 'hour')} off. This round leaves {left}"
    else:
        outlook = "Likely to be caught first"
    does = f"{where}, under the guns of {fort}." if fort else f"{where}."
    return f"Run for {chase.haven.name}", does, outlook


def _leaves(scene: Scene, miles: float) -> str:
    if miles >= scene.figures.lost_miles:
        return "her out of sight"
    return count(miles, "mile") if miles else "her in hail"


def _rose(scene: Scene, ours: Polar, theirs: Polar) -> list[Point | None]:
    open_to = {it.heading: it for it in speeds.courses(scene, ours, theirs)}
    best, source = max(it.miles for it in open_to.values()), chase_of(scene).wind.source

    def point(heading: int) -> Point:
        if not (it := open_to.get(heading)):
            return Point(heading, compass(heading), "", point_of_sail(heading, source), False)
        both = f"{number(it.fleeing, 1)} : {number(it.pursuing, 1)}"
        return Point(
            heading,
            compass(heading),
            both,
            _leaves(scene, it.miles).removeprefix("her "),
            0 < it.miles == best,
        )

    return [None if heading is None else point(heading) for heading in _ROSE]


def _ruse(scene: Scene, side: Side) -> tuple[str, str, str] | None:
    """Its button, what it does, and its chance or what forbids it."""
    if colours.no_change(scene, side):
        return None
    if side is Side.ENEMY:
        false = runner(scene, side).colours is Colours.FALSE
        name = "Show her true colours" if false else "Hoist false colours"
        return name, "A lookout may see through them.", ""
    fooled = percent(1 - chance_of(CREW.perception))
    ensign = runner(scene, side).false
    whose = f"Those of {ensign.called}. " if ensign else ""
    does = f"{whose}Fooled, she waits unless you run. If not, she is slower to strike."
    return "Hoist false colours", does, f"{fooled} to fool her, each round"
