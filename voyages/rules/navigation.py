"""Navigation rolls and the secret errors that they leave (V10-V12)."""

import math

from msgspec.structs import replace

from campaigns.rules.characters import CREW
from campaigns.rules.traits import TraitRoll, help_given, trait_roll
from engine.core.dice import Dice
from engine.core.roller import Roller
from engine.core.words import count
from tables.rules.effects import Takes, Vocabulary, Word
from voyages.rules.posts import boating, hardships, officer, spirit
from voyages.rules.tracks import marked
from voyages.rules.voyage import CourseChange, Ships, Voyage, World
from world.rules.charts import Sea
from world.rules.geometry import angle_between

MAJOR_TURN = 45
MILES_PER_DIE = 100
DEVIATION_EFFECTS: Vocabulary = {
    "off": Word("{} miles off course for each 100 miles since the last roll", (Takes.DICE,)),
    "spend": Word("a banked reckoning is spent, and makes it {} miles in all", (Takes.DICE,)),
    "bank": Word("the navigator banks a true reckoning"),
}


def navigation_roll(
    voyage: Voyage, ships: Ships, purpose: str, world: World, roller: Roller
) -> TraitRoll:
    """The flagship's navigator, with her crew's help."""
    flagship = ships[0]
    navigator = officer("navigator", flagship, voyage.convoy[0], world.characters)
    modifiers = [("fittings", flagship.fit.bonus["navigation"])]
    if flagship.crew.hands:
        shared = hardships(voyage, flagship, world) + spirit(CREW, flagship, world)
        crew = boating(roller, flagship, CREW, "helps the navigator", shared)
        modifiers += help_given([("crew", crew)])
    prompt = f"{navigator.name} {purpose} (Navigation)"
    return trait_roll(roller, prompt, navigator, navigator.navigation, modifiers)


def turn_calls_for_roll(voyage: Voyage, heading: float) -> bool:
    if voyage.turn:
        return voyage.turn is CourseChange.FORCED
    return voyage.since_roll > 0 and angle_between(heading, voyage.heading) >= MAJOR_TURN


def reckon(
    voyage: Voyage, ships: Ships, cause: str, world: World, roller: Roller
) -> tuple[Voyage, int]:
    """Roll for the miles since the last roll, and return the error: to the right, or negative."""
    # A roll before she has made a mile has no dice, and would let her off for nothing.
    still_blind = voyage.blind and not voyage.since_roll
    if voyage.blind and not still_blind:
        roller.say("She left an uncharted coast, so the reckoning is a critical failure.")
        roll = TraitRoll(1, critical=True)
    else:
        roll = navigation_roll(voyage, ships, f"works the reckoning {cause}", world, roller)
    row = world.deviation.at(3 + min(roll.raises, 2) if roll.success else 2 - roll.critical)
    effects = {effect.word: effect for effect in row.effects}
    banked, dice = voyage.banked, Dice(0, 1)
    if banked and "spend" in effects:
        roller.say("The banked true reckoning is spent.")
        banked, dice = False, effects["spend"].dice
    elif "off" in effects:
        each, hundreds = effects["off"].dice, math.ceil(round(voyage.since_roll, 6) / MILES_PER_DIE)
        dice = replace(each, count=each.count * hundreds, bonus=each.bonus * hundreds)
    if "bank" in effects and not banked:
        roller.say("The navigator banks a true reckoning.")
        banked = True
    error = stray(dice, roller)
    voyage = replace(voyage, banked=banked, blind=still_blind, since_roll=0.0, owed_roll="")
    return counted(voyage, error, roller), error


def stray(dice: Dice, roller: Roller) -> int:
    miles = max(roller.roll("Miles off course", dice, secret=True), 0)
    if miles and roller.roll("Which side: 1-3 is left, 4-6 right", "1d6", secret=True) <= 3:
        return -miles
    return miles


def counted(voyage: Voyage, error: int, roller: Roller) -> Voyage:
    total = voyage.error + error
    if roller.recording:
        roller.say(f"Error: {off_course(error)}. In all: {off_course(total)}.", secret=True)
    return replace(voyage, error=total)


def navigate(voyage: Voyage, ships: Ships, cause: str, world: World, roller: Roller) -> Voyage:
    """A roll in open water."""
    voyage, error = reckon(voyage, ships, cause, world, roller)
    return set_aside(marked(voyage, roller), error, world.sea, roller)


def set_aside(voyage: Voyage, error: int, sea: Sea, roller: Roller) -> Voyage:
    """Move the true position at right angles to the leg just sailed, as far as any coast."""
    if not error:
        return voyage
    true = sea.within(sea.surface.ahead(voyage.true, voyage.heading + 90, error))
    if sea.coasts and (shore := sea.coasts.first_met(voyage.true, true)):
        true = shore.point
    return marked(replace(voyage, true=true), roller)


def off_course(error: int) -> str:
    return f"{count(abs(error), 'mile')} {'right' if error > 0 else 'left'}" if error else "none"
