"""Steps that actions on the world share."""

from collections.abc import Iterable, Mapping
from typing import TypeVar
from uuid import UUID

from campaigns.context import ActionContext
from engine.actions.context import missing
from engine.core.names import named
from engine.core.state import Entity, Refusal
from engine.models import EntityRow
from world.queries.charts import own_chart_id
from world.queries.gazetteer import gazetteer
from world.rules.charts import EARTH

E = TypeVar("E", bound=Entity)


def for_editing(
    ctx: ActionContext, row: type[EntityRow[E]], present: Mapping[UUID, E], uid: UUID
) -> E:
    """The campaign's own, or else the site's, which becomes the campaign's own once it is put."""
    if uid not in present:
        raise missing(row)
    return next(iter(ctx.all(row, uid=uid)), present[uid])


def refuse_twin(ctx: ActionContext, entity: E, before: E | None, others: Iterable[E]) -> None:
    """Notes link to things by name."""
    for each in filter(None, (entity, before)):
        ctx.reserve(f"{type(each).__name__} {each.name}")
    if twin := named((each for each in others if each.id != entity.id), entity.name):
        raise Refusal(f"There is one named {twin.name} already.", "name")


def rely_on_chart(ctx: ActionContext, key: str) -> None:
    """If it is one of the GM's own maps, no Undo can take it from under this action."""
    if key != EARTH and (own := own_chart_id(key)):
        ctx.rely_on_id(own)


def check_faction(ctx: ActionContext, faction: UUID | None) -> None:
    if faction and faction not in gazetteer(ctx.campaign).factions:
        raise Refusal("Choose one of the factions shown.", "faction")
