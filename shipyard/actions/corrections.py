"""The GM's last word on a ship's figures. No budget or price applies."""

from collections.abc import Callable, Mapping
from typing import Any
from uuid import UUID

from msgspec.structs import replace

from campaigns.context import ActionContext
from engine.actions.runner import action
from engine.core.state import Refusal
from engine.core.words import changes, listing
from engine.viewer import For
from shipyard import tables
from shipyard.actions.common import afloat, out_of_battle
from shipyard.rules.corrections import corrected, standing, with_hull_figures
from shipyard.rules.inventory import table_figures
from shipyard.rules.plans import brought_up_to_date
from shipyard.rules.ship import Ship
from world.actions.common import rely_on_chart
from world.display.locations import where
from world.queries.charts import place_named


@action("shipyard.correct_ship", For.GM, overrules=True)
def correct_ship(
    ctx: ActionContext, ship_id: UUID, figures: dict[str, Any], note: str = ""
) -> None:
    ship = afloat(ctx, ship_id)
    if figures.get("place", where(ship.location)) != where(ship.location):
        if ship.voyage:
            raise Refusal(f"{ship.name} is at sea. Correct her position on her voyage.", "place")
        if ship.itinerary:
            raise Refusal(f"{ship.name} keeps an itinerary. End it on the Chart first.", "place")
        location = place_named(ctx.campaign, figures["place"], ship.location.chart)
        if location.chart:
            rely_on_chart(ctx, location.chart)
        figures = figures | {"location": location}
    after = corrected(ship, figures)
    ctx.begin(f"Correct {after.name}", ship.id, secret=not ship.known)
    if ship.party or after.location == ship.location:
        _tell(ctx, ship, after, figures_of, note)
        return
    # Players may know an enemy's figures, but not where she is.
    unmoved = replace(after, location=ship.location)
    if unmoved != ship:
        _tell(ctx, ship, unmoved, figures_of, "")
    _tell(ctx, unmoved, after, figures_of, note, secret=True)


@action("shipyard.correct_hull", For.GM, overrules=True)
def correct_hull(
    ctx: ActionContext, ship_id: UUID, figures: dict[str, Any], note: str = ""
) -> None:
    ship = afloat(ctx, ship_id)
    ctx.begin(f"Correct {ship.name}'s hull", ship.id, secret=not ship.known)
    _tell(ctx, ship, with_hull_figures(ship, figures), table_figures, note)


@action("shipyard.bring_up_to_date", For.GM)
def bring_up_to_date(ctx: ActionContext, ship_id: UUID) -> None:
    ship = out_of_battle(ctx, ship_id)
    ctx.begin(f"Bring {ship.name} up to date", ship.id, secret=not ship.known)
    _tell(ctx, ship, brought_up_to_date(ship, tables.catalogue(ctx.tables)), table_figures, "")


def figures_of(ship: Ship) -> dict[str, Any]:
    """Her present state, as the correction form shows it."""
    figures = standing(ship)
    return {"place": where(figures.pop("location")), **figures}


def _tell(
    ctx: ActionContext,
    before: Ship,
    after: Ship,
    figures: Callable[[Ship], Mapping[str, object]],
    note: str,
    secret: bool = False,
) -> None:
    def told(ship: Ship) -> dict[str, object]:
        found = dict(figures(ship))
        return found | ({"date": ctx.viewer.day(ship.date)} if "date" in found else {})

    changed = changes(told(before), told(after))
    if not changed:
        raise Refusal(f"Those are {before.name}'s figures already.")
    ctx.say(f"The GM changes {listing(changed)}. {note}".strip(), secret=secret)
    ctx.put(after)
