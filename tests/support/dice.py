"""Tables whose dice a test controls."""

import random

from engine.core.cards import read_card
from engine.core.questions import Answer
from engine.core.roller import Roller


class ScriptedRoller(Roller):
    """Deals out a script in order: a number for each face, a string for each card or choice.

    A choice takes the app's default unless the script's next item is one of its options.
    """

    def __init__(self, *script):
        super().__init__(random.Random(0).random)
        self.script = list(script)
        self.prompts = []

    def throw(self, prompt, kinds, **asked):
        faces = []
        for kind in kinds:
            rolled = ()
            while kind.owed(rolled):
                rolled = kind.read(str(self._next(f"{prompt} ({kind})")), rolled)
            faces.append(rolled)
        self._answer(Answer(prompt, kinds, tuple(faces)))
        return super().throw(prompt, kinds, **asked)

    def draw(self, prompt, drawn, **asked):
        self._answer(Answer(prompt, pick=read_card(self._next(prompt), drawn)))
        return super().draw(prompt, drawn, **asked)

    def choose(self, prompt, options, default, **asked):
        if len(options) > 1:
            scripted = self.script and self.script[0] in options
            self._answer(Answer(prompt, pick=self.script.pop(0) if scripted else default))
        return super().choose(prompt, options, default, **asked)

    @property
    def log(self):
        return "\n".join(map(str, self.lines))

    def _next(self, wanted):
        assert self.script, f"The script ran out at: {wanted}"
        return self.script.pop(0)

    def _answer(self, answer):
        self.prompts.append(answer.prompt)
        self._unread.append(answer)


def seeded_roller(seed=0, **options):
    return Roller(random.Random(seed).random, **options)
