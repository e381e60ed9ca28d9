"""The figures of a ship that a GM can set by hand, and setting them."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from engine.core.state import Refusal
from engine.core.words import count
from shipyard.rules.catalogue import Hull
from shipyard.rules.crew import ROLES, Crew
from shipyard.rules.plans import keeping_afloat
from shipyard.rules.ship import Ship

OUT_OF_ACTION = ("broken", "overboard", "incapacitated")
_PLAIN = (
    "name",
    "location",
    "date",
    "provisions",
    "shot",
    "unpaid",
    "coin",
    "rigging_cut",
    "rudder_jammed",
)


def standing(ship: Ship) -> dict[str, Any]:
    """Her present state, by the names that `corrected` takes."""
    return {
        **{name: getattr(ship, name) for name in (*_PLAIN, "hits", "save", "masts")},
        **asdict(ship.crew),
        **{state: getattr(ship, state).heads for state in OUT_OF_ACTION},
    }


def corrected(ship: Ship, figures: Mapping[str, Any]) -> Ship:
    """Those who are put out of action come from the fit crew, and go back to it."""
    fit, wanted = ship.fit, standing(ship) | dict(figures)
    if wanted["hits"] > fit.hits:
        raise Refusal(f"She has {count(fit.hits, 'Hit')} at most.", "hits")
    if wanted["save"] < fit.save:
        raise Refusal(f"Her Save is {fit.save}+ at best.", "save")
    if wanted["masts"] > fit.hull.masts:
        raise Refusal(f"She has {count(fit.hull.masts, 'mast')} at most.", "masts")
    crew = Crew(*(wanted[role] for role in ROLES))
    states = {}
    for state in OUT_OF_ACTION:
        held: Crew = getattr(ship, state)
        more = wanted[state] - held.heads
        if more > 0 and not ship.battle:
            raise Refusal(f"Crew are {state} only in a battle.", state)
        if more > crew.hands:
            raise Refusal(f"She has only {count(crew.hands, 'fit hand')}.", state)
        moved = crew.share(more) - held.share(-more, passengers=True)
        crew, states[state] = crew - moved, held + moved
    return replace(
        ship,
        hits_lost=fit.hits - wanted["hits"],
        save_lost=wanted["save"] - fit.save if wanted["save"] != ship.save else ship.save_lost,
        masts_lost=fit.hull.masts - wanted["masts"],
        crew=crew,
        lading=ship.lading if wanted["coin"] == ship.coin else None,
        **states,
        **{name: wanted[name] for name in _PLAIN},
    )


def with_hull_figures(ship: Ship, figures: Mapping[str, Any]) -> Ship:
    """With her own copy of her hull altered: a Cog with a second mast, say."""
    hull = msgspec.convert(asdict(ship.fit.hull) | dict(figures), Hull)
    return keeping_afloat(ship, replace(ship, fit=replace(ship.fit, hull=hull)))
