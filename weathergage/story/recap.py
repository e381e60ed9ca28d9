"""A span of play in fifteen lines at most. It says only what players have read or can see."""

import datetime
from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice, pairwise
from typing import NamedTuple
from uuid import UUID

from django.utils.text import capfirst

from battles.models import BattleRow
from battles.rules.news import VERDICT
from campaigns.display.company import parties
from campaigns.rules.news import DEED
from campaigns.rules.party import LEDGER, Posting
from campaigns.viewer import Viewer
from engine.core.names import NAME_LENGTH
from engine.core.state import State
from engine.core.words import count, sentence
from engine.history import Paragraph
from shipyard.display.ships import visible
from shipyard.queries import campaign_date
from shipyard.rules.ship import Ship
from voyages.models import VoyageRow
from voyages.rules.log import LOG, STORM, Reading
from voyages.rules.news import ARRIVAL, DEPARTURE, ENCOUNTER, INTERRUPTION, RUN
from weathergage.story.beats import Beat, beats_of, best_first
from world.rules.locations import Where

MAX_LINES = 15
FEWEST_DAYS_TOLD = 3
RUNS_ALWAYS_TOLD = 3
MAX_SHIPS_NAMED = 4
# A day is no less quiet for these.
_BY_THE_WAY = (ARRIVAL.name, DEPARTURE.name)
IN_WORDS = {7: "A quiet week", 14: "A quiet fortnight"}


class Day(NamedTuple):
    """Its last reading and the step that made it, and whether she `fought` or was in a chase."""

    step: int
    reading: Reading
    fought: bool


# By voyage, and then by number.
Days = dict[UUID | None, dict[int, Day]]


class Recap(State, frozen=True):
    """`began` and `ended` are when its first and last events were played."""

    title: str
    dates: str
    lines: list[str]
    began: datetime.datetime
    ended: datetime.datetime


def recap_of(viewer: Viewer, events: Sequence[Paragraph], *, to_the_present: bool) -> Recap:
    """`events` are a player's, oldest first, with the ledger's among them."""
    postings = [(it.subject, it.data(Posting)) for it in events if it.kind == LEDGER]
    days, beats = _days(events), beats_of(events) or _unweighed(events)
    dates = [posting.date for _, posting in postings]
    dates += [day.reading.date for held in days.values() for day in held.values()]
    closing = []
    if to_the_present:
        dates.append(campaign_date(viewer.campaign))
        closing = _where_they_are(viewer, dates[-1], beats)
    closing += _money(viewer, postings, to_the_present)
    lines = _told(beats, days, MAX_LINES - len(closing))
    span = _span(viewer, min(dates), max(dates)) if dates else ""
    title = _title(viewer, beats) or span or viewer.campaign.name
    return Recap(title, span, [*lines, *closing], events[0].made, events[-1].made)


def _days(events: Sequence[Paragraph]) -> Days:
    days: Days = defaultdict(dict)
    for event in events:
        if event.kind == LOG and (reading := event.data(Reading)).day:
            earlier = days[event.subject].get(reading.day)
            fought = any(line.kind == INTERRUPTION.name for line in event.lines)
            fought = fought or bool(earlier and earlier.fought)
            days[event.subject][reading.day] = Day(event.step, reading, fought)
    return days


def _unweighed(events: Sequence[Paragraph]) -> list[Beat]:
    """With nothing of weight, as in all that 1.0.0 wrote: the last word on each subject."""
    last = {
        event.subject or event.id: (event, said[-1].text)
        for event in events
        if event.kind not in (LEDGER, LOG) and (said := [it for it in event.lines if not it.throws])
    }
    return [
        Beat("", f"{sentence(it.title)} {text}", None, it.step, began=it.step)
        for it, text in last.values()
    ]


def _told(beats: Sequence[Beat], days: Days, room: int) -> list[str]:
    """The weightiest beats, and in any room that they leave, the longest runs of days between."""
    ranked = list(islice(best_first(beats), room))
    for_runs = min(len(_runs(beats, set(ranked), days)), RUNS_ALWAYS_TOLD)
    kept = set(ranked[: room - for_runs])
    told = [
        *(beats[place] for place in sorted(kept)),
        *_runs(beats, kept, days)[: room - len(kept)],
    ]
    told.sort(key=lambda it: (it.began, it.reading.day if it.reading else 0, it.kind != RUN.name))
    several = len({beat.subject for beat in told} - {None}) > 1
    return [_after(before, beat, several) for before, beat in pairwise([None, *told]) if beat]


def _after(before: Beat | None, beat: Beat, several: bool) -> str:
    """Its words, with its ship's name if the line before was of something else."""
    same = before is not None and before.subject == beat.subject
    if before and same and (before.kind, beat.kind) == (VERDICT.name, DEED.name):
        return f"In that action, {beat.text}"
    if several and not same and beat.reading and beat.reading.ship:
        if beat.kind == RUN.name:
            return beat.text.replace(" at sea", f" at sea for {beat.reading.ship}")
        if beat.kind == ENCOUNTER.name:
            return f"Aboard {beat.reading.ship}: {beat.text}"
    return beat.text


def _runs(beats: Sequence[Beat], kept: set[int], days: Days) -> list[Beat]:
    """A line for each run of days between a voyage's kept beats and its fights, longest first."""
    eventful, breaks = defaultdict(set), defaultdict(set)
    for place, beat in enumerate(beats):
        if beat.reading and beat.kind not in _BY_THE_WAY:
            eventful[beat.subject].add(beat.reading.day)
        if beat.reading and place in kept:
            breaks[beat.subject].add(beat.reading.day)
    found = []
    for subject, held in days.items():
        fought = {number for number, day in held.items() if day.fought}
        busy, ends, runs = eventful[subject] | fought, breaks[subject] | fought, defaultdict(list)
        in_order = sorted(ends)
        for number, day in held.items():
            if number not in ends or number not in busy:
                runs[bisect(in_order, number - 1)].append(day)
        found += [(it, subject, busy) for it in runs.values() if len(it) >= FEWEST_DAYS_TOLD]
    return [_at_sea(*each) for each in sorted(found, key=lambda it: -len(it[0]))[:MAX_LINES]]


def _at_sea(run: list[Day], voyage: UUID | None, eventful: set[int]) -> Beat:
    step, first, _ = run[0]
    readings = [day.reading for day in run]
    quiet = not any(each.day in eventful or each.wind == STORM for each in readings)
    length = IN_WORDS.get(len(run), f"{len(run)} quiet days") if quiet else f"{len(run)} days"
    miles = count(round(sum(each.miles for each in readings)), "mile")
    return Beat(RUN.name, f"{length} at sea, making {miles}.", voyage, step, first, step)


def _where_they_are(viewer: Viewer, today: datetime.date, beats: Sequence[Beat]) -> list[str]:
    """Those at sea come first, and then those that have been in the news."""
    news = " ".join(beat.text for beat in beats)
    fleet = visible(viewer, party__isnull=False, fate="")
    fleet.sort(key=lambda ship: (not (ship.voyage or ship.battle), ship.name not in news))
    said = list(map(_lies, fleet[:MAX_SHIPS_NAMED]))
    more = len(fleet) - len(said)
    said += [f"the party has {count(more, 'more ship')}"] if more else []
    return [f"It is {viewer.day(today)}. {'; '.join(said)}."] if said else []


def _lies(ship: Ship) -> str:
    at = ship.location
    if ship.battle:
        where = "is in action"
    elif at.harbour:
        where = f"lies at {at.harbour}"
    elif at.kind is Where.VOYAGE:
        where = f"is at sea, bound for {at.name}" if at.name else "is at sea"
    else:
        where = {Where.OPEN_SEA: "is at sea", Where.ANCHORED: "lies at anchor"}.get(
            at.kind, "is in port"
        )
    hurt = f", with {ship.hits} of {count(ship.fit.hits, 'Hit')}" * (ship.hits < ship.fit.hits)
    return f"{ship.name} {where}{hurt}"


def _money(viewer: Viewer, postings: list[tuple[UUID | None, Posting]], present: bool) -> list[str]:
    chests = []
    for party in parties(viewer).values():
        own = [posting for subject, posting in postings if subject == party.id]
        if own or (present and party.chest):
            held, change = (
                party.chest if present else own[-1].balance,
                sum(it.dollars for it in own),
            )
            way = f", {viewer.money(abs(change))} {'more' if change > 0 else 'less'} than before"
            since = way if change not in (0, held) else ""
            chests.append(f"{party.its_chest} holds {viewer.money(held)}{since}")
    said = "; ".join(chests)
    return [f"{capfirst(said)}."] if said else []


def _span(viewer: Viewer, first: datetime.date, last: datetime.date) -> str:
    """`1 to 24 March 1715`: what the two dates end in alike is said once."""
    start, end = viewer.day(first).split(), viewer.day(last).split()
    shared = 1 if start[-1] == end[-1] else 0
    shared = len(start) - 1 if start[1:] == end[1:] else shared
    return " ".join(end if first == last else [*start[: len(start) - shared], "to", *end])


def _title(viewer: Viewer, beats: Sequence[Beat]) -> str:
    """The name of the battle or the voyage in which the weightiest thing befell."""
    subjects = list(dict.fromkeys(beats[place].subject for place in best_first(beats)))[:20]
    rows = (
        row.rows(viewer.campaign, uid__in=subjects, **row.known_to_players)
        for row in (BattleRow, VoyageRow)
    )
    battles, voyages = (each.values_list("uid", "name") for each in rows)
    names = dict(battles.union(voyages, all=True)) if subjects else {}
    return next((names[each][:NAME_LENGTH] for each in subjects if each in names), "")
