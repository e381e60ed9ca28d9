"""The real settings, with the floor's address, seeded dice and a count of queries."""

from weathergage.settings import *  # noqa: F403
from weathergage.settings import MIDDLEWARE

ROOT_URLCONF = "tests.benchmarks.probes"
MIDDLEWARE = [
    "tests.benchmarks.probes.seed_dice",
    "tests.benchmarks.probes.count_queries",
    *MIDDLEWARE,
]
