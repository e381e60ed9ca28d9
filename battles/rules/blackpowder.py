"""Personal firearms, grenades, and artillery aimed at a person (P1, P2, B16)."""

from enum import StrEnum
from typing import NamedTuple
from uuid import UUID

from campaigns.rules.characters import Attribute, Character
from campaigns.rules.checks import luck_check
from campaigns.rules.dice import Dice
from campaigns.rules.lines import Line, Throw, working
from campaigns.rules.roll_tables import Results
from campaigns.rules.state import Piece
from campaigns.rules.table import Table

GUN_DICE = {"pistol": 3, "musket": 4, "blunderbuss": 5}
GRENADE_DICE = 4
RADIUS_STEP = 5
WIDEST_RADIUS = 20
FUMBLE, INJURY, SURE_HIT = 1, 19, 20
COVER = 4


class Lock(StrEnum):
    """The state of a firearm."""

    LOADED = "loaded"
    EMPTY = "empty"
    BROKEN = "a club until repaired"


class Firearm(Piece, frozen=True):
    """A character's gun, from the first time that they fire one of its kind, which is its name."""

    owner: UUID
    lock: Lock = Lock.LOADED


class Blast(NamedTuple):
    dice: int
    radius: int


def trap(grenades: int) -> Blast:
    """Each extra grenade adds a die, then 5 ft, by turns. Past 20 ft, each adds a die."""
    widenings = min((grenades - 1) // 2, WIDEST_RADIUS // RADIUS_STEP - 1)
    return Blast(GRENADE_DICE + grenades - 1 - widenings, RADIUS_STEP * (1 + widenings))


def shoot(
    table: Table, who: Character, gun: str, bonus: int, armour_class: int, injuries: Results
) -> Lock:
    """One attack, and the state in which it leaves the gun."""
    prompt = f"{who.name} fires a {gun}"
    answer = table.throw(prompt, (Dice(1, 20),), by=who)
    face = answer.faces[0][0]
    total = face + bonus + answer.modifier
    hit = face == SURE_HIT or (face != FUMBLE and total >= armour_class)
    shown = working(face, (("attack", bonus), ("modifier", answer.modifier)), total)
    outcome = "hit" if hit else "fumble" if face == FUMBLE else "miss"
    table.lines.append(
        Line(prompt, (Throw(20, (face,)),), f"{shown} against AC {armour_class}: {outcome}")
    )
    if face == FUMBLE:
        table.say(f"The {gun} malfunctions, and is a club until repaired.")
        return Lock.BROKEN
    table.say(f"The report gives {who.name} away, if they were hiding.")
    if hit:
        table.say(f"The target takes {_damage(table, GUN_DICE[gun], who)} damage.")
        if face == INJURY:
            _injure(table, injuries, who)
    return Lock.EMPTY


def explode(table: Table, grenades: int, victims: list[Character], injuries: Results) -> None:
    """One damage roll. Each victim makes a Luck (Dex) save for half."""
    blast = trap(grenades)
    table.say(f"The blast reaches {blast.radius} ft.")
    damage = _damage(table, blast.dice)
    for victim in victims:
        save = luck_check(table, f"{victim.name}'s Luck (Dex) save", victim, Attribute.DEX)
        table.say(f"{victim.name} takes {damage // 2 if save.success else damage} damage.")
        if save.terrible:
            _injure(table, injuries, victim)


def cannonade(table: Table, victim: Character) -> None:
    safe = luck_check(table, f"{victim.name}'s Luck (Dex) save", victim, Attribute.DEX).success
    table.say(f"{victim.name} {'dives clear' if safe else 'is reduced to 0 hit points'}.")


def _damage(table: Table, many: int, by: Character | None = None) -> int:
    return max(table.roll("Damage", Dice(many, 4, acing=True), by=by), 0)


def _injure(table: Table, injuries: Results, by: Character) -> None:
    row = injuries.at(table.roll("Injury", injuries.dice, by=by))
    table.say(f"Injury: {row.title}. {row.text}".strip())
