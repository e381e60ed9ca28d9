"""Personal firearms, grenades, and artillery aimed at a person (P1, P2, B16)."""

from enum import StrEnum
from typing import NamedTuple
from uuid import UUID

from campaigns.rules.characters import Attribute, Character
from campaigns.rules.checks import luck_check, take_harm
from engine.core.dice import Dice
from engine.core.lines import Line, Throw, ids, working
from engine.core.roller import Roller
from engine.core.state import Entity
from tables.rules.roll_tables import RollTable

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


class Firearm(Entity, frozen=True):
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
    roller: Roller, who: Character, gun: str, bonus: int, armour_class: int, injuries: RollTable
) -> Lock:
    """One attack, and the state in which it leaves the gun."""
    prompt = f"{who.name} fires a {gun}"
    answer = roller.throw(prompt, (Dice(1, 20),), by=who)
    face = answer.faces[0][0]
    total = face + bonus + answer.modifier
    hit = face == SURE_HIT or (face != FUMBLE and total >= armour_class)
    shown = working(face, (("attack", bonus), ("modifier", answer.modifier)), total)
    outcome = "hit" if hit else "fumble" if face == FUMBLE else "miss"
    roller.lines.append(
        Line(
            prompt,
            (Throw(20, (face,)),),
            f"{shown} against AC {armour_class}: {outcome}",
            about=ids(who),
        )
    )
    if face == FUMBLE:
        roller.say(f"The {gun} malfunctions, and is a club until repaired.")
        return Lock.BROKEN
    roller.say(f"The report gives {who.name} away, if they were hiding.")
    if hit:
        roller.say(f"The target takes {_damage(roller, GUN_DICE[gun], who)} damage.")
        if face == INJURY:
            _injure(roller, injuries, who)
    return Lock.EMPTY


def explode(roller: Roller, grenades: int, victims: list[Character], injuries: RollTable) -> None:
    """One damage roll. Each victim makes a Luck (Dex) save for half."""
    blast = trap(grenades)
    roller.say(f"The blast reaches {blast.radius} ft.")
    damage = _damage(roller, blast.dice)
    for victim in victims:
        save = luck_check(roller, f"{victim.name}'s Luck (Dex) save", victim, Attribute.DEX)
        take_harm(roller, victim, damage // 2 if save.success else damage)
        if save.terrible:
            _injure(roller, injuries, victim)


def cannonade(roller: Roller, victim: Character) -> None:
    safe = luck_check(roller, f"{victim.name}'s Luck (Dex) save", victim, Attribute.DEX).success
    roller.say(
        f"{victim.name} {'dives clear' if safe else 'is reduced to 0 hit points'}.", None, victim
    )
    if victim.full_hit_points and not safe:
        roller.update(roller.latest(victim).harmed(victim.hit_points))


def _damage(roller: Roller, many: int, by: Character | None = None) -> int:
    return max(roller.roll("Damage", Dice(many, 4, acing=True), by=by), 0)


def _injure(roller: Roller, injuries: RollTable, by: Character) -> None:
    row = injuries.at(roller.roll("Injury", injuries.dice, by=by))
    roller.say(f"Injury: {row.title}. {row.text}".strip())
