"""Sharing out, and the characters' own money (T6)."""

from uuid import UUID

from msgspec.structs import replace

from campaigns.actions.characters import own_character
from campaigns.context import ActionContext
from campaigns.models import CharacterRow, PartyRow
from campaigns.rules.party import FIRST_PARTY, Share, Spending, share_key
from engine.actions.runner import action
from engine.core.state import Refusal
from engine.core.words import some_of
from engine.viewer import For
from shipyard.actions.chest import post, require_funds
from shipyard.actions.harbour import require_may_act
from shipyard.models import ShipRow
from shipyard.rules import mood
from shipyard.rules.news import PAYMENT, SHARE_OUT
from shipyard.rules.port import divide
from world.queries.markets import life_aboard


@action("shipyard.divide_loot", For.GM)
def divide_loot(
    ctx: ActionContext, dollars: int, shares: list[Share], party: UUID = FIRST_PARTY
) -> None:
    """Where there are purses, the rows become the party's articles, even those with no share."""
    require_funds(ctx, party, dollars, "dollars")
    sharing, money = [each for each in shares if each.heads and each.weight], ctx.viewer.money
    taken = dict(zip(sharing, divide(dollars, sharing), strict=True))
    paid = sum(share.heads * taken[share] for share in sharing)
    if not paid:
        raise Refusal(f"{money(dollars)} is too little to give anyone a whole dollar.", "dollars")
    ctx.begin(f"Share out {money(dollars)}", party)
    if ctx.options.trade_or_life:
        heads = sum(share.heads for share in sharing)
        ctx.say(f"{money(paid)} is shared out among {heads:,}.", SHARE_OUT)
    for share in sharing:
        many = f"{share.heads} × " if share.heads > 1 else ""
        ctx.say(f"{share.name}: {many}{money(taken[share])}.", SHARE_OUT)
    ctx.roller.retell(f"The company shares out {money(paid)}.")
    ctx.remarks.append(some_of([f"{money(taken[it])} a head for {it.name}" for it in sharing], 8))
    if paid < dollars:
        ctx.say(f"{money(dollars - paid)} is left over, and stays in the chest.")
    post(ctx, party, -paid, "Loot shared out")
    if ctx.options.trade_or_life:
        ctx.put(replace(ctx.get(PartyRow, party), articles=tuple(shares)))
        _hand_over(ctx, party, {it.key: it.heads * taken[it] for it in sharing})


def _hand_over(ctx: ActionContext, party: UUID, sums: dict[str, int]) -> None:
    for each in ctx.peek(CharacterRow):
        if dollars := sums.get(share_key(each)):
            ctx.put(replace(ctx.rely_on(CharacterRow, each.id), purse=each.purse + dollars))
    if (rates := life_aboard(ctx.campaign)) is None:
        return
    for ship in ctx.peek(ShipRow, party=party, fate=""):
        dollars = sums.get(share_key(ship), 0)
        if dollars and dollars >= rates.fair_share * ship.aboard.hands:
            ctx.put(mood.cheered(ctx.rely_on(ShipRow, ship.id), "a share-out", ctx.roller))
        elif dollars:
            told = f"That is too little to cheer the hands of {ship.name}."
            ctx.say(told)
            ctx.remarks.append(told)


@action("shipyard.use_purse", For.MEMBERS, concurrent=True)
def use_purse(
    ctx: ActionContext, character_id: UUID, way: Spending, dollars: int, purpose: str = ""
) -> None:
    """A purse is its player's to spend. Only the GM makes money appear in it."""
    who, money = own_character(ctx, character_id), ctx.viewer.money
    if not ctx.options.trade_or_life:
        raise Refusal("Purses come with Markets or Life aboard, in the campaign's options.")
    if way is Spending.GAIN and not ctx.viewer.is_gm:
        raise Refusal("That is for the GM.", "way")
    if not dollars:
        raise Refusal("Give a sum other than nothing.", "dollars")
    change = dollars if way in (Spending.GAIN, Spending.FROM_CHEST) else -dollars
    if who.purse + change < 0:
        raise Refusal(f"{who.name}'s purse holds only {money(who.purse)}.", "dollars")
    if way is Spending.FROM_CHEST:
        require_may_act(ctx, who.party)
        require_funds(ctx, who.party, dollars, "dollars")
    deed = {
        Spending.TO_CHEST: "puts {} into the chest",
        Spending.SPEND: "spends {}",
        Spending.FROM_CHEST: "draws {} from the chest",
        Spending.GAIN: "comes by {}",
    }[way].format(money(dollars))
    ctx.begin(f"{who.name} {deed}", who.id)
    ctx.take_typed_sum()
    why = f": {purpose.rstrip('.')}" if purpose else ""
    ctx.say(f"{ctx.label}{why}. Their purse holds {money(who.purse + change)}.", PAYMENT)
    ctx.put(replace(who, purse=who.purse + change))
    if way in (Spending.TO_CHEST, Spending.FROM_CHEST):
        post(ctx, who.party, -change, f"{who.name}'s purse{why}")
