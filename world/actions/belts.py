"""The GM's own regions, and their changes to the site's (W5, W6)."""

from uuid import UUID, uuid4

from msgspec.structs import replace

from campaigns.context import ActionContext
from campaigns.rules.options import ENCOUNTERS
from engine.actions.runner import action
from engine.core.state import Refusal
from engine.core.words import some_of
from engine.viewer import For
from tables.models import RollTableRow
from world.actions.common import for_editing, refuse_twin, rely_on_chart
from world.models import BeltRow
from world.queries.gazetteer import gazetteer
from world.rules.belts import Belt

MAX_BELTS = 300


@action("world.save_belt", For.GM)
def save_belt(ctx: ActionContext, wanted: Belt, belt_id: UUID | None = None) -> None:
    """A new region, or with an id in place of that one."""
    world = gazetteer(ctx.campaign)
    before = for_editing(ctx, BeltRow, world.belts, belt_id) if belt_id else None
    belt = replace(wanted, id=before.id if before else uuid4(), own=before.own if before else True)
    if belt == before:
        raise Refusal(f"Nothing changes: {belt.name} is as before.")
    belt = _checked(ctx, belt)
    if not before and len(world.belts) >= MAX_BELTS:
        raise Refusal(f"A campaign holds {MAX_BELTS} regions at most.", "name")
    rely_on_chart(ctx, belt.chart)
    others = [each for each in world.belts.values() if each.chart == belt.chart]
    refuse_twin(ctx, belt, before, others)
    ctx.begin(
        f"Set the {'encounters' if belt.windless else 'wind'} of {belt.name}", belt.id, secret=True
    )
    newly = (o for o in others if o.id != belt.id and not (before and before.overlaps(o)))
    if overlapped := [
        other for other in newly if not (belt.windless or other.windless) and belt.overlaps(other)
    ]:
        ctx.confirm(_overlap_question(belt, overlapped), "Let them overlap")
    ctx.say(f"{belt.name} is on the chart.")
    ctx.put(belt)


def _checked(ctx: ActionContext, belt: Belt) -> Belt:
    """A built-in region that the GM has set is their own, so it counts whatever the options say."""
    table = ctx.tables.rows[RollTableRow].get(belt.encounters)
    if belt.encounters and not (table and table.kind == ENCOUNTERS):
        raise Refusal("Choose one of the tables shown.", "encounters")
    if belt.windless and not belt.encounters:
        raise Refusal("Give the region a wind, or a table of encounters.", "encounters")
    return replace(belt, own=belt.own or belt.windless)


@action("world.name_table", For.GM, concurrent=True)
def name_table(ctx: ActionContext, belt_id: UUID, key: str) -> None:
    before = for_editing(ctx, BeltRow, gazetteer(ctx.campaign).belts, belt_id)
    ctx.begin(f"Set the encounters of {before.name}", before.id, secret=True)
    ctx.put(_checked(ctx, replace(before, encounters=key)))
    ctx.say(f"{before.name} rolls on {ctx.tables.rows[RollTableRow][key].name}.")


def _overlap_question(belt: Belt, others: list[Belt]) -> str:
    def names(belts: list[Belt]) -> str:
        return some_of([f"“{each.name}”" for each in belts], 4)

    ahead = [other for other in others if other.precedence < belt.precedence]
    who = f"It gives way to {names(ahead)}" if ahead else f"Where they overlap, {belt.name} wins"
    return f"{belt.name} overlaps {names(others)} in the same months. {who}. Go on?"


@action("world.remove_belt", For.GM)
def remove_belt(ctx: ActionContext, belt_id: UUID) -> None:
    belt = for_editing(ctx, BeltRow, gazetteer(ctx.campaign).belts, belt_id)
    ctx.reserve(f"Belt {belt.name}")
    ctx.begin(f"Remove {belt.name}", belt.id, secret=True)
    ctx.say(f"{belt.name} is off the chart.")
    ctx.put(replace(belt, removed=True))
