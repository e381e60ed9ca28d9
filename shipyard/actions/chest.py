"""The party's chest. Every dollar in or out passes through `post`, so the ledger adds up."""

import datetime

from msgspec.structs import replace

from campaigns.journal import Act, action
from campaigns.models import PartyRow
from campaigns.rules.lines import Line
from campaigns.rules.party import PARTY
from campaigns.rules.state import Refusal, State
from shipyard.actions.common import campaign_date
from shipyard.rules.port import Share, divide

LEDGER = "ledger"


class Posting(State, frozen=True):
    """A line of the ledger. Money paid out is below 0."""

    date: datetime.date
    dollars: int
    balance: int


def shortfall(act: Act, price: int) -> str:
    """Why the chest cannot pay a price, or nothing if it can."""
    short, money = act.get(PartyRow, PARTY).short_of(price), act.viewer.money
    if not short:
        return ""
    return f"That costs {money(price)}, which is {money(short)} more than the chest holds."


def post(act: Act, dollars: int, purpose: str) -> None:
    if not dollars:
        return
    party = act.get(PartyRow, PARTY)
    balance = party.chest + dollars
    act.put(replace(party, chest=balance))
    money = act.viewer.money
    way = "goes into" if dollars > 0 else "is paid from"
    told = f"{money(abs(dollars))} {way} the chest, which now holds {money(balance)}."
    act.say(told)
    date = campaign_date(act.campaign)
    posting = Posting(date, dollars, balance)
    act.ledger.append((purpose, dollars))
    # Public whatever the action, or the players' ledger would not add up.
    act.record(purpose, kind=LEDGER, subject=PARTY, data=posting, lines=[Line(told)], public=True)


def pay(act: Act, price: int, purpose: str, override: str = "", field: str = "") -> None:
    """Pay from the chest, which goes into debt only with the GM's note (S11)."""
    if cause := shortfall(act, price):
        if not override:
            raise Refusal(cause, field)
        act.say(f"The GM allows a debt: {override}")
    post(act, -price, purpose)


@action()
def adjust_chest(act: Act, dollars: int, purpose: str, override: str = "") -> None:
    if not dollars:
        raise Refusal("Give a sum other than nothing.", "dollars")
    act.begin(purpose, PARTY)
    act.take_typed_sum()
    pay(act, -dollars, purpose, override, "dollars")


@action()
def divide_loot(act: Act, dollars: int, shares: list[Share]) -> None:
    if cause := shortfall(act, dollars):
        raise Refusal(cause, "dollars")
    each = divide(dollars, shares)
    paid = sum(share.heads * taken for share, taken in zip(shares, each, strict=True))
    money = act.viewer.money
    if not paid:
        raise Refusal(f"{money(dollars)} is too little to give anyone a whole dollar.", "dollars")
    act.begin(f"Share out {money(dollars)}", PARTY)
    for share, taken in zip(shares, each, strict=True):
        many = f"{share.heads} × " if share.heads > 1 else ""
        act.say(f"{share.name}: {many}{money(taken)}.")
    if paid < dollars:
        act.say(f"{money(dollars - paid)} is left over, and stays in the chest.")
    post(act, -paid, "Loot shared out")
