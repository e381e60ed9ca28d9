"""Notes and loose rolls."""

from campaigns.journal import Act, action
from campaigns.rules.dice import dice
from campaigns.rules.state import Refusal


@action(concurrent=True)
def write_note(act: Act, text: str, secret: bool = False) -> None:
    act.begin(f"Note by {act.viewer.member.name}", secret=secret and act.viewer.is_gm)
    act.say(text)


@action(concurrent=True)
def roll_dice(act: Act, notation: str, purpose: str = "", secret: bool = False) -> None:
    try:
        kind = dice(notation)
    except Refusal as refusal:
        raise Refusal(str(refusal), "notation") from None
    if not kind.count:
        raise Refusal(f"{kind} has no dice in it. Write it like 2d8-1 or d6.", "notation")
    act.begin(f"{act.viewer.member.name} rolls {kind}", secret=secret)
    act.table.roll(purpose or str(kind), kind)
