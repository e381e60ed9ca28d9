"""A crew's mood, with what brought it about and what is coming (C1)."""

from campaigns.viewer import Viewer
from engine.core.state import State
from engine.core.words import count
from shipyard.rules.company import Mood, MoodStep
from shipyard.rules.mood import waits_for_port
from shipyard.rules.ship import Ship
from world.queries.markets import life_aboard
from world.rules.goods import Rates

DAYS_OF_WARNING = 14


class Spirits(State, frozen=True):
    """`steps` are newest first. `owed` is whether wages weigh on them, or soon will."""

    mood: Mood
    steps: tuple[MoodStep, ...]
    omens: list[str]
    owed: bool

    @property
    def effect(self) -> str:
        return f"{self.mood:+} to the crew's rolls and morale" if self.mood else ""


def spirits(viewer: Viewer, ship: Ship) -> Spirits | None:
    rates = life_aboard(viewer.campaign) if ship.party and ship.aboard.hands else None
    if rates is None:
        return None
    company = ship.company
    due = _days_to(company.days_unpaid, rates.overdue_days)
    patient = ship.voyage and waits_for_port(ship, rates, company.days_out)
    owed = bool(ship.unpaid and not patient) and (company.aggrieved or due <= DAYS_OF_WARNING)
    return Spirits(company.mood, company.steps[::-1], _omens(ship, rates, owed and due), owed)


def _days_to(days: int, spell: float) -> int:
    return int(spell) - days % int(spell)


def _omens(ship: Ship, rates: Rates, wages_due: int) -> list[str]:
    company, cruise = ship.company, _days_to(ship.company.days_out, rates.cruise_days)
    found = {
        "They will rise at sea, and some will desert in port.": company.mood is Mood.MUTINOUS,
        "Some will desert when she makes port.": company.mood is Mood.SULLEN and ship.voyage,
        "Back pay would win back a step.": company.aggrieved and company.mood < Mood.STEADY,
        f"Unpaid, they fall a step in {count(wages_due, 'day')}.": wages_due,
        f"Without a port, they fall a step in {count(cruise, 'day')}.": (
            ship.voyage and cruise <= DAYS_OF_WARNING and company.mood > Mood.SULLEN
        ),
    }
    return [words for words, holds in found.items() if holds]
