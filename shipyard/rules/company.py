"""How a ship's hands feel, and what they are keeping count of (C1)."""

import datetime
from enum import IntEnum, StrEnum

from engine.core.state import State


class Mood(IntEnum):
    """Its value is what it adds to the crew's rolls and morale."""

    MUTINOUS = -2
    SULLEN = -1
    STEADY = 0
    WILLING = 1
    DEVOTED = 2

    @property
    def label(self) -> str:
        return self.name.lower()


class MoodStep(State, frozen=True, array_like=True):
    date: datetime.date
    rise: bool
    mood: Mood
    reason: str


class Company(State, frozen=True, omit_defaults=True):
    """`steps` are the last few, oldest first. `days_out` and `dead` are since her last port.

    `days_in` counts up to each week in port, and `days_sailed` runs on from voyage to voyage, for
    the week's duties. Hands who are `aggrieved` have fallen a step over wages. `rested` ones have
    had this port's leave. A mutiny that the GM has put off `simmers` for so many days.
    """

    mood: Mood = Mood.STEADY
    steps: tuple[MoodStep, ...] = ()
    days_out: int = 0
    days_in: int = 0
    days_sailed: int = 0
    days_unpaid: int = 0
    days_on_half: int = 0
    dead: int = 0
    aggrieved: bool = False
    rested: bool = False
    simmers: int = 0


class Release(StrEnum):
    RANSOM = "ransom"
    LAND = "land"
    SIGN = "sign"
