"""The chapters of a campaign's story."""

import datetime
from typing import Annotated
from uuid import UUID, uuid5

from msgspec import Meta

from engine.core.state import NOBODY, Entity

Moment = Annotated[datetime.datetime, Meta(tz=True)]


class Chapter(Entity, frozen=True, kw_only=True):
    """A recap as the GM left it, which every player may read.

    `dates` are the game's, in words. It tells of what was played from `began` until `ended`, which
    are times and not events' numbers, since those change when a campaign is imported.
    """

    dates: str
    lines: tuple[str, ...]
    began: Moment
    ended: Moment


def chapter_id(began: datetime.datetime, ended: datetime.datetime) -> UUID:
    return uuid5(NOBODY, f"chapter {began.timestamp()} {ended.timestamp()}")
