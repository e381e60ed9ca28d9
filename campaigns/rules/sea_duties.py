"""The checks of a PC's standing duty (C2), at sea and as a battle begins or ends."""

from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

from campaigns.rules.characters import Attribute, Character, SeaDuty, Skill
from campaigns.rules.checks import Check, check, target_for
from campaigns.rules.news import DEED
from engine.core.lines import LineKind, Weight
from engine.core.roller import Roller
from engine.core.words import count

DUTY = LineKind("duty", Weight.NOTABLE)


class Task(NamedTuple):
    doing: str
    attribute: Attribute
    skill: Skill | None


TASKS = {
    SeaDuty.LOOKOUT: Task("keeps a lookout", Attribute.PERC, Skill.DETECTION),
    SeaDuty.FISH: Task("fishes", Attribute.DEX, None),
    SeaDuty.CARPENTER: Task("sees to the hull", Attribute.CON, Skill.ATHLETICS),
    SeaDuty.SURGEON: Task("tends the sick and wounded", Attribute.INT, Skill.APOTHECARY),
    SeaDuty.DRILL: Task("drills the gunners", Attribute.WILL, Skill.LEADERSHIP),
    SeaDuty.SPIRITS: Task("keeps up spirits", Attribute.CHA, Skill.LEADERSHIP),
}


def on_duty(duty: SeaDuty, ship: UUID, characters: Iterable[Character]) -> list[Character]:
    """The best at it first."""
    found = (it for it in characters if it.duty is duty and it.ship == ship and not it.lost)
    return sorted(found, key=lambda who: -duty_target(who, duty))


def duty_target(who: Character, duty: SeaDuty) -> int:
    task = TASKS[duty]
    return target_for(who, task.attribute, task.skill)


def duty_check(who: Character, roller: Roller) -> Check:
    """No Reroll die is offered, which would stop the day for a click."""
    doing, attribute, skill = TASKS[who.duty]
    skilled = [(str(skill), 1)] if skill in who.skills else []
    return check(roller, f"{who.name} {doing} ({attribute.short})", who, attribute, None, skilled)


def spared(ship: UUID, dying: int, characters: Iterable[Character], roller: Roller) -> int:
    """How many her best surgeon saves: a quarter, or half on a great success, rounded up."""
    for surgeon in on_duty(SeaDuty.SURGEON, ship, characters)[:1] if dying > 0 else ():
        result = duty_check(surgeon, roller)
        if saved := -(-dying * (result.success + result.great) // 4):
            roller.say(f"{surgeon.name} saves {count(saved, 'life', 'lives')}.", DUTY, surgeon)
            roller.retell(kind=DEED)
            return saved
    return 0
