"""A campaign's calendar (W7). Dates are kept as real ones; this only names them."""

import datetime
import re
from calendar import isleap

from engine.core.names import fold
from engine.core.state import LAST_YEAR, Refusal, State
from engine.core.words import count, day

MAX_MONTHS = 60
LONGEST_MONTH = 400
LONGEST_DATE = 100
MONTHS = tuple(f"{datetime.date(2001, month, 1):%B}" for month in range(1, 13))

_ORDINAL = r"(?P<day>\d{1,3})(?:st|nd|rd|th)?"
_YEAR = r"(?:,? (?P<year>-?\d{1,6}))?"
_SPELLINGS = (
    re.compile(r"(?P<year>\d{4,6})-(?P<month>\d\d?)-(?P<day>\d{1,3})"),
    re.compile(rf"{_ORDINAL} (?:of )?(?P<month>.+?){_YEAR}"),
    re.compile(rf"(?P<month>.+?) {_ORDINAL}{_YEAR}"),
)


class Month(State, frozen=True, array_like=True):
    name: str
    days: int


class Calendar(State, frozen=True):
    """With no `months` it is our own. `epoch` is the ordinal of the first day of the year 0."""

    months: tuple[Month, ...] = ()
    epoch: int = 0

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(month.name for month in self.months) or MONTHS

    @property
    def numbered(self) -> list[tuple[int, str]]:
        return list(enumerate(self.names, 1))

    @property
    def year(self) -> float:
        """Its length in days."""
        return sum(month.days for month in self.months) or 365.2425

    def parts(self, date: datetime.date) -> tuple[int, int, int]:
        """The year, and the month and day counted from 1."""
        if not self.months:
            return date.year, date.month, date.day
        year, days = divmod(date.toordinal() - self.epoch, int(self.year))
        place = 0
        while days >= self.months[place].days:
            days -= self.months[place].days
            place += 1
        return year, place + 1, days + 1

    def month_of(self, date: datetime.date, months: int) -> int:
        """Counted from 1, in a year that is cut into so many months."""
        if months == len(self.names):
            return self.parts(date)[1]
        if self.months:
            passed = (date.toordinal() - self.epoch) % self.year / self.year
        else:
            passed = (date.timetuple().tm_yday - 1) / (365 + isleap(date.year))
        return int(passed * months) + 1

    def show(self, date: datetime.date) -> str:
        if not self.months:
            return day(date)
        year, month, number = self.parts(date)
        return f"{number} {self.months[month - 1].name} {year}"

    def in_a_field(self, date: datetime.date) -> str:
        """As a form's box or a spreadsheet's cell holds it."""
        return self.show(date) if self.months else date.isoformat()

    def read(self, typed: str, today: datetime.date, field: str = "") -> datetime.date:
        """A date as people write one. With no year, it is the next such day from `today`."""
        text = fold(typed[:LONGEST_DATE])
        for spelling in _SPELLINGS:
            if (found := spelling.fullmatch(text)) and (month := self._month(found["month"])):
                number, (year, *so_far) = int(found["day"]), self.parts(today)
                year = int(found["year"] or year + ([month, number] < so_far))
                return self._date(year, month, number, field)
        example = self.show(today)
        raise Refusal(f"“{typed[:40]}” is not a date. Type it like {example}.", field)

    def _month(self, typed: str) -> int:
        """By its name, by the start of it, or by its number."""
        names = [fold(name) for name in self.names]
        if typed in names:
            return names.index(typed) + 1
        if typed.isdecimal():
            return int(typed) if int(typed) <= len(names) else 0
        like = [n for n, name in enumerate(names, 1) if name.startswith(typed.removesuffix("."))]
        return like[0] if len(like) == 1 and len(typed) > 2 else 0

    def _date(self, year: int, month: int, number: int, field: str) -> datetime.date:
        if self.months:
            days = self.months[month - 1].days
            before = sum(each.days for each in self.months[: month - 1])
            first = self.epoch + year * int(self.year) + before
        else:
            begins = datetime.date(min(max(year, 1), LAST_YEAR + 1), month, 1)
            days = ((begins + datetime.timedelta(31)).replace(day=1) - begins).days
            first = begins.toordinal() if year > 0 else -days
        if not 1 <= number <= days:
            raise Refusal(f"{self.names[month - 1]} has {count(days, 'day')}.", field)
        if not 1 <= first + number - 1 <= datetime.date(LAST_YEAR, 12, 31).toordinal():
            raise Refusal(f"The year {year} is beyond the reach of this calendar.", field)
        return datetime.date.fromordinal(first + number - 1)


def read_months(typed: str) -> tuple[Month, ...]:
    """A month to a line: its name, and then its days."""
    lines = [line.strip() for line in typed.splitlines() if line.strip()]
    if len(lines) > MAX_MONTHS:
        raise Refusal(f"A year has {MAX_MONTHS} months at most, not {len(lines)}.", "months")
    months: dict[str, Month] = {}
    for line in lines:
        found = re.fullmatch(r"(.{1,40}?)[\s,:;=(]+(-?[0-9]{1,6})(?: days?)?\)?", line, re.I)
        if found is None:
            raise Refusal(f"“{line[:40]}” needs a name and its days, like Thaw 30.", "months")
        month = Month(found[1], int(found[2]))
        if month.days < 1:
            raise Refusal(f"{month.name} has no days. A month needs at least one.", "months")
        if month.days > LONGEST_MONTH:
            raise Refusal(f"{month.name} has over {LONGEST_MONTH} days, the most.", "months")
        if months.setdefault(fold(month.name), month) is not month:
            raise Refusal(f"Two months are named {month.name}.", "months")
    return tuple(months.values())


def calendar_on(today: datetime.date, called: str, months: tuple[Month, ...]) -> Calendar:
    """The calendar of these months in which `today` is `called` so."""
    if not months:
        raise Refusal("That calendar has no days. Give at least one month.", "months")
    # The year is read apart, since any year may stand for today.
    without_era = re.sub(r"(?<=[0-9]) ?[A-Za-z.]{1,6}$", "", called.replace(",", " ").strip())
    day_and_month, _, year = without_era.rpartition(" ")
    if not (re.fullmatch(r"-?[0-9]{1,6}", year) and day_and_month):
        raise Refusal(f"Give today's day, month and year, like 1 {months[0].name} 812.", "today")
    trial = Calendar(months, 1)
    within = trial.read(day_and_month, datetime.date.min, "today").toordinal() - trial.epoch
    return Calendar(months, today.toordinal() - within - int(year) * int(trial.year))


def later(date: datetime.date, days: float) -> datetime.date:
    """So many days on, or as far as dates go."""
    return date + datetime.timedelta(min(int(days), (datetime.date.max - date).days))
