"""Encounters and storms (V14, V15)."""

from collections.abc import Iterable
from decimal import Decimal
from uuid import UUID

from msgspec.structs import replace

from campaigns.rules.news import DEED
from campaigns.rules.sea_duties import spared
from engine.core.names import NAME_LENGTH
from engine.core.roller import Roller
from engine.core.state import Refusal
from engine.core.words import count, number, sentence
from shipyard.rules.cargo import stowed
from shipyard.rules.catalogue import Hull
from shipyard.rules.crew import Crew
from shipyard.rules.mood import bereaved
from shipyard.rules.news import DAMAGE
from shipyard.rules.ship import Lot, Ship
from tables.rules.effects import Effect, Takes, Vocabulary, Word
from tables.rules.roll_tables import RollResult
from voyages.rules.navigation import counted, set_aside, stray
from voyages.rules.news import ENCOUNTER, GREAT_ENCOUNTER, UPSHOT
from voyages.rules.posts import boating, hardships, officer
from voyages.rules.prep import Prep
from voyages.rules.stores import bury
from voyages.rules.voyage import Encounter, Posts, Ships, Voyage, World
from world.rules.wind import Strength

STORM_PENALTY = -2
HULLS_TO_ROLL_AMONG = 6
NEWCOMERS = ("ship", "place")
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
    "castaways": Word("the flagship takes {} aboard as passengers", _DICE),
    "hits": Word("the flagship's Hits fall by {}", _DICE),
    "salvage": Word("the flagship takes in {} tons of salvage", _DICE),
    "cargo": Word("the flagship takes in {} tons of {}", (Takes.DICE, Takes.NAME)),
    "ship": Word("{} is sighted: a ship of yours, a hull, or a new name", (Takes.NAME,)),
    "place": Word("{} is found: a secret place, or a new one close by", (Takes.NAME,)),
}


def roll_encounter(voyage: Voyage, world: World, roller: Roller) -> Encounter:
    table = world.encounters.at(voyage.true, voyage.day.date)
    row = table.at(roller.roll("Encounter", table.dice, secret=True))
    return come_upon(row, table.name, roller)


def come_upon(row: RollResult, source: str, roller: Roller, prep: UUID | None = None) -> Encounter:
    roller.say(f"Encounter: {sentence(row.title)}", secret=True)
    return Encounter(row, prep=prep, source=source)


def from_prep(prep: Prep, roller: Roller) -> Encounter:
    return come_upon(prep.row, "Your prep", roller, prep.id)


def telling(row: RollResult) -> str:
    """A title that was cut from the start of its text is not said twice."""
    text = " ".join(row.text.split())
    if row.title.endswith("…") and text.startswith(row.title[:-1]):
        return text
    return f"{sentence(row.title)} {text}".strip()


def named_by(row: RollResult, word: str) -> list[str]:
    return [each.values[-1] for each in row.effects if each.word == word]


def sighted(row: RollResult) -> str:
    """The kind of ship that it sights, if it says."""
    return next(iter(named_by(row, "sail")), "")


def is_a_sail(encounter: Encounter) -> bool:
    """Whether battle can be given."""
    if encounter.sighting:
        return not encounter.sighting.is_place
    return bool(sighted(encounter.row) or named_by(encounter.row, "ship"))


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
        kind = GREAT_ENCOUNTER if encounter.prep or encounter.mutiny else ENCOUNTER
        roller.say(telling(encounter.row), kind)
    return replace(encounter, revealed=True)


def apply(
    encounter: Encounter, voyage: Voyage, ships: Ships, world: World, roller: Roller
) -> tuple[Voyage, Ships]:
    """Tell the players, and do all that the row says but bring in a ship or a place."""
    reveal(encounter, roller)
    for effect in encounter.row.effects:
        if effect.word == "storm":
            voyage, ships = storm(voyage, ships, world, roller)
        elif effect.word in ("calm", "fair", "boating", "drift"):
            voyage = _on_the_weather(effect, voyage, world, roller)
        else:
            ships = (on_the_ship(effect, ships[0], world, roller), *ships[1:])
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


def on_the_ship(effect: Effect, ship: Ship, world: World, roller: Roller) -> Ship:
    """An effect that is not on her people, hull or hold leaves her as she is."""
    prompts = {
        "spoil": "Percent of the provisions lost",
        "food": "Days of food gained",
        "dead": "The dead",
        "castaways": "Castaways",
        "hits": "Hits lost",
        "salvage": "Tons of salvage",
        "cargo": "Tons of cargo",
    }
    if effect.word not in prompts or (effect.word in ("spoil", "food") and not world.track_stores):
        return ship
    amount = max(roller.roll(prompts[effect.word], effect.values[0]), 0)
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
            goods = effect.values[1][:NAME_LENGTH] if effect.word == "cargo" else "salvage"
            try:
                ship = stowed(ship, Lot(goods[0].upper() + goods[1:], Decimal(amount)))
                change = f"takes in {count(amount, 'ton')} of {goods}"
            except Refusal:
                change = f"has too many lots aboard to take in {count(amount, 'ton')} of {goods}"
    roller.say(f"{ship.name} {change}.", UPSHOT)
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
        if captain.id in world.characters:
            roller.retell(f"{captain.name} brings {ship.name} through the storm unharmed.", DEED)
        return ship
    hits = roller.roll(f"{ship.name}: Hits lost", "1d4") if roll.critical else 1
    mast = roll.critical and ship.masts > 0
    roller.say(
        f"{ship.name} loses {count(hits, 'Hit')}{' and a mast' if mast else ''}.", DAMAGE, ship
    )
    return replace(ship.damaged(hits), masts_lost=ship.masts_lost + mast)


VERBS = ("reveal", "apply", "reroll", "postpone", "dismiss")
