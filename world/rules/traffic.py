"""Ships that sail by themselves (W4). Where one is depends on her itinerary and the time alone."""

import datetime
import math
from bisect import bisect_right
from collections.abc import Callable, Sequence
from enum import StrEnum
from itertools import pairwise
from operator import itemgetter

from msgspec.structs import replace

from campaigns.rules.calendar import Calendar, later
from engine.core.names import same_name
from engine.core.state import Entity, Refusal, State
from world.rules.charts import Sea
from world.rules.geometry import Point, Surface, heading_of
from world.rules.usual import Mark, Sailer
from world.rules.ways import find_way

MAX_CALLS = 40
LONGEST_STAY = 3650
_TIME = itemgetter(0)


class Repeat(StrEnum):
    NEVER = "never"
    AT_ONCE = "at once"
    YEARLY = "every year"


class NoWay(Refusal):
    """This chart has no way by sea, though a larger one may."""


class Call(State, frozen=True, omit_defaults=True):
    """A place, or with no `name` a station at sea. She stays so many days, or `until` a date.

    `arrives` and `leaves` are days into her round.
    """

    name: str
    point: Point
    stay: int = 0
    until: datetime.date | None = None
    arrives: float = 0.0
    leaves: float = 0.0


class Whereabouts(State, frozen=True):
    """She is `lying` at the `call`, or else bound for it. `next_at` is when that changes."""

    point: Point
    heading: float
    call: Call
    lying: bool
    next_at: float | None

    @property
    def in_port(self) -> bool:
        return self.lying and bool(self.call.name)

    def lies_at(self, place: str) -> bool:
        return self.in_port and same_name(self.call.name, place)


class Itinerary(Entity, frozen=True, kw_only=True):
    """Its ships are those that name it. Times are ordinals of dates, with the day's fraction.

    Nothing moves before the date that it `begins`. `marks` run from `start`, and again every
    `period` days if there is one. They were laid for a day's `run` of so many miles.
    If her speed has changed, her `former` itinerary holds for any time before it `changed`.
    """

    chart: str
    calls: tuple[Call, ...]
    begins: datetime.date
    repeat: Repeat = Repeat.NEVER
    start: float = 0.0
    period: float = 0.0
    run: float = 0.0
    marks: tuple[Mark, ...] = ()
    former: "Itinerary | None" = None
    changed: float = 0.0

    def with_calls(self, new: Callable[[Call], Call]) -> "Itinerary":
        former = self.former and self.former.with_calls(new)
        return replace(self, calls=tuple(map(new, self.calls)), former=former)

    def round_began(self, time: float) -> float:
        passed = max(time - self.start, 0.0) // self.period if self.period else 0
        return self.start + passed * self.period

    def timetable(self, time: float) -> list[tuple[float, float]]:
        """When she reaches and leaves each call, on the round that she is on at that time."""
        if self.former and time < self.changed:
            return self.former.timetable(time)
        began = self.round_began(time)
        times = [(began + call.arrives, began + call.leaves) for call in self.calls]
        past = self.former.timetable(self.changed) if self.former else times
        return [
            (
                new[0] if new[0] >= self.changed else old[0],
                new[1] if new[1] >= self.changed else old[1],
            )
            for new, old in zip(times, past, strict=True)
        ]

    def _days_in(self, time: float) -> float:
        if time < self.begins.toordinal():
            return 0.0
        return (time - self.start) % self.period if self.period else max(time - self.start, 0.0)

    def _point(self, days: float) -> tuple[Point, float]:
        """With her heading."""
        place = bisect_right(self.marks, days, key=_TIME)
        if place == len(self.marks):
            return self.marks[-1][1:], 0.0
        (early, x, y), (late, to_x, to_y) = self.marks[place - 1 : place + 1]
        share, east, north = (days - early) / (late - early), to_x - x, to_y - y
        return (x + share * east, y + share * north), heading_of(east, north)

    def at(self, time: float) -> Whereabouts:
        if self.former and time < self.changed:
            return self.former.at(time)
        days, waiting = self._days_in(time), max(self.begins.toordinal() - time, 0)
        point, heading = self._point(days)
        first, last = self.calls[0], self.calls[-1]
        if waiting:
            return Whereabouts(point, heading, first, True, time + waiting + first.leaves)
        if days >= last.arrives:
            again = time + self.period - days + first.leaves if self.period else None
            return Whereabouts(point, heading, last, True, again)
        call = next(call for call in self.calls if days < call.leaves)
        lying = days >= call.arrives
        next_at = time - days + (call.leaves if lying else call.arrives)
        return Whereabouts(point, heading, call, lying, next_at)

    def days_track(self, date: datetime.date) -> list[tuple[Point, Point]]:
        """The stretches of sea that she covers on that day. In port she covers none."""
        if self.former and noon_of(date) < self.changed:
            return self.former.days_track(date)
        noon, stretches = self.at(noon_of(date)), []
        if not noon.in_port:
            stretches.append((noon.point, noon.point))
        if date < self.begins:
            return stretches
        dawn = self._days_in(date.toordinal())
        for early in (dawn, dawn - self.period) if self.period else (dawn,):
            first, last = (bisect_right(self.marks, each, key=_TIME) for each in (early, early + 1))
            ends = [self._point(max(each, 0))[0] for each in (early, early + 1)]
            points = [ends[0], *(mark[1:] for mark in self.marks[first:last]), ends[1]]
            stretches += [(one, other) for one, other in pairwise(points) if one != other]
        return stretches

    def at_new_speed(self, run: float, time: float, calendar: Calendar) -> "Itinerary":
        """She goes on from where she is at that time, with a new day's run."""
        time = max(time, self.changed)
        slower, times = self.run / run, [0.0]
        for (early, *one), (late, *other) in pairwise(self.marks):
            times.append(times[-1] + (late - early) * (slower if one != other else 1))

        def moved(days: float) -> float:
            place = bisect_right(self.marks, days, key=_TIME) - 1
            ahead = self.marks[place : place + 2]
            under_way = len({mark[1:] for mark in ahead}) > 1
            return times[place] + (days - ahead[0][0]) * (slower if under_way else 1)

        days = self._days_in(time)
        former = self.former if time == self.changed else replace(self, former=None, changed=0.0)
        return replace(
            self,
            former=former,
            changed=time,
            run=run,
            start=self.start if time < self.begins.toordinal() else time - moved(days),
            period=_period(self.repeat, times[-1], calendar),
            marks=tuple((new, x, y) for new, (_, x, y) in zip(times, self.marks, strict=True)),
            calls=tuple(
                replace(call, until=None, stay=math.floor(call.leaves - call.arrives))
                if call.until
                else call
                for call in (
                    replace(each, arrives=moved(each.arrives), leaves=moved(each.leaves))
                    for each in self.calls
                )
            ),
        )


def timed(itinerary: Itinerary, sea: Sea, sailer: Sailer) -> Itinerary:
    """With her fastest way from call to call, and her time at each point of it."""
    begins, calendar = itinerary.begins, sailer.winds.calendar
    wanted = _closed(itinerary.calls, itinerary.repeat, sea.surface)
    marks: list[Mark] = [(0.0, *wanted[0].point)]
    calls: list[Call] = []
    for call in wanted:
        if calls:
            days, x, y = marks[-1]
            # A mark is rounded, and so may be on the very coast, from where no way is clear.
            date, start = later(begins, days), sea.surface.beside(calls[-1].point, (x, y))
            way = find_way(start, sea.surface.beside(call.point, start), sea, sailer, date)
            if way is None:
                ends = (_called(each, sea.surface) for each in (calls[-1], call))
                raise NoWay("There is no way by sea from {} to {}.".format(*ends), "calls")
            # A round that never stops sails in every season, so it keeps to the mean of them.
            seasons = range(0, 12, 2) if itinerary.repeat is Repeat.AT_ONCE else (0,)
            dates = (later(date, calendar.year * season / 12) for season in seasons)
            runs = [sailer.marks([start, *way], each, sea.surface) for each in dates]
            for same in list(zip(*runs, strict=True))[1:]:
                mean = sum(map(_TIME, same)) / len(same)
                marks.append((round(days + mean, 4), round(same[0][1], 4), round(same[0][2], 4)))
        arrives, x, y = marks[-1]
        leaves = _leaves(call, arrives, begins, calendar, sea.surface)
        calls.append(replace(call, arrives=arrives, leaves=leaves))
        if leaves > arrives:
            marks.append((leaves, x, y))
    return replace(
        itinerary,
        calls=tuple(calls),
        start=begins.toordinal(),
        period=_period(itinerary.repeat, marks[-1][0], calendar),
        run=sailer.run,
        marks=tuple(marks),
        former=None,
        changed=0.0,
    )


def _closed(calls: Sequence[Call], repeat: Repeat, surface: Surface) -> list[Call]:
    """One that repeats ends where it began."""
    closed = list(calls)
    if len(closed) < 2:
        raise Refusal("Give at least two places: where she starts, and where she goes.", "calls")
    if len(closed) > MAX_CALLS:
        raise Refusal(f"An itinerary has {MAX_CALLS} calls at most, not {len(closed)}.", "calls")
    if repeat is not Repeat.NEVER and not _same(closed[0], closed[-1], surface):
        closed.append(Call(closed[0].name, closed[0].point))
    for one, other in pairwise(closed):
        if _same(one, other, surface):
            raise Refusal(f"She is at {_called(one, surface)} twice running.", "calls")
    return closed


def _same(one: Call, other: Call, surface: Surface) -> bool:
    named = one.name and same_name(one.name, other.name)
    return bool(named) or surface.miles_apart(one.point, other.point) < 0.1


def _called(call: Call, surface: Surface) -> str:
    return call.name or surface.describe(call.point)


def _leaves(
    call: Call, arrives: float, begins: datetime.date, calendar: Calendar, surface: Surface
) -> float:
    """After any stay, she sails at the start of a day."""
    if call.until is None:
        return float(math.ceil(arrives) + call.stay) if call.stay else arrives
    leaves = (call.until - begins).days
    until, where = calendar.show(call.until), _called(call, surface)
    if leaves < math.floor(arrives):
        raise Refusal(
            f"The dates are out of order: she is to leave {where} on {until}, but is not there "
            f"before {calendar.show(later(begins, arrives))}.",
            "calls",
        )
    if leaves - arrives > LONGEST_STAY:
        raise Refusal(f"She would lie at {where} for over {LONGEST_STAY:,} days.", "calls")
    return max(float(leaves), arrives)


def _period(repeat: Repeat, days: float, calendar: Calendar) -> float:
    if repeat is Repeat.YEARLY:
        return calendar.year * math.ceil(days / calendar.year)
    return float(math.ceil(days)) if repeat is Repeat.AT_ONCE else 0.0


def noon_of(date: datetime.date) -> float:
    return date.toordinal() + 0.5


def date_at(time: float) -> datetime.date:
    return later(datetime.date.min, time - 1)
