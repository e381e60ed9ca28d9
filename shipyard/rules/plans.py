"""A plan is what the designer edits: counts and table keys, with no figures of its own."""

import datetime
from collections import Counter
from collections.abc import Mapping
from decimal import Decimal
from typing import Any, TypeVar
from uuid import UUID

from msgspec.structs import asdict, replace

from campaigns.rules.party import FIRST_PARTY
from engine.core.state import NOBODY, Entity, Refusal, State
from shipyard.rules.budgets import berths_available, berths_needed
from shipyard.rules.cargo import at_cost, merged
from shipyard.rules.catalogue import Catalogue, Hull, Listed, ModificationKind
from shipyard.rules.crew import Crew
from shipyard.rules.fit import Battery, Fit, Mount
from shipyard.rules.ship import Lot, Ship

L = TypeVar("L", bound=Listed)
Amounts = dict[str, Any]


class Plan(State, frozen=True, kw_only=True):
    """`guns` counts each battery by its key, and `boats` each hull by its key."""

    hull: str
    guns: dict[str, int] = {}
    berths: int = 0
    modifications: tuple[str, ...] = ()
    crew: Crew = Crew()
    provisions: Decimal = Decimal(0)
    shot: int = 0
    boats: dict[str, int] = {}
    cargo: tuple[Lot, ...] = ()


class Design(Entity, frozen=True):
    """A saved plan. Players see it only if it is `shared`, or they are its `author`.

    One that is `for_gm` is launched as a hidden ship of the GM's, and any other for its `party`.
    `saved` is a real date.
    """

    plan: Plan
    author: UUID | None = None
    shared: bool = False
    for_gm: bool = False
    saved: datetime.date | None = None
    party: UUID = FIRST_PARTY


class Proposal(Entity, frozen=True):
    """A player's wish to refit a ship from the plan that she `was`. It bears the player's name."""

    ship: UUID
    was: Plan
    plan: Plan
    author: UUID | None = None
    note: str = ""


def plan_of(ship: Ship) -> Plan:
    fit = ship.fit
    return Plan(
        hull=fit.hull.key,
        guns={battery.key: battery.count for battery in fit.batteries},
        berths=fit.berths,
        modifications=tuple(
            each.key for each in fit.modifications if each.kind is not ModificationKind.ADVANCEMENT
        ),
        crew=ship.crew,
        provisions=ship.provisions,
        shot=ship.shot,
        boats=dict(Counter(boat.key for boat in ship.boats)),
        cargo=at_cost(ship.cargo, ()),
    )


def rebased(proposal: Proposal, now: Plan) -> Plan:
    """A proposal's changes, made to the ship as she now is: she may have eaten or fought since."""
    was, plan = proposal.was, proposal.plan

    def shift(old: Amounts, new: Amounts, present: Amounts) -> Amounts:
        shifted = {
            key: present.get(key, 0) + new.get(key, 0) - old.get(key, 0)
            for key in {**present, **new}
        }
        return {key: amount for key, amount in shifted.items() if amount > 0}

    unloaded = (Lot(lot.name, -lot.tons) for lot in was.cargo)
    kept = [
        key
        for key in now.modifications
        if key in plan.modifications or key not in was.modifications
    ]
    added = [key for key in plan.modifications if key not in was.modifications]
    return Plan(
        hull=now.hull,
        guns=shift(was.guns, plan.guns, now.guns),
        berths=max(now.berths + plan.berths - was.berths, 0),
        modifications=(*kept, *added),
        crew=Crew(**shift(asdict(was.crew), asdict(plan.crew), asdict(now.crew))),
        provisions=max(now.provisions + plan.provisions - was.provisions, Decimal(0)),
        shot=max(now.shot + plan.shot - was.shot, 0),
        boats=shift(was.boats, plan.boats, now.boats),
        cargo=merged((*now.cargo, *plan.cargo, *unloaded)),
    )


def on_offer(catalogue: Catalogue, ship: Ship | None) -> Catalogue:
    """The tables as one ship sees them: what she has keeps the figures that it came with."""
    if ship is None:
        return catalogue
    fit = ship.fit
    return replace(
        catalogue,
        hulls=catalogue.hulls | {boat.key: boat for boat in ship.boats},
        cannon=catalogue.cannon | {each.cannon.key: each.cannon for each in fit.batteries},
        modifications=catalogue.modifications
        | {m.key: m for m in fit.modifications if m.kind is not ModificationKind.ADVANCEMENT},
    )


def still_offered(plan: Plan, catalogue: Catalogue) -> tuple[Plan, list[str]]:
    """An old plan without what has since been retired, and the keys of what was left out."""
    hull = catalogue.hulls.get(plan.hull) or next(iter(catalogue.hulls.values()))
    boats = {key for key, each in catalogue.hulls.items() if each.weight}
    kept = replace(
        plan,
        hull=hull.key,
        berths=0 if hull.is_boat else plan.berths,
        guns={k: n for k, n in plan.guns.items() if k.rpartition(".")[0] in catalogue.cannon},
        modifications=tuple(key for key in plan.modifications if key in catalogue.modifications),
        boats={key: many for key, many in plan.boats.items() if key in boats},
    )
    before, after = ({p.hull, *p.guns, *p.modifications, *p.boats} for p in (plan, kept))
    return kept, sorted(before - after)


def for_new_hull(plan: Plan, hull: Hull, was: Hull | None) -> Plan:
    """The plan with another hull's Full Crew, unless someone has chosen a number of their own."""
    if plan.crew.sailors not in (0, was.full_crew if was else 0):
        return plan
    return replace(plan, crew=replace(plan.crew, sailors=hull.full_crew))


def build(plan: Plan, catalogue: Catalogue, ship: Ship | None = None) -> Ship:
    """The ship that a plan describes: `ship` refitted, or else a nameless one on the slipway."""
    catalogue = on_offer(catalogue, ship)
    hull = ship.fit.hull if ship else _listed(catalogue.hulls, plan.hull)
    if hull.is_boat and plan.berths > (ship.fit.berths if ship else 0):
        raise Refusal(f"A {hull.name} is an open boat: it has seats, and no berths.", "berths")
    batteries = []
    for key, guns in plan.guns.items():
        cannon, _, mount = key.rpartition(".")
        batteries.append(Battery(_listed(catalogue.cannon, cannon), Mount(mount), guns))
    # One order for every route to the same guns, so that equal ships compare equal.
    batteries.sort(key=lambda each: (list(Mount).index(each.mount), -each.cannon.pounds, each.key))
    earned = [
        each
        for each in (ship.fit.modifications if ship else ())
        if each.kind is ModificationKind.ADVANCEMENT
    ]
    fitted = [_listed(catalogue.modifications, key) for key in dict.fromkeys(plan.modifications)]
    fit = Fit(hull, tuple(batteries), plan.berths, (*fitted, *earned))
    built = replace(
        ship or Ship(NOBODY, hull.name, fit=fit, date=datetime.date.min),
        fit=fit,
        crew=plan.crew,
        provisions=plan.provisions,
        shot=plan.shot,
        boats=tuple(
            _listed(catalogue.hulls, key) for key, many in plan.boats.items() for _ in range(many)
        ),
        cargo=at_cost(plan.cargo, ship.cargo if ship else ()),
    )
    if ship and built.lading and built.cargo != ship.cargo:
        built = replace(built, lading=None)
    return keeping_afloat(ship, built) if ship else built


def _listed(rows: Mapping[str, L], key: str) -> L:
    if key not in rows:
        raise Refusal(f"“{key}” is no longer offered in the ship tables.")
    return rows[key]


def manned(ship: Ship, least_gunners: int = 0) -> Ship:
    """With her Full Crew and every gun served, and the berths that they need."""
    crew = replace(
        ship.crew,
        sailors=max(ship.crew.sailors, ship.fit.full_crew),
        gunners=max(ship.fit.gunners_needed, least_gunners),
    )
    return berthed(replace(ship, crew=crew))


def berthed(ship: Ship) -> Ship:
    """With the fewest more berths that hold everyone aboard."""
    while not ship.fit.hull.is_boat and (short := berths_needed(ship) - berths_available(ship)) > 0:
        # Extra Bunks multiply each new berth, so stop short of the shortfall and look again.
        more = max(short * 100 // (100 + max(ship.fit.bonus["bunks"], 0)), 1)
        ship = replace(ship, fit=replace(ship.fit, berths=ship.fit.berths + more))
        if ship.fit.bonus["bunks"] <= -100:
            break
    return ship


def provisioned(ship: Ship, days: int) -> Ship:
    return replace(ship, provisions=Decimal(days * ship.aboard.heads))


def with_shot(ship: Ship, broadsides: int) -> Ship:
    return replace(ship, shot=broadsides * ship.fit.salvo_pounds)


def brought_up_to_date(ship: Ship, catalogue: Catalogue) -> Ship:
    """With today's figures for all that she carries. What has been retired stays as it was."""
    fit = ship.fit
    modifications = (
        m if m.kind is ModificationKind.ADVANCEMENT else catalogue.modifications.get(m.key, m)
        for m in fit.modifications
    )
    fit = Fit(
        catalogue.hulls.get(fit.hull.key, fit.hull),
        tuple(
            replace(each, cannon=catalogue.cannon.get(each.cannon.key, each.cannon))
            for each in fit.batteries
        ),
        fit.berths,
        tuple(modifications),
    )
    boats = tuple(catalogue.hulls.get(boat.key, boat) for boat in ship.boats)
    return keeping_afloat(ship, replace(ship, fit=fit, boats=boats))


def keeping_afloat(before: Ship, after: Ship) -> Ship:
    """A change of figures never sinks a ship, nor leaves her short of more masts than she has."""
    most_lost = after.fit.hits - min(before.hits, 1)
    return replace(
        after,
        hits_lost=min(after.hits_lost, most_lost),
        masts_lost=min(after.masts_lost, after.fit.hull.masts),
    )
