"""What the log keeps of a day, beside its lines. None of it is secret."""

import datetime

from engine.core.state import State
from voyages.rules.voyage import Voyage

LOG = "log"
STORM = "Storm"


class Reading(State, frozen=True, array_like=True):
    """The day so far. Day 0 is the time before the first card."""

    day: int
    date: datetime.date
    card: str = ""
    wind: str = ""
    heading: int | None = None
    miles: float = 0.0


def reading(voyage: Voyage, date: datetime.date) -> Reading:
    today = voyage.today
    if today is None:
        return Reading(0, date)
    heading = round(today.longest[1]) % 360 if today.miles else None
    wind = STORM if today.storm else str(voyage.blowing)
    return Reading(today.number, today.date, today.card, wind, heading, round(today.miles, 2))
