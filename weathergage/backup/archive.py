"""The file that a campaign is exported to: gzipped JSON, a part to each line.

A `Heading` comes first and an `End` last, and a picture's bytes follow its line. States carry their
own format numbers. Raise `VERSION` whenever an older Weather Gage would lose something in reading.
"""

import gzip
import zlib
from collections.abc import Iterator
from datetime import datetime
from typing import IO, Annotated, Any
from uuid import UUID

import msgspec
from msgspec import Meta, Raw

from campaigns.rules.options import Options
from engine.core.names import NAME_LENGTH
from engine.core.state import Refusal

KIND = "Weather Gage campaign"
VERSION = 2
SUFFIX = ".weathergage"
GZIP = b"\x1f\x8b"
MB = 1024 * 1024
MAX_UNPACKED = 200 * MB
MAX_IN_A_LINE = 4 * MB
MAX_IN_A_PICTURE = 50 * MB
MAX_IN_IMAGES = 1000 * MB

# PostgreSQL cannot store a NUL.
Text = Annotated[str, Meta(pattern=r"\A[^\x00]*\Z")]
Name = Annotated[Text, Meta(min_length=1, max_length=NAME_LENGTH)]
Number = Annotated[int, Meta(ge=0, le=10**9)]
Moment = Annotated[datetime, Meta(tz=True)]


class Header(msgspec.Struct):
    kind: str
    version: int


class Part(msgspec.Struct, tag_field="part"):
    """One line of the file."""


class CampaignPart(Part, tag="campaign"):
    name: Name
    options: Options
    revision: Number
    head: Number
    created: Moment


class MemberPart(Part, tag="member"):
    """A name at the table, with no way in."""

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


class EntityPart(Part, tag="piece"):
    model: str
    format: Number
    gone: bool
    state: Raw


class EntryPart(Part, tag="entry"):
    """`images` stay as they are stored, compressed, or ten years' play would not fit."""

    number: Number
    label: Text
    author: Name
    made: Moment
    images: bytes


class RecordPart(Part, tag="record"):
    """`lines`, `told` and `data` are as they are stored: JSON, or empty."""

    number: Number
    kind: Annotated[Text, Meta(max_length=20)]
    subject: UUID | None
    title: Text
    made: Moment
    lines: Text
    told: Text
    data: Text


class MentionPart(Part, tag="mention"):
    number: Number
    subject: UUID


class OpenActionPart(Part, tag="open action"):
    progress: Text


class PicturePart(Part, tag="picture"):
    uid: UUID
    content_type: str
    size: Annotated[int, Meta(ge=1, le=MAX_IN_A_PICTURE)]


class End(Part, tag="end"):
    """Tells a whole file from one that stops between two lines."""


_PARTS: msgspec.json.Decoder[Any] = msgspec.json.Decoder(
    CampaignPart
    | MemberPart
    | TableRowPart
    | RollTablePart
    | EntityPart
    | EntryPart
    | RecordPart
    | MentionPart
    | OpenActionPart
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
            f"{MAX_IN_IMAGES // MB:,} MB of steps to undo. Free the pictures of removed maps, on "
            "the Voyages page, or use a backup of the whole site."
        )


class Inflater:
    """Unpacks entries' images, within a limit for each and for all of them together."""

    def __init__(self) -> None:
        self._total = 0

    def inflate(self, images: bytes) -> bytes:
        stream = zlib.decompressobj()
        inflated = stream.decompress(images, MAX_IN_A_LINE)
        if not stream.eof:
            raise Damaged("a step of its journal is cut short, or too large")
        self._total += len(inflated)
        if self._total > MAX_IN_IMAGES:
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


def check_packing(file: IO[bytes]) -> None:
    """Refuse a file that is foreign, newer, too large or not whole, before any of it is trusted."""
    file.seek(0)
    if file.read(len(GZIP)) != GZIP:
        raise _foreign()
    file.seek(0)
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as packed:
            _check_heading(packed.readline(MB))
            while packed.read(MB):
                if packed.tell() > MAX_UNPACKED:
                    raise TooLarge
    except EOFError:
        raise _cut_short() from None
    except (gzip.BadGzipFile, zlib.error):
        raise Damaged("its contents do not match their checksum") from None


def read(file: IO[bytes]) -> Iterator[tuple[Part, bytes]]:
    """Each part of a file whose packing has been checked, with the bytes that follow it."""
    file.seek(0)
    with gzip.GzipFile(fileobj=file, mode="rb") as packed:
        packed.readline()
        while line := packed.readline(MAX_IN_A_LINE):
            if len(line) == MAX_IN_A_LINE:
                raise Damaged(f"a line is longer than the most allowed, {MAX_IN_A_LINE // MB} MB")
            part = _PARTS.decode(line)
            if isinstance(part, End):
                if packed.read(MB).strip():
                    raise Damaged("something follows its end")
                return
            yield part, packed.read(part.size) if isinstance(part, PicturePart) else b""
    raise _cut_short()


def _line(part: msgspec.Struct) -> bytes:
    return msgspec.json.encode(part) + b"\n"


def _check_heading(line: bytes) -> None:
    try:
        heading = msgspec.json.decode(line, type=Header)
    except (ValueError, RecursionError):
        raise _foreign() from None
    if heading.kind != KIND:
        raise _foreign()
    if heading.version > VERSION:
        raise Newer


def _foreign() -> Refusal:
    return Refusal(f"That is not an exported campaign. Choose a file that ends in {SUFFIX}.")


def _cut_short() -> Refusal:
    return Refusal("That file has been cut short. Export or copy it again.")
