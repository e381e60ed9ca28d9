"""When two names are the same. Whatever matches or merges by name goes through `fold`."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Protocol, TypeVar

NAME_LENGTH = 80

_QUOTES = re.compile("['\"`´‘’‚‛“”„‟‹›«»′″ʹʻʼ＇＂]")
# Accents, the optional vowel points of Hebrew and Arabic, and characters that show as nothing.
# Other scripts' combining marks are letters in their own right, and stay.
_IGNORED = re.compile(
    "[\u0300-\u036f\u05b0-\u05bd\u05c1\u05c2\u064b-\u0652"
    "\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]"
)
# Unicode does not take a stroke or a ligature apart.
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"})


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


def fold(name: str) -> str:
    """The name without its case, accents, quote marks, Unicode form or spare spaces."""
    plain = _QUOTES.sub("", name)
    if not plain.isascii():
        plain = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", plain).casefold())
        plain = _IGNORED.sub("", plain).translate(_LETTERS)
    # A name that is nothing but quote marks must not be the same as no name.
    return " ".join(plain.lower().split()) or name.strip()


def same_name(one: str, other: str) -> bool:
    return fold(one) == fold(other)


def named(things: Iterable[N], name: str) -> N | None:
    """The first of these that has the name."""
    wanted = fold(name)
    return next((each for each in things if fold(each.name) == wanted), None)
