"""Reading a campaign file of any version as today's parts."""

import gzip
import zlib
from collections.abc import Iterator
from typing import IO

import msgspec

from engine.core.state import Refusal
from weathergage.backup import archive, format1
from weathergage.backup.archive import MB, Damaged, Part

GZIP = b"\x1f\x8b"


def check_packing(file: IO[bytes]) -> None:
    """Refuse a file that is foreign, newer, too large or not whole, before any of it is trusted."""
    file.seek(0)
    if file.read(len(GZIP)) != GZIP:
        raise _foreign()
    file.seek(0)
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as packed:
            _version(packed.readline(MB))
            while packed.read(MB):
                if packed.tell() > archive.MAX_UNPACKED:
                    raise archive.TooLarge
    except EOFError:
        raise _cut_short() from None
    except (gzip.BadGzipFile, zlib.error):
        raise Damaged("its contents do not match their checksum") from None


def read(file: IO[bytes]) -> Iterator[tuple[Part, bytes]]:
    """Each part of a file whose packing has been checked, with the bytes that follow it."""
    file.seek(0)
    with gzip.GzipFile(fileobj=file, mode="rb") as packed:
        old = _version(packed.readline(MB)) < archive.VERSION
        decode = format1.FileUpgrade() if old else archive.PARTS.decode
        while line := packed.readline(archive.MAX_IN_A_LINE):
            if len(line) == archive.MAX_IN_A_LINE:
                most = archive.MAX_IN_A_LINE // MB
                raise Damaged(f"a line is longer than the most allowed, {most} MB")
            part = decode(line)
            if isinstance(part, archive.End):
                if packed.read(MB).strip():
                    raise Damaged("something follows its end")
                return
            if part:
                yield part, packed.read(part.size) if isinstance(part, archive.PicturePart) else b""
    raise _cut_short()


def is_export(file: IO[bytes]) -> bool:
    """Whether a file begins as an exported campaign of any version does."""
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as packed:
            return _header(packed.readline(MB)) is not None
    except (gzip.BadGzipFile, zlib.error, EOFError):
        return False


def _header(line: bytes) -> archive.Header | None:
    try:
        header = msgspec.json.decode(line, type=archive.Header)
    except (ValueError, RecursionError):
        return None
    return header if header.kind == archive.KIND else None


def _version(line: bytes) -> int:
    if (header := _header(line)) is None:
        raise _foreign()
    if header.version > archive.VERSION:
        raise archive.Newer
    return header.version


def _foreign() -> Refusal:
    return Refusal(
        f"That is not an exported campaign. Choose a file that ends in {archive.SUFFIX}."
    )


def _cut_short() -> Refusal:
    return Refusal("That file has been cut short. Export or copy it again.")
