"""A party's chest. Every dollar in or out passes through `post`, so the ledger adds up."""

from uuid import UUID

from msgspec.structs import replace

from campaigns.context import ActionContext
from campaigns.models import PartyRow
from campaigns.rules.party import FIRST_PARTY, LEDGER, Posting
from engine.actions.runner import action
from engine.core.lines import Line
from engine.core.state import Refusal
from engine.viewer import For
from shipyard.queries import party_date
from shipyard.rules.news import PAYMENT
from shipyard.rules.ship import Ship


def shortfall(ctx: ActionContext, party_id: UUID, price: int) -> str:
    """Why a party's chest cannot pay a price, or nothing if it can."""
    party, money = ctx.get(PartyRow, party_id), ctx.viewer.money
    if not (short := party.short_of(price)):
        return ""
    return f"That costs {money(price)}, which is {money(short)} more than {party.its_chest} holds."


def require_funds(ctx: ActionContext, party_id: UUID, price: int, field: str) -> None:
    if cause := shortfall(ctx, party_id, price):
        raise Refusal(cause, field)


def post(ctx: ActionContext, party_id: UUID, dollars: int, purpose: str) -> None:
    if not dollars:
        return
    party, money = ctx.get(PartyRow, party_id), ctx.viewer.money
    balance = party.chest + dollars
    ctx.put(replace(party, chest=balance))
    way = "goes into" if dollars > 0 else "is paid from"
    told = f"{money(abs(dollars))} {way} {party.its_chest}, which now holds {money(balance)}."
    ctx.say(told, PAYMENT)
    posting = Posting(party_date(ctx.campaign, party_id), dollars, balance)
    ctx.ledger.append((purpose, dollars))
    # Public whatever the action, or the players' ledger would not add up.
    ctx.record_aside(purpose, [Line(told)], kind=LEDGER, subject=party.id, data=posting)


def pay(
    ctx: ActionContext,
    party_id: UUID,
    price: int,
    purpose: str,
    override: str = "",
    field: str = "",
) -> None:
    """Pay from a chest, which goes into debt only with the GM's note (S11)."""
    if price:
        overruled(ctx, shortfall(ctx, party_id, price), override, field)
    post(ctx, party_id, -price, purpose)


def coin_stowed(ctx: ActionContext, ship: Ship) -> Ship:
    """A party keeps its money in its chest, so a ship that joins one gives up her coin unasked."""
    if not (ship.party and ship.coin):
        return ship
    ctx.take_typed_sum()
    post(ctx, ctx.rely_on(PartyRow, ship.party).id, ship.coin, f"Coin from {ship.name}")
    return replace(ship, coin=0)


@action("shipyard.adjust_chest", For.GM)
def adjust_chest(
    ctx: ActionContext, dollars: int, purpose: str, override: str = "", party: UUID = FIRST_PARTY
) -> None:
    if not dollars:
        raise Refusal("Give a sum other than nothing.", "dollars")
    ctx.begin(purpose, party)
    ctx.take_typed_sum()
    pay(ctx, party, -dollars, purpose, override, "dollars")


def overruled(ctx: ActionContext, cause: str, override: str, field: str) -> None:
    """Refuse for this cause, if there is one, unless the GM overrules it with a note."""
    if cause and not (override and ctx.viewer.is_gm):
        raise Refusal(cause, field)
    if cause:
        ctx.say(f"{cause} The GM allows it: {override}")
