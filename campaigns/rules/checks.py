"""Checks on a d20: attributes, Luck and morale (D4-D6)."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from campaigns.rules.characters import CREW, Attribute, Character, Skill
from engine.core.dice import Dice
from engine.core.lines import Line, LineKind, Modifier, Throw, ids, working
from engine.core.roller import Roller
from engine.core.state import State
from engine.core.words import count

BEST_TARGET = 18
LUCK_FLOOR = 5
LUCK_CHECKS = {"luck": None} | {f"luck-{attribute}": attribute for attribute in Attribute}

_ONE_DIE = (Dice(1, 20),)
_TWO_DICE = (Dice(2, 20),)
_MODIFIER_BANDS = (4, 6, 8, 12, 14, 16)


class Check(State, frozen=True):
    """`bare` is the attribute before any bonus, which great and terrible results go by."""

    face: int
    target: int
    bare: int

    @property
    def success(self) -> bool:
        return self.face <= self.target

    @property
    def great(self) -> bool:
        return self.success and self.face <= self.bare // 2

    @property
    def terrible(self) -> bool:
        return not self.success and (self.face == 20 or 2 * self.face > 3 * self.bare)

    @property
    def margin(self) -> int:
        return self.target - self.face

    @property
    def outcome(self) -> str:
        if self.success:
            return "great success" if self.great else "success"
        return "terrible failure" if self.terrible else "failure"


def attribute_modifier(score: int) -> int:
    return bisect_left(_MODIFIER_BANDS, score) - 3


def chance_of(target: int, edge: int = 0) -> float:
    """Of rolling at or under it. `edge` is 1 with advantage and -1 with disadvantage."""
    once = min(max(target, 0), BEST_TARGET) / 20
    return once * once if edge < 0 else 1 - (1 - once) ** 2 if edge else once


def target_for(who: Character, attribute: Attribute, skill: Skill | None = None) -> int:
    return min(who.score(attribute) + (skill in who.skills), BEST_TARGET)


def check(
    roller: Roller,
    prompt: str,
    who: Character,
    attribute: Attribute,
    skill: Skill | None = None,
    modifiers: Sequence[Modifier] = (),
    *,
    advantage: bool = False,
    disadvantage: bool = False,
    secret: bool = False,
    score: int = 0,
) -> Check:
    """Roll at or under an attribute, or a `score` in its place.

    Someone skilled gets +1, and may spend a Reroll die.
    """
    skilled = skill in who.skills
    if skilled:
        modifiers = ((str(skill), 1), *modifiers)
    edge = advantage - disadvantage
    bare = score or who.score(attribute)
    return _roll_under(roller, prompt, who, bare, modifiers, edge, skilled, secret)


def luck_check(
    roller: Roller,
    prompt: str,
    who: Character,
    attribute: Attribute | None = None,
    modifiers: Sequence[Modifier] = (),
    *,
    advantage: bool = False,
    disadvantage: bool = False,
    secret: bool = False,
) -> Check:
    """Roll at or under current Luck, which a success wears down."""
    if attribute:
        modifiers = ((attribute.short, attribute_modifier(who.score(attribute))), *modifiers)
    luck = roller.latest(who).luck
    result = _roll_under(
        roller, prompt, who, luck, modifiers, advantage - disadvantage, True, secret
    )
    if result.success and luck > LUCK_FLOOR:
        roller.update(replace(roller.latest(who), luck=luck - 1))
    return result


def group_passes(checks: Iterable[Check]) -> bool:
    successes = [each.success for each in checks]
    return 2 * sum(successes) >= len(successes)


def morale_check(
    roller: Roller,
    prompt: str,
    modifiers: Sequence[Modifier] = (),
    *,
    captain_in_sight: bool,
    secret: bool = False,
) -> Check:
    """One Will check for all the crew affected."""
    will = Attribute.WILL
    return check(
        roller, prompt, CREW, will, None, modifiers, advantage=captain_in_sight, secret=secret
    )


def _roll_under(
    roller: Roller,
    prompt: str,
    who: Character,
    bare: int,
    modifiers: Sequence[Modifier],
    edge: int,
    repeatable: bool,
    secret: bool,
) -> Check:
    """`edge` is 1 with advantage and -1 with disadvantage."""
    if edge:
        prompt += ", with advantage" if edge > 0 else ", with disadvantage"
    fixed = modifiers
    while True:
        who = roller.latest(who)
        has_die = repeatable and who.rerolls > 0
        again = "a Reroll die" if has_die else ""
        kinds = _TWO_DICE if edge else _ONE_DIE
        answer = roller.throw(prompt, kinds, by=who, secret=secret, again=again)
        if answer.modifier:
            modifiers = (*fixed, ("modifier", answer.modifier))
        faces = answer.faces[0]
        reach = bare + sum([value for _, value in modifiers])
        result = Check(max(faces) if edge < 0 else min(faces), min(reach, BEST_TARGET), bare)
        if roller.recording:
            cap = f", {BEST_TARGET} at most" if reach > BEST_TARGET else ""
            shown = f"{result.face} against {working(bare, modifiers, reach)}{cap}"
            roller.lines.append(
                Line(
                    prompt,
                    (Throw(20, faces),),
                    f"{shown}: {result.outcome}",
                    secret=secret,
                    about=ids(who),
                )
            )
        if not has_die or (result.success and not answer.again):
            return result
        if not answer.again and not roller.offer(
            f"{prompt} failed. {who.name} has {count(who.rerolls, 'Reroll die', 'Reroll dice')}.",
            "Spend a Reroll die",
            by=who,
            secret=secret,
        ):
            return result
        spend_reroll_die(roller, who, secret=secret)


def spend_reroll_die(roller: Roller, who: Character, *, secret: bool = False) -> None:
    who = roller.latest(who)
    roller.update(replace(who, rerolls=who.rerolls - 1))
    roller.say(f"{who.name} spends a Reroll die.", secret=secret)


def take_harm(roller: Roller, who: Character, damage: int, kind: LineKind | None = None) -> None:
    """It comes off their hit points, if the sheet keeps any (B22)."""
    who, left = roller.latest(who).harmed(damage), ""
    if who.full_hit_points:
        roller.update(who)
        left = ", and is down" if who.down else f": {who.hit_points} of {who.full_hit_points} left"
    roller.say(f"{who.name} takes {damage} damage{left}.", kind, who)
