"""Charts of the figures that the rules' code holds, so that they are written once."""

from battles.rules.blackpowder import GUN_DICE, trap
from battles.rules.stat_blocks import SCORES, STAT_BLOCKS
from campaigns.rules.callings import CALLINGS
from weathergage.rulebook.text import PrintedTable

_GRENADE = trap(1)
_WEAPONS = PrintedTable(
    "Weapons",
    ("Weapon", "Damage"),
    (
        *((gun.capitalize(), f"{dice}d4") for gun, dice in GUN_DICE.items()),
        ("Grenade", f"{_GRENADE.dice}d4, within {_GRENADE.radius} ft"),
    ),
)
_FIGURES = PrintedTable(
    "Figures",
    ("Who", "AC", "HD", *SCORES, "Move"),
    tuple(
        (who.name, str(who.armour_class), who.hit_dice, *map(str, who.scores), f"{who.move} ft")
        for who in STAT_BLOCKS
    ),
)
_FIGHTING = PrintedTable(
    "In a fight",
    ("Who", "Attack", "On a 19", "Besides"),
    tuple((who.name, who.attacks, who.nineteen, who.notes) for who in STAT_BLOCKS),
)

_CALLINGS = PrintedTable(
    "Callings",
    ("Calling", "Good at", "Starts with"),
    tuple((it.title(), start.good_at.capitalize(), start.listed) for it, start in CALLINGS.items()),
)

CHARTS = {"B22": (_CALLINGS,), "P1": (_WEAPONS,), "P3": (_FIGURES, _FIGHTING)}
