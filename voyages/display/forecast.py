"""The passage forecast. A player's is worked from what players know."""

import datetime
import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from statistics import median_low
from uuid import UUID

import msgspec
from msgspec.structs import replace

from engine.core.state import State
from engine.core.words import count, number
from engine.figures import Figure, percent
from engine.forecasts import Forecast, forecast, percentile, renumbered, spread
from shipyard.display.ships import Food, food
from shipyard.queries import party_date
from shipyard.rules.ship import Ship
from voyages.display.features import rounded
from voyages.display.situation import Situation
from voyages.forecasts.passages import Passage, play, wordless
from voyages.queries.waters import world_for
from voyages.rules import stores
from voyages.rules.passage import PassageOutcome, as_players_know_it
from voyages.rules.voyage import SailOn, Stage
from world.rules.locations import Location

MAX_BARS = 24
MAX_BARS_LABELLED = 14
# The histogram's width, the height of its tallest bar, and where its bars stand.
WIDTH, TALLEST, BASELINE = 300, 76, 80
LANDFALLS_DRAWN = 120
# The share of passages that a store of food must last, to be called safe.
SAFE_PERCENT = 95
MAX_MEETINGS, LEAST_LIKELY = 8, 0.03


class Bar(State, frozen=True):
    """One bar of the histogram of days. The `first` of its days is written under it, if at all."""

    first: int | None
    words: str
    likely: bool
    x: float
    y: float
    width: float
    height: float

    @property
    def middle(self) -> float:
        return round(self.x + self.width / 2, 1)


class LikelyMeeting(State, frozen=True):
    """`date` is the median of the runs that sight it."""

    name: str
    chance: str
    date: datetime.date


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
    meetings: list[LikelyMeeting]

    @property
    def short(self) -> bool:
        return self.hungry > 1 - SAFE_PERCENT / 100

    @property
    def starves(self) -> bool:
        """Runs that hunger cuts short say too little of the food that she needs."""
        return self.short and self.arrive < SAFE_PERCENT / 100

    def figures(self) -> Iterator[Figure]:
        if self.days:
            low, median, high = self.days
            yield Figure(f"{_days(median)}, the median", median)
            yield Figure("days, 8 runs in 10", f"{low}–{high}" if low != high else f"{low}")
            how = (
                f"The median; 9 runs in 10 are within {number(self.error[1], 0)} miles. "
                "Each dot on the chart is one run's last fix."
            )
            yield Figure("miles out at landfall", number(self.error[0], 0), [how], "V11")
        how = "On average. Their effects are applied, but no battle is fought and no Benny spent."
        yield Figure("encounters", number(self.encounters, 1), [how], "V14")
        if self.food:
            how = f"She has food for {count(self.food.days, 'day')}."
            yield Figure("that food runs out", percent(self.hungry), [how], "V16", self.short)
        if self.food and not self.starves:
            in_all = number(self.safe_man_days)
            how = f"{in_all} man-days in all, allowing for what spoils and what is caught."
            label = f"{_days(self.safe_days)} of food is {SAFE_PERCENT}% safe"
            yield Figure(label, self.safe_days, [how], "V16")
        if self.arrive < 0.995:
            how = "She founders, loses her crew, or is still at sea after two years."
            yield Figure("never arrive", percent(1 - self.arrive), [how], "V9", alarm=True)


def _days(many: int) -> str:
    return "day" if many == 1 else "days"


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
    viewer = now.viewer
    world = world_for(viewer.campaign, now.voyage, now.characters.values(), watching=viewer.is_gm)
    voyage = replace(now.voyage, name="", track=(), true_track=(), fixes=(), encounters=())
    voyage = replace(voyage, sail_on=SailOn(), choices=())
    if not viewer.is_gm:
        voyage = as_players_know_it(voyage, world)
    characters = tuple(replace(each, player=None, purse=0) for each in now.characters.values())
    ships = tuple(_as_it_sails(ship, now) for ship in now.ships)
    tables = (wordless(world.encounters), world.deviation, world.track_stores)
    lookout = world.lookout and replace(
        world.lookout, traffic=tuple(it for it in world.lookout.traffic if it.id in world.traffic)
    )
    waters = (world.winds, lookout, world.lies_over)
    passage = Passage(voyage, ships, characters, now.chart, *tables, *waters)
    return renumbered(passage, [entity.id for entity in (voyage, *ships, *characters)])


def _as_it_sails(ship: Ship, now: Situation) -> Ship:
    captain = (
        ship.captain if now.viewer.is_gm or not (ship.captain and ship.captain.secret) else None
    )
    ship = replace(ship, battle=None, voyage=None, location=Location(), faction=None)
    ship = replace(ship, lading=None, coin=0)
    if now.voyage.stage is Stage.PLOTTING:
        # The season and the traffic are those of the day that she would sail.
        ship = replace(ship, date=max(ship.date, party_date(now.viewer.campaign, ship.party)))
    return replace(ship, captain=captain and replace(captain, faction=None, home=""))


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
    span = spread(days) if days else None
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
        meetings=_meetings(runs),
        hungry=found.share(lambda run: run.hungry),
        safe_days=max(safe_days, 0),
        safe_man_days=math.ceil(max(safe_days, 0) * sum(s.ration(half) for s in now.ships)),
    )


def _meetings(runs: list[PassageOutcome]) -> list[LikelyMeeting]:
    """The likeliest first. A player's runs keep no watch, so they have none."""
    dates = defaultdict(list)
    for run in runs:
        for name, date in run.sightings:
            dates[name].append(date)
    likely = sorted(dates.items(), key=lambda each: -len(each[1]))[:MAX_MEETINGS]
    return [
        LikelyMeeting(name, percent(len(met) / len(runs)), median_low(met))
        for name, met in likely
        if len(met) >= LEAST_LIKELY * len(runs)
    ]


def _bars(days: list[int], span: tuple[int, int, int]) -> list[Bar]:
    """The slowest run in a hundred joins the last bar, so that it cannot squeeze the rest."""
    least, most = min(days), percentile(days, 99)
    step = math.ceil((most - least + 1) / MAX_BARS)
    counts = Counter((min(each, most) - least) // step for each in days)
    firsts, bars = range(least, most + 1, step), []
    width = WIDTH / max(len(firsts), 8)
    for place, first in enumerate(firsts):
        last = first + step - 1
        words = f"{first} to {last}" if last > first else str(first)
        words += " or more" if first == firsts[-1] else ""
        height = round(TALLEST * counts[place] / max(counts.values()), 1)
        bar = Bar(
            first=first if len(firsts) <= MAX_BARS_LABELLED or place % 2 == 0 else None,
            words=f"{words} days: {percent(counts[place] / len(days))}",
            likely=first <= span[2] and last >= span[0],
            x=round(place * width + 1, 1),
            y=round(BASELINE - height, 1),
            width=round(width - 2, 1),
            height=height,
        )
        bars.append(bar)
    return bars
