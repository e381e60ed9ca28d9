"""Changing a campaign's house tables. That is not play, so Undo passes it by."""

from campaigns.context import ActionContext
from engine.actions.runner import action
from engine.viewer import For
from tables.house import Change, tables_after
from tables.models import HouseEntryRow


@action("campaigns.revise_tables", For.GM, concurrent=True, recorded=False)
def revise(ctx: ActionContext, change: Change) -> None:
    tables_after(ctx.tables, change)
    for entry in ctx.all(HouseEntryRow, uid__in=change.drop):
        ctx.remove(entry)
    ctx.put(*change.put)
