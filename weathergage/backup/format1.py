"""Turning the journal of 1.0.0 into steps and events, for its database and its files alike.

It works on plain JSON, since today's classes may no longer read those states. 1.0.0 did not note
what a step relied on, so a step is taken to rely on whatever its entities refer to.
"""

import re
import zlib
from datetime import datetime
from typing import Any
from uuid import UUID

import msgspec

from campaigns.rules.chapters import Moment
from engine.actions.snapshots import references
from engine.core.lines import Line
from engine.history import LINES
from engine.models.history import StepState
from weathergage.backup import archive


# All that is needed of a state. The rest is passed over, and so costs little to read.
class _Outline(msgspec.Struct):
    name: str = ""
    party: bool = True
    sight: str = ""
    voyage: UUID | None = None
    battle: UUID | None = None


class _Image(msgspec.Struct, array_like=True):
    model: str
    uid: UUID
    format: int
    before: msgspec.Raw
    after: msgspec.Raw


_IMAGES = msgspec.json.Decoder(list[_Image])
_OUTLINE = msgspec.json.Decoder(_Outline | None)


def saved_name(model: str) -> str:
    """`shipyard.shiprow` is now `ship`."""
    return model.partition(".")[2].removesuffix("row")


class Journal:
    """One campaign's. Give it every entry in order, and then the records."""

    def __init__(self, head: int, revision: int) -> None:
        self._head, self._revision = head, revision
        self._concerns: dict[int, dict[UUID, bool]] = {}
        self._characters: dict[str, set[UUID]] = {}
        self._names: re.Pattern[str] | None = None

    def step(
        self, number: int, label: str, author: str, made: datetime, images: bytes
    ) -> archive.StepPart:
        """`images` have been decompressed."""
        concerns: dict[UUID, bool] = {}
        saved, relied, released = set[UUID](), set[UUID](), set[UUID]()
        snapshots = _IMAGES.decode(images)
        for each in snapshots:
            each.model = saved_name(each.model)
            before, after = references(bytes(each.before)), references(bytes(each.after))
            saved.add(each.uid)
            # A payment from the chest does not rely on the flagship.
            relied |= {each.uid, *(before ^ after if each.model == "party" else before | after)}
            released |= before - after
            self._note_concerns(each, concerns)
        self._concerns[number] = concerns
        undone = number > self._head
        return archive.StepPart(
            state=StepState.UNDONE if undone else StepState.IN_FORCE,
            # Undo went from the newest down, so the oldest was the last to be undone.
            undone_at=max(self._revision - (number - self._head - 1), 0) if undone else 0,
            play=bool(snapshots),
            label=label,
            author=author,
            made=made,
            snapshots=zlib.compress(msgspec.json.encode(snapshots), 1),
            touches=[(uid, uid in saved or uid in released, uid in saved) for uid in relied],
        )

    def event(
        self,
        number: int,
        kind: str,
        subject: UUID | None,
        title: str,
        made: datetime,
        lines: str,
        data: str,
    ) -> archive.EventPart:
        wind = f"{msgspec.json.decode(data)[3]}." if kind == "log" else None
        said = [self._line(line, wind) for line in LINES.decode(lines)]
        concerns = {} if kind == "ledger" else dict(self._concerns.get(number, {}))
        for line in said:
            concerns |= {uid: concerns.get(uid, False) or line.public for uid in line.about}
        if subject:
            concerns.setdefault(subject, True)
        return archive.EventPart(number, kind, subject, title, made, said, data, concerns)

    def _note_concerns(self, image: _Image, concerns: dict[UUID, bool]) -> None:
        for state in filter(None, map(_OUTLINE.decode, (image.before, image.after))):
            known = state.party or state.sight not in ("", "hidden")
            at_sea = state.voyage if image.model == "ship" and not state.battle else None
            for uid in filter(None, (image.uid, at_sea)):
                concerns[uid] = concerns.get(uid, False) or known
            if image.model == "character":
                self._characters.setdefault(state.name, set()).add(image.uid)

    def _line(self, line: Line, wind: str | None) -> Line:
        """A roll said whose it was only in its words."""
        if line.text == wind:
            return msgspec.structs.replace(line, kind="wind")
        if not (line.throws and self._characters):
            return line
        if self._names is None:
            names = sorted(self._characters, key=len, reverse=True)
            self._names = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")
        about = {uid for name in self._names.findall(line.text) for uid in self._characters[name]}
        return msgspec.structs.replace(line, about=tuple(sorted(about)))


class _Entry(msgspec.Struct):
    number: archive.Number
    label: archive.Text
    author: archive.Name
    made: Moment
    images: bytes


class _Record(msgspec.Struct):
    number: archive.Number
    kind: archive.Kind
    subject: UUID | None
    title: archive.Text
    made: Moment
    lines: archive.Text
    data: archive.Text


class _Piece(msgspec.Struct):
    model: str
    format: archive.Number
    gone: bool
    state: msgspec.Raw


class _Line(msgspec.Struct):
    part: str
    head: archive.Number = 0
    revision: archive.Number = 0
    progress: archive.Text = ""


class FileUpgrade:
    """Reads each line of an older campaign file as today's part, or as None if it is not needed."""

    def __init__(self) -> None:
        self._journal, self._inflater = Journal(0, 0), archive.Inflater()
        self._entries = self._head = 0

    def __call__(self, line: bytes) -> Any:
        old = msgspec.json.decode(line, type=_Line)
        match old.part:
            case "campaign":
                self._journal, self._head = Journal(old.head, old.revision), old.head
            case "piece":
                it = msgspec.json.decode(line, type=_Piece)
                return archive.EntityPart(saved_name(it.model), it.format, it.gone, it.state)
            case "entry":
                return self._step(msgspec.json.decode(line, type=_Entry))
            case "record":
                record = msgspec.json.decode(line, type=_Record)
                return self._journal.event(*msgspec.structs.astuple(record))
            case "mention":
                return None
            case "open action":
                return archive.PendingActionPart(old.progress)
            case "end" if self._entries < self._head:
                raise archive.Damaged("it has entries missing from its journal")
        return archive.PARTS.decode(line)

    def _step(self, entry: _Entry) -> archive.StepPart:
        self._entries += 1
        if entry.number != self._entries:
            raise archive.Damaged("it has entries missing from its journal")
        images = self._inflater.inflate(entry.images)
        return self._journal.step(entry.number, entry.label, entry.author, entry.made, images)
