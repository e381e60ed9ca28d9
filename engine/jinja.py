"""Jinja extensions."""

import re

from jinja2.ext import Extension

_INDENTATION = re.compile(r"([%#]\})?\n[ \t]+")


class StripIndentation(Extension):
    """Remove a template's indentation when it is loaded, so that it is not sent with every page.

    `trim_blocks` drops the line break after a tag or a comment, which leaves only the indentation
    to keep two words apart. One space of it is kept there.
    """

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return _INDENTATION.sub(lambda found: f"{found[1]}\n " if found[1] else "\n", source)
