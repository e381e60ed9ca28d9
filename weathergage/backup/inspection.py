"""Going through a file before any of it is saved, so that what is imported can be played."""

import gzip
import io
import zlib
from collections import Counter
from typing import IO
from uuid import UUID

import msgspec
from PIL import Image as Pillow

from campaigns.actions.people import MAX_MEMBERS
from campaigns.rules.party import FIRST_PARTY, Party
from engine.actions import runner
from engine.actions.pending import PendingAction
from engine.actions.snapshots import Image
from engine.core.lines import Line
from engine.core.state import Entity
from weathergage.backup import archive, states, tables
from weathergage.backup.archive import Damaged, Part
from weathergage.backup.states import require

PICTURE_FORMATS = ("PNG", "JPEG", "WEBP")
MAX_IN_STATES = 30 * archive.MB
MOST: dict[type[Part], int] = {
    archive.CampaignPart: 1,
    archive.MemberPart: MAX_MEMBERS,
    archive.EntityPart: 20_000,
    archive.TableRowPart: 2000,
    archive.RollTablePart: 100,
    archive.OpenActionPart: 100,
    archive.PicturePart: 1000,
}

_LINES = msgspec.json.Decoder(list[Line])
_IMAGES = msgspec.json.Decoder(list[Image])


def inspect(file: IO[bytes]) -> archive.CampaignPart:
    """The file's campaign, if all of the file is sound."""
    archive.check_packing(file)
    parts = archive.read(file)
    campaign, _ = next(parts, (None, b""))
    if not isinstance(campaign, archive.CampaignPart):
        raise Damaged("it holds no campaign")
    inspection = _Inspection(campaign)
    for part, content in parts:
        inspection.take(part, content)
    inspection.finish()
    return campaign


def is_export(file: IO[bytes]) -> bool:
    """Whether a file begins as an exported campaign of any version does."""
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as packed:
            heading = msgspec.json.decode(packed.readline(archive.MB), type=archive.Header)
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError, RecursionError):
        return False
    return heading.kind == archive.KIND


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
        if kind in MOST and self.counts[kind] > MOST[kind]:
            return f"it has more than {MOST[kind]:,} of “{kind.__struct_config__.tag}”"
        too_many = self.state_bytes > MAX_IN_STATES
        return "it has more ships and voyages than a site can hold" if too_many else ""


class _Inspection:
    """Holds the present pieces, and nothing that grows with the journal."""

    def __init__(self, campaign: archive.CampaignPart) -> None:
        states.check(campaign)
        self.campaign = campaign
        self.tally = PartCounter()
        self.tally.add(campaign)
        self.members: dict[UUID, bool] = {}
        self.entities: dict[UUID, Entity] = {}
        self.gone: set[UUID] = set()
        self.inflater = archive.Inflater()
        self.last_image: dict[UUID, int] = {}

    @property
    def entries(self) -> int:
        return self.tally.counts[archive.EntryPart]

    def take(self, part: Part, content: bytes) -> None:
        if excess := self.tally.add(part):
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
            case archive.EntryPart():
                self._entry(part)
            case archive.RecordPart():
                self._record(part)
            case archive.MentionPart():
                require(1 <= part.number <= self.entries, "a mention of no entry")
            case archive.OpenActionPart():
                self._open_action(msgspec.json.decode(part.progress, type=PendingAction))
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
        require(self.campaign.head <= self.entries, "entries missing from its journal")

    def _entity(self, part: archive.EntityPart) -> None:
        entity = states.load(part.model, bytes(part.state), part.format)
        require(entity.id not in self.entities, "one piece twice")
        self.entities[entity.id] = entity
        if part.gone:
            self.gone.add(entity.id)

    def _entry(self, part: archive.EntryPart) -> None:
        require(part.number == self.entries, "entries missing from its journal")
        for image in _IMAGES.decode(self.inflater.inflate(part.images)):
            holds = states.row_named(image.model).holds
            require(isinstance(self.entities.get(image.uid), holds), "an entry about no piece")
            for state in map(bytes, (image.before, image.after)):
                # One entry's after is usually the next one's before.
                digest = hash((state, image.format))
                if state != b"null" and self.last_image.get(image.uid) != digest:
                    entity = states.load(image.model, state, image.format)
                    require(entity.id == image.uid, "an entry about the wrong piece")
                    self.last_image[image.uid] = digest

    def _record(self, part: archive.RecordPart) -> None:
        require(1 <= part.number <= self.entries, "a record of no entry")
        states.check(_LINES.decode(part.lines))
        if part.told not in ("", part.lines):
            states.check(_LINES.decode(part.told))
        if part.data:
            states.check(msgspec.json.decode(part.data))

    def _open_action(self, progress: PendingAction) -> None:
        states.check(progress)
        require(0 < progress.asked <= self.campaign.revision, "a question from the future")
        runner.arguments_of(progress)
