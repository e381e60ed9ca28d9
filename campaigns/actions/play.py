"""Notes and loose rolls."""

from campaigns.journal import Act, action
from campaigns.rules.dice import formula
from campaigns.rules.state import Refusal


@action(concurrent=True)
def write_note(act: Act, text: str, secret: bool = False) -> None:
    act.begin(f"Note by {act.viewer.member.name}", secret=secret and act.viewer.is_gm)
    act.say(text)


@action(concurrent=True)
def roll_dice(act: Act, notation: str, purpose: str = "", secret: bool = False) -> None:
    try:
        rolled = formula(notation)
    except Refusal as refusal:
        raise Refusal(str(refusal), "notation") from None
    if not rolled.terms:
        raise Refusal(f"{rolled} has no dice in it. Write it like 2d8-1 or d6.", "notation")
    if secret and not act.viewer.is_gm:
        raise Refusal("Only the GM can roll in secret.", "secret")
    act.begin(f"{act.viewer.member.name} rolls {rolled}", secret=secret)
    act.table.roll_formula(purpose or str(rolled), rolled)
