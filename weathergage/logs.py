"""The server's log."""

import logging
import re

_TOKEN = re.compile(r"(/link/|%2Flink%2F|token=)[^\s/'\"]+")


class HideTokens(logging.Formatter):
    """A link is as good as a password, so none is written to the log."""

    def format(self, record: logging.LogRecord) -> str:
        return _TOKEN.sub(r"\1…", super().format(record))
