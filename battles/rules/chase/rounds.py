"""A round of the chase, and the three ways in which it ends (K1-K4)."""

from msgspec.structs import replace

from battles.rules import ending, muster, nerve
from battles.rules.battle import Edge, Out, Phase, Side, Tally
from battles.rules.chase import captain, colours, haven, orders, speeds
from battles.rules.chase.colours import called
from battles.rules.chase.sides import chase_of, company, runner, update_chase, update_runner
from battles.rules.chase.speeds import Course, Polar, bearing_from
from battles.rules.chase.state import HEADINGS, Colours, Glimpse, Haven, Intent, Orders
from battles.rules.fight import Fight, Scene, Vessel
from battles.rules.life import beat_to_quarters
from battles.rules.news import CHASE, ENGAGEMENT, MAST, PARTING, RUSE
from campaigns.rules.characters import Character
from campaigns.rules.traits import TraitRoll, trait_chance, trait_roll
from engine.core.lines import Modifier
from engine.core.roller import Roller
from engine.core.state import Refusal
from engine.core.words import count, listing, number
from shipyard.rules.ship import Sight
from voyages.rules.posts import privations
from voyages.rules.speed import FAILURE
from world.rules.geometry import angle_between, compass

FIRST_SIGHT = "1d4+7"
# A round is one roll a side, so the help that V3 rolls for is taken as given.
CREWS_HELP = 1


def first_sight(roller: Roller, bearing: float | None) -> tuple[int, int]:
    """Her bearing, to the nearest of eight, and her distance."""
    if bearing is None:
        bearing = 45 * (roller.roll("Her bearing (1 north, 2 northeast…)", "1d8") - 1)
    return HEADINGS[round(bearing / 45) % 8], max(roller.roll("Miles off", FIRST_SIGHT), 1)


def sail_ho(fight: Fight) -> None:
    chase = chase_of(fight)
    where = f"Bearing {compass(chase.bearing)}, {count(chase.miles, 'mile')} off"
    fight.say(f"Sail ho! {where}: {colours.report(fight, chase.glimpse)}.", ENGAGEMENT)
    ours = fight.lead(Side.PARTY).name
    fight.roller.retell(f"{ours} sights a sail, {count(chase.miles, 'mile')} off.")
    colours.make_out(fight)


def master(scene: Scene, vessel: Vessel) -> Character:
    """The best sailor aboard, who is her own master unless a PC is as good."""
    sailors = [*scene.able(vessel), vessel.ship.skipper]
    if len(sailors) == 1:
        return sailors[0]
    return max(sailors, key=lambda who: (trait_chance(who, who.boating, ()), who.boating))


def seamanship(scene: Scene, vessel: Vessel) -> list[Modifier]:
    ship = vessel.ship
    return [
        ("Handling", ship.fit.handling),
        ("fittings", ship.fit.bonus["boating"]),
        ("crew", CREWS_HELP if ship.crew.hands else 0),
        *privations(ship, len(scene.aboard(vessel)), ship.half_rations, scene.track_stores),
    ]


def _boating(fight: Fight, vessel: Vessel, doing: str, *more: Modifier) -> TraitRoll:
    who, side = master(fight, vessel), vessel.side
    prompt = (
        f"{vessel.name if side is Side.PARTY else 'The stranger'}: {who.name} {doing} (Boating)"
    )
    modifiers, secret = [*seamanship(fight, vessel), *more], side is Side.ENEMY or vessel.secret
    return trait_roll(fight.dice_of(side), prompt, who, who.boating, modifiers, secret=secret)


def run(fight: Fight) -> None:
    orders.under_way(fight)
    colours.try_the_ruse(fight)
    if what := captain.jettison(fight):
        orders.jettison(fight, Side.ENEMY, what)
    given = {side: captain.orders(fight, side) for side in Side}
    for side, it in given.items():
        update_runner(fight, side, orders=None, last=it)
    closing = [side for side in Side if given[side].intent is Intent.CLOSE]
    if not closing:
        part(fight, "Neither ship comes any nearer, and they part.")
        return
    for side in Side:
        if given[side].scatter:
            _scatter(fight, side, given)
    if given[closing[0].other].intent is Intent.FLEE:
        _pursue(fight, closing[0], given)
    else:
        _approach(fight, closing, given)
    colours.make_out(fight)
    chase = chase_of(fight)
    if chase.haven and chase.haven.reached:
        _in_the_roads(fight, chase.haven)
    elif chase.within_hail:
        hail(fight)
    elif chase.miles >= fight.figures.lost_miles:
        _escape(fight, closing[0].other, "drops below the horizon")
    elif not any(speeds.pace(fight, speeds.slowest(fight, side)) for side in closing):
        part(fight, f"{called(fight, closing[0])} can make no way, and loses her in the night.")
    elif chase.round >= chase.rounds:
        _nightfall(fight, closing[0], given)
    else:
        update_chase(fight, round=chase.round + 1)


def _scatter(fight: Fight, side: Side, given: dict[Side, Orders]) -> None:
    """Of a side that flees, only the one that is followed stays; of one that closes, the best."""
    ships, name = company(fight, side), called(fight, side)
    if given[side].intent is Intent.FLEE:
        marked = (each for each in ships if each.id == given[side.other].mark)
        kept, how = next(marked, speeds.slowest(fight, side)), "scatters. Only one can be followed"
    else:
        kept = speeds.fastest(fight, side)
        how = "parts, and the fastest goes on alone"
    for vessel in ships:
        if vessel is not kept:
            vessel.update_status(out=Out.WITHDRAWN)
    which = kept.name if side is Side.PARTY else colours.looks(kept, chase_of(fight).glimpse)
    fight.say(f"{name}'s convoy {how}: {which}.", RUSE)


def _sail(fight: Fight, side: Side, crowd: bool) -> Polar:
    vessel, name = speeds.slowest(fight, side), called(fight, side)
    if not (chase_of(fight).wind.strength and vessel.ship.masts):
        return speeds.sailer(fight, vessel)
    if crowd:
        fight.say(f"{name} crowds on sail.", CHASE)
    roll = _boating(fight, vessel, "risks a mast" if crowd else "sails her")
    if crowd and not roll.success:
        vessel.update_ship(masts_lost=vessel.ship.masts_lost + 1)
        fight.say(f"{name} carries away a mast!", MAST)
    elif not roll.success:
        fight.say(f"{name} is badly handled, and loses half her way.", CHASE)
    more = fight.figures.crowd_mph * (crowd and roll.success)
    return speeds.sailer(fight, vessel, roll.raises if roll.success else FAILURE, more)


def _pursue(fight: Fight, side: Side, given: dict[Side, Orders]) -> None:
    heading = given[side.other].heading
    assert heading is not None
    fight.say(f"{called(fight, side.other)} runs {compass(heading)}.", CHASE)
    sailed = {each: _sail(fight, each, given[each].crowd) for each in Side}
    course = speeds.course(fight, sailed[side.other], sailed[side], heading)
    ours = sailed[Side.PARTY].mph[heading]
    update_chase(fight, bearing=heading if side is Side.PARTY else (heading + 180) % 360)
    if given[Side.PARTY].haven and _makes_haven(fight, sailed[Side.PARTY], course):
        return
    both = f"{number(course.fleeing, 1)} mph against {number(course.pursuing, 1)}"
    _made(
        fight,
        course.miles,
        (heading, ours),
        f"{called(fight, side.other)} makes {both}",
        course.hours,
    )


def _makes_haven(fight: Fight, ours: Polar, course: Course) -> bool:
    """Before the round is out, and before she is caught."""
    chase = chase_of(fight)
    if not chase.haven or (hours := haven.hours_to(chase, ours, course.heading)) > course.hours:
        return False
    if chase.haven.astray:
        fight.say(f"There is no sign of {chase.haven.name}. The reckoning is out!", CHASE)
        update_chase(fight, haven=None)
        update_runner(fight, Side.PARTY, last=Orders(Intent.FLEE, course.heading))
        return False
    miles = chase.miles + (course.miles - chase.miles) * hours / (course.hours or 1)
    told = f"{called(fight, Side.PARTY)} makes the roads of {chase.haven.name}"
    _made(fight, max(round(miles, 1), 0.1), (course.heading, course.fleeing), told, hours)
    update_chase(fight, haven=replace(chase.haven, reached=True))
    return True


def _in_the_roads(fight: Fight, place: Haven) -> None:
    """The GM says whether the stranger follows her in."""
    under = f"under the guns of {place.fort}" if place.fort else f"into {place.name}"
    options = {"off": "She sheers off", "in": "She stands in, and battle is joined"}
    asked = f"{called(fight, Side.PARTY)} runs {under}. What does the stranger do?"
    if fight.roller.choose(asked, options, "off", secret=True) == "in":
        fight.say(f"The stranger follows her {under}.", ENGAGEMENT)
        join_battle(fight)
    else:
        part(fight, f"{called(fight, Side.PARTY)} runs {under}, and the stranger sheers off.")


def _approach(fight: Fight, closing: list[Side], given: dict[Side, Orders]) -> None:
    """Nobody runs. They draw no nearer than where colours are seen, so each can think again."""
    chase, figures = chase_of(fight), fight.figures
    mph = {s: _sail(fight, s, given[s].crowd).mph[bearing_from(fight, s)] for s in closing}
    nearest = figures.colours_miles if chase.miles > figures.colours_miles else 0
    miles = max(round(chase.miles - sum(mph.values()) * figures.round_hours, 1), nearest)
    hours = (chase.miles - miles) / sum(mph.values()) if any(mph.values()) else None
    who = "Both ships close" if len(closing) > 1 else f"{called(fight, closing[0])} closes"
    _made(fight, miles, (chase.bearing, mph.get(Side.PARTY, 0)), who, hours)


def _made(
    fight: Fight, miles: float, ours: tuple[int, float], told: str, hours: float | None = None
) -> None:
    """`ours` is the party's heading and speed."""
    chase, hours = chase_of(fight), fight.figures.round_hours if hours is None else hours
    leg = (ours[0], round(ours[1] * hours, 1), round(hours, 2))
    update_chase(fight, miles=miles, legs=(*chase.legs, leg))
    left = f"{count(miles, 'mile')} between them" if miles else "they are within hail"
    fight.say(f"{told}: {left}.", CHASE)


def _nightfall(fight: Fight, side: Side, given: dict[Side, Orders]) -> None:
    """A contest of Boating, which the one who flees wins on a tie."""
    if given[side.other].intent is not Intent.FLEE:
        fight.say("Night falls, and her lanterns lead the way.", CHASE)
        hail(fight)
        return
    fight.say("Night falls.", CHASE)
    lead = ("her lead", int(chase_of(fight).miles // fight.figures.night_miles))
    hunter = _boating(fight, speeds.slowest(fight, side), "hunts through the dark")
    quarry = _boating(fight, speeds.slowest(fight, side.other), "steals away", lead)
    if hunter.total > quarry.total:
        fight.say(f"{called(fight, side)} guesses her course, and comes up in the dark.", CHASE)
        hail(fight)
    else:
        _escape(fight, side.other, "slips away in the dark")


def _escape(fight: Fight, side: Side, how: str) -> None:
    part(fight, f"{called(fight, side)} {how}, and is gone.", side.other)


def part(fight: Fight, verdict: str, holder: Side | None = None) -> None:
    """The chase ends with no battle, so there is no aftermath to settle."""
    fight.expect(Phase.CHASE)
    for vessel in fight.vessels:
        vessel.ship = muster.stood_down(vessel, holds_water=True)
    fight.update_battle(phase=Phase.OVER, verdict=verdict, holder=holder)
    fight.say(verdict, PARTING)
    if fight.roller.recording:
        ours, sail = called(fight, Side.PARTY), colours.report(fight, chase_of(fight).glimpse)
        ran = (last := runner(fight, Side.PARTY).last) and last.intent is Intent.FLEE
        fight.roller.retell(f"{ours} {'runs from' if ran else 'sights'} {sail}. {verdict}")


def hail(fight: Fight) -> None:
    """Her name can be read, and every flag is shown for what it is."""
    update_chase(fight, miles=0, glimpse=Glimpse.NAME)
    for side in Side:
        if (shown := runner(fight, side).colours) is not Colours.TRUE:
            resolve = fight.figures.ruse_nerve * (-1 if shown is Colours.FALSE else 1)
            for vessel in company(fight, side.other):
                vessel.update_status(resolve=resolve)
    _in_sight(fight)
    ours, theirs = ([each.ship for each in company(fight, side)] for side in Side)
    if not chase_of(fight).named:
        fight.update_battle(name=muster.title(ours, theirs))
    named = listing(f"{ship.name}, a {ship.fit.hull.name}" for ship in theirs)
    fight.say(f"Within hail: {named}.", ENGAGEMENT, *company(fight, Side.ENEMY))
    fight.roller.retell(f"{ours[0].name} comes within hail of {named}.")
    for side in Side:
        if runner(fight, side).colours is Colours.FALSE:
            fight.say(f"{called(fight, side)} hauls down her false colours!", RUSE)


def _in_sight(fight: Fight) -> None:
    """Even one whom the GM has hidden again since the hail."""
    for vessel in fight.vessels:
        vessel.update_status(before=Tally.of(vessel.ship))
        if not (vessel.ship.seen or vessel.status.out):
            vessel.update_ship(sight=Sight.SEEN)
    muster.look_again(fight)


def summon(fight: Fight, side: Side) -> None:
    """The lead ship calls on the other's. Unless that leaves none to fight, battle is joined."""
    fight.expect(Phase.CHASE)
    if not chase_of(fight).within_hail:
        raise Refusal("She is not within hail, and cannot hear a summons.")
    _in_sight(fight)
    nerve.summon(fight, fight.lead(side), fight.lead(side.other))
    if fight.contested:
        join_battle(fight)
    else:
        ending.end(fight, side)


def summoner(scene: Scene) -> Side | None:
    """Within hail, the side that came looking for the other, if only one did."""
    last = {side: runner(scene, side).last for side in Side}
    closing = [side for side, it in last.items() if it and it.intent is Intent.CLOSE]
    return closing[0] if len(closing) == 1 else None


def to_windward(scene: Scene) -> Side | None:
    chase = chase_of(scene)
    angle = angle_between(chase.bearing, chase.wind.source) if chase.wind.strength else 90
    return None if angle == 90 else Side.ENEMY if angle < 90 else Side.PARTY


def join_battle(fight: Fight) -> None:
    """At any distance, since the GM may skip the rest."""
    fight.expect(Phase.CHASE)
    if not chase_of(fight).within_hail:
        hail(fight)
    _in_sight(fight)
    side = to_windward(fight)
    if side is None:
        prompt = "Who works to windward (1-3 the party, 4-6 the enemy)"
        side = Side.PARTY if fight.dice_of(Side.PARTY).roll(prompt, "1d6") <= 3 else Side.ENEMY
    update_chase(fight, joined=True)
    lead, gage = fight.lead(side), fight.figures.gage
    edges = (Edge(side, "the weather gage", gage, public=True),) if gage else ()
    fight.update_battle(phase=Phase.ACTIONS, edges=(*fight.battle.edges, *edges), windward=side)
    told = f"Battle is joined: {lead.name} has the weather gage."
    fight.say(told, ENGAGEMENT, lead)
    if gage:
        fight.say(f"{gage:+} to her first Positioning test.")
    if fight.battle.life_aboard:
        beat_to_quarters(fight, fight.pcs, fight.dice_of(Side.PARTY))
