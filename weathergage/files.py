"""Writing a file so that it is either complete or absent."""

import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from engine.core.state import Refusal

# How the name of an unfinished file or folder begins.
DRAFT = ".draft-"

FileCheck = Callable[[IO[bytes]], bool]


@contextmanager
def atomic_write(path: Path, replaces: FileCheck = lambda _: True) -> Iterator[IO[bytes]]:
    """Write a private file. Any file already at `path` must be empty, or pass `replaces`."""
    if path.exists() and not _may_replace(path, replaces):
        raise Refusal(f"{path} is another kind of file. Choose a new name.")
    try:
        handle, name = tempfile.mkstemp(prefix=DRAFT, dir=path.parent)
    except OSError as error:
        # The draft's name would mean nothing to whoever reads the message.
        error.filename = str(path.parent.absolute())
        raise
    try:
        with os.fdopen(handle, "wb") as draft:
            yield draft
            draft.flush()
            _sync(draft.fileno())
        Path(name).replace(path)
    except OSError as error:
        if error.filename in (None, name):
            error.filename = str(path)
        raise
    finally:
        Path(name).unlink(missing_ok=True)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There, that only reaches the drive's own cache. Some drives can do no more.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _may_replace(path: Path, replaces: FileCheck) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as old:
        return path.stat().st_size == 0 or replaces(old)
