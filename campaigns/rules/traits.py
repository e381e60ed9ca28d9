"""Trait rolls, helpers and Bennies (D1-D3)."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from campaigns.rules.characters import LARGEST_DIE, TRAIT_DICE, UNSKILLED, Character, Rank
from engine.core.dice import Dice
from engine.core.lines import Line, Modifier, Throw, ids, working
from engine.core.questions import LastRoll
from engine.core.roller import Roller
from engine.core.state import State
from engine.core.words import count

TARGET = 4
RAISE = 4
MAX_HELP = 4

_ALONE = {
    die: (Dice(1, min(die or 4, LARGEST_DIE), acing=True),) for die in (UNSKILLED, *TRAIT_DICE)
}
_WITH_WILD_DIE = {die: (*alone, Dice(1, 6, acing=True)) for die, alone in _ALONE.items()}


class TraitRoll(State, frozen=True):
    total: int
    critical: bool = False

    @property
    def success(self) -> bool:
        return self.total >= TARGET and not self.critical

    @property
    def raises(self) -> int:
        return (self.total - TARGET) // RAISE if self.success else 0

    @property
    def outcome(self) -> str:
        if not self.success:
            return "critical failure" if self.critical else "failure"
        return count(raises, "raise") if (raises := self.raises) else "success"


def trait_roll(
    roller: Roller,
    prompt: str,
    who: Character,
    die: int,
    modifiers: Sequence[Modifier] = (),
    *,
    secret: bool = False,
    helping: bool = False,
) -> TraitRoll:
    """Roll a trait. A Wild Card who spends a Benny rolls again, and keeps the better roll.

    One is offered on a failure, unless they are only `helping`, which is not worth stopping for.
    """
    if die == UNSKILLED:
        modifiers = (("unskilled", -2), *modifiers)
    elif die > LARGEST_DIE:
        modifiers = (("trait", die - LARGEST_DIE), *modifiers)
    kinds = _ALONE[die] if who.rank is Rank.EXTRA else _WITH_WILD_DIE[die]
    best: TraitRoll | None = None
    fixed, spent = modifiers, False
    while True:
        who = roller.latest(who)
        has_benny = who.bennies > 0 and who.rank is Rank.WILD_CARD
        again = "a Benny" if has_benny else ""
        answer = roller.throw(prompt, kinds, by=who, secret=secret, again=again)
        if answer.modifier:
            # A reroll keeps the last one's modifier, unless another is typed.
            modifiers = (*fixed, ("modifier", answer.modifier))
        faces = answer.faces
        base = max(map(sum, faces))
        total = base
        for _, value in modifiers:
            total += value
        roll = TraitRoll(total, faces == ((1,), (1,)))
        if roller.recording:
            throws: tuple[Throw, ...] = (Throw(kinds[0].sides, faces[0]),)
            if len(faces) > 1:
                throws += (Throw(6, faces[1], wild=True),)
            shown = f"{working(base, modifiers, total)}: {roll.outcome}"
            roller.lines.append(Line(prompt, throws, shown, secret=secret, about=ids(who)))
        if best is None or (not roll.critical, total) > (not best.critical, best.total):
            best = roll
        roller.last_rolls.pop(who.id, None)
        if (has_benny or spent) and roller.recording and not secret:
            place, outcome = len(roller.answers) - 1, f"{best.total}, {best.outcome}"
            roller.last_rolls[who.id] = LastRoll(place, who.player, prompt, outcome, who.bennies)
        if not has_benny or (best.success and not answer.again):
            return best
        if not answer.again:
            offer = f"{prompt} failed. {who.name} has {count(who.bennies, 'Benny', 'Bennies')}."
            # An action that 1.0.0 left open may hold a helper's answer to this.
            if helping and not roller.expects(offer):
                return best
            if not roller.offer(offer, "Spend a Benny", by=who, secret=secret):
                return best
        spent = True
        roller.update(replace(who, bennies=who.bennies - 1))
        roller.say(f"{who.name} spends a Benny and keeps the better roll.", secret=secret)


def help_given(helpers: Iterable[tuple[str, TraitRoll]]) -> list[Modifier]:
    """What each named helper's roll adds: +1 for a success and +1 a raise, +4 at most in all."""
    modifiers = []
    room = MAX_HELP
    for name, roll in helpers:
        if roll.success and room:
            given = min(1 + roll.raises, room)
            room -= given
            modifiers.append((name, given))
    return modifiers


def trait_chance(who: Character, die: int, modifiers: Sequence[Modifier]) -> float:
    """That `trait_roll` succeeds, with no Benny."""
    bonus = sum(value for _, value in modifiers) + (-2 if die == UNSKILLED else 0)
    kinds = _ALONE[die] if who.rank is Rank.EXTRA else _WITH_WILD_DIE[die]
    # Two 1s fail whatever is added to them.
    highest = max(TARGET - 1 - bonus - max(die - LARGEST_DIE, 0), len(kinds) - 1)
    fails = 1.0
    for kind in kinds:
        aces, rest = divmod(highest, kind.sides)
        fails *= 1 - (kind.sides - rest) / kind.sides ** (aces + 1)
    return 1 - fails
