"""The real settings, on a data folder that lasts as long as the test run."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="weathergage-test-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["WEATHERGAGE_DATA_DIR"] = _folder
# Playwright's synchronous API keeps an event loop running in the test's thread.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from weathergage.settings import *  # noqa: E402, F403
from weathergage.settings import DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that a real server can share it with the test.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/weathergage.sqlite3"}

# Otherwise each test client lists every static file before its first request.
WHITENOISE_AUTOREFRESH = True

TIME_ZONE = "UTC"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
