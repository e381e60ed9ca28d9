"""Reading a list pasted from a book or a blog as a roll table, with or without its numbers."""

import difflib
import io
import re
from collections.abc import Iterable
from itertools import pairwise

from django.utils.text import capfirst

from engine.core.dice import MAX_SIDES, Dice
from engine.core.names import NAME_LENGTH
from engine.core.state import Refusal
from tables.rules.effects import Vocabulary
from tables.spreadsheets.files import OpenQuote, divided
from tables.spreadsheets.numbering import Start, dice_for, numbered, totals
from tables.spreadsheets.sheets import Spreadsheet, read_sheet

COLUMNS = ("low", "high", "title", "text", "effects")
WORDS_IN_A_TITLE = 6

_BULLET = re.compile(r"[-*+–—]\s+|[•◦▪●·‣]\s*")
_OWN_HEADER = re.compile(r"\W*low\W+high\W+title\b", re.IGNORECASE)
_CSV_DIVIDER = re.compile(r'^"?\d{1,3}(?:[-–]\d{1,3})?"?([,;])(?!\d{3})', re.MULTILINE)
_HEADING = re.compile(r"#{1,6} .*|.*:|(?:roll|1?d(?:\d+|%))\t.*|(?:1?d(?:\d+|%))", re.IGNORECASE)
_DIE_FIRST = re.compile(r"(?:roll\s+)?1?d(\d+)\b", re.IGNORECASE)
_AFTER_A_TITLE = re.compile(
    r"\t|: | [-–—] |—|(?<=[!?]) |(?<!\b[A-Z])(?<!\b(?:St|Mr|Dr|Lt|Ft|Mt|Sr))"
    r"(?<!\b(?:Mrs|Sta))(?<!\bCapt)\. "
)
_BRACKETED = re.compile(r"\[ ?(([a-zA-Z-]+)(?![a-zA-Z-])[^][]*)]\.?$")

Lines = dict[int, str]


def read_list(
    pasted: str, vocabulary: Vocabulary, given: Dice | None = None
) -> tuple[Spreadsheet, Dice]:
    """Its rows and their dice. Lines that belong to no row are given back as `ignored`."""
    if _OWN_HEADER.match(pasted):
        sheet = read_sheet(io.BytesIO(pasted.encode()), "The list.csv", (*COLUMNS, "origin"))
        cells = (cell for row in sheet.rows.values() for cell in row[:2])
        figures = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 5]
        return sheet, given or dice_for(figures or [1])
    lines = _lines(pasted)
    starts = numbered({n: _unbulleted(line) for n, line in lines.items()}) or _unnumbered(lines)
    if len(starts) > MAX_SIDES:
        raise Refusal(f"A list has {MAX_SIDES:,} rows at most, not {len(starts):,}.", "pasted")
    if len(starts) < 2:
        raise Refusal("A table needs at least two rows. Put each on a line of its own.", "pasted")
    words, ignored = _gathered(lines, starts)
    spans, die = totals(list(starts.values()), given)
    beside = spans[-1][1]
    if all(f" {n + beside} " in f"{it} " for n, it in enumerate(words.values(), 1)):
        raise Refusal("That list seems to be in two columns. Paste one below the other.", "pasted")
    rows: dict[int, tuple[str, ...]] = {
        n: (str(low), str(high), *_cells(words[n], vocabulary))
        for n, (low, high) in zip(starts, spans, strict=True)
    }
    return Spreadsheet(COLUMNS, rows, tuple(each[:40] for each in ignored)), die


def _lines(pasted: str) -> Lines:
    """A tab stands between the cells of a table, whatever divided them."""
    lines, dividers = _filled(pasted.splitlines()), _CSV_DIVIDER.findall(pasted)
    # A few lines of prose may begin like a row of CSV.
    if len(dividers) <= max(1, len(lines) / 4) or numbered(lines):
        return lines
    rows = list(divided(pasted, dividers[0]))
    if any(isinstance(cell, OpenQuote) for row in rows for cell in row):
        raise Refusal(OpenQuote.fault, "pasted")
    return _filled(map("\t".join, rows))


def _filled(lines: Iterable[str]) -> Lines:
    """By number, less the blank ones."""
    return {n: it for n, line in enumerate(lines, 1) if (it := _tidied(line))}


def _tidied(line: str) -> str:
    """Less Markdown's emphasis and rules."""
    line = re.sub(r"\*\*|__|[\u200b\ufeff\u00ad]", "", line)
    cells = (" ".join(cell.split()) for cell in re.split(r"[\t|]", line))
    return "\t".join(filter(None, cells)) if any(each.isalnum() for each in line) else ""


def _unbulleted(line: str) -> str:
    return line[bullet.end() :] if (bullet := _BULLET.match(line)) else line


def _unnumbered(lines: Lines) -> dict[int, Start]:
    """A row to each bullet, or else to each line but a heading."""
    rows = [n for n, line in lines.items() if _BULLET.match(line)]
    if len(rows) < 2 and (rows := list(lines)):
        top, die = lines[rows[0]], _DIE_FIRST.match(lines[rows[0]])
        apart = len(rows) > 2 and [b for a, b in pairwise(rows) if b > a + 1] == rows[1:2]
        if apart or _HEADING.fullmatch(top) or (die and int(die[1]) == len(rows) - 1):
            del rows[0]
    return {n: Start(_unbulleted(lines[n])) for n in rows}


def _gathered(lines: Lines, starts: dict[int, Start]) -> tuple[Lines, list[str]]:
    """Each row's words, and the lines above the list or set apart below it."""
    first, last = min(starts), max(starts)
    apart = [n for n in lines if n > first and n not in starts and n - 1 not in lines]
    end = apart[0] if apart and apart[0] > last else max(lines) + 1
    words, ignored, row = {}, [], first
    for n, line in lines.items():
        if n in starts:
            words[row := n] = starts[n].words
        elif first < n < end:
            # Under a number that stands alone, the title has a line to itself.
            titled = not starts[row].words and line[0].isupper() and "\t" not in words[row]
            joint = "\t" if titled else "" if re.fullmatch(r"\w-", words[row][-2:]) else " "
            words[row] = f"{words[row]}{joint}{line}".strip()
        else:
            ignored.append(line)
    return words, ignored


def _cells(words: str, vocabulary: Vocabulary) -> tuple[str, str, str]:
    """The title, the text, and any effects in square brackets at the end, even if misspelt."""
    effects, bracketed = "", _BRACKETED.search(words)
    if bracketed and difflib.get_close_matches(bracketed[2][:40].lower(), vocabulary, 1, 0.8):
        words, effects = words[: bracketed.start()].strip(), bracketed[1]
    title, *text = (each.strip() for each in _AFTER_A_TITLE.split(words, maxsplit=1))
    if len(title) > NAME_LENGTH:
        opening = " ".join(title.split()[:WORDS_IN_A_TITLE])[: NAME_LENGTH - 1]
        return f"{opening.rstrip(',;')}…", words, effects
    # The journal tells the text as a sentence of its own, after the title.
    return title.removesuffix(".").removesuffix(":"), capfirst("".join(text)), effects
