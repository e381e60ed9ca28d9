"""The numbers at the starts of a pasted list's lines, and the dice that they are rolled with."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from engine.core.dice import MAX_SIDES, Dice
from engine.core.state import Refusal

MAX_DICE = 4
USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
# So many lines of a list with no numbers might begin with one, like "2 Dutch fluyts".
MAX_BY_CHANCE = 3
# A number this close to the one that is due is a slip, and not part of a sentence.
NEAR = 3

_NUMBER = re.compile(
    r"[(\[#]?(?P<low>\d{1,3})(?:\s*(?:[-‐‑–—−]|to|or)\s*(?P<high>\d{1,3})(?![\dd])"
    r"|\t(?P<next_cell>\d{1,3})(?=\t)|(?P<open>\+| or (?:less|lower|more|higher)\b))?"
    r"(?:(?P<mark> *[.):\]](?!\d)| *\t| +[-–—] |$)| )\s*"
)
_D66 = {10 * tens + ones: n for n, (tens, ones) in enumerate(product(range(1, 7), repeat=2), 1)}

Span = tuple[int, int]


class Start(NamedTuple):
    """A line that begins a row. It is `marked` as one by more than a number and a space."""

    words: str
    span: Span = (0, 0)
    marked: bool = True
    open_ended: bool = False


def numbered(lines: dict[int, str]) -> dict[int, Start]:
    """The lines that begin with a row's number, if the list has numbers."""
    found = {n: _start(it) for n, line in lines.items() if (it := _NUMBER.match(line))}
    alike = len(found) > 1 and len({it.marked for it in found.values()}) == 1
    headed = alike and found.keys() == set(list(lines)[1:]) and found[min(found)].span[0] == 1
    if headed or (alike and found.keys() == lines.keys() and not _headed_by_one(found)):
        return found
    rows = _in_sequence(found)
    sentences = sum(not line[:1].islower() for line in lines.values())
    many = len(rows) > min(sentences / 2, MAX_BY_CHANCE)
    return rows if len(rows) > 1 and (many or any(it.marked for it in rows.values())) else {}


def _start(match: re.Match[str]) -> Start:
    high = match["high"] or match["next_cell"]
    first, last = (100 if each == "00" else int(each) for each in (match[1], high or match[1]))
    marked = bool(match["mark"] is not None or high or match["open"])
    return Start(match.string[match.end() :], (first, last), marked, bool(match["open"]))


def _headed_by_one(found: dict[int, Start]) -> bool:
    """Such as "20 Things Seen at Sea"."""
    top, second, *rest = found.values()
    return bool(rest) and not top.marked and top.span > second.span


def _in_sequence(found: dict[int, Start]) -> dict[int, Start]:
    """Less the wrapped lines and page numbers that only seem to begin rows."""
    lows, rows, due = Counter(it.span[0] for it in found.values()), {}, 0
    for n, start in found.items():
        low = start.span[0]
        if start.marked:
            fits = True
        elif start.words[:1].islower():
            fits = low == due and lows[low] == 1
        else:
            fits = abs(low - due) <= NEAR if due else low == min(lows)
        if fits or (due and low > due and low + 1 in lows and not start.words[:1].islower()):
            rows[n], due = start, start.span[1] + 1
    return rows


def totals(starts: Sequence[Start], given: Dice | None) -> tuple[list[Span], Dice]:
    """Each row's totals, and the dice: those `given`, or else those that the numbers suggest."""
    spans = [each.span for each in starts]
    # Markdown lets every item of a list be numbered 1.
    if len(set(spans)) == 1:
        first = given.span[0] if given else 1
        spans = [(total, total) for total in range(first, first + len(spans))]
    elif (min(spans)[0], max(spans)[1]) == (11, 66) and {*sum(spans, ())} <= _D66.keys():
        spans = [(_D66[low], _D66[high]) for low, high in spans]
    die = given or dice_for([total for span in spans for total in span])
    if not given and die.sides not in USUAL_SIDES and any(it.open_ended for it in starts):
        raise Refusal("The list is open at an end, so its dice are unclear. Give them.", "dice")
    if starts[0].open_ended:
        spans[0] = min(die.span[0], spans[0][0]), spans[0][1]
    if starts[-1].open_ended:
        spans[-1] = spans[-1][0], max(die.span[-1], spans[-1][1])
    return spans, die


def dice_for(totals: Sequence[int]) -> Dice:
    """The dice that give the lowest and the highest of these: 2 and 12 are 2d6."""
    low, high = min(totals), max(totals)
    many = low if 1 < low <= MAX_DICE and high % low == 0 and high // low >= 4 else 1
    return Dice(many, min(max(high // many, 2), MAX_SIDES))
