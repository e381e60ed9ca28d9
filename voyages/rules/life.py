"""Life aboard at sea: the week's duties (C2), the crew's mood, and mutiny (C1)."""

from decimal import Decimal
from enum import StrEnum

from msgspec.structs import replace

from campaigns.rules.characters import Character, SeaDuty
from campaigns.rules.sea_duties import DUTY, duty_check, on_duty
from engine.core.roller import Roller
from engine.core.words import count, listing
from shipyard.rules import mood
from shipyard.rules.company import Mood
from shipyard.rules.crew import Crew
from shipyard.rules.ship import Ship
from tables.rules.roll_tables import RollResult
from voyages.rules.voyage import Encounter, Posts, Ships, Voyage, World

# One pair of hands cannot feed a galleon.
MAX_FED = 100
DAYS_CAUGHT = 2
RINGLEADERS_PERCENT = 10


def after_the_day(voyage: Voyage, ship: Ship, posts: Posts, world: World, roller: Roller) -> Ship:
    if not (world.life and ship.party):
        return ship
    half = voyage.half_rations and world.track_stores
    ship = mood.after_a_day(ship, posts.hungry_days, half, world.life, roller)
    if ship.company.days_sailed % mood.DAYS_A_WEEK:
        return ship
    aboard = world.characters.values()
    for who in on_duty(SeaDuty.FISH, ship.id, aboard) if world.track_stores else ():
        ship = _fish(ship, who, roller)
    for who in on_duty(SeaDuty.CARPENTER, ship.id, aboard):
        ship = _mend(ship, who, roller)
    for who in on_duty(SeaDuty.SPIRITS, ship.id, aboard)[:1]:
        ship = _hearten(ship, who, roller)
    return ship


def _fish(ship: Ship, who: Character, roller: Roller) -> Ship:
    result, fed = duty_check(who, roller), min(ship.aboard.heads * DAYS_CAUGHT, MAX_FED)
    if caught := fed * (result.success + result.great):
        roller.say(f"{who.name} lands {count(caught, 'man-day')} of fish.", DUTY, who)
    return replace(ship, provisions=ship.provisions + Decimal(caught))


def can_be_mended(ship: Ship) -> bool:
    """Never above three quarters of her Hits."""
    return ship.hits > 0 and 4 * (ship.hits + 1) <= 3 * ship.fit.hits


def _mend(ship: Ship, who: Character, roller: Roller) -> Ship:
    if not (can_be_mended(ship) and duty_check(who, roller).success):
        return ship
    ship = ship.damaged(-1)
    roller.say(f"{who.name} mends a Hit: {ship.hits} of {ship.fit.hits}.", DUTY, who)
    return ship


def _hearten(ship: Ship, who: Character, roller: Roller) -> Ship:
    """A success lifts them as far as steady, and a great one to willing."""
    if ship.company.mood >= Mood.WILLING or not ship.crew.hands:
        return ship
    result = duty_check(who, roller)
    best = Mood.WILLING if result.great else Mood.STEADY
    return mood.cheered(ship, f"{who.name}'s good cheer", roller, best) if result.success else ship


def mutinies(ships: Ships, world: World) -> tuple[Encounter, ...]:
    return tuple(
        Encounter(RollResult(0, 0, f"Mutiny aboard {ship.name}", _demands(ship)), mutiny=ship.id)
        for ship in (ships if world.life else ())
        if ship.company.mood is Mood.MUTINOUS and ship.crew.hands and not ship.company.simmers
    )


def _demands(ship: Ship) -> str:
    company = ship.company
    wants = {
        "food": not ship.provisions,
        "their wages": company.aggrieved,
        "the nearest port": company.days_out >= mood.DAYS_A_WEEK,
    }
    demands = listing(what for what, wanted in wants.items() if wanted) or "a new captain"
    wrongs = listing(step.reason for step in company.steps[-2:] if not step.rise)
    return (
        "The hands come aft in a body, with their names signed in a ring so that none is first. "
        f"They speak of {wrongs or 'old wrongs'}, and they want {demands}."
    )


def talked_round(ship: Ship, roller: Roller) -> Ship:
    return mood.cheered(ship, "they were talked round", roller, Mood.SULLEN)


def put_down(ship: Ship, roller: Roller) -> Ship:
    """The ringleaders go into irons, and the rest back to work."""
    ring = ship.crew.share(
        min(-(-ship.crew.hands * RINGLEADERS_PERCENT // 100), ship.crew.hands - 1)
    )
    crew = ship.crew - ring + Crew(passengers=ring.hands)
    roller.say(f"The mutiny is put down. In irons: {ring}.")
    ship = replace(ship, crew=crew, prisoners=ship.prisoners + ring.hands)
    return mood.cheered(ship, "the mutiny was put down", roller, Mood.SULLEN)


class MutinyEnding(StrEnum):
    TALKED = "talked"
    PUT_DOWN = "put-down"
    SEIZED = "seized"
    SIMMERS = "simmers"
