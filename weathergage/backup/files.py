"""Writing a file so that it is either complete or absent."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from engine.core.state import Refusal
from weathergage.data_folder import DRAFT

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
            os.fsync(draft.fileno())
        Path(name).replace(path)
    except OSError as error:
        if error.filename in (None, name):
            error.filename = str(path)
        raise
    finally:
        Path(name).unlink(missing_ok=True)


def _may_replace(path: Path, replaces: FileCheck) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as old:
        return path.stat().st_size == 0 or replaces(old)
