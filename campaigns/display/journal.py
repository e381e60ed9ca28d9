"""What the journal shows, and what it can be filtered by."""

from datetime import datetime, timedelta
from itertools import pairwise
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from campaigns.models import ChapterRow
from campaigns.rules.party import LEDGER
from campaigns.viewer import Viewer
from engine import history
from engine.history import Events
from engine.models.entities import entity_rows

SUBJECTS_OF_A_KIND = 40
BETWEEN_EVENINGS = timedelta(hours=6)


def events(viewer: Viewer, about: UUID | None = None, *, ledger: bool = False) -> Events:
    """Usually less the `ledger`, since the action that moved the money has told of it already."""
    found = history.about(viewer, about) if about else history.events(viewer)
    # A secret ship must look like no ship at all.
    if about and not any(rows.filter(uid=about).exists() for rows in _subjects(viewer).values()):
        return found.none()
    return found if ledger else found.exclude(kind=LEDGER)


def subjects(viewer: Viewer, chosen: UUID | None) -> dict[str, list[tuple[UUID, str]]]:
    """The newest of each kind, and whichever is chosen."""
    found = {}
    for group, rows in _subjects(viewer).items():
        named = rows.values_list("uid", "name")
        found[group] = list(named.order_by("-id")[:SUBJECTS_OF_A_KIND])
        if chosen:
            found[group] += [each for each in named.filter(uid=chosen) if each not in found[group]]
    return found


def before_last_evening(viewer: Viewer) -> int:
    """The event before the last long pause. Dates will not do, since play runs past midnight."""
    newest = history.events(viewer.as_player()).order_by("-position").values_list("id", "made")
    for (_, later), (pk, made) in pairwise(newest.iterator(200)):
        if later - made > BETWEEN_EVENINGS:
            return int(pk)
    return 0


def last_told(viewer: Viewer) -> datetime | None:
    """When the play that the last chapter tells of ended."""
    ends = ChapterRow.rows(viewer.campaign).order_by("-ended").values_list("ended", flat=True)
    return next(iter(ends[:1]), None)


def before_moment(viewer: Viewer, moment: datetime) -> int:
    """The last event that was played by then, at a cost that grows only with those since."""
    earlier = history.events(viewer.as_player(), made__lte=moment).order_by("-position")
    return int(earlier.values_list("id", flat=True).first() or 0)


def _subjects(viewer: Viewer) -> dict[str, QuerySet[Any]]:
    rows = sorted(entity_rows().values(), key=lambda row: row.journal_group)
    return {
        row.journal_group: row.rows(viewer.campaign, **row.known_to(viewer))
        for row in rows
        if row.journal_group
    }
