"""A span of play in fifteen lines at most. It says only what players have read or can see."""

import datetime
from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from uuid import UUID

from battles.models import BattleRow
from battles.rules.news import VERDICT
from campaigns.display import parties
from campaigns.rules.news import DEED
from campaigns.rules.party import LEDGER
from campaigns.viewer import Viewer
from engine.core.names import NAME_LENGTH
from engine.core.state import State
from engine.core.words import count, sentence
from engine.history import Paragraph
from shipyard.actions.calendar import campaign_date
from shipyard.actions.chest import Posting
from shipyard.display.ships import visible
from shipyard.rules.ship import Ship
from voyages.models import VoyageRow
from voyages.rules.log import LOG, STORM, Reading
from voyages.rules.news import ARRIVAL, DEPARTURE, ENCOUNTER
from weathergage.story.beats import Beat, beats_of, best_first
from world.rules.locations import Where

MOST_LINES = 15
FEWEST_DAYS_TOLD = 3
MOST_SHIPS_NAMED = 4
# A day is no less quiet for these.
_BY_THE_WAY = (ARRIVAL.name, DEPARTURE.name)
IN_WORDS = {7: "A quiet week", 14: "A quiet fortnight"}

# By voyage, each day's last reading and the step that made it.
Days = dict[UUID | None, dict[int, tuple[int, Reading]]]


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
    dates += [reading.date for held in days.values() for _, reading in held.values()]
    closing = []
    if to_the_present:
        dates.append(campaign_date(viewer.campaign))
        closing = _where_they_are(viewer, dates[-1])
    closing += _money(viewer, postings, to_the_present)
    kept, lines = set[int](), _told(beats, set(), days)[: MOST_LINES - len(closing)]
    for place in best_first(beats):
        if len(more := _told(beats, kept | {place}, days)) + len(closing) > MOST_LINES:
            break
        kept, lines = kept | {place}, more
    span = _span(viewer, min(dates), max(dates)) if dates else ""
    title = _title(viewer, beats) or span or viewer.campaign.name
    return Recap(title, span, [*lines, *closing], events[0].made, events[-1].made)


def _days(events: Sequence[Paragraph]) -> Days:
    days: Days = defaultdict(dict)
    for event in events:
        if event.kind == LOG and (reading := event.data(Reading)).day:
            days[event.subject][reading.day] = event.step, reading
    return days


def _unweighed(events: Sequence[Paragraph]) -> list[Beat]:
    """With nothing of weight, as in all that 1.0.0 wrote: the last word on each subject."""
    last = {
        event.subject or event.id: (event, said[-1].text)
        for event in events
        if event.kind not in (LEDGER, LOG) and (said := [it for it in event.lines if not it.throws])
    }
    return [Beat("", f"{sentence(it.title)} {text}", None, it.step) for it, text in last.values()]


def _told(beats: Sequence[Beat], kept: set[int], days: Days) -> list[str]:
    """The beats that are kept, and between those of a voyage, its other days in a line."""
    lines, before = [], None
    for place in sorted(kept):
        beat, text = beats[place], beats[place].text
        if beat.kind == ENCOUNTER.name and len(days) > 1 and beat.reading and beat.reading.ship:
            text = f"{beat.reading.ship}: {text}"
        elif beat.kind == DEED.name and before == (VERDICT.name, beat.subject):
            text = f"In that action, {text}"
        lines.append(((beat.step, beat.reading.day if beat.reading else 0, place), text))
        before = beat.kind, beat.subject
    for subject, held in days.items():
        theirs = [(at, it) for at, it in enumerate(beats) if it.subject == subject and it.reading]
        eventful = {it.reading.day for _, it in theirs if it.reading and it.kind not in _BY_THE_WAY}
        breaks = sorted(it.reading.day for at, it in theirs if at in kept and it.reading)
        runs = defaultdict(list)
        for day, (step, reading) in held.items():
            if day not in breaks or day not in eventful:
                runs[bisect(breaks, day - 1)].append((step, reading))
        for run in runs.values():
            if len(run) >= FEWEST_DAYS_TOLD:
                step, first = run[0]
                lines.append(
                    ((step, first.day, -1), _at_sea([it for _, it in run], eventful, days))
                )
    return [text for _, text in sorted(lines)]


def _at_sea(run: list[Reading], eventful: set[int], days: Days) -> str:
    quiet = not any(each.day in eventful or each.wind == STORM for each in run)
    length = IN_WORDS.get(len(run), f"{len(run)} quiet days") if quiet else f"{len(run)} days"
    whose = f" for {run[0].ship}" if len(days) > 1 and run[0].ship else ""
    return f"{length} at sea{whose}, and {count(round(sum(it.miles for it in run)), 'mile')}."


def _where_they_are(viewer: Viewer, today: datetime.date) -> list[str]:
    fleet = visible(viewer, party__isnull=False, fate="")
    said = list(map(_lies, fleet[:MOST_SHIPS_NAMED]))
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
    return [f"{said[0].upper()}{said[1:]}."] if said else []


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
