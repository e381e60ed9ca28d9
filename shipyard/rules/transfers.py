"""Moving people, guns, stores and cargo from one ship to another. Nothing is made or lost."""

from decimal import Decimal

from msgspec.structs import replace

from engine.core.state import Refusal, State
from engine.core.words import count, number
from shipyard.rules.cargo import stowed, unloaded
from shipyard.rules.crew import ROLES, Crew
from shipyard.rules.ship import Ship


class Load(State, frozen=True, kw_only=True):
    """`guns` is by battery key, `boats` by hull key and `cargo` by the lot's name."""

    crew: Crew = Crew()
    provisions: Decimal = Decimal(0)
    shot: int = 0
    guns: dict[str, int] = {}
    boats: dict[str, int] = {}
    cargo: dict[str, Decimal] = {}


def transfer(giver: Ship, taker: Ship, load: Load) -> tuple[Ship, Ship, list[str]]:
    """Both ships afterwards, and a phrase for each thing moved."""
    moved = [str(load.crew)] if load.crew.heads else []
    for role in ROLES:
        _enough(giver, getattr(giver.crew, role), getattr(load.crew, role), role, role)
    _enough(giver, giver.provisions, load.provisions, "man-days of provisions", "provisions")
    _enough(giver, giver.shot, load.shot, "lb of shot", "shot")
    if load.provisions:
        moved.append(f"{count(load.provisions, 'man-day')} of provisions")
    if load.shot:
        moved.append(f"{number(load.shot)} lb of shot")
    # Prisoners go only when no other passengers are left to.
    prisoners = max(load.crew.passengers - giver.crew.passengers + giver.prisoners, 0)
    giver = replace(
        giver,
        crew=giver.crew - load.crew,
        prisoners=giver.prisoners - prisoners,
        provisions=giver.provisions - load.provisions,
        shot=giver.shot - load.shot,
    )
    taker = replace(
        taker,
        crew=taker.crew + load.crew,
        prisoners=taker.prisoners + prisoners,
        provisions=taker.provisions + load.provisions,
        shot=taker.shot + load.shot,
    )
    for key, guns in load.guns.items():
        giver, taker = _move_guns(giver, taker, key, guns, moved)
    for key, boats in load.boats.items():
        giver, taker = _move_boats(giver, taker, key, boats, moved)
    for name, tons in load.cargo.items():
        giver, lot = unloaded(giver, name, tons, f"cargo.{name}")
        taker = stowed(taker, lot, f"cargo.{name}")
        moved.append(f"{number(tons)} t of {name}")
    return giver, taker, moved


def _move_guns(
    giver: Ship, taker: Ship, key: str, guns: int, moved: list[str]
) -> tuple[Ship, Ship]:
    battery = next((each for each in giver.fit.batteries if each.key == key), None)
    if battery is None:
        raise Refusal(f"{giver.name} no longer has those guns.", f"gun.{key}")
    cannon, mount = battery.cannon, battery.mount
    _enough(giver, battery.count, guns, f"× {cannon.name} there", f"gun.{key}")
    if any(b.cannon.key == cannon.key and b.cannon != cannon for b in taker.fit.batteries):
        raise Refusal(
            f"The two ships' {cannon.name} guns date from different tables. "
            "Bring both ships up to date first.",
            f"gun.{key}",
        )
    moved.append(f"{guns} × {cannon.name}")
    return (
        replace(giver, fit=giver.fit.with_guns(cannon, mount, -guns)),
        replace(taker, fit=taker.fit.with_guns(cannon, mount, guns)),
    )


def _move_boats(
    giver: Ship, taker: Ship, key: str, boats: int, moved: list[str]
) -> tuple[Ship, Ship]:
    alike = tuple(boat for boat in giver.boats if boat.key == key)
    _enough(giver, len(alike), boats, "of those boats", f"boat.{key}")
    others = tuple(boat for boat in giver.boats if boat.key != key)
    moved.append(f"{boats} × {alike[0].name}")
    return (
        replace(giver, boats=others + alike[boats:]),
        replace(taker, boats=taker.boats + alike[:boats]),
    )


def _enough(ship: Ship, held: Decimal | int, wanted: Decimal | int, what: str, field: str) -> None:
    if wanted > held:
        raise Refusal(f"{ship.name} has only {number(held)} {what}.", field)
