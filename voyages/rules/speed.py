"""From a Boating roll to miles an hour (V3-V9)."""

from fractions import Fraction
from functools import lru_cache

from engine.core.state import State
from engine.core.words import count, number
from shipyard.rules.ship import Ship
from voyages.rules.posts import hands_aboard
from voyages.rules.voyage import HOURS, Characters, Mage, Posts, Ships, Voyage
from world.rules.wind import PointOfSail, Strength

ROWING_HOURS = 8
FAILURE = -1
SHARE = {
    Strength.STRONG: Fraction(1),
    Strength.WEAK: Fraction(1, 2),
    Strength.FEEBLE: Fraction(1, 3),
    Strength.BECALMED: Fraction(0),
}


class Way(State, frozen=True):
    """All that decides one ship's speed today, but for the wind and her heading."""

    name: str
    speed: int
    masts: int
    standing: int
    jury_rigged: bool
    holed: bool
    rowed: int
    raises: int
    fair: int
    mage: Mage | None

    @property
    def magic_ends(self) -> int:
        """A mage works from the start of the day, and the oars come out afterwards."""
        return self.mage.hours if self.mage else 0

    @property
    def rowing(self) -> range:
        first = min(self.magic_ends, HOURS - ROWING_HOURS)
        return range(first, first + ROWING_HOURS) if self.rowed else range(0)


class Spell(State, frozen=True):
    """A steady speed until some hour of the day, and how the slowest ship comes by it."""

    until: int
    mph: Fraction
    ship: str
    working: tuple[str, ...]


def ways(voyage: Voyage, ships: Ships, characters: Characters) -> tuple[Way, ...]:
    """A ship that has not rolled yet is taken to succeed."""
    raises, fair = (voyage.today.raises, voyage.today.fair) if voyage.today else ({}, 0)
    return tuple(
        [
            way_of(ship, posts, raises.get(ship.id, 0), fair, characters)
            for ship, posts in zip(ships, voyage.convoy, strict=True)
        ]
    )


def mage_aboard(posts: Posts, characters: Characters) -> Mage | None:
    mage = posts.mage
    if mage is None or mage.who is None:
        return mage
    who = characters.get(mage.who)
    return mage if who and who.ship == posts.ship else None


def way_of(ship: Ship, posts: Posts, raises: int, fair: int, characters: Characters) -> Way:
    fit, hull = ship.fit, ship.fit.hull
    rowed = hull.rowed if hull.rowed and hands_aboard(ship, characters) >= hull.rowers else 0
    holed = 2 * ship.hits <= fit.hits
    rig = (hull.masts, ship.masts, posts.jury_rigged)
    return Way(
        ship.name, fit.speed, *rig, holed, rowed, raises, fair, mage_aboard(posts, characters)
    )


@lru_cache(maxsize=2048)
def pace(convoy: tuple[Way, ...], strength: Strength, point: PointOfSail) -> tuple[Spell, ...]:
    """The convoy's speed through the day. The slowest ship sets it, hour by hour."""
    changes = {hour for way in convoy for hour in (way.magic_ends, way.rowing.stop)}
    changes |= {way.rowing.start for way in convoy} | {HOURS}
    spells: list[Spell] = []
    for until in sorted(changes - {0}):
        slowest = min((_spell(way, strength, point, until) for way in convoy), key=lambda s: s.mph)
        if spells and spells[-1].working == slowest.working:
            spells.pop()
        spells.append(slowest)
    return tuple(spells)


def spell_at(spells: tuple[Spell, ...], hour: float) -> Spell:
    for spell in spells:
        if hour < spell.until:
            return spell
    return spells[-1]


def days_run(spells: tuple[Spell, ...], hour: float = 0) -> float:
    """The miles from this hour to the end of the day."""
    miles = 0.0
    for spell in spells:
        if spell.until > hour:
            miles += float(spell.mph) * (spell.until - hour)
            hour = spell.until
    return miles


def _spell(way: Way, strength: Strength, point: PointOfSail, until: int) -> Spell:
    steps = under_sail(way, strength, point, way.mage if until <= way.magic_ends else None)
    if until - 1 in way.rowing and way.rowed > steps[-1][1]:
        steps.append((f"Oars are faster, for {ROWING_HOURS} hours", Fraction(way.rowed)))
    working = tuple(f"{reason}: {number(mph)} mph." for reason, mph in steps)
    return Spell(until, steps[-1][1], way.name, working)


def under_sail(
    way: Way, strength: Strength, point: PointOfSail, mage: Mage | None
) -> list[tuple[str, Fraction]]:
    """Each step of the working, with the speed that it leaves."""
    steps = [(f"{way.name} under sail", Fraction(way.speed))]

    def then(reason: str, times: Fraction | int = 1, plus: int = 0) -> None:
        steps.append((reason, max(steps[-1][1] * times + plus, Fraction(0))))

    if way.masts and not way.standing:
        then(*(("Jury rig, × 1/4", Fraction(1, 4)) if way.jury_rigged else ("Dismasted", 0)))
    elif way.standing < way.masts:
        then(f"{way.standing} of {way.masts} masts", Fraction(way.standing, way.masts))
    if not steps[-1][1]:
        return steps
    if way.holed:
        then("Half her Hits or fewer, × 3/4", Fraction(3, 4))
    if way.raises == FAILURE:
        then("Boating failed, × 1/2", Fraction(1, 2))
    elif way.raises:
        then(f"{count(way.raises, 'raise')}, +{way.raises}", plus=way.raises)
    if point is PointOfSail.INTO:
        then("Into the wind, × 1/5", Fraction(1, 5))
    elif point is PointOfSail.QUARTER:
        then("Wind on the quarter, +2", plus=2)
    if way.fair:
        then(f"A fair wind, {way.fair:+}", plus=way.fair)
    if mage and mage.mph:
        then(f"Wind mage, +{mage.mph}", plus=mage.mph)
    if mage and mage.strength > strength:
        held = mage.strength
        then(f"The mage holds it {held.label}, × {SHARE[held]}", SHARE[held])
    else:
        then(f"{strength.label}, × {SHARE[strength]}", SHARE[strength])
    return steps
