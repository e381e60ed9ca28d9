"""The server's log."""

import logging
import re

_TOKEN = re.compile(r"(/link/|%2Flink%2F|/tale/|/webhooks/\d+/|token=)[^\s/'\"]+")


class HideTokens(logging.Formatter):
    """A link or a webhook's address is as good as a password, so none is written to the log."""

    def format(self, record: logging.LogRecord) -> str:
        if record.name.startswith("django.security."):
            # A refused request is no fault of the server's, so one line will do.
            record.exc_info = None
        return _TOKEN.sub(r"\1…", super().format(record))
