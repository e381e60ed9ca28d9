"""Keeping watch along the true track, for secret places (W1), traffic (W4) and prep (W6)."""

from msgspec.structs import replace

from campaigns.rules.characters import SeaDuty
from engine.core.roller import Roller
from tables.rules.roll_tables import RollResult
from voyages.rules.encounters import from_prep
from voyages.rules.voyage import Encounter, Sighting, Voyage, World
from world.rules.geometry import Point, compass
from world.rules.locations import SIGHT
from world.rules.lookout import Contact

# With a PC at the masthead (C2).
KEEN_SIGHT = 20


def contacts(voyage: Voyage, start: Point, end: Point, world: World) -> list[Contact]:
    """What she would see on this run. An itinerary that has lost its ships shows nothing."""
    if not (world.lookout or world.prep_lookout) or voyage.day.storm:
        return []
    kept = world.life and any(it.duty is SeaDuty.LOOKOUT for it in world.characters.values())
    run = (start, end, voyage.day.date)
    found = world.lookout.along(*run, KEEN_SIGHT if kept else SIGHT) if world.lookout else []
    if world.prep_lookout:
        found = sorted([*found, *world.prep_lookout.along(*run)], key=lambda each: each.share)
    return [each for each in found if each.is_place or each.id in world.traffic]


def first_news(voyage: Voyage, seen: list[Contact]) -> float:
    """The share of the run that she makes before something new is in sight."""
    return next((each.share for each in seen if _is_news(voyage, each)), 1.0)


def _is_news(voyage: Voyage, contact: Contact) -> bool:
    """Until it has been out of sight for a whole day, it is the same sighting."""
    return voyage.sighted.get(contact.id, -1) < voyage.day.number - 1


def noted(
    voyage: Voyage, seen: list[Contact], share: float, world: World, roller: Roller
) -> Voyage:
    """She has made that share of the run. Whatever is new by then waits for the GM."""
    if not (seen := [each for each in seen if each.share <= share]):
        return voyage
    today, waiting = voyage.day, list(voyage.encounters)
    for each in seen:
        if _is_news(voyage, each) and each.id in world.prep:
            waiting.append(from_prep(world.prep[each.id], roller))
        elif _is_news(voyage, each):
            standing = "" if each.heading is None else f" and standing {compass(each.heading)}"
            when = f"hour {hour} of the day" if (hour := int(today.hour)) else "dawn"
            where = f"Bearing {compass(each.bearing)}{standing}, at {when}."
            roller.say(f"In sight: {each.name}. {where}", secret=True)
            sighting = Sighting(each.id, each.name, each.is_place, each.bearing)
            title = "A discovery" if each.is_place else "A sail"
            waiting.append(Encounter(RollResult(0, 0, title, where), sighting=sighting))
    lately = {uid: day for uid, day in voyage.sighted.items() if day >= today.number - 1}
    sighted = lately | {each.id: today.number for each in seen}
    return replace(voyage, sighted=sighted, encounters=tuple(waiting))


def looked_round(voyage: Voyage, start: Point, world: World, roller: Roller) -> Voyage:
    """From `start` to where she is: the way that an error has set her, or no way at all."""
    return noted(voyage, contacts(voyage, start, voyage.true, world), 1.0, world, roller)
