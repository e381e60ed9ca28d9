"""Whom boarders meet (P3)."""

from engine.core.state import State

SCORES = ("Str", "Dex", "Con", "Int", "Perc", "Will", "Cha", "Luck")


class StatBlock(State, frozen=True):
    """`nineteen` is what a natural 19 does, and `move` is in feet."""

    name: str
    armour_class: int
    hit_dice: str
    attacks: str
    nineteen: str
    scores: tuple[int, ...]
    move: int
    notes: str


STAT_BLOCKS = (
    StatBlock(
        "Crew",
        12,
        "1",
        "Cutlass or axe 1d8",
        "by weapon",
        (12, 13, 11, 10, 10, 10, 10, 4),
        30,
        "Each has a knife. One in five has a light crossbow and 10 bolts.",
    ),
    StatBlock(
        "Quartermaster",
        14,
        "3",
        "Cutlass or axe 1d8+2, or musket 4d4",
        "by weapon",
        (16, 13, 14, 13, 12, 13, 13, 4),
        30,
        "Carries a pistol, a knife and a whip besides.",
    ),
    StatBlock(
        "Captain",
        14,
        "4 (30 hp)",
        "Cutlass 1d8+2 and pistol 3d4",
        "disarms",
        (15, 15, 12, 14, 12, 16, 15, 10),
        30,
        "A Boss Monster. Crew who can see the Captain check morale with advantage. Has a "
        "4th-level Rogue's Backstab, Skirmisher and Finisher, and three tricks a fight from Flash "
        "Powder, Hidden Blade and Quick Reflexes.",
    ),
    StatBlock(
        "Parrot",
        14,
        "1d4 hp",
        "Rake 1d3",
        "blinds the target until the end of their next turn",
        (5, 16, 10, 4, 16, 13, 7, 5),
        120,
        "Has a flyer's advantages in a fight, and can be taught to mimic voices.",
    ),
    StatBlock(
        "Cat",
        13,
        "1d4 hp",
        "Rake 1d3",
        "clings to the target's back, out of their reach for a turn",
        (5, 18, 8, 5, 14, 10, 8, 6),
        60,
        "Sees by the faintest light. Has advantage to sneak, climb and balance, and finds its "
        "own food.",
    ),
)
