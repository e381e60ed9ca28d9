"""The file that a campaign is exported to: gzipped JSON, a part to each line.

A `Header` comes first and an `End` last, and a picture's bytes follow its line. States carry their
own format numbers. Raise `VERSION` whenever an older Weather Gage would lose something in reading.
"""

import gzip
import zlib
from collections.abc import Iterator
from typing import IO, Annotated, Any
from uuid import UUID

import msgspec
from msgspec import Meta, Raw

from campaigns.rules.chapters import Moment
from campaigns.rules.options import Options
from engine.core.lines import Line
from engine.core.names import NAME_LENGTH
from engine.core.state import Refusal
from engine.models.history import StepState

KIND = "Weather Gage campaign"
VERSION = 4
SUFFIX = ".weathergage"
MB = 1024 * 1024
MAX_UNPACKED = 200 * MB
MAX_IN_A_LINE = 4 * MB
MAX_IN_A_PICTURE = 50 * MB
MAX_IN_SNAPSHOTS = 1000 * MB

# PostgreSQL cannot store a NUL.
Text = Annotated[str, Meta(pattern=r"\A[^\x00]*\Z")]
Name = Annotated[Text, Meta(min_length=1, max_length=NAME_LENGTH)]
Number = Annotated[int, Meta(ge=0, le=10**9)]
Kind = Annotated[Text, Meta(max_length=20)]


class Header(msgspec.Struct):
    kind: str
    version: int


class Part(msgspec.Struct, tag_field="part"):
    """One line of the file."""


class CampaignPart(Part, tag="campaign"):
    name: Name
    options: Options
    revision: Number
    created: Moment


class MemberPart(Part, tag="member"):
    """A member's name, with no way in."""

    uid: UUID
    name: Name
    is_gm: bool


class TableRowPart(Part, tag="table row"):
    table: str
    cells: dict[str, Text | int | float | bool | None]


class RollTablePart(Part, tag="roll table"):
    kind: str
    name: Name
    dice: Text
    rows: list[dict[str, Text | int]]
    key: Text = ""


class EntityPart(Part, tag="entity"):
    kind: str
    format: Number
    gone: bool
    state: Raw


class StepPart(Part, tag="step"):
    """`snapshots` stay as they are stored, compressed, or ten years' play would not fit.

    Each of `touches` is an entity, whether the step changed it, and whether its page offers it.
    """

    state: StepState
    undone_at: Number
    play: bool
    label: Text
    author: Name
    made: Moment
    snapshots: bytes
    touches: list[tuple[UUID, bool, bool]]


class EventPart(Part, tag="event"):
    """`step` counts from 1. `concerns` says of each entity whether players may know of it."""

    step: Number
    kind: Kind
    subject: UUID | None
    title: Text
    made: Moment
    lines: list[Line]
    data: Text
    concerns: dict[UUID, bool]


class PendingActionPart(Part, tag="pending action"):
    state: Text


class PicturePart(Part, tag="picture"):
    uid: UUID
    content_type: str
    size: Annotated[int, Meta(ge=1, le=MAX_IN_A_PICTURE)]


class End(Part, tag="end"):
    """Tells a whole file from one that stops between two lines."""


PARTS: msgspec.json.Decoder[Any] = msgspec.json.Decoder(
    CampaignPart
    | MemberPart
    | TableRowPart
    | RollTablePart
    | EntityPart
    | StepPart
    | EventPart
    | PendingActionPart
    | PicturePart
    | End
)


class Damaged(Refusal):
    def __init__(self, cause: object) -> None:
        super().__init__(f"That file is damaged: {str(cause)[:200].rstrip('.')}.")


class Newer(Refusal):
    def __init__(self) -> None:
        super().__init__("That file is from a newer Weather Gage. Upgrade this site to import it.")


class TooLarge(Refusal):
    def __init__(self) -> None:
        super().__init__(
            f"That campaign unpacks to more than a file may hold: {MAX_UNPACKED // MB} MB, and "
            f"{MAX_IN_SNAPSHOTS // MB:,} MB of steps to undo. Free the pictures of removed "
            "maps, on the Voyages page, or use a backup of the whole site."
        )


class Inflater:
    """Unpacks steps' snapshots, within a limit for each and one for all."""

    def __init__(self) -> None:
        self._total = 0

    def inflate(self, snapshots: bytes) -> bytes:
        stream = zlib.decompressobj()
        inflated = stream.decompress(snapshots, MAX_IN_A_LINE)
        if not stream.eof:
            raise Damaged("a step of its journal is cut short, or too large")
        self._total += len(inflated)
        if self._total > MAX_IN_SNAPSHOTS:
            raise TooLarge
        return inflated


def write(file: IO[bytes], parts: Iterator[Part | bytes]) -> None:
    with gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:
        packed.write(_line(Header(KIND, VERSION)))
        for part in parts:
            packed.write(part if isinstance(part, bytes) else _line(part))
        packed.write(_line(End()))
        if packed.tell() > MAX_UNPACKED:
            raise TooLarge


def _line(part: msgspec.Struct) -> bytes:
    return msgspec.json.encode(part) + b"\n"
