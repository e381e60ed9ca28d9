"""Picking what is worth telling out of a run of events, by their lines' kinds and weights."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from textwrap import shorten
from typing import NamedTuple
from uuid import UUID

from battles.rules import news as battles
from battles.rules.news import BATTLE
from campaigns.rules import news as anyone
from campaigns.rules.party import LEDGER, Posting
from engine.core.lines import Line
from engine.history import Paragraph
from shipyard.rules import news as ships
from voyages.rules import news as voyages
from voyages.rules.log import LOG, Reading
from world.rules.factions import STANDING


class Worth(NamedTuple):
    """What the `first` of a kind is worth at its usual `weight`, and how much `less` each other."""

    first: int
    less: int
    weight: int


LONGEST_BEAT = 320
HEADLINE = 50
# For each grade by which a line outweighs its kind, and for each thing that came of it.
HEAVIER, CONSEQUENCE = 20, 4
# What a trading voyage was for.
BEST_SALE = 30
WORTH = {
    kind.name: Worth(*worth, kind.weight)
    for kind, worth in {
        ships.CHARACTER_LOST: (100, 0),
        battles.VERDICT: (92, 5),
        ships.SHIP_LOST: (88, 8),
        ships.CHANGE_OF_HANDS: (84, 10),
        voyages.ARRIVAL: (82, 4),
        voyages.DISCOVERY: (80, 10),
        ships.PLUNDER: (78, 10),
        voyages.DEPARTURE: (76, 8),
        anyone.NOTE: (74, 6),
        anyone.DEED: (72, 14),
        ships.LAUNCH: (70, 20),
        voyages.ENCOUNTER: (66, 6),
        battles.ENGAGEMENT: (60, 5),
        ships.SHARE_OUT: (68, 30),
        STANDING: (56, 15),
        ships.CASUALTIES: (54, 40),
        voyages.HUNGER: (52, 40),
        ships.TRADE: (48, 12),
        ships.MOOD: (62, 30),
        ships.DESERTION: (49, 25),
        ships.REFITTING: (38, 20),
    }.items()
}
# These are told with the encounter that they came of, or with the prize.
_OF_AN_ENCOUNTER = {
    each.name for each in (voyages.UPSHOT, ships.DAMAGE, ships.CASUALTIES, ships.MOOD)
}
_OF_A_BATTLE = {battles.ENGAGEMENT.name, battles.VERDICT.name}


@dataclass
class Beat:
    """One line of a recap. One from a voyage has a `reading`. Its step moved `dollars`.

    It is told in the order of `began`, which for all that befell in a battle is the battle's step.
    """

    kind: str
    text: str
    subject: UUID | None
    step: int
    reading: Reading | None = None
    began: int = 0
    dollars: int = 0
    worth: int = 0


def beats_of(events: Sequence[Paragraph]) -> list[Beat]:
    """In order, from players' events. A battle is told once, where it began, as it last stood."""
    found, fights, deeds = list[Beat](), dict[UUID | None, Beat](), set[object]()
    last: dict[UUID | None, Beat] = {}
    moved: dict[int, int] = defaultdict(int)
    for event in events:
        if event.kind == LEDGER:
            moved[event.step] += event.data(Posting).dollars
            continue
        lines = [line for line in event.lines if line.weight and _stands_alone(event, line)]
        reading = event.data(Reading) if lines and event.kind == LOG else None
        for line in lines:
            fight, before = fights.get(event.subject), last.get(event.subject)
            began = fight.began if fight else event.step
            beat = Beat(
                line.kind, line.tale or line.text, event.subject, event.step, reading, began
            )
            if line.kind in WORTH:
                beat.worth = HEAVIER * (line.weight - WORTH[line.kind].weight)
            if before and _follows(before, beat):
                before.text += f" {beat.text}"
                before.worth += CONSEQUENCE * (1 if line.kind == voyages.UPSHOT.name else 2)
            elif fight and line.kind in _OF_A_BATTLE:
                fight.kind, fight.text, fight.worth = beat.kind, beat.text, beat.worth
            elif line.kind == anyone.DEED.name:
                # One for each character, and no two that differ only in whose they are.
                if deeds.isdisjoint(marks := (line.about, tuple(beat.text.split()[-4:]))):
                    deeds.update(marks)
                    found.append(beat)
            elif line.kind in WORTH:
                found.append(beat)
                last[event.subject] = beat
                if line.kind in _OF_A_BATTLE:
                    fights[event.subject] = beat
    for beat in found:
        beat.text, beat.dollars = _trimmed(beat.text), moved.get(beat.step, 0)
    _weigh(found)
    return found


def _stands_alone(event: Paragraph, line: Line) -> bool:
    """A battle's own lines mean little outside it, and a share-out has a line for each share."""
    needs_tale = event.kind == BATTLE or line.throws or line.kind == ships.SHARE_OUT.name
    return bool(line.tale) or not needs_tale or line.kind == STANDING.name


def _follows(before: Beat, beat: Beat) -> bool:
    if beat.kind == ships.PLUNDER.name:
        return before.step == beat.step
    same_day = before.reading and beat.reading and before.reading.day == beat.reading.day
    of_it = beat.kind in _OF_AN_ENCOUNTER and before.kind == voyages.ENCOUNTER.name
    return of_it and bool(same_day or before.step == beat.step)


def _trimmed(text: str) -> str:
    text = " ".join(text.split())
    if len(text) <= LONGEST_BEAT:
        return text
    return (
        shorten(text, LONGEST_BEAT, placeholder="…").removeprefix("…") or f"{text[:LONGEST_BEAT]}…"
    )


def _weigh(beats: Iterable[Beat]) -> None:
    """Of a kind, the heaviest count first, then the richest, and then the latest."""
    told: Counter[str] = Counter()
    for beat in sorted(
        beats, key=lambda it: (it.worth, it.dollars > 0, abs(it.dollars), it.step), reverse=True
    ):
        first, less, _ = WORTH[beat.kind]
        beat.worth += first - less * told[beat.kind]
        if beat.kind == ships.TRADE.name and beat.dollars > 0 and not told[beat.kind]:
            beat.worth += BEST_SALE
        told[beat.kind] += 1


def best_first(beats: Sequence[Beat]) -> Iterator[int]:
    """Their places. The same words twice are told once."""
    said = set()
    for place in sorted(range(len(beats)), key=lambda at: -beats[at].worth):
        if beats[place].text not in said:
            said.add(beats[place].text)
            yield place
