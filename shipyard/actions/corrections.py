"""The GM's last word on a ship's figures. No budget or price applies."""

from collections.abc import Callable, Mapping
from typing import Any
from uuid import UUID

from msgspec.structs import replace

from campaigns.journal import Act, action
from campaigns.rules.state import Refusal
from campaigns.rules.words import changes, listing
from shipyard import tables
from shipyard.actions.common import afloat, out_of_battle
from shipyard.rules.corrections import corrected, standing, with_hull_figures
from shipyard.rules.inventory import table_figures
from shipyard.rules.plans import brought_up_to_date
from shipyard.rules.ship import Ship


@action(overrules=True)
def correct_ship(act: Act, ship_id: UUID, figures: dict[str, Any], note: str = "") -> None:
    ship = afloat(act, ship_id)
    after = corrected(ship, figures)
    act.begin(f"Correct {after.name}", ship.id, secret=not ship.known)
    if ship.party or after.place == ship.place:
        _tell(act, ship, after, standing, note)
        return
    # Players may know an enemy's figures, but not where she is.
    unmoved = replace(after, place=ship.place)
    if unmoved != ship:
        _tell(act, ship, unmoved, standing, "")
    _tell(act, unmoved, after, standing, note, secret=True)


@action(overrules=True)
def correct_hull(act: Act, ship_id: UUID, figures: dict[str, Any], note: str = "") -> None:
    ship = afloat(act, ship_id)
    act.begin(f"Correct {ship.name}'s hull", ship.id, secret=not ship.known)
    _tell(act, ship, with_hull_figures(ship, figures), table_figures, note)


@action()
def bring_up_to_date(act: Act, ship_id: UUID) -> None:
    ship = out_of_battle(act, ship_id)
    act.begin(f"Bring {ship.name} up to date", ship.id, secret=not ship.known)
    _tell(act, ship, brought_up_to_date(ship, tables.catalogue()), table_figures, "")


def _tell(
    act: Act,
    before: Ship,
    after: Ship,
    figures: Callable[[Ship], Mapping[str, object]],
    note: str,
    secret: bool = False,
) -> None:
    changed = changes(figures(before), figures(after))
    if not changed:
        raise Refusal(f"Those are {before.name}'s figures already.")
    act.say(f"The GM changes {listing(changed)}. {note}".strip(), secret=secret)
    act.put(after)
