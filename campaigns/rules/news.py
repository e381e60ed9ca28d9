"""The kinds of line that any part of the game may say, and how much each matters."""

from engine.core.lines import LineKind, Weight

NOTE = LineKind("note", Weight.NOTABLE)
DEED = LineKind("deed", Weight.NOTABLE)
