"""The kinds of line that a battle's log holds, and how much each matters."""

from engine.core.lines import LineKind, Weight

ATTACK = LineKind("attack")
MISS = LineKind("miss")
WEATHER_GAGE = LineKind("weather gage")
FIRE = LineKind("fire", Weight.NOTABLE)
RAM = LineKind("ram", Weight.NOTABLE)
GRAPPLE = LineKind("grapple", Weight.NOTABLE)
MAN_OVERBOARD = LineKind("overboard", Weight.NOTABLE)
ENGAGEMENT = LineKind("engagement", Weight.MAJOR)
OUT_OF_ACTION = LineKind("out of action", Weight.MAJOR)
VERDICT = LineKind("verdict", Weight.MAJOR)
