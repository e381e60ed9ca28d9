"""Where a rule comes from."""

from enum import StrEnum


class Origin(StrEnum):
    """Where a rule or a table row comes from."""

    BOOK = "book"
    CORE = "core"
    RULING = "ruling"
    HOUSE = "house"
