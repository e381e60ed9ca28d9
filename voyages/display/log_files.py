"""The log as CSV and as Markdown, from rows that are already the viewer's own."""

from campaigns.display.markdown import plain
from campaigns.rules.calendar import Calendar
from engine.core.cards import card_name
from engine.core.lines import Line
from engine.core.words import count
from tables.spreadsheets.files import write
from voyages.display.log import LogRow

COLUMNS = ("Day", "Date", "Card", "Wind", "Heading", "Miles", "Rolls", "Remarks")


def as_csv(rows: list[LogRow], calendar: Calendar) -> bytes:
    table = [list(COLUMNS)]
    for row in rows:
        it = row.reading
        card = card_name(it.card) if it.card else ""
        said = ["\n".join(map(_sentence, lines)) for lines in (row.rolls, row.remarks)]
        figures = (
            it.day,
            calendar.in_a_field(it.date),
            card,
            it.wind,
            row.heading,
            f"{it.miles:.1f}",
        )
        table.append([*map(str, figures), *said])
    return write("Log", table, "csv")


def as_markdown(name: str, rows: list[LogRow], calendar: Calendar) -> str:
    parts = [f"# The log of {plain(name)}"]
    for row in rows:
        it = row.reading
        parts.append(
            f"## {f'Day {it.day}' if it.day else 'In port'}, {plain(calendar.show(it.date))}"
        )
        if it.day:
            facts = (card_name(it.card), it.wind, row.heading, count(round(it.miles, 1), "mile"))
            parts.append(" · ".join(filter(None, facts)))
        lines = (*row.remarks, *row.rolls)
        parts.append("\n".join(f"- {plain(_sentence(line))}" for line in lines))
    return "\n\n".join(filter(None, parts)) + "\n"


def _sentence(line: Line) -> str:
    return f"{line} (secret)" if line.secret else str(line)
