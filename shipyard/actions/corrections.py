"""The GM's last word on a ship's figures. No budget or price applies."""

from collections.abc import Callable, Mapping
from typing import Any
from uuid import UUID

from msgspec.structs import replace

from campaigns.context import ActionContext
from engine.actions.runner import action
from engine.core.state import Refusal
from engine.core.words import changes, listing
from shipyard import tables
from shipyard.actions.common import afloat, out_of_battle
from shipyard.rules.corrections import corrected, standing, with_hull_figures
from shipyard.rules.inventory import table_figures
from shipyard.rules.plans import brought_up_to_date
from shipyard.rules.ship import Ship


@action(overrules=True)
def correct_ship(
    ctx: ActionContext, ship_id: UUID, figures: dict[str, Any], note: str = ""
) -> None:
    ship = afloat(ctx, ship_id)
    after = corrected(ship, figures)
    ctx.begin(f"Correct {after.name}", ship.id, secret=not ship.known)
    if ship.party or after.place == ship.place:
        _tell(ctx, ship, after, standing, note)
        return
    # Players may know an enemy's figures, but not where she is.
    unmoved = replace(after, place=ship.place)
    if unmoved != ship:
        _tell(ctx, ship, unmoved, standing, "")
    _tell(ctx, unmoved, after, standing, note, secret=True)


@action(overrules=True)
def correct_hull(
    ctx: ActionContext, ship_id: UUID, figures: dict[str, Any], note: str = ""
) -> None:
    ship = afloat(ctx, ship_id)
    ctx.begin(f"Correct {ship.name}'s hull", ship.id, secret=not ship.known)
    _tell(ctx, ship, with_hull_figures(ship, figures), table_figures, note)


@action()
def bring_up_to_date(ctx: ActionContext, ship_id: UUID) -> None:
    ship = out_of_battle(ctx, ship_id)
    ctx.begin(f"Bring {ship.name} up to date", ship.id, secret=not ship.known)
    _tell(ctx, ship, brought_up_to_date(ship, tables.catalogue()), table_figures, "")


def _tell(
    ctx: ActionContext,
    before: Ship,
    after: Ship,
    figures: Callable[[Ship], Mapping[str, object]],
    note: str,
    secret: bool = False,
) -> None:
    changed = changes(figures(before), figures(after))
    if not changed:
        raise Refusal(f"Those are {before.name}'s figures already.")
    ctx.say(f"The GM changes {listing(changed)}. {note}".strip(), secret=secret)
    ctx.put(after)
