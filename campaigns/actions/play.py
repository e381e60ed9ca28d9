"""Notes and loose rolls."""

from campaigns.context import ActionContext
from campaigns.rules.news import NOTE
from engine.actions.runner import action
from engine.core.dice import formula
from engine.core.state import Refusal, refusals_at
from engine.viewer import For


@action("campaigns.write_note", For.GM, concurrent=True, play=False)
def write_note(ctx: ActionContext, text: str, secret: bool = False) -> None:
    ctx.begin(f"Note by {ctx.viewer.member.name}", secret=secret)
    ctx.say(text, NOTE)


@action("campaigns.roll_dice", For.MEMBERS, concurrent=True, play=False)
def roll_dice(ctx: ActionContext, notation: str, purpose: str = "", secret: bool = False) -> None:
    with refusals_at("notation"):
        rolled = formula(notation)
    if not rolled.terms:
        raise Refusal(f"{rolled} has no dice in it. Write it like 2d8-1 or d6.", "notation")
    if secret and not ctx.viewer.is_gm:
        raise Refusal("Only the GM can roll in secret.", "secret")
    ctx.begin(f"{ctx.viewer.member.name} rolls {rolled}", secret=secret)
    ctx.roller.roll_formula(purpose or str(rolled), rolled)
