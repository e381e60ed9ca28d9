"""The kinds of line that a battle's log holds, and how much each matters."""

from engine.core.lines import LineKind, Weight
from shipyard.rules.news import SHIP_LOST

ATTACK = LineKind("attack")
MISS = LineKind("miss")
WEATHER_GAGE = LineKind("weather gage")
FIRE = LineKind("fire", Weight.NOTABLE)
RAM = LineKind("ram", Weight.NOTABLE)
GRAPPLE = LineKind("grapple", Weight.NOTABLE)
MAN_OVERBOARD = LineKind("overboard", Weight.NOTABLE)
SUMMONS = LineKind("summons", Weight.NOTABLE)
RUNNING = LineKind("running", Weight.NOTABLE)
CHASE = LineKind("chase")
JETTISON = LineKind("jettison", Weight.NOTABLE)
MAST = LineKind("mast", Weight.NOTABLE)
RUSE = LineKind("ruse", Weight.NOTABLE)
ENGAGEMENT = LineKind("engagement", Weight.MAJOR)
OUT_OF_ACTION = LineKind("out of action", Weight.MAJOR)
VERDICT = LineKind("verdict", Weight.MAJOR)
PARTING = LineKind(VERDICT.name, Weight.NOTABLE)

# The kinds that can be the picture's headline.
HEADLINES = {
    kind.name
    for kind in (
        *(WEATHER_GAGE, FIRE, RAM, GRAPPLE, SUMMONS, RUNNING, CHASE, JETTISON, RUSE),
        *(ENGAGEMENT, OUT_OF_ACTION, SHIP_LOST, MAST),
    )
}

BATTLE = "battle"
