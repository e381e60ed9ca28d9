"""The real settings, with the floor's address and a count of each request's queries."""

from weathergage.settings import *  # noqa: F403
from weathergage.settings import MIDDLEWARE

ROOT_URLCONF = "tests.benchmarks.probes"
MIDDLEWARE = ["tests.benchmarks.probes.count_queries", *MIDDLEWARE]
