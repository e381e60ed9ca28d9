"""Forecasts, as fragments that ask for themselves again until they are done."""

from collections.abc import Callable
from uuid import UUID

from django.http import HttpRequest

from battles.display import cards, odds
from battles.forms.setup import OpponentForm, SetupForm
from battles.rules.odds import BattleOutcome
from campaigns.viewer import Viewer
from engine.core.state import Refusal
from engine.forecasts import Forecast
from engine.screens import Invalid, Screen, page, valid
from engine.viewer import For
from shipyard.forms.plans import drafted
from shipyard.tables import catalogue

Forecasts = dict[str, Forecast[BattleOutcome]]


@page(For.GM)
def battle_odds(request: HttpRequest, viewer: Viewer, battle_id: UUID) -> Screen:
    def forecasts() -> Forecasts:
        battle = cards.get_battle(viewer, battle_id)
        if not battle.fighting:
            raise Refusal("The fighting is over.")
        return {"": odds.of_battle(viewer, cards.scene_of(viewer, battle))}

    return _fragment(request, forecasts)


@page(For.GM)
def setup_odds(request: HttpRequest, viewer: Viewer) -> Screen:
    def forecasts() -> Forecasts:
        form = valid(SetupForm(request.GET))
        chosen = {name: form.cleaned_data[name] for name in ("bring", "party")}
        return {"": odds.of_setup(viewer, form.our_side(), form.squadron(), **chosen)}

    return _fragment(request, forecasts)


@page(For.GM)
def design_odds(request: HttpRequest, viewer: Viewer) -> Screen:
    """The designer's own fields, against an `opponent`. For the refit of a `ship`, before too."""

    def forecasts() -> Forecasts:
        data = valid(OpponentForm(request.GET)).cleaned_data
        opponent = odds.afloat(viewer, data["opponent"])
        base = odds.afloat(viewer, data["ship"]) if data["ship"] else None
        after = odds.of_design(
            viewer, drafted(request.GET, catalogue(viewer.tables), base), opponent
        )
        if base is None:
            return {"": after}
        return {"Before the refit": odds.of_design(viewer, base, opponent), "After it": after}

    return _fragment(request, forecasts)


def _fragment(request: HttpRequest, forecasts: Callable[[], Forecasts]) -> Screen:
    """Where there is nothing to forecast, the fragment says why."""
    try:
        runs = forecasts()
    except (Refusal, Invalid) as fault:
        why = fault.notices[0].text if isinstance(fault, Invalid) else str(fault)
        return Screen("battles/odds.html", {"why": why}, fragment=True)
    context = {
        "why": "",
        "slowest": min(runs.values(), key=lambda each: (each.done, each.runs)),
        "readings": {title: odds.read(each) for title, each in runs.items()},
        "again": request.get_full_path(),
    }
    return Screen("battles/odds.html", context, fragment=True)
