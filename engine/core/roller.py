"""The one object that a rule asks for every roll, card and choice."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar, cast
from uuid import UUID

from msgspec.structs import replace

from engine.core.cards import DECK, card_name
from engine.core.dice import Chance, Dice, Faces, Formula, dice
from engine.core.lines import Line, LineKind, Modifier, Throw, ids, working
from engine.core.questions import Answer, Asked, LastRoll, Question
from engine.core.state import NOBODY, Actor, Entity

A = TypeVar("A", bound=Actor)


class Roller:
    """Has the answer already, makes one up by `chance`, or stops the rule with `Asked`.

    `asks_dice` stops for rolls and cards, or with `actors_only` for a saved actor's own.
    `asks_choices` stops for choices and offers. A forecast
    turns `recording` off, and then nothing is kept. A step that is `replaying` with one roll
    changed may take another path, and every other roll keeps its dice wherever it now comes.
    """

    def __init__(
        self,
        chance: Chance,
        answers: Iterable[Answer] = (),
        *,
        asks_dice: bool = False,
        actors_only: bool = False,
        asks_choices: bool = False,
        recording: bool = True,
        replaying: bool = False,
    ) -> None:
        self.chance = chance
        self.asks_dice = asks_dice
        self.actors_only = actors_only
        self.asks_choices = asks_choices
        self.recording = recording
        self.replaying = replaying
        self.lines: list[Line] = []
        self.answers: list[Answer] = []
        self.actors: dict[UUID, Actor] = {}
        self.last_rolls: dict[UUID, LastRoll] = {}
        self._unread = list(answers)[::-1]

    def say(
        self,
        text: str,
        kind: LineKind | None = None,
        *about: Entity,
        secret: bool = False,
        player_text: str = "",
    ) -> None:
        """Add a sentence to the log. With a `player_text`, players read that instead."""
        if self.recording:
            line = Line(text, (), "", "", secret or bool(player_text), player_text, ids(*about))
            self.lines.append(replace(line, kind=kind.name, weight=kind.weight) if kind else line)

    def retell(self, tale: str = "", kind: LineKind | None = None) -> None:
        """Have a recap tell the last line so, or as it stands. A secret line is never retold."""
        if self.recording:
            line = replace(self.lines[-1], tale=tale or self.lines[-1].text)
            self.lines[-1] = replace(line, kind=kind.name, weight=kind.weight) if kind else line

    def take_lines(self) -> list[Line]:
        """The lines said since they were last taken."""
        lines, self.lines = self.lines, []
        return lines

    def latest(self, who: A) -> A:
        """The actor after whatever they have spent in these rolls."""
        return cast(A, self.actors.get(who.id, who)) if self.actors else who

    def update(self, who: Actor) -> None:
        """Note a change to an actor, such as a spent reroll. One with no id keeps none."""
        if who.id != NOBODY:
            self.actors[who.id] = who

    def roll(
        self,
        prompt: str,
        notation: str | Dice,
        modifiers: Sequence[Modifier] = (),
        *,
        by: Actor | None = None,
        secret: bool = False,
    ) -> int:
        """Roll, log and total some dice. A flat number needs no roll."""
        return self.roll_faces(prompt, notation, modifiers, by=by, secret=secret)[0]

    def roll_faces(
        self,
        prompt: str,
        notation: str | Dice,
        modifiers: Sequence[Modifier] = (),
        *,
        by: Actor | None = None,
        secret: bool = False,
    ) -> tuple[int, Faces]:
        """As `roll`, with the bare faces beside the total."""
        kind = dice(notation) if isinstance(notation, str) else notation
        fixed = kind.bonus + sum([value for _, value in modifiers]) if modifiers else kind.bonus
        if not kind.count:
            return fixed, ()
        answer = self.throw(prompt, (kind,), by=by, secret=secret)
        faces = answer.faces[0]
        total = sum(faces) + fixed + answer.modifier
        if self.recording:
            terms = (("", kind.bonus), *modifiers, ("modifier", answer.modifier))
            shown = working(sum(faces), terms, total)
            throws = (Throw(kind.sides, faces),)
            self.lines.append(Line(prompt, throws, shown, secret=secret, about=ids(by)))
        return total, faces

    def roll_formula(self, prompt: str, rolled: Formula) -> int:
        """Roll, log and total several kinds of dice, asking for each in turn."""
        throws, values, modifier = [], [], 0
        for term in rolled.terms:
            asked = prompt if len(rolled.terms) == 1 else f"{prompt}: the {term.dice}"
            answer = self.throw(asked, (term.dice,))
            throws.append(Throw(term.dice.sides, answer.faces[0]))
            values.append(term.value(answer.faces[0]))
            modifier += answer.modifier
        total = sum(values) + rolled.bonus + modifier
        terms = (*(("", each) for each in (*values[1:], rolled.bonus)), ("modifier", modifier))
        self.lines.append(Line(prompt, tuple(throws), working(values[0], terms, total)))
        return total

    def throw(
        self,
        prompt: str,
        kinds: tuple[Dice, ...],
        *,
        by: Actor | None = None,
        secret: bool = False,
        again: str = "",
    ) -> Answer:
        """The bare faces of some dice, for a rule that reads and logs them in its own way."""
        answer = self._given(prompt, kinds) if self._unread else None
        if answer is None or not answer.complete:
            if self._asks(by):
                raise Asked(Question(prompt, _id(by), secret, kinds, answer, again))
            if answer is None:
                answer = Answer(prompt, kinds, tuple([kind.roll(self.chance) for kind in kinds]))
            else:
                answer = self.finish(answer)
        if self.recording:
            self.answers.append(answer)
        return answer

    def finish(self, answer: Answer) -> Answer:
        """Roll whatever dice an answer still owes."""
        owing = zip(answer.dice, answer.faces, strict=True)
        return replace(answer, faces=tuple(kind.roll(self.chance, faces) for kind, faces in owing))

    def draw(self, prompt: str, drawn: tuple[str, ...]) -> str:
        """Draw a card that is not among `drawn`. The deck has no stored order, so none can leak."""
        answer = self._given(prompt) if self._unread else None
        if answer is None and self._asks(None):
            raise Asked(Question(prompt, None, drawn=drawn))
        card = answer.pick if answer else ""
        while not card or card in drawn:
            card = DECK[int(self.chance() * len(DECK))]
        if self.recording:
            self.answers.append(Answer(prompt, pick=card))
            self.lines.append(Line(f"{prompt}: {card_name(card)}", card=card))
        return card

    def choose(
        self,
        prompt: str,
        options: Mapping[str, str],
        default: str,
        *,
        by: Actor | None = None,
        secret: bool = False,
    ) -> str:
        """The key of one of `options` (key: label). The app's own choice is `default`."""
        if len(options) == 1:
            return default
        # A choice that the app makes unasked must not void the rolls that follow it.
        expected = self._unread and (self.asks_choices or self.replaying or self.expects(prompt))
        answer = self._given(prompt) if expected else None
        if answer is None or answer.pick not in options:
            if self.asks_choices:
                raise Asked(
                    Question(prompt, _id(by), secret, options=dict(options), default=default)
                )
            answer = Answer(prompt, pick=default)
        if self.recording:
            self.answers.append(answer)
        return answer.pick

    def offer(
        self,
        prompt: str,
        accept: str,
        *,
        default: bool = False,
        by: Actor | None = None,
        secret: bool = False,
    ) -> bool:
        """Offer something that may be turned down, such as a reroll; `accept` labels the yes."""
        options = {"yes": accept, "no": "Let it stand"}
        pick = self.choose(prompt, options, "yes" if default else "no", by=by, secret=secret)
        return pick == "yes"

    def expects(self, prompt: str) -> bool:
        """Whether the next saved answer is to this question."""
        return bool(self._unread) and self._unread[-1].prompt == prompt

    def _asks(self, by: Actor | None) -> bool:
        return self.asks_dice and not (self.actors_only and _id(by) is None)

    def _given(self, prompt: str, kinds: tuple[Dice, ...] = ()) -> Answer | None:
        if self.replaying:
            for place in reversed(range(len(self._unread))):
                if (self._unread[place].prompt, self._unread[place].dice) == (prompt, kinds):
                    return self._unread.pop(place)
            return None
        answer = self._unread.pop()
        if answer.prompt == prompt and answer.dice == kinds:
            return answer
        # The rule took another path, say after an edit to a roll table: later answers are void.
        self._unread.clear()
        return None


def _id(who: Actor | None) -> UUID | None:
    return who.id if who and who.id != NOBODY else None
