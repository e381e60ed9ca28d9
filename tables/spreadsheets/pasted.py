"""Reading a list pasted from a book or a blog as a roll table, with or without its numbers."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from engine.core.dice import MAX_SIDES, Dice
from engine.core.names import NAME_LENGTH
from engine.core.state import Refusal
from tables.rules.effects import Vocabulary
from tables.spreadsheets.sheets import Spreadsheet

COLUMNS = ("low", "high", "title", "text", "effects")
WORDS_IN_A_TITLE = 6
MOST_DICE = 4

_BULLET = re.compile(r"[-*+–—]\s+|[•◦▪●·‣]\s*")
_NUMBER = re.compile(
    r"[(\[#]?(?P<low>\d{1,3})(?:\s*(?:[-‐‑–—−]|to|or)\s*(?P<high>\d{1,3})(?![\dd])|\+)?"
    r"(?:(?P<mark> *[.):\]](?!\d)| *\t| +[-–—] |$)| )\s*"
)
_HEADING = re.compile(r"#{1,6} .*|.*:|(?:roll|1?d(?:\d+|%))\t.*|(?:1?d(?:\d+|%))", re.IGNORECASE)
_DIE_FIRST = re.compile(r"(?:roll\s+)?1?d(\d+)\b", re.IGNORECASE)
_AFTER_A_TITLE = re.compile(
    r"\t|: | [-–—] |—|(?<=[!?]) |(?<!\b[A-Z])(?<!\b(?:St|Mr|Dr|Lt|Ft|Mt|Sr))"
    r"(?<!\b(?:Mrs|Sta))(?<!\bCapt)\. "
)


@dataclass
class _Item:
    line: int
    words: str
    span: tuple[int, int] = (0, 0)


def read_list(pasted: str, vocabulary: Vocabulary, first: int = 1) -> Spreadsheet:
    """Rows with no numbers count up from `first`. Headings are given back as `ignored`."""
    lines = {n: it for n, line in enumerate(pasted.splitlines(), 1) if (it := _tidied(line))}
    starts = _numbers(lines)
    headings, items = _items(lines, starts) if starts else _unnumbered(lines)
    if len(items) > MAX_SIDES:
        raise Refusal(f"A list has {MAX_SIDES:,} rows at most, not {len(items):,}.", "pasted")
    if len(items) < 2:
        raise Refusal("A table needs at least two rows. Put each on a line of its own.", "pasted")
    # Markdown lets every item of a list be numbered 1.
    if len({item.span for item in items}) == 1:
        for total, item in enumerate(items, first):
            item.span = total, total
    rows = {it.line: (*map(str, it.span), *_cells(it.words, vocabulary)) for it in items}
    return Spreadsheet(COLUMNS, rows, tuple(each[:40] for each in headings))


def dice_for(totals: Iterable[int]) -> Dice:
    """The dice that give the lowest and the highest of these: 2 and 12 are 2d6."""
    low, *_, high = sorted(totals)
    many = low if 1 < low <= MOST_DICE and high % low == 0 and high // low >= 4 else 1
    return Dice(many, min(max(high // many, 2), MAX_SIDES))


def _tidied(line: str) -> str:
    """Less Markdown's emphasis and rules. A tab stands between the cells of a table."""
    line = re.sub(r"\*\*|__|[\u200b\ufeff\u00ad]", "", line)
    cells = (" ".join(cell.split()) for cell in re.split(r"[\t|]", line))
    return "\t".join(filter(None, cells)) if any(each.isalnum() for each in line) else ""


def _numbers(lines: dict[int, str]) -> dict[int, re.Match[str]]:
    """The lines that begin with a row's number. "3 sharks circle" does only if all the rest do."""
    found = {n: it for n, line in lines.items() if (it := _NUMBER.match(_unbulleted(line)))}
    alike = len(found) > 1 and len({it["mark"] is None for it in found.values()}) == 1
    headed = alike and found.keys() == set(list(lines)[1:]) and _span(found[min(found)])[0] == 1
    if headed or (alike and found.keys() == lines.keys()):
        return found
    sure = {
        n: it
        for n, it in found.items()
        if it["mark"] is not None or it["high"] or not it.string[it.end() :][:1].islower()
    }
    return sure if len(sure) > 1 else {}


def _unbulleted(line: str) -> str:
    return line[bullet.end() :] if (bullet := _BULLET.match(line)) else line


def _items(
    lines: dict[int, str], starts: dict[int, re.Match[str]]
) -> tuple[list[str], list[_Item]]:
    """A line that starts no row is a heading, or else the rest of the row above it."""
    headings, items = [], list[_Item]()
    for n, line in lines.items():
        if start := starts.get(n):
            items.append(_Item(n, start.string[start.end() :], _span(start)))
        elif items:
            items[-1].words = f"{items[-1].words} {line}".strip()
        else:
            headings.append(line)
    return headings, items


def _span(start: re.Match[str]) -> tuple[int, int]:
    if not (low := start.groupdict().get("low")):
        return 0, 0
    first, last = (100 if each == "00" else int(each) for each in (low, start["high"] or low))
    return first, last


def _unnumbered(lines: dict[int, str]) -> tuple[list[str], list[_Item]]:
    bullets = {n: it for n, line in lines.items() if (it := _BULLET.match(line))}
    if len(bullets) > 1:
        return _items(lines, bullets)
    items = [_Item(n, _unbulleted(line)) for n, line in lines.items()]
    top = items[0].words if items else ""
    die = _DIE_FIRST.match(top)
    if _HEADING.fullmatch(top) or (die and int(die[1]) == len(items) - 1):
        return [top], items[1:]
    return [], items


def _cells(words: str, vocabulary: Vocabulary) -> tuple[str, str, str]:
    """The title, the text, and any effects in square brackets at the end."""
    effects = ""
    bracketed = re.search(r"\[ ?(([a-zA-Z-]+)[^][]*)]\.?$", words)
    if bracketed and bracketed[2].lower() in vocabulary:
        words, effects = words[: bracketed.start()].strip(), bracketed[1]
    title, *text = (each.strip() for each in _AFTER_A_TITLE.split(words, maxsplit=1))
    if len(title) > NAME_LENGTH:
        opening = " ".join(title.split()[:WORDS_IN_A_TITLE])[: NAME_LENGTH - 1]
        return f"{opening.rstrip(',;')}…", words, effects
    return title.removesuffix(".").removesuffix(":"), "".join(text), effects
