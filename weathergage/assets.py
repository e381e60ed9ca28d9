"""Static files, served straight from the package with no build step."""

import zlib
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

TEXT_TYPES = ("text/", "application/json", "application/geo+json", "image/svg+xml")


class StampedStorage(StaticFilesStorage):
    """Puts each file's checksum in its address, so that browsers can keep it for good."""

    def url(self, name: str | None) -> str:
        return super().url(name) + _stamp(name or "")


@cache
def _stamp(name: str) -> str:
    found = finders.find(name)
    if not found or not Path(found).is_file():
        return ""
    return f"?v={zlib.crc32(Path(found).read_bytes()):x}"


class CompressText(GZipMiddleware):
    """Leaves pictures and archives alone: they are compressed already."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.get("Content-Type", "").startswith(TEXT_TYPES):
            return super().process_response(request, response)
        return response
