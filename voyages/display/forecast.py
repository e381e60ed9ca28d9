"""The passage forecast. A player's is worked from what players know."""

import math
from collections import Counter
from uuid import UUID

import msgspec
from msgspec.structs import replace

from engine.core.state import State
from engine.forecasts import Forecast, forecast, percentile, renumbered
from shipyard.display.ships import Food, food
from voyages.display.chart import rounded
from voyages.display.situation import Situation
from voyages.passages import Passage, play
from voyages.rules import stores
from voyages.rules.passage import PassageOutcome, as_players_know_it
from voyages.rules.voyage import SailOn
from voyages.waters import world_for
from world.rules.locations import Location

MAX_BARS = 24
LANDFALLS_DRAWN = 120
# The share of passages that a store of food must last, to be called safe.
SAFE_PERCENT = 95


class Bar(State, frozen=True):
    first: int
    last: int
    share: float
    likely: bool


class PassageOdds(State, frozen=True, kw_only=True):
    """Days are of the runs that arrive. `food` is None when it is not tracked."""

    arrive: float
    days: tuple[int, int, int] | None
    bars: list[Bar]
    encounters: float
    error: tuple[float, float]
    landfalls: str
    food: Food | None
    hungry: float
    safe_days: int
    safe_man_days: int

    @property
    def short(self) -> bool:
        return self.hungry > 1 - SAFE_PERCENT / 100

    @property
    def starves(self) -> bool:
        """Runs that hunger cuts short say too little of the food that she needs."""
        return self.short and self.arrive < SAFE_PERCENT / 100


class Larder(State, frozen=True):
    """The food of the worst-stored `ship`, and the days that the passage is `likely` to take."""

    ship: UUID
    name: str
    food: Food
    likely: int
    safe: int
    short: bool


def passage_of(now: Situation) -> Passage:
    """With nothing in it that could not change the odds, since the dice are seeded by it."""
    world = world_for(now.viewer.campaign, now.sea, now.characters.values())
    voyage = replace(now.voyage, name="", track=(), true_track=(), fixes=(), encounters=())
    voyage = replace(voyage, sail_on=SailOn())
    if not now.viewer.is_gm:
        voyage = as_players_know_it(voyage, world)
    characters = tuple(replace(each, player=None) for each in now.characters.values())
    ships = tuple(
        replace(ship, battle=None, voyage=None, location=Location()) for ship in now.ships
    )
    tables = (world.encounters, world.deviation, world.track_stores)
    passage = Passage(voyage, ships, characters, now.chart, *tables)
    return renumbered(passage, [entity.id for entity in (voyage, *ships, *characters)])


def passage_forecast(now: Situation) -> tuple[Forecast[PassageOutcome], PassageOdds | None]:
    found = forecast(play, passage_of(now))
    return found, odds(now, found) if found.runs else None


def larder(now: Situation) -> tuple[Forecast[PassageOutcome], Larder | None]:
    """If hunger would keep her from arriving, the days are those of the same passage well fed."""
    half, stock = now.voyage.half_rations, food(now.ships)
    found, figures = passage_forecast(now)
    if figures is None or stock is None:
        return found, None
    safe = figures.safe_days
    if figures.starves:
        found = forecast(play, replace(passage_of(now), track_stores=False))
        safe = percentile([run.days for run in found.samples], SAFE_PERCENT) if found.runs else 0
    days = [run.days for run in found.samples if run.arrived]
    if not days:
        return found, None
    worst = min(now.ships, key=lambda ship: (not ship.ration(half), ship.days_of_food(half) or 0))
    return found, Larder(worst.id, worst.name, stock, percentile(days, 50), safe, figures.short)


def odds(now: Situation, found: Forecast[PassageOutcome]) -> PassageOdds:
    runs, half = found.samples, now.voyage.half_rations
    arrived = [run for run in runs if run.arrived]
    days = [run.days for run in arrived]
    span = (percentile(days, 10), percentile(days, 50), percentile(days, 90)) if days else None
    errors = [run.error for run in arrived] or [0.0]
    tracked = now.viewer.options.track_stores
    stock = float(stores.days_of_food(now.ships, half) or 0) if tracked else 0
    safe_days = math.ceil(round(percentile([stock - run.spare for run in runs], SAFE_PERCENT), 6))
    landfalls = [rounded(run.landfall) for run in arrived if run.landfall][:LANDFALLS_DRAWN]
    return PassageOdds(
        arrive=found.share(lambda run: run.arrived),
        days=span,
        bars=_bars(days, span) if span else [],
        encounters=found.mean(lambda run: run.encounters),
        error=(percentile(errors, 50), percentile(errors, 90)),
        landfalls=msgspec.json.encode(landfalls).decode(),
        food=food(now.ships) if tracked else None,
        hungry=found.share(lambda run: run.hungry),
        safe_days=max(safe_days, 0),
        safe_man_days=math.ceil(max(safe_days, 0) * sum(s.ration(half) for s in now.ships)),
    )


def _bars(days: list[int], span: tuple[int, int, int]) -> list[Bar]:
    """The slowest run in a hundred joins the last bar, so that it cannot squeeze the rest."""
    least, most = min(days), percentile(days, 99)
    width = math.ceil((most - least + 1) / MAX_BARS)
    counts = Counter((min(each, most) - least) // width for each in days)
    return [
        Bar(first, last, counts[place] / len(days), first <= span[2] and last >= span[0])
        for place, first in enumerate(range(least, most + 1, width))
        for last in [first + width - 1]
    ]
