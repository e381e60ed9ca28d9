"""The passage forecast. A player's is worked from what players know."""

import math
from collections import Counter
from uuid import UUID

import msgspec
from msgspec.structs import replace

from campaigns.forecasts import Forecast, forecast, percentile
from campaigns.rules.state import State
from voyages.display.chart import rounded
from voyages.display.situation import Situation
from voyages.passages import Passage, play
from voyages.rules import stores
from voyages.rules.passage import Outcome, as_players_know_it
from voyages.waters import world_for

MOST_BARS = 24
LANDFALLS_DRAWN = 120


class Bar(State, frozen=True):
    first: int
    last: int
    share: float
    likely: bool


class Odds(State, frozen=True, kw_only=True):
    """Days are of the runs that arrive. `food` is None when it is not tracked."""

    arrive: float
    days: tuple[int, int, int] | None
    bars: list[Bar]
    encounters: float
    error: tuple[float, float]
    landfalls: str
    food: float | None
    hungry: float
    safe_days: int
    safe_man_days: int


def passage_of(now: Situation) -> Passage:
    """With nothing in it that could not change the odds, since the dice are seeded by it."""
    world = world_for(now.viewer.campaign, now.sea, now.characters.values())
    voyage = replace(now.voyage, name="", track=(), true_track=(), fixes=(), encounters=())
    if not now.viewer.is_gm:
        voyage = as_players_know_it(voyage, world)
    characters = tuple(replace(each, player=None) for each in now.characters.values())
    ships = tuple(replace(ship, battle=None, voyage=None) for ship in now.ships)
    tables = (world.encounters, world.deviation, world.track_stores)
    saved = msgspec.json.encode(Passage(voyage, ships, characters, now.chart, *tables))
    for place, piece in enumerate((voyage, *ships, *characters), 2):
        saved = saved.replace(str(piece.id).encode(), str(UUID(int=place)).encode())
    return msgspec.json.decode(saved, type=Passage)


def passage_forecast(now: Situation) -> tuple[Forecast[Outcome], Odds | None]:
    found = forecast(play, passage_of(now))
    return found, odds(now, found) if found.runs else None


def odds(now: Situation, found: Forecast[Outcome]) -> Odds:
    runs, half = found.samples, now.voyage.half_rations
    arrived = [run for run in runs if run.arrived]
    days = [run.days for run in arrived]
    span = (percentile(days, 10), percentile(days, 50), percentile(days, 90)) if days else None
    errors = [run.error for run in arrived] or [0.0]
    tracked = now.viewer.options.track_stores
    food = stores.days_of_food(now.ships, half) if tracked else None
    safe_days = math.ceil(round(percentile([float(food or 0) - run.spare for run in runs], 95), 6))
    landfalls = [rounded(run.landfall) for run in arrived if run.landfall][:LANDFALLS_DRAWN]
    return Odds(
        arrive=found.share(lambda run: run.arrived),
        days=span,
        bars=_bars(days, span) if span else [],
        encounters=found.mean(lambda run: run.encounters),
        error=(percentile(errors, 50), percentile(errors, 90)),
        landfalls=msgspec.json.encode(landfalls).decode(),
        food=None if food is None else float(food),
        hungry=found.share(lambda run: run.hungry),
        safe_days=max(safe_days, 0),
        safe_man_days=math.ceil(max(safe_days, 0) * sum(stores.ration(s, half) for s in now.ships)),
    )


def _bars(days: list[int], span: tuple[int, int, int]) -> list[Bar]:
    """The slowest run in a hundred joins the last bar, so that it cannot squeeze the rest."""
    least, most = min(days), percentile(days, 99)
    width = math.ceil((most - least + 1) / MOST_BARS)
    counts = Counter((min(each, most) - least) // width for each in days)
    return [
        Bar(first, last, counts[place] / len(days), first <= span[2] and last >= span[0])
        for place, first in enumerate(range(least, most + 1, width))
        for last in [first + width - 1]
    ]
