"""Each changed entity, before and after. Undo restores these, so no action needs an inverse."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple
from uuid import UUID

import msgspec
from msgspec.structs import asdict, replace

from engine.core.state import Actor, Entity, State
from engine.models import BaseCampaign, EntityRow
from engine.models.entities import rows_by_saved_name

NULL = b"null"
_UUID = re.compile(rb'"([0-9a-f]{8}-[0-9a-f-]{27})"')


class Snapshot(State, frozen=True, array_like=True):
    """A change as it is stored: two states in JSON, of this `format`."""

    kind: str
    uid: UUID
    format: int
    before: msgspec.Raw
    after: msgspec.Raw

    @property
    def row(self) -> type[EntityRow[Any]]:
        return rows_by_saved_name()[self.kind]

    def released(self) -> set[UUID]:
        """The entities that it stopped referring to, and would refer to again if it were undone."""
        return references(bytes(self.before), not_in=bytes(self.after))


class Change(State, frozen=True):
    """What became of one entity. None is an entity that did not exist, or no longer does."""

    row: type[EntityRow[Any]]
    uid: UUID
    before: Entity | None
    after: Entity | None

    def snapshot(self) -> Snapshot:
        before, after = (msgspec.Raw(msgspec.json.encode(e)) for e in (self.before, self.after))
        return Snapshot(self.row.saved_as, self.uid, len(self.row.upgrades), before, after)


DECODER = msgspec.json.Decoder(list[Snapshot])


def references(state: bytes, not_in: bytes = b"") -> set[UUID]:
    """Every id in a state. They are found in its JSON, so that none can go undeclared."""
    return {UUID(each.decode()) for each in set(_UUID.findall(state)) - set(_UUID.findall(not_in))}


def pack(snapshots: list[Snapshot]) -> bytes:
    """The two states of an entity differ little, so they compress to less than one."""
    return zlib.compress(msgspec.json.encode(snapshots))


def save(campaign: BaseCampaign, changes: Iterable[Change]) -> None:
    """Bring each row to its after state, at the campaign's present revision."""
    by_row = defaultdict(list)
    for change in changes:
        by_row[change.row].append(change)
    for row, changed in by_row.items():
        rows, present = row._default_manager, {"version": campaign.revision, "gone": False}
        if removed := [change.uid for change in changed if change.after is None]:
            gone = rows.filter(campaign_id=campaign.pk, uid__in=removed)
            gone.update(**present | {"gone": True})
        kept = [row.columns(change.after) | present for change in changed if change.after]
        if kept:
            rows.bulk_create(
                [row(campaign_id=campaign.pk, **columns) for columns in kept],
                update_conflicts=True,
                unique_fields=["campaign", "uid"],
                update_fields=kept[0].keys() - {"uid"},
            )
    campaign.restamp(*by_row)


class _Stored(NamedTuple):
    row: type[EntityRow[Any]]
    format: int
    json: bytes

    def load(self) -> Entity | None:
        return None if self.json == NULL else self.row.load(self.json, self.format)


class Restorer:
    """Works out where entities stand after some steps are undone or redone. It saves nothing."""

    def __init__(self, campaign: BaseCampaign, *, undoing: bool) -> None:
        self._campaign, self._undoing = campaign, undoing
        self._states: dict[UUID, _Stored] = {}

    def apply(self, packed: bytes | memoryview) -> bytes | None:
        """Undo or redo one step. Returns new snapshots for it, if the old ones no longer fit."""
        old = DECODER.decode(zlib.decompress(packed))
        new = [self._restore(each) for each in old]
        return pack(new) if any(a is not b for a, b in zip(old, new, strict=True)) else None

    def changes(self) -> list[Change]:
        return [Change(it.row, uid, None, it.load()) for uid, it in self._states.items()]

    def _restore(self, snapshot: Snapshot) -> Snapshot:
        row, uid, order = snapshot.row, snapshot.uid, -1 if self._undoing else 1
        pair = (snapshot.before, snapshot.after)[::order]
        start, end = (_Stored(row, snapshot.format, bytes(each)) for each in pair)
        # A step that is not play may have changed an actor since, and that change must stay.
        if issubclass(row.holds, Actor):
            now, expected = self._actor(row, uid), start.load()
            if now != expected:
                merged = _merged(now, expected, end.load())
                self._states[uid] = _Stored(row, len(row.upgrades), msgspec.json.encode(merged))
                before, after = (now, merged)[::order]
                return Change(row, uid, before, after).snapshot()
        self._states[uid] = end
        return snapshot

    def _actor(self, row: type[EntityRow[Any]], uid: UUID) -> Entity | None:
        return self._states[uid].load() if uid in self._states else row.find(self._campaign, uid)


def _merged(now: Entity | None, start: Entity | None, end: Entity | None) -> Entity | None:
    """`now`, changed as `start` was changed to make `end`. A counter moves by the same amount."""
    if now is None:
        return None
    if start is None or end is None:
        return end
    fields = {}
    for name, wanted in asdict(end).items():
        was, value = getattr(start, name), getattr(now, name)
        if wanted != was:
            counted = value != was and isinstance(wanted, int)
            fields[name] = max(value + wanted - was, 0) if counted else wanted
    return replace(now, **fields)
