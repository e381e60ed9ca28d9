from weathergage.settings import *  # noqa: F403
from weathergage.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.weathergage.backup.upgrade"]
