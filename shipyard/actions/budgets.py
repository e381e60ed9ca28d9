"""Every change to a ship that has a price or a budget goes through here."""

from msgspec.structs import replace

from campaigns.context import ActionContext
from shipyard.actions.chest import pay
from shipyard.rules.bills import Bill
from shipyard.rules.budgets import enforce, overloads, worsened
from shipyard.rules.ship import Ship


def within_budget(
    ctx: ActionContext, before: Ship | None, after: Ship, override: str, field: str = ""
) -> Ship:
    """Refuse a broken budget, unless the GM overrides it with a note for the sheet (S11)."""
    if override and ctx.viewer.is_gm and worsened(before, after, ctx.options):
        ctx.say(f"The GM allows {after.name} over budget: {override}", secret=not after.known)
        return replace(after, override=override)
    enforce(before, after, ctx.options, field)
    return after if overloads(after, ctx.options) else replace(after, override="")


def settle(
    ctx: ActionContext,
    before: Ship | None,
    after: Ship,
    bill: Bill,
    override: str = "",
    field: str = "",
) -> None:
    """Save a changed ship, and charge the chest if she is the party's."""
    after = within_budget(ctx, before, after, override, field)
    if after.party:
        for charge in bill.charges:
            waived = " (waived)" if charge.waived else ""
            way = " to the party" if charge.dollars < 0 else ""
            ctx.say(f"{charge.label}: {ctx.viewer.money(abs(charge.dollars))}{way}{waived}.")
        pay(ctx, after.party, bill.total, ctx.label, override, field)
    ctx.put(after)
