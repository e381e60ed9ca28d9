"""Keeping text as text in a CSV file, where a spreadsheet would take some of it for a formula."""

import re

# Apostrophes already in front are matched too, so that `from_text` undoes `as_text` exactly.
FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@])")
NUMBER = re.compile(r"-[0-9]+(?:\.[0-9]+)?")


def as_text(cell: str) -> str:
    """The cell with an apostrophe before it if it starts like a formula. "-2" is left a number."""
    return f"'{cell}" if FORMULA.match(cell) and not NUMBER.fullmatch(cell) else cell


def from_text(cell: str) -> str:
    """The text that `as_text` was given."""
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell
