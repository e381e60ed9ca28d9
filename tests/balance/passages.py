"""Passages by the fastest route, against the days that real ships took."""

import datetime
from statistics import median

from tests.benchmarks.report import Figure
from voyages.forecasts.trials import try_passage

TOLERANCE = 25
GALLEON, BRIG = "medium-galleon:merchant", "small-brig:merchant"
QUARTERS = (3, 6, 9, 12)
# Averages over the whole year are set against the median of four months of sailing.
TARGETS = (
    ("Table Bay", "Batavia", GALLEON, QUARTERS, 82),
    ("Batavia", "Table Bay", GALLEON, QUARTERS, 86),
    ("Acapulco", "Manila", GALLEON, (3,), 90),
)
# These have no target. docs/world.md gives their sources.
RECORDED = (
    ("Texel", "Table Bay", GALLEON, (1,), 132),
    ("Table Bay", "Texel", GALLEON, (4,), 117),
    ("Colombo", "Table Bay", GALLEON, (12,), 78),
    ("Manila", "Acapulco", GALLEON, (7,), 180),
    ("Cádiz", "Cartagena", GALLEON, (2,), 60),
    ("Cartagena", "Havana", GALLEON, (6,), 8),
    ("Plymouth", "Bridgetown", BRIG, (3,), 63),
    ("Plymouth", "Boston", BRIG, (4,), 65),
    ("Table Bay", "St Helena", GALLEON, (3,), 13),
    ("Rio de Janeiro", "Table Bay", BRIG, (9,), 40),
    ("Table Bay", "Botany Bay", BRIG, (11,), 69),
    ("Goa", "Malacca", GALLEON, (5,), 41),
)


def figures(runs, recorded):
    for *passage, real in TARGETS:
        yield _figure(*passage, real, runs, TOLERANCE)
    for *passage, real in RECORDED if recorded else ():
        yield _figure(*passage, real, runs, None)


def _figure(start, end, ship, months, real, runs, target):
    dates = [datetime.date(1715, month, 1) for month in months]
    trials = [
        try_passage(start, end, ship, date, fastest=True, belts=True, runs=runs // len(dates))
        for date in dates
    ]
    days = median(each.days[1] for each in trials)
    by_month = ", ".join(f"{date:%b} {it.days[1]}" for date, it in zip(dates, trials, strict=True))
    note = f"{days:g} days against {real} ({by_month}); {min(t.arrived for t in trials):.0%} arrive"
    return Figure(f"{start} to {end}", 100 * abs(days / real - 1), target, "% out", note)
