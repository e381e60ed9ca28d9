"""What a rule can stop to ask, and the answers that let it go on."""

from collections.abc import Sequence
from uuid import UUID

from msgspec.structs import replace

from engine.core.cards import read_card
from engine.core.dice import Dice, Faces
from engine.core.state import Refusal, State, refusals_at


class Answer(State, frozen=True, array_like=True):
    """Faces for a roll, or a `pick`: a card or an option. The prompt ties it to its question."""

    prompt: str
    dice: tuple[Dice, ...] = ()
    faces: tuple[Faces, ...] = ()
    pick: str = ""
    modifier: int = 0
    again: bool = False

    @property
    def complete(self) -> bool:
        return not any(kind.owed(faces) for kind, faces in zip(self.dice, self.faces, strict=True))


class Question(State, frozen=True):
    """A roll (with `dice`), a choice (with `options`) or else a card.

    `by` is the actor whose player may answer; the GM always may. `again` names what the
    roller could spend to roll again. `so_far` holds faces typed before a die aced.
    """

    prompt: str
    by: UUID | None = None
    secret: bool = False
    dice: tuple[Dice, ...] = ()
    so_far: Answer | None = None
    again: str = ""
    options: dict[str, str] = {}
    default: str = ""
    drawn: tuple[str, ...] = ()

    @property
    def faces(self) -> tuple[Faces, ...]:
        return self.so_far.faces if self.so_far else ((),) * len(self.dice)

    def read(self, typed: Sequence[str], modifier: int = 0, again: bool = False) -> Answer:
        """The answer that someone typed: a text for each kind of die, or one card or option."""
        first = typed[0] if typed else ""
        if self.options:
            if first not in self.options:
                raise Refusal("Choose one of the options shown.")
            return Answer(self.prompt, pick=first)
        if not self.dice:
            with refusals_at("typed0"):
                return Answer(self.prompt, pick=read_card(first, self.drawn))
        faces = list(self.faces)
        for place, (kind, text) in enumerate(zip(self.dice, typed, strict=False)):
            with refusals_at(f"typed{place}"):
                faces[place] = kind.read(text, faces[place])
        if tuple(faces) == self.faces:
            owed = next(place for place, kind in enumerate(self.dice) if kind.owed(faces[place]))
            raise Refusal("Type what the dice show, or have the app roll.", f"typed{owed}")
        return replace(self.blank(modifier, again), faces=tuple(faces))

    def blank(self, modifier: int = 0, again: bool = False) -> Answer:
        """An answer that adds nothing to what was typed so far."""
        return Answer(self.prompt, self.dice, self.faces, self.default, modifier, again)


class LastRoll(State, frozen=True, array_like=True):
    """A roll that can still be made again, while any rerolls are `left`. It is answer `place`."""

    place: int
    player: UUID | None
    prompt: str
    outcome: str
    left: int
    key: str = ""


class Asked(Exception):
    """Stops a rule until the question is answered; the rule then runs again from the top."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.prompt)
        self.question = question
