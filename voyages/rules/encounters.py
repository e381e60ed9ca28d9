"""Encounters and storms (V14, V15)."""

from collections.abc import Iterable
from decimal import Decimal

from msgspec.structs import replace

from campaigns.rules.sea_duties import spared
from engine.core.roller import Roller
from engine.core.words import count, number
from shipyard.rules.cargo import merged
from shipyard.rules.catalogue import Hull
from shipyard.rules.crew import Crew
from shipyard.rules.mood import bereaved
from shipyard.rules.news import DAMAGE
from shipyard.rules.ship import Lot, Ship
from tables.rules.effects import Effect, Takes, Vocabulary, Word
from tables.rules.roll_tables import RollResult
from voyages.rules.navigation import counted, set_aside, stray
from voyages.rules.news import ENCOUNTER
from voyages.rules.posts import boating, hardships, officer
from voyages.rules.stores import bury
from voyages.rules.voyage import Encounter, Posts, Ships, Voyage, World
from world.rules.wind import Strength

STORM_PENALTY = -2
HULLS_TO_ROLL_AMONG = 6
_DICE, _NUMBER = (Takes.DICE,), (Takes.NUMBER,)
ENCOUNTER_EFFECTS: Vocabulary = {
    "sail": Word("a {} is sighted, ready for battle", (("merchant", "pirate", "warship"),)),
    "storm": Word("a storm: no progress today, and each captain fights for the ship"),
    "calm": Word("a dead calm, for {} days", _DICE),
    "fair": Word("the wind turns Strong, with {} mph today", _NUMBER),
    "boating": Word("{} to each captain's Boating roll today", _NUMBER),
    "drift": Word("a secret error of {} miles, to one side", _DICE),
    "spoil": Word("{}% of the flagship's provisions are lost", _DICE),
    "food": Word("the flagship gains {} days of food", _DICE),
    "dead": Word("{} die aboard the flagship", _DICE),
    "castaways": Word("{} passengers join the flagship", _DICE),
    "hits": Word("the flagship loses {} Hits", _DICE),
    "salvage": Word("the flagship takes in {} tons of salvage", _DICE),
}


def roll_encounter(world: World, roller: Roller) -> Encounter:
    row = world.encounters.at(roller.roll("Encounter", world.encounters.dice, secret=True))
    roller.say(f"Encounter: {row.title}.", secret=True)
    return Encounter(row)


def telling(row: RollResult) -> str:
    return f"{row.title}. {row.text}".strip()


def sighted(encounter: Encounter) -> str:
    """The kind of ship that it sights, if any."""
    return next((each.values[0] for each in encounter.row.effects if each.word == "sail"), "")


def is_a_sail(encounter: Encounter) -> bool:
    """Whether battle can be given."""
    return not encounter.sighting.is_place if encounter.sighting else bool(sighted(encounter))


def likely_hulls(kind: str, ours: Hull, hulls: Iterable[Hull]) -> list[Hull]:
    """What a sighted sail could be: of about the flagship's force, and if a merchant, also slower
    and roomier wherever the tables have such a hull.
    """

    def unlike_a_merchant(hull: Hull) -> int:
        faults = (hull.speed > ours.speed, hull.speed >= ours.speed, hull.cargo <= ours.cargo)
        return sum(faults) if kind == "merchant" else 0

    ships = [hull for hull in hulls if not (hull.is_boat or hull.is_fort)]
    best = min(map(unlike_a_merchant, ships), default=0)
    fitting = [hull for hull in ships if unlike_a_merchant(hull) == best]
    return sorted(fitting, key=lambda hull: abs(hull.max_guns - ours.max_guns))[
        :HULLS_TO_ROLL_AMONG
    ]


def reveal(encounter: Encounter, roller: Roller) -> Encounter:
    if not encounter.revealed:
        roller.say(telling(encounter.row), ENCOUNTER)
    return replace(encounter, revealed=True)


def apply(
    encounter: Encounter, voyage: Voyage, ships: Ships, world: World, roller: Roller
) -> tuple[Voyage, Ships]:
    """Tell the players, and do all that the row says short of a battle."""
    reveal(encounter, roller)
    for effect in encounter.row.effects:
        if effect.word == "storm":
            voyage, ships = storm(voyage, ships, world, roller)
        elif effect.word in ("calm", "fair", "boating", "drift"):
            voyage = _on_the_weather(effect, voyage, world, roller)
        elif effect.word != "sail":
            ships = (_on_the_ship(effect, ships[0], world, roller), *ships[1:])
    return voyage, ships


def _on_the_weather(effect: Effect, voyage: Voyage, world: World, roller: Roller) -> Voyage:
    day = voyage.day
    if effect.word == "calm":
        days = max(roller.roll("Days of dead calm", effect.dice), 0)
        return replace(voyage, calm=max(days, voyage.calm))
    if effect.word == "fair":
        wind = replace(voyage.wind, strength=Strength.STRONG)
        return replace(voyage, calm=0, wind=wind, today=replace(day, fair=day.fair + effect.number))
    if effect.word == "boating":
        return replace(voyage, today=replace(day, boating=day.boating + effect.number))
    if on_known_coast(voyage):
        return voyage
    error = stray(effect.dice, roller)
    return set_aside(counted(voyage, error, roller), error, world.sea, roller)


def on_known_coast(voyage: Voyage) -> bool:
    """With land alongside, nothing sets her further astray (V12)."""
    following = bool(voyage.route) and voyage.route[0].safe
    return bool(voyage.landfall or voyage.coasting or (voyage.sure and following))


def _on_the_ship(effect: Effect, ship: Ship, world: World, roller: Roller) -> Ship:
    if effect.word in ("spoil", "food") and not world.track_stores:
        return ship
    prompts = {
        "spoil": "Percent of the provisions lost",
        "food": "Days of food gained",
        "dead": "The dead",
        "castaways": "Castaways",
        "hits": "Hits lost",
        "salvage": "Tons of salvage",
    }
    amount = max(roller.roll(prompts[effect.word], effect.dice), 0)
    match effect.word:
        case "dead":
            return _sicken(ship, amount, world, roller)
        case "spoil":
            lost = ship.provisions * min(amount, 100) // 100
            change, ship = f"loses {number(lost)} man-days of food", _fed(ship, -lost)
        case "food":
            gained = Decimal(amount * ship.aboard.heads)
            change, ship = f"gains {number(gained)} man-days of food", _fed(ship, gained)
        case "castaways":
            change = f"takes {count(amount, 'castaway')} aboard"
            ship = replace(ship, crew=ship.crew + Crew(passengers=amount))
        case "hits":
            change, ship = f"loses {count(amount, 'Hit')}", ship.damaged(amount)
        case _:
            change = f"takes in {count(amount, 'ton')} of salvage"
            ship = replace(ship, cargo=merged((*ship.cargo, Lot("Salvage", Decimal(amount)))))
    roller.say(f"{ship.name} {change}.")
    return ship


def _sicken(ship: Ship, dying: int, world: World, roller: Roller) -> Ship:
    if not (world.life and ship.party):
        return bury(ship, dying, roller)
    dying = min(dying, ship.crew.heads)
    left = bury(ship, dying - spared(ship.id, dying, world.characters.values(), roller), roller)
    return bereaved(left, ship.crew.hands - left.crew.hands, world.life, roller)


def _fed(ship: Ship, man_days: Decimal) -> Ship:
    return replace(ship, provisions=ship.provisions + man_days)


def storm(voyage: Voyage, ships: Ships, world: World, roller: Roller) -> tuple[Voyage, Ships]:
    """The rest of the day is lost, and a navigation roll is owed."""
    ships = tuple(
        _ride_out(voyage, ship, posts, world, roller)
        for ship, posts in zip(ships, voyage.convoy, strict=True)
    )
    today = replace(voyage.day, storm=True)
    return replace(voyage, today=today, owed_roll="after the storm"), ships


def _ride_out(voyage: Voyage, ship: Ship, posts: Posts, world: World, roller: Roller) -> Ship:
    modifiers = [
        ("Handling", ship.fit.handling),
        ("storm", STORM_PENALTY),
        ("fittings", ship.fit.bonus["storm"]),
        *hardships(voyage, ship, world),
    ]
    captain = officer("captain", ship, posts, world.characters)
    roll = boating(roller, ship, captain, "fights the storm", modifiers)
    if roll.success:
        return ship
    hits = roller.roll(f"{ship.name}: Hits lost", "1d4") if roll.critical else 1
    mast = roll.critical and ship.masts > 0
    roller.say(
        f"{ship.name} loses {count(hits, 'Hit')}{' and a mast' if mast else ''}.", DAMAGE, ship
    )
    return replace(ship.damaged(hits), masts_lost=ship.masts_lost + mast)
