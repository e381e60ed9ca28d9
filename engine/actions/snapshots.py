"""Before and after images of pieces. Undo and redo restore them, so no action needs an inverse."""

import zlib
from collections.abc import Iterable
from typing import Any
from uuid import UUID

import msgspec
from django.apps import apps
from django.db.models import Q

from campaigns.models import Campaign
from engine.core.state import Entity, State
from engine.models.entities import EntityRow
from engine.prepared import update


class Change(State, frozen=True):
    """What became of one piece. None is a piece that did not exist, or no longer does."""

    row: type[EntityRow[Any]]
    uid: UUID
    before: Entity | None
    after: Entity | None

    def reversed(self) -> "Change":
        return Change(self.row, self.uid, self.after, self.before)


class Image(State, frozen=True, array_like=True):
    model: str
    uid: UUID
    format: int
    before: msgspec.Raw
    after: msgspec.Raw


def pack(changes: Iterable[Change]) -> bytes:
    """The two images of a piece differ little, so they compress to less than one."""
    images = [
        (c.row._meta.label_lower, c.uid, len(c.row.upgrades), c.before, c.after) for c in changes
    ]
    return zlib.compress(msgspec.json.encode(images))


def unpack(packed: bytes | memoryview) -> list[Change]:
    changes = []
    for image in msgspec.json.decode(zlib.decompress(packed), type=list[Image]):
        row = apps.get_model(image.model.replace("voyages.chart", "world.chart"))
        before, after = (
            None if bytes(state) == b"null" else row.load(bytes(state), image.format)
            for state in (image.before, image.after)
        )
        changes.append(Change(row, image.uid, before, after))
    return changes


def write(campaign: Campaign, changes: Iterable[Change]) -> None:
    """Bring each row to its after image, at the campaign's present revision."""
    for change in changes:
        columns = {"version": campaign.revision, "gone": change.after is None}
        if change.after is not None:
            columns |= change.row.columns(change.after)
        if not update(change.row, Q(campaign_id=campaign.pk, uid=change.uid), **columns):
            change.row._default_manager.create(campaign_id=campaign.pk, **columns)
