"""The party's chest. Every dollar in or out passes through `post`, so the ledger adds up."""

import datetime

from msgspec.structs import replace

from campaigns.context import ActionContext
from campaigns.models import PartyRow
from campaigns.rules.party import PARTY
from engine.actions.runner import action
from engine.core.lines import Line
from engine.core.state import Refusal, State
from shipyard.actions.common import campaign_date
from shipyard.rules.port import Share, divide

LEDGER = "ledger"


class Posting(State, frozen=True):
    """A line of the ledger. Money paid out is below 0."""

    date: datetime.date
    dollars: int
    balance: int


def shortfall(ctx: ActionContext, price: int) -> str:
    """Why the chest cannot pay a price, or nothing if it can."""
    short, money = ctx.get(PartyRow, PARTY).short_of(price), ctx.viewer.money
    if not short:
        return ""
    return f"That costs {money(price)}, which is {money(short)} more than the chest holds."


def post(ctx: ActionContext, dollars: int, purpose: str) -> None:
    if not dollars:
        return
    party = ctx.get(PartyRow, PARTY)
    balance = party.chest + dollars
    ctx.put(replace(party, chest=balance))
    money = ctx.viewer.money
    way = "goes into" if dollars > 0 else "is paid from"
    told = f"{money(abs(dollars))} {way} the chest, which now holds {money(balance)}."
    ctx.say(told)
    date = campaign_date(ctx.campaign)
    posting = Posting(date, dollars, balance)
    ctx.ledger.append((purpose, dollars))
    # Public whatever the action, or the players' ledger would not add up.
    ctx.record(purpose, kind=LEDGER, subject=PARTY, data=posting, lines=[Line(told)], public=True)


def pay(ctx: ActionContext, price: int, purpose: str, override: str = "", field: str = "") -> None:
    """Pay from the chest, which goes into debt only with the GM's note (S11)."""
    if cause := shortfall(ctx, price):
        if not override:
            raise Refusal(cause, field)
        ctx.say(f"The GM allows a debt: {override}")
    post(ctx, -price, purpose)


@action()
def adjust_chest(ctx: ActionContext, dollars: int, purpose: str, override: str = "") -> None:
    if not dollars:
        raise Refusal("Give a sum other than nothing.", "dollars")
    ctx.begin(purpose, PARTY)
    ctx.take_typed_sum()
    pay(ctx, -dollars, purpose, override, "dollars")


@action()
def divide_loot(ctx: ActionContext, dollars: int, shares: list[Share]) -> None:
    if cause := shortfall(ctx, dollars):
        raise Refusal(cause, "dollars")
    each = divide(dollars, shares)
    paid = sum(share.heads * taken for share, taken in zip(shares, each, strict=True))
    money = ctx.viewer.money
    if not paid:
        raise Refusal(f"{money(dollars)} is too little to give anyone a whole dollar.", "dollars")
    ctx.begin(f"Share out {money(dollars)}", PARTY)
    for share, taken in zip(shares, each, strict=True):
        many = f"{share.heads} × " if share.heads > 1 else ""
        ctx.say(f"{share.name}: {many}{money(taken)}.")
    if paid < dollars:
        ctx.say(f"{money(dollars - paid)} is left over, and stays in the chest.")
    post(ctx, -paid, "Loot shared out")
