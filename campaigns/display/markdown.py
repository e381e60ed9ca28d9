"""A span of play in Markdown, for a group's chat or wiki."""

import re
from collections.abc import Iterable

from engine.history import Paragraph

# Markup anywhere in a line; and at its start, what would begin a list.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~@]|&(?=#?\w+;)|^[-+=]|^\d+[.)]")


def plain(text: str) -> str:
    """People's words stay words in Markdown, and their lines stay lines of one list item."""
    lines = (" ".join(line.split()) for line in text.splitlines())
    return "  \n  ".join(_MARKUP.sub(_escaped, line) for line in lines if line)


def _escaped(mark: re.Match[str]) -> str:
    return f"{mark[0][:-1]}\\{mark[0][-1]}"


def short_recap(title: str, dates: str, lines: Iterable[str]) -> str:
    heading = f"**{plain(title)}**" + (f"\n{plain(dates)}" if dates not in ("", title) else "")
    return "\n".join([heading, *(f"- {plain(line)}" for line in lines)]) + "\n"


def full_log(title: str, paragraphs: Iterable[Paragraph], with_rolls: bool) -> str:
    blocks = [f"# {plain(title)}"]
    for paragraph in paragraphs:
        lines = [line for line in paragraph.lines if with_rolls or not line.throws]
        if lines:
            blocks.append(f"**{plain(paragraph.title)}**")
            blocks.append("\n".join(f"- {plain(str(line))}" for line in lines))
    return "\n\n".join(blocks) + "\n"
