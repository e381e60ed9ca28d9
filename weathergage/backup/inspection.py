"""Going through a file before any of it is saved, so that what is imported can be played."""

import io
from collections import Counter
from typing import IO
from uuid import UUID

import msgspec
from PIL import Image as Pillow

from campaigns.actions.people import MAX_MEMBERS
from campaigns.models import CharacterRow
from campaigns.rules.characters import Character
from campaigns.rules.party import FIRST_PARTY, Party
from engine.actions import runner, snapshots
from engine.actions.pending import PendingAction
from engine.core.state import Entity
from shipyard.rules.ship import Ship
from weathergage.backup import archive, reading, states, tables
from weathergage.backup.archive import Damaged, Part
from weathergage.backup.states import require

PICTURE_FORMATS = ("PNG", "JPEG", "WEBP")
MAX_IN_STATES = 30 * archive.MB
LIMITS: dict[type[Part], int] = {
    archive.CampaignPart: 1,
    archive.MemberPart: MAX_MEMBERS,
    archive.EntityPart: 20_000,
    archive.TableRowPart: 2000,
    archive.RollTablePart: 100,
    archive.PendingActionPart: 100,
    archive.PicturePart: 1000,
}


def inspect(file: IO[bytes]) -> archive.CampaignPart:
    """The file's campaign, if all of the file is sound."""
    reading.check_packing(file)
    parts = reading.read(file)
    campaign, _ = next(parts, (None, b""))
    if not isinstance(campaign, archive.CampaignPart):
        raise Damaged("it holds no campaign")
    inspection = _Inspection(campaign)
    for part, content in parts:
        inspection.take(part, content)
    inspection.finish()
    return campaign


class PartCounter:
    """Counts a file's parts against their limits."""

    def __init__(self) -> None:
        self.counts: Counter[type[Part]] = Counter()
        self.state_bytes = 0

    def add(self, part: Part) -> str:
        """What there is now too much of, if anything."""
        kind = type(part)
        self.counts[kind] += 1
        self.state_bytes += len(part.state) if isinstance(part, archive.EntityPart) else 0
        if kind in LIMITS and self.counts[kind] > LIMITS[kind]:
            return f"it has more than {LIMITS[kind]:,} of “{kind.__struct_config__.tag}”"
        too_many = self.state_bytes > MAX_IN_STATES
        return "it has more ships and voyages than a site can hold" if too_many else ""


class _Inspection:
    """Holds the present entities, and nothing that grows with the journal."""

    def __init__(self, campaign: archive.CampaignPart) -> None:
        states.check(campaign)
        self.campaign = campaign
        self.counter = PartCounter()
        self.counter.add(campaign)
        self.members: dict[UUID, bool] = {}
        self.entities: dict[UUID, Entity] = {}
        self.gone: set[UUID] = set()
        self.inflater = archive.Inflater()
        self.last_state: dict[UUID, int] = {}

    @property
    def steps(self) -> int:
        return self.counter.counts[archive.StepPart]

    def take(self, part: Part, content: bytes) -> None:
        if excess := self.counter.add(part):
            raise Damaged(excess)
        match part:
            case archive.MemberPart():
                require(part.uid not in self.members, "one member twice")
                self.members[part.uid] = part.is_gm
            case archive.EntityPart():
                self._entity(part)
            case archive.TableRowPart():
                tables.checked_row(part)
            case archive.RollTablePart():
                tables.checked_rolls(part)
            case archive.StepPart():
                self._step(part)
            case archive.EventPart():
                self._event(part)
            case archive.PendingActionPart():
                self._pending_action(msgspec.json.decode(part.state, type=PendingAction))
            case archive.PicturePart():
                with Pillow.open(io.BytesIO(content), formats=PICTURE_FORMATS) as picture:
                    true_type = picture.get_format_mimetype()
                require(true_type == part.content_type, "a picture of the wrong type")

    def finish(self) -> None:
        require(any(self.members.values()), "no GM")
        require(
            isinstance(self.entities.get(FIRST_PARTY), Party) and FIRST_PARTY not in self.gone,
            "no party",
        )
        parties = {uid for uid, each in self.entities.items() if isinstance(each, Party)}
        for entity in self.entities.values():
            if isinstance(entity, Ship | Character):
                require(entity.party in (None, *parties), "a ship or a character of no party")

    def _entity(self, part: archive.EntityPart) -> None:
        entity = states.load(part.kind, bytes(part.state), part.format)
        require(entity.id not in self.entities, "one entity twice")
        self.entities[entity.id] = entity
        if part.gone:
            self.gone.add(entity.id)

    def _step(self, part: archive.StepPart) -> None:
        require(not self.counter.counts[archive.EventPart], "a step after its events")
        require(part.undone_at <= self.campaign.revision, "a step undone in the future")
        changed = {uid for uid, it_changed, _ in part.touches if it_changed}
        for snapshot in snapshots.DECODER.decode(self.inflater.inflate(part.snapshots)):
            self._snapshot(snapshot)
            require(snapshot.uid in changed or not part.play, "a step that hides what it changed")

    def _snapshot(self, snapshot: snapshots.Snapshot) -> None:
        holds = states.row_named(snapshot.kind).holds
        require(isinstance(self.entities.get(snapshot.uid), holds), "a step about no entity")
        for state in map(bytes, (snapshot.before, snapshot.after)):
            # One step's after is usually the next one's before.
            digest = hash((state, snapshot.format))
            if state != snapshots.NULL and self.last_state.get(snapshot.uid) != digest:
                entity = states.load(snapshot.kind, state, snapshot.format)
                require(entity.id == snapshot.uid, "a step about the wrong entity")
                self.last_state[snapshot.uid] = digest

    def _event(self, part: archive.EventPart) -> None:
        require(1 <= part.step <= self.steps, "an event of no step")
        states.check(part.lines)
        if part.data:
            states.check(msgspec.json.decode(part.data))

    def _pending_action(self, action: PendingAction) -> None:
        states.check(action)
        require(0 < action.asked <= self.campaign.revision, "a question from the future")

        runner.arguments_of(action)
        for each in action.actors:
            require(each.kind == CharacterRow.saved_as, "a question about no character")
            states.load(each.kind, bytes(each.after), each.format)
