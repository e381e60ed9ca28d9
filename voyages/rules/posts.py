"""Who holds each post, and the rolls that they make together (V3, S8, V16)."""

from collections.abc import Iterable

from msgspec.structs import replace

from campaigns.rules.characters import CAPTAIN, CREW, Character, Rank
from campaigns.rules.traits import TraitRoll, help_given, trait_roll
from engine.core.lines import Modifier
from engine.core.roller import Roller
from engine.core.state import NOBODY
from shipyard.rules.ship import Ship
from voyages.rules.voyage import Characters, Posts, Voyage, World

GENERIC = {
    "captain": CAPTAIN,
    "helmsman": replace(CREW, name="Helmsman", rank=Rank.EXTRA),
    "navigator": replace(CREW, name="Navigator"),
}


def holder(post: str, posts: Posts, characters: Characters) -> Character:
    who = characters.get(getattr(posts, post))
    return who if who and who.ship == posts.ship else GENERIC[post]


def officer(post: str, ship: Ship, posts: Posts, characters: Characters) -> Character:
    """Whoever does a post's work. With no hand aboard to take it, the best character does."""
    who = holder(post, posts, characters)
    if who.id == NOBODY and ship.captain:
        return ship.skipper
    if who.id != NOBODY or ship.crew.hands:
        return who
    trait = "navigation" if post == "navigator" else "boating"
    aboard = (each for each in characters.values() if each.ship == ship.id)
    return max(aboard, key=lambda each: getattr(each, trait), default=who)


def best_posts(ship: Ship, characters: Iterable[Character], duties: bool = False) -> Posts:
    """The best sailor aboard commands, the best navigator navigates, and another steers.

    Where there are `duties`, those who have chosen one keep to it.
    """
    free = (c for c in characters if c.ship == ship.id and not (duties and c.duty))
    aboard = sorted(free, key=lambda c: -c.boating)
    if not aboard:
        return Posts(ship.id)
    captain, *others = aboard
    navigator = max([*others, captain], key=lambda each: each.navigation)
    helmsmen = sorted(others, key=lambda each: each is navigator)
    return Posts(ship.id, captain.id, helmsmen[0].id if helmsmen else None, navigator.id)


def hands_aboard(ship: Ship, characters: Characters) -> int:
    """Characters pull an oar and work a sail too."""
    return ship.crew.hands + characters_aboard(ship, characters)


def characters_aboard(ship: Ship, characters: Characters) -> int:
    return sum([each.ship == ship.id for each in characters.values()])


def helpless(ship: Ship, characters: Characters) -> str:
    """Why she cannot go on, if hands from another ship would put that right."""
    hands = hands_aboard(ship, characters)
    if ship.fit.hull.is_fort:
        return f"{ship.name} is a fort, and cannot sail."
    if not hands:
        return f"{ship.name} has no crew."
    if not ship.fit.speed and hands < ship.fit.hull.rowers:
        return f"{ship.name} has no sail, and too few hands for her oars."
    return ""


def hardships(voyage: Voyage, ship: Ship, world: World) -> list[Modifier]:
    """What weighs on every Boating roll aboard."""
    aboard = characters_aboard(ship, world.characters)
    return privations(ship, aboard, voyage.half_rations, world.track_stores)


def privations(ship: Ship, characters: int, half: bool, track_stores: bool) -> list[Modifier]:
    short = ship.short_crew(characters)
    modifiers = [("short crew", short)] if short else []
    if track_stores:
        if not ship.provisions and ship.aboard.heads:
            modifiers.append(("no food", -2))
        elif half:
            modifiers.append(("half rations", -1))
    return modifiers


def spirit(who: Character, ship: Ship, world: World) -> list[Modifier]:
    """The crew's mood tells on the rolls of the hands, and not on a character's (C1)."""
    mood = ship.company.mood
    return [(mood.label, mood)] if mood and world.life and who.id == NOBODY else []


def days_roll(voyage: Voyage, ship: Ship, posts: Posts, world: World, roller: Roller) -> TraitRoll:
    """The helpers roll first, so that the captain knows the total before spending a Benny."""
    shared = hardships(voyage, ship, world)
    helmsman = holder("helmsman", posts, world.characters)
    captain = officer("captain", ship, posts, world.characters)
    # Nobody helps themselves, and a hand who is not there helps nobody.
    there = [
        (post, who)
        for post, who in (("helmsman", helmsman), ("crew", CREW))
        if (ship.crew.hands if who.id == NOBODY else who.id != captain.id)
    ]
    helpers = [
        (post, boating(roller, ship, who, "helps", shared + spirit(who, ship, world), helping=True))
        for post, who in there
    ]
    modifiers = [
        ("Handling", ship.fit.handling),
        ("fittings", ship.fit.bonus["boating"]),
        ("encounter", voyage.day.boating),
        *shared,
        *help_given(helpers),
    ]
    return boating(roller, ship, captain, "sails her", modifiers)


def boating(
    roller: Roller,
    ship: Ship,
    who: Character,
    doing: str,
    modifiers: list[Modifier],
    helping: bool = False,
) -> TraitRoll:
    prompt = f"{ship.name}: {who.name} {doing} (Boating)"
    return trait_roll(roller, prompt, who, who.boating, modifiers, helping=helping)
