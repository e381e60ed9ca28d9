"""The hours of a day: legs of open water, runs along a coast, and the search for a fix (V5)."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.core.roller import Roller
from engine.core.words import count
from voyages.rules import landfall, search, watch
from voyages.rules.navigation import navigate, turn_calls_for_roll
from voyages.rules.news import RUN
from voyages.rules.routes import coast_ahead
from voyages.rules.speed import Way, pace
from voyages.rules.tracks import marked
from voyages.rules.voyage import HOURS, CourseChange, Halt, Ships, Stage, Voyage, World
from world.rules.charts import Sea
from world.rules.geometry import bearing
from world.rules.wind import point_of_sail

NO_DISTANCE = 1e-6
# Miles off a coast at which a chase leaves her.
OFFING = 2


def make_way(
    voyage: Voyage, ships: Ships, ways: tuple[Way, ...], until: float, world: World, roller: Roller
) -> Voyage:
    """Sail until that hour of the day, or until she stops for the GM or the voyage ends."""
    if voyage.calling:
        voyage = replace(voyage, calling="")
    while (
        voyage.day.hour < until
        and voyage.stage is Stage.AT_SEA
        and not (voyage.halt or voyage.encounters)
    ):
        if voyage.landfall:
            voyage = watch.looked_round(voyage, voyage.true, world, roller)
            if not voyage.encounters:
                voyage = _look_for_landmarks(voyage, ships, ways, until, world, roller)
        elif not voyage.route:
            roller.say("She is at the end of her plotted route, and needs a new course.")
            voyage = replace(voyage, halt=Halt.NO_ROUTE)
        elif voyage.coasting:
            voyage = _coast(voyage, ways, until, world, roller)
        else:
            voyage = _cross(voyage, ships, ways, until, world, roller)
        if voyage.calling and world.lies_over:
            return _logged(voyage, voyage.heading, 0.0, HOURS)
        if voyage.calling:
            voyage = replace(voyage, calling="")
    return voyage


def lying_to(voyage: Voyage) -> bool:
    """Whether she is on her station, and keeps it today."""
    until = voyage.lying_to
    return bool(
        until and voyage.day.date <= until and not (voyage.route[0].name or voyage.landfall)
    )


def reach(
    voyage: Voyage, ways: tuple[Way, ...], heading: float, miles: float, hour: float, until: float
) -> tuple[float, float]:
    """How many of these miles she makes between two hours, and the hour at which she stops."""
    wind, made = voyage.blowing, 0.0
    for spell in pace(ways, wind.strength, point_of_sail(heading, wind.source)):
        hours = min(spell.until, until) - hour
        if hours > 0:
            mph = spell.mph.numerator / spell.mph.denominator
            if mph and made + mph * hours >= miles - NO_DISTANCE:
                return miles, min(hour + (miles - made) / mph, until)
            made += mph * hours
            hour += hours
    return made, until


def _logged(voyage: Voyage, heading: float, miles: float, hour: float) -> Voyage:
    day = voyage.day
    day = replace(
        day, hour=hour, miles=day.miles + miles, longest=max(day.longest, (miles, heading))
    )
    return replace(voyage, today=day, heading=heading, miles=voyage.miles + miles)


def led_off(
    voyage: Voyage, legs: Sequence[tuple[int, float, float]], sea: Sea, roller: Roller
) -> Voyage:
    """A chase has taken her so many miles and hours on each heading. It stops short of any land,
    and one that began on a coast keeps to it.
    """
    before, coasting = voyage, voyage.landfall or voyage.coasting
    for heading, miles, hours in legs:
        true = sea.within(sea.surface.ahead(voyage.true, heading, miles))
        if sea.coasts and miles and (shore := sea.coasts.first_met(voyage.true, true)):
            miles = max(sea.surface.miles(voyage.true, shore.point) - OFFING, 0)
        hour = min(voyage.day.hour + hours, HOURS)
        voyage = _logged(voyage, heading, miles, hour)
        if miles and not coasting:
            true, reckoned = (
                sea.within(sea.surface.ahead(point, heading, miles))
                for point in (voyage.true, voyage.reckoned)
            )
            astray = {
                "since_roll": voyage.since_roll + miles,
                "since_fix": voyage.since_fix + miles,
            }
            voyage = marked(replace(voyage, true=true, reckoned=reckoned, **astray), roller)
    made, spent = round(voyage.miles - before.miles, 1), round(sum(leg[2] for leg in legs), 1)
    overrun = max(before.day.hour + spent - HOURS, 0) + voyage.overrun
    roller.say(f"The chase has taken {count(spent, 'hour')}, and {count(made, 'mile')}.", RUN)
    # What a sighting cut short is logged later, and must not count these again.
    if (unlogged := voyage.day.unlogged) and not voyage.day.over:
        today = replace(voyage.day, unlogged=(unlogged[0] + spent, unlogged[1] + made))
        voyage = replace(voyage, today=today)
    return replace(voyage, heading=before.heading, overrun=min(overrun, HOURS - 1))


def _cross(
    voyage: Voyage, ships: Ships, ways: tuple[Way, ...], until: float, world: World, roller: Roller
) -> Voyage:
    """She steers by her reckoning, and her true position moves by the same heading and miles."""
    sea, leg = world.sea, voyage.route[0]
    heading, length = sea.surface.course(voyage.reckoned, leg.point)
    if length > NO_DISTANCE:
        if turn_calls_for_roll(voyage, heading):
            if roller.recording:
                roller.say(f"She alters course to {bearing(heading)}.")
            unturned = voyage.true
            voyage = navigate(voyage, ships, "for the change of course", world, roller)
            voyage = replace(voyage, heading=heading, turn=CourseChange.BY_ANGLE)
            if (voyage := watch.looked_round(voyage, unturned, world, roller)).encounters:
                return voyage
        miles, hour = reach(voyage, ways, heading, length, voyage.day.hour, until)
        sighting = search.miles_to_sighting(voyage, heading, miles, sea) if leg.search else None
        if sighting:
            miles, hour = reach(voyage, ways, heading, sighting, voyage.day.hour, until)
        true = sea.within(sea.surface.ahead(voyage.true, heading, miles))
        shore = sea.coasts.first_met(voyage.true, true) if sea.coasts and miles else None
        if shore:
            true = shore.point
            to_land = min(sea.surface.miles(voyage.true, true), miles)
            miles, hour = reach(voyage, ways, heading, to_land, voyage.day.hour, until)
        seen = watch.contacts(voyage, voyage.true, true, world)
        if (share := watch.first_news(voyage, seen)) < 1:
            miles, hour = _part_of(voyage, ways, heading, miles * share, until)
            true, shore, sighting = sea.surface.ahead(voyage.true, heading, miles), None, None
        open_sea = 0.0 if leg.safe else miles
        reached = miles == length
        short = sea.within(sea.surface.ahead(voyage.reckoned, heading, miles))
        voyage = replace(
            _logged(voyage, heading, miles, hour),
            reckoned=leg.point if reached else short,
            true=true,
            turn=CourseChange.BY_ANGLE,
            since_roll=voyage.since_roll + open_sea,
            since_fix=voyage.since_fix + open_sea,
        )
        # A mark would show players where she stopped.
        voyage = watch.noted(
            marked(voyage, roller) if share == 1 else voyage, seen, share, world, roller
        )
        if shore:
            return landfall.make_landfall(voyage, ships, not leg.uncharted, world, roller)
        if voyage.encounters or not (reached or sighting):
            return voyage
    if leg.until and voyage.day.date <= leg.until and not leg.name:
        return _lie_to(voyage, until, world, roller)
    if leg.name or leg.search:
        return landfall.run_out(voyage, ships, world, roller)
    voyage = replace(voyage, route=voyage.route[1:], turn=leg.turn)
    if leg.bend:
        return voyage
    roller.say(
        "The time for waiting here is past."
        if leg.until
        else "By her reckoning, she is at a waypoint."
    )
    return landfall.with_news(voyage, "a waypoint")


def _part_of(
    voyage: Voyage, ways: tuple[Way, ...], heading: float, miles: float, until: float
) -> tuple[float, float]:
    """As `reach`, but no miles take no time, even in a calm."""
    hour = voyage.day.hour
    return reach(voyage, ways, heading, miles, hour, until) if miles else (0.0, hour)


def _lie_to(voyage: Voyage, until: float, world: World, roller: Roller) -> Voyage:
    """She keeps her station, so a ship that passes that day is taken to pass at noon."""
    seen = watch.contacts(voyage, voyage.true, voyage.true, world)
    news = watch.first_news(voyage, seen) < 1
    if news and until > HOURS / 2:
        hour = max(voyage.day.hour, HOURS / 2)
        return watch.noted(_logged(voyage, voyage.heading, 0.0, hour), seen, 1, world, roller)
    return _logged(
        voyage if news else watch.noted(voyage, seen, 1, world, roller), voyage.heading, 0, until
    )


def _coast(
    voyage: Voyage, ways: tuple[Way, ...], until: float, world: World, roller: Roller
) -> Voyage:
    """Each reach of the coast has its own point of sail. Her position is known throughout."""
    sea = world.sea
    assert sea.coasts
    corners = coast_ahead(voyage, sea)[1]
    for corner in corners:
        heading, length = sea.surface.course(voyage.true, corner)
        if length <= NO_DISTANCE:
            continue
        miles, hour = reach(voyage, ways, heading, length, voyage.day.hour, until)
        seen = watch.contacts(
            voyage, voyage.true, sea.surface.ahead(voyage.true, heading, miles), world
        )
        if (share := watch.first_news(voyage, seen)) < 1:
            miles, hour = _part_of(voyage, ways, heading, miles * share, until)
        here = corner
        if miles < length:
            here = sea.coasts.nearest(sea.surface.ahead(voyage.true, heading, miles)).point
        voyage = replace(_logged(voyage, heading, miles, hour), reckoned=here, true=here)
        voyage = watch.noted(
            marked(voyage, roller) if share == 1 else voyage, seen, share, world, roller
        )
        if miles < length or voyage.encounters:
            return voyage
    if corners and voyage.coasting == voyage.route[0].point and voyage.route[0].name:
        return landfall.make_port(voyage, sea, roller)
    return replace(voyage, coasting=None)


def _look_for_landmarks(
    voyage: Voyage, ships: Ships, ways: tuple[Way, ...], until: float, world: World, roller: Roller
) -> Voyage:
    """Five miles along the coast bring a new try. After today's, she lies to."""
    coast, sea = voyage.landfall, world.sea
    assert coast
    if voyage.day.tried_fix:
        return _logged(voyage, voyage.heading, 0.0, until)
    heading = (coast.heading + 90 * coast.side) % 360
    wanted = landfall.MILES_BETWEEN_TRIES - coast.worked
    miles, hour = reach(voyage, ways, heading, wanted, voyage.day.hour, until)
    voyage = replace(
        _logged(voyage, heading, miles, hour),
        true=landfall.along_shore(voyage, miles * coast.side, sea),
        reckoned=sea.within(sea.surface.ahead(voyage.reckoned, heading, miles)),
        landfall=replace(coast, worked=coast.worked + miles),
    )
    voyage = marked(voyage, roller)
    return landfall.try_fix(voyage, ships, world, roller) if miles == wanted else voyage
