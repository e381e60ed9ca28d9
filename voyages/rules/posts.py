"""Who holds each post, and the rolls that they make together (V3, S8, V16)."""

from collections.abc import Iterable

from msgspec.structs import replace

from campaigns.rules.characters import CAPTAIN, CREW, Character, Rank
from campaigns.rules.lines import Modifier
from campaigns.rules.table import Table
from campaigns.rules.traits import TraitRoll, help_given, trait_roll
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


def best_posts(ship: Ship, characters: Iterable[Character]) -> Posts:
    """The best sailor aboard commands, the best navigator navigates, and another steers."""
    aboard = sorted((c for c in characters if c.ship == ship.id), key=lambda c: -c.boating)
    if not aboard:
        return Posts(ship.id)
    captain, *others = aboard
    navigator = max([*others, captain], key=lambda each: each.navigation)
    helmsmen = sorted(others, key=lambda each: each is navigator)
    return Posts(ship.id, captain.id, helmsmen[0].id if helmsmen else None, navigator.id)


def hands_aboard(ship: Ship, characters: Characters) -> int:
    """Characters pull an oar and work a sail too."""
    return ship.crew.hands + sum([each.ship == ship.id for each in characters.values()])


def hardships(voyage: Voyage, ship: Ship, world: World) -> list[Modifier]:
    """What weighs on every Boating roll aboard."""
    modifiers = [("short crew", ship.short_crew)] if ship.short_crew else []
    if world.track_stores:
        if not ship.provisions and ship.aboard.heads:
            modifiers.append(("no food", -2))
        elif voyage.half_rations:
            modifiers.append(("half rations", -1))
    return modifiers


def days_roll(voyage: Voyage, ship: Ship, posts: Posts, world: World, table: Table) -> TraitRoll:
    """The helpers roll first, so that the captain knows the total before spending a Benny."""
    shared = hardships(voyage, ship, world)
    helmsman = holder("helmsman", posts, world.characters)
    captain = holder("captain", posts, world.characters)
    helpers = [
        ("helmsman", boating(table, ship, helmsman, "helps", shared)),
        ("crew", boating(table, ship, CREW, "helps", shared)),
    ]
    modifiers = [
        ("Handling", ship.fit.handling),
        ("fittings", ship.fit.bonus["boating"]),
        ("encounter", voyage.day.boating),
        *shared,
        *help_given(helpers),
    ]
    return boating(table, ship, captain, "sails her", modifiers)


def boating(
    table: Table, ship: Ship, who: Character, doing: str, modifiers: list[Modifier]
) -> TraitRoll:
    prompt = f"{ship.name}: {who.name} {doing} (Boating)"
    return trait_roll(table, prompt, who, who.boating, modifiers)
