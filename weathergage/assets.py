"""Static files, served straight from the package with no build step."""

import os
import zlib
from functools import cache
from pathlib import Path
from typing import cast

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

from engine.http import Respond

TEXT_TYPES = ("text/", "application/json", "application/geo+json", "image/svg+xml")


class StampedStorage(StaticFilesStorage):
    """Puts each file's checksum in its address, so that browsers can keep it for good."""

    def url(self, name: str | None) -> str:
        return super().url(name) + _stamp(name or "")


@cache
def _stamp(name: str) -> str:
    # A finder matches a folder's prefix by the system's own separator.
    found = finders.find(os.path.normpath(name))
    if not found or not Path(found).is_file():
        return ""
    return f"?v={zlib.crc32(Path(found).read_bytes()):x}"


def compress_text(respond: Respond) -> Respond:
    """Middleware that leaves pictures and archives alone: they are compressed already."""

    def compressed(request: HttpRequest) -> HttpResponseBase:
        response = respond(request)
        if not response.get("Content-Type", "").startswith(TEXT_TYPES):
            return response
        return cast(HttpResponseBase, GZipMiddleware(lambda _: response)(request))

    return compressed
