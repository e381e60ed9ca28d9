"""The kinds of line that a voyage's log holds, and how much each matters."""

from engine.core.lines import LineKind, Weight

WIND = LineKind("wind")
RUN = LineKind("run")
INTERRUPTION = LineKind("interruption")
ENCOUNTER = LineKind("encounter", Weight.NOTABLE)
GREAT_ENCOUNTER = LineKind(ENCOUNTER.name, Weight.MAJOR)
UPSHOT = LineKind("upshot", Weight.NOTABLE)
LANDFALL = LineKind("landfall", Weight.NOTABLE)
HUNGER = LineKind("hunger", Weight.NOTABLE)
DEPARTURE = LineKind("departure", Weight.MAJOR)
ARRIVAL = LineKind("arrival", Weight.MAJOR)
WIND_BELT = LineKind("wind belt", Weight.NOTABLE)
DISCOVERY = LineKind("discovery", Weight.MAJOR)
