"""What the log keeps of a day, beside its lines. None of it is secret."""

import datetime

from engine.core.state import State
from engine.core.words import count, listing
from voyages.rules.voyage import Ships, Stage, Voyage

LOG = "log"
STORM = "Storm"


class Reading(State, frozen=True, array_like=True):
    """The day so far. Day 0 is the time before the first card. `ship` is the flagship."""

    day: int
    date: datetime.date
    card: str = ""
    wind: str = ""
    heading: int | None = None
    miles: float = 0.0
    ship: str = ""


def reading(voyage: Voyage, date: datetime.date, ship: str) -> Reading:
    today = voyage.today
    if today is None:
        return Reading(0, date, ship=ship)
    heading = round(today.longest[1]) % 360 if today.miles else None
    wind = STORM if today.storm else str(voyage.blowing)
    return Reading(today.number, today.date, today.card, wind, heading, round(today.miles, 2), ship)


def setting_out(voyage: Voyage, ships: Ships) -> str:
    """For a recap, like `coming_in`."""
    start = f" from {voyage.start.name}" if voyage.start and voyage.start.name else ""
    bound = f", bound for {voyage.destination}" if voyage.destination else ""
    return f"{_they(ships, 'sail')}{start}{bound}."


def coming_in(voyage: Voyage, ships: Ships) -> str:
    if voyage.stage is not Stage.ENDED:
        return f"{_they(ships, 'call')} at {voyage.calling}." if voyage.calling else ""
    where = f" at {voyage.ending}" if voyage.ending else ""
    days, miles = voyage.today.number if voyage.today else 0, count(round(voyage.miles), "mile")
    after = f", after {count(days, 'day')} and {miles}" if days else ""
    return f"{_they(ships, 'drop')} anchor{where}{after}."


def _they(ships: Ships, verb: str) -> str:
    return f"{listing(ship.name for ship in ships)} {verb}{'s' * (len(ships) == 1)}"
