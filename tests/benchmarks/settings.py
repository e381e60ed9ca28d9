"""The real settings, with the floor's address, seeded dice and a count of queries."""

from weathergage.settings import *  # noqa: F403
from weathergage.settings import MIDDLEWARE

ROOT_URLCONF = "tests.benchmarks.probes"
LAN_ORIGINS = {"http://127.0.0.1": "For a GM to choose"}
MIDDLEWARE = [
    "tests.benchmarks.probes.seed_dice",
    "tests.benchmarks.probes.count_queries",
    *MIDDLEWARE,
]
